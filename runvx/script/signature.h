/* What a kernel takes, as the library describes it. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "base/text.h"

struct parameter {
    rvx_parameter_info_t info;
    char name[64]; /* made up for a user kernel, which gives none */
};

int parameter_count(vx_kernel kernel);
struct parameter describe_parameter(vx_kernel kernel, int index);

/* "in", "out" or "in/out" */
const char *direction_name(vx_enum direction);

/* Appends "U008|S016 image", or the values of an enum. `bar` goes between alternatives. */
void print_accepted(struct text *text, const rvx_parameter_info_t *info, const char *bar);

/* Appends "sobel_3x3(input: U008 image, [out] x?: S016 image, [out] y?: S016 image)". */
void print_signature(struct text *text, vx_kernel kernel);
