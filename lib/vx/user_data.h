/* What meta formats need of user data objects. */
#pragma once

#include "op/meta.h"

/* VX_USER_DATA_OBJECT_NAME, to and from a buffer of any size that holds it. Nothing is logged. */
vx_status user_data_get_name(const struct meta *meta, void *ptr, vx_size size);
vx_status user_data_set_name(struct meta *meta, const void *ptr, vx_size size);
