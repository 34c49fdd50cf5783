/* Two compared images as people should see them, in formats that an 8-bit PNG can show. */
#pragma once

#include "report/finding.h"

struct previews {
    /* Samples of over 8 bits are stretched to 8, on one scale for both images and all channels. */
    struct frame expected, actual;
    /* The expected image, faded, with each differing pixel from amber up to red for the worst. */
    struct frame difference;
};

/* False if out of memory. Free them in any case; they may borrow the images' pixels. */
bool previews_make(struct previews *previews, const struct compared_images *images);
void previews_free(struct previews *previews);
