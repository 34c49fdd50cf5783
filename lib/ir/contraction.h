/*
 * A contraction: each result combines the samples under a window of a channels-last input. That is
 * a convolution or a pooling, and with a window of one pixel a matrix product.
 *
 * The results are a grid with a row for each of their pixels, and a column for each channel. Its
 * operands are three planes: the input, the weights, and CONTRACTION_RUN samples of padding: zeros,
 * or for a maximum minus infinity.
 */
#pragma once

enum {
    CONTRACTION_AXES = 3,
    CONTRACTION_RUN = 512, /* the most channels that are taken from one pixel at a time */
    PANEL_COLUMNS = 16,
};

/* Each takes the pixels of its window in raster order. */
enum contraction_kind {
    /*
     * One chain of fused multiply-adds over each pixel's channels in turn. Weights are in panels:
     * [block][group][column / PANEL_COLUMNS][pixel][channel][column % PANEL_COLUMNS].
     */
    CONTRACT_DENSE,
    /* In the rest, a column reads its own channel alone. */
    CONTRACT_DEPTHWISE, /* the same chain, with weights of [pixel][column] */
    CONTRACT_SUM,
    CONTRACT_MAX, /* of floats */
};

/* Tap t of result r is pixel r * step + t * dilation - padding. */
struct contraction_axis {
    int length, stride; /* of the input; strides are in elements */
    int results;
    int taps, step, dilation, padding;
};

/* The same as in the prelude's contraction.cl. */
struct contraction {
    enum contraction_kind kind;
    struct contraction_axis axes[CONTRACTION_AXES]; /* the fastest first */
    int image_stride;                               /* between the inputs of a batch */
    int channels, group_columns; /* each group of columns reads so many channels of its own */
    int block_rows;              /* each block of rows has weights of its own */
};

static inline int contraction_taps(const struct contraction *contraction)
{
    const struct contraction_axis *axes = contraction->axes;
    return axes[0].taps * axes[1].taps * axes[2].taps;
}
