/* Two compared images as people should see them, in formats that an 8-bit PNG can show. */
#pragma once

#include "io/display.h"
#include "report/finding.h"

struct previews {
    struct display_scale scale; /* of both images */
    struct frame expected, actual;
    /* The expected image, faded, with each differing pixel from amber up to red for the worst. */
    struct frame difference;
};

/* False if out of memory. Free them in any case; they may borrow the images' pixels. */
bool previews_make(struct previews *previews, const struct compared_images *images);
void previews_free(struct previews *previews);
