/* Every object but an image or a container, as a list of items that holds all of its contents. */
#pragma once

#include "transfer/item_object.h"

enum {
    MAX_SIDES = 16, /* more than any tensor has */
};

/* As item_object_open, but also for a scalar, a threshold or a tensor. */
enum status open_as_items(struct item_object *object, vx_reference ref, struct place place);

/* Returns how many there are. */
vx_size tensor_sides(vx_reference tensor, vx_size sides[MAX_SIDES]);
