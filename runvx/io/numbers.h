/*
 * Pictures and images whose samples are plain numbers, with no value that means white: signed,
 * 32-bit and floating-point ones. They convert by value, and are never scaled.
 */
#pragma once

#include "io/picture.h"

/* A sample of any picture, exactly. */
double picture_number(const struct picture *picture, size_t index);

/* Into a picture that has a `type`: the nearest value of that. */
void picture_set_number(struct picture *picture, size_t index, double value);

/* The alpha that hides what is behind. */
double picture_opaque(const struct picture *picture);

/* Finds a number that rounding to the format would not excuse, such as -5 or 0.5 for U008. */
bool picture_exceeds(const struct picture *picture, const struct frame_format *format,
                     double *value);

/* For picture.c: whether a conversion is one of these, and its two calls for that case. */
bool numbers_apply(const struct picture *picture, const struct frame_format *format);
void numbers_to_frame(struct frame *frame, const struct picture *picture);
const char *numbers_loss(const struct picture *picture, const struct frame_format *format);

/* Makes 8-bit samples of them, in place, for a YUV image. */
void numbers_to_bytes(struct picture *picture);

/* Gives any picture FLOAT32 samples of the same values. False, with no change, if out of memory. */
bool numbers_to_floats(struct picture *picture);
