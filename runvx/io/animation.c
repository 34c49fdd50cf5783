#include "io/animation.h"

#include <string.h>

static void paint_pixel(struct picture *canvas, size_t to, const struct picture *pixels,
                        size_t from, bool blends)
{
    int colours = canvas->channels < 3 ? 1 : 3;
    int64_t max = canvas->max;
    int64_t alpha = pixels->channels > colours ? picture_get(pixels, from + colours) : max;
    int64_t below = canvas->channels > colours ? picture_get(canvas, to + colours) : max;
    if (blends && alpha == 0)
        return;

    /* The shares of the two colours, out of max * max. */
    int64_t own = blends ? alpha * max : max * max, other = blends ? below * (max - alpha) : 0;
    for (int i = 0; i < colours; i++) {
        int64_t sum = own * picture_get(pixels, from + i) + other * picture_get(canvas, to + i);
        picture_set(canvas, to + i, (sum + (own + other) / 2) / (own + other));
    }
    if (canvas->channels > colours)
        picture_set(canvas, to + colours, blends ? (own + other + max / 2) / max : alpha);
}

static uint8_t *patch_row(const struct picture *canvas, struct patch patch, int y)
{
    return picture_row(canvas, patch.y + y) + patch.x * picture_pixel_bytes(canvas);
}

bool animation_step(struct picture *canvas, struct patch patch, const struct picture *pixels,
                    struct picture *frame)
{
    if (!picture_copy(frame, canvas))
        return false;
    size_t row_bytes = patch.width * picture_pixel_bytes(canvas);
    bool is_copied =
        pixels->channels == canvas->channels && (!patch.blends || pixels->channels % 2);
    for (int y = 0; y < patch.height; y++) {
        size_t to = (size_t)(patch.y + y) * canvas->width + patch.x, from = (size_t)y * patch.width;
        if (is_copied)
            memcpy(patch_row(frame, patch, y), picture_row(pixels, y), row_bytes);
        for (int x = 0; !is_copied && x < patch.width; x++) {
            paint_pixel(frame, (to + x) * frame->channels, pixels, (from + x) * pixels->channels,
                        patch.blends);
        }

        if (patch.afterwards == PATCH_STAYS)
            memcpy(patch_row(canvas, patch, y), patch_row(frame, patch, y), row_bytes);
        else if (patch.afterwards == PATCH_IS_CLEARED)
            memset(patch_row(canvas, patch, y), 0, row_bytes);
    }
    return true;
}
