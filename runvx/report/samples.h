#pragma once

#include "io/display.h"
#include "report/finding.h"

/*
 * Prints a script that hands both images, exactly, to receiveSamples of page/viewer.js: their
 * layout, how they are shown, and the bytes of each as a raw file has them, deflated and in
 * hexadecimal. False if out of memory.
 */
bool print_samples(FILE *out, const char *stem, const struct compared_images *images,
                   const struct display_scale *scale);
