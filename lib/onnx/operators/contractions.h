/* What convolutions, poolings and matrix products share, in floats and in integers. */
#pragma once

#include "onnx/operators.h"

/* windows.c */

/* A node's windows over an input of [N, C, ...]. */
struct windows {
    int axes;
    struct step_window step;
    int after[CONTRACTION_AXES]; /* the padding at the end */
    struct extents result;       /* with the input's N and C */
};

static inline int64_t window_span(const struct windows *windows, int axis)
{
    return (int64_t)(windows->step.taps[axis] - 1) * windows->step.dilations[axis] + 1;
}

/* Reads a list that has a number for each axis, from `least` up, or else leaves `numbers` alone. */
void read_axis_list(struct importer *im, const char *attribute, int count, int least, int *numbers);

/* The attributes alone. A pooling has no `weights`. False once the node is refused. */
bool read_windows(struct importer *im, tensor_id input, tensor_id weights, struct windows *out);

/* Settles the padding and the result. */
bool place_windows(struct importer *im, struct windows *windows);

/* `weights` is 0 for a pooling. */
tensor_id contract(struct importer *im, const struct windows *windows, tensor_id input,
                   tensor_id weights);

/* products.c */

/* From [blocks, taps, channels, columns] to the panels of a dense contraction. */
tensor_id in_panels(struct importer *im, tensor_id weights);

/* As NumPy's, of two FLOAT32 or two INT32. */
tensor_id matmul(struct importer *im, tensor_id a, tensor_id b);

/* convolution.c: the current node's, of two FLOAT32 or two INT32, with no bias. */
tensor_id convolve(struct importer *im, tensor_id input, tensor_id weights);

/* quantised.c */

/*
 * If two floats are dequantised integers whose scales can be taken out of their sums of products,
 * gives that: the integers, the scale of the sums, and their reach. Only `axis` of the weights may
 * have several scales, and `terms` products are added. Otherwise `a` is 0.
 */
struct factors {
    tensor_id a, b, scale;
    int64_t reach;
};
struct factors integer_factors(struct importer *im, tensor_id a, tensor_id b, int axis,
                               int64_t terms);

/* The floats that such sums stand for, with a bias that may be 0, along one of their axes. */
tensor_id dequantise_sums(struct importer *im, const struct factors *factors, tensor_id sums,
                          tensor_id bias, int axis);
