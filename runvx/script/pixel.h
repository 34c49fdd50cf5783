/* The value of one pixel, as a uniform image, a constant border or an init is given it. */
#pragma once

#include <VX/vx.h>

#include "transfer/transfer.h"

/*
 * A number or {a;b;c[;d]}, in the order R, G, B, A or Y, U, V. One integer for several channels
 * is split low byte first. With VX_DF_IMAGE_VIRT, the result suits any integer format.
 */
enum status parse_pixel(struct word word, vx_df_image format, vx_pixel_value_t *pixel);

/* `init` of an image or a pyramid with {...}, which every pixel takes. */
extern const struct transfer_ops pixel_init;
