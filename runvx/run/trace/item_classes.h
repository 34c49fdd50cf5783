/* Objects as lists of items that hold all of their contents. */
#pragma once

#include "transfer/item_object.h"

/* As item_object_open, but also for a scalar or a threshold, and with a convolution's scale. */
enum status open_as_items(struct item_object *object, vx_reference ref, struct place place);
