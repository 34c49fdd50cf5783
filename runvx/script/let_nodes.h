/* Makes the nodes and objects that the library has made for an expression the script's own. */
#pragma once

#include "script/site.h"

enum status adopt_node(struct session *session, const struct site *site, rvx_place_t place,
                       vx_node handle);

/* Follows the library, which makes a value real when it is kept, or when another graph uses it. */
void note_use(const struct session *session, struct object *object, bool is_kept);

/* An expression may read a level or a slot, which must then be known as a part of this object. */
enum status adopt_parts(struct session *session, struct word name, vx_reference container);

/* An object that no node writes, because the library has filled it. */
enum status adopt_constant(struct session *session, struct word name, vx_reference ref,
                           struct object **object);
