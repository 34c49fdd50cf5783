/* An array, matrix, convolution, LUT, distribution, remap or user data object, as a list of items.
 */
#pragma once

#include "io/items.h"
#include "transfer/transfer.h"

/* All that sets one of these types apart. */
struct item_class {
    vx_enum type;
    struct item_layout (*describe)(vx_reference object);
    vx_status (*copy)(vx_reference object, struct items *items, vx_enum usage);
    int tolerances; /* how many values err{} takes, one for each field; with none, bits count */
};

struct item_object {
    const struct item_class *class;
    vx_reference ref;
    vx_enum item_type; /* of an array; else 0 */
    struct place place;
    struct items items; /* a copy on the host */
};

/* Close it also after a failure. */
enum status item_object_open(struct item_object *object, vx_reference ref, struct place place);
void item_object_close(struct item_object *object);

/* Copy the object into `items`, and back. */
enum status item_object_fetch(struct item_object *object);
enum status item_object_store(struct item_object *object);
