/* What the references of vx_khr_nn's layers share. */
#pragma once

#include <math.h>

#include "harness/operation.h"

#define I8  VX_TYPE_INT8
#define UI8 VX_TYPE_UINT8

#define FLOOR   VX_NN_DS_SIZE_ROUNDING_FLOOR
#define CEILING VX_NN_DS_SIZE_ROUNDING_CEILING

#define SIZE(number) FIXED(VX_TYPE_SIZE, number)
#define SHAPED(...)  .dims = {__VA_ARGS__}

static inline int results_at(int room, int stride, vx_enum rounding)
{
    return (rounding == CEILING ? (room + stride - 1) / stride : room / stride) + 1;
}

/* `room` is the padded input less one window. */
static inline int stride_for(const struct value *output, int axis, int room, vx_enum rounding)
{
    int results = extent(output, axis);
    int nearest = results > 1 ? (int)floor((double)room / (results - 1) + 0.5) : 0;
    if (is_float(output->format) && nearest > 0 && results_at(room, nearest, rounding) == results)
        return nearest;
    for (int stride = 1; stride <= room + 1; stride++)
        if (results_at(room, stride, rounding) == results)
            return stride;
    FAIL("no stride gives %d results", results);
}

static inline bool has_pixel(const struct value *tensor, int x, int y)
{
    return x >= 0 && y >= 0 && x < extent(tensor, 0) && y < extent(tensor, 1);
}

/* The number that an element stands for, and the nearest element to a number. */
static inline float real_of(const struct value *tensor, double stored)
{
    return (float)ldexp(stored, -tensor->fixed_point);
}

static inline double stored_as(const struct value *tensor, double real)
{
    if (is_float(tensor->format))
        return real;
    double whole = isnan(real) ? 0 : rint(ldexp(real, tensor->fixed_point));
    return fmin(fmax(whole, (double)lowest(tensor->format)), (double)highest(tensor->format));
}
