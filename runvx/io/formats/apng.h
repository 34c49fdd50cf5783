/* Animated PNG. libpng keeps its chunks, and decodes each frame as a PNG file of its own. */
#pragma once

#include <png.h>

#include "io/file.h"

#define APNG_CHUNKS "acTL\0fcTL\0fdAT"

/*
 * After libpng has read a file to its end, and its default image into `picture`. If the file is
 * animated, takes over `*png` and `*info`, and replaces the picture with the first frame.
 */
enum status apng_begin(struct frame_file *file, png_structp *png, png_infop *info,
                       struct picture *picture);

/* Decodes the file's own stream, or another that holds a frame of its animation. */
enum status png_decode_stream(struct frame_file *file, FILE *stream, struct picture *picture);
