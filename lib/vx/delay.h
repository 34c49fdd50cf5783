/*
 * A delay's items stay where they are; ageing changes which one each slot names. A node remembers
 * the slot that it was given, and looks its object up whenever it needs it.
 */
#pragma once

#include "vx/object.h"

/* Where an object was when a node took it: in a slot of a delay, or inside what is there. */
struct delay_place {
    struct object *delay; /* NULL for an object that is in no delay */
    int slot;             /* 0, -1, ... */
    int path[2];          /* the indices from the slot's object down to it */
    int depth;
};

struct delay_place delay_place_of(struct object *object);

/* The object that is there now. `place->delay` must be set, and held by the caller. */
struct object *delay_object_at(const struct delay_place *place);
