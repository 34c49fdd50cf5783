#include <math.h>
#include <string.h>

#include "harness/operation.h"

/* Cells */

enum {
    INPUT,
    CELL_WIDTH,
    CELL_HEIGHT,
    NUM_BINS,
    MAGNITUDES,
    BINS
};

static void add(struct value *tensor, int index, double amount)
{
    if (tensor)
        set_element(tensor, index, element(tensor, index) + amount);
}

static void count_votes(struct call *call)
{
    const struct value *input = call->args[INPUT];
    struct value *bins = call->args[BINS];
    int width = (int)integer_arg(call, CELL_WIDTH), height = (int)integer_arg(call, CELL_HEIGHT),
        count = (int)integer_arg(call, NUM_BINS);
    for (int i = MAGNITUDES; i <= BINS; i++)
        if (call->args[i])
            memset(call->args[i]->data, 0, element_count(call->args[i]) * sizeof(int16_t));

    for (int y = 0; y < extent(bins, 1) * height; y++) {
        for (int x = 0; x < extent(bins, 0) * width; x++) {
            double across =
                (double)(bordered(call, input, x + 1, y) - bordered(call, input, x - 1, y));
            double down =
                (double)(bordered(call, input, x, y + 1) - bordered(call, input, x, y - 1));
            double turns = fmod(atan2(down, across) / (2 * M_PI) + 1, 1);
            double vote = floor(sqrt(across * across + down * down) / (width * height));
            int cell = y / height * extent(bins, 0) + x / width;
            add(call->args[MAGNITUDES], cell, vote);
            add(bins, cell * count + (int)floor(turns * count + 1e-12), vote);
        }
    }
}

static void set_dims(struct value *tensor, int width, int height, int depth)
{
    if (tensor)
        memcpy(tensor->dims, (int[MAX_DIMS]){width, height, depth}, sizeof tensor->dims);
}

static void shape_cells(struct call *call)
{
    int columns = call->args[INPUT]->width / (int)integer_arg(call, CELL_WIDTH);
    int rows = call->args[INPUT]->height / (int)integer_arg(call, CELL_HEIGHT);
    set_dims(call->args[MAGNITUDES], columns, rows, 0);
    set_dims(call->args[BINS], columns, rows, (int)integer_arg(call, NUM_BINS));
}

#define CELLS(width, height, bins)                                           \
    IMAGE_IN(U8), FIXED(VX_TYPE_INT32, width), FIXED(VX_TYPE_INT32, height), \
        FIXED(VX_TYPE_INT32, bins)

static const struct op_case cell_cases[] = {
    {.args = {CELLS(8, 8, 9), TENSOR_OUT(Q78), TENSOR_OUT(Q78)}},
    {.args = {CELLS(3, 2, 8), ABSENT, TENSOR_OUT(Q78)}},
    {.args = {CELLS(1, 1, 6), TENSOR_OUT(Q78), TENSOR_OUT(Q78)}},
};

OPERATION(hog_cells, cell_cases, .kernel = VX_KERNEL_HOG_CELLS, .reference = count_votes,
          .shape = shape_cells, .min_width = 8, .min_height = 8,
          .undefined_border = VX_BORDER_REPLICATE)

/* Features */

enum {
    GIVEN_MAGNITUDES = 1,
    GIVEN_BINS,
    PARAMS,
    FEATURES
};

static float norm(double squares)
{
    return sqrtf((float)squares + 1e-14F);
}

static double cut_to_q78(float value)
{
    return fmax(INT16_MIN, fmin(trunc((double)value * 256), INT16_MAX));
}

/* Writes the block whose corner is pixel (left, top) from element `first` on; returns the next. */
static int describe_block(const struct call *call, int left, int top, int first)
{
    const vx_hog_t *hog = call->args[PARAMS]->bytes;
    const struct value *magnitudes = call->args[GIVEN_MAGNITUDES], *bins = call->args[GIVEN_BINS];
    struct value *features = call->args[FEATURES];
    double bin_squares = 0, magnitude_squares = 0, clipped_squares = 0;
    int end = first;
    for (int y = top; y < top + hog->block_height; y += hog->cell_height) {
        for (int x = left; x < left + hog->block_width; x += hog->cell_width) {
            int cell = y / hog->cell_height * extent(bins, 0) + x / hog->cell_width;
            magnitude_squares += magnitudes ? pow(element(magnitudes, cell), 2) : 0;
            for (int i = cell * hog->num_bins; i < (cell + 1) * hog->num_bins; i++) {
                set_element(features, end++, element(bins, i));
                bin_squares += pow(element(bins, i), 2);
            }
        }
    }
    for (int i = first; i < end; i++) {
        float share =
            (float)element(features, i) / norm(magnitudes ? magnitude_squares : bin_squares);
        set_element(features, i,
                    cut_to_q78(hog->threshold > 0 ? fminf(share, hog->threshold) : share));
        clipped_squares += pow(element(features, i), 2);
    }
    for (int i = first; i < end && hog->threshold > 0; i++)
        set_element(features, i, cut_to_q78((float)element(features, i) / norm(clipped_squares)));
    return end;
}

static int describe_window(const struct call *call, int left, int top, int next)
{
    const vx_hog_t *hog = call->args[PARAMS]->bytes;
    for (int y = 0; y + hog->block_height <= hog->window_height; y += hog->block_stride)
        for (int x = 0; x + hog->block_width <= hog->window_width; x += hog->block_stride)
            next = describe_block(call, left + x, top + y, next);
    return next;
}

static void describe_windows(struct call *call)
{
    const vx_hog_t *hog = call->args[PARAMS]->bytes;
    int next = 0;
    for (int y = 0; y + hog->window_height <= call->args[INPUT]->height; y += hog->window_stride)
        for (int x = 0; x + hog->window_width <= call->args[INPUT]->width; x += hog->window_stride)
            next = describe_window(call, x, y, next);
    assert_int_equal(next, element_count(call->args[FEATURES]));
}

static void shape_features(struct call *call)
{
    const vx_hog_t *hog = call->args[PARAMS]->bytes;
    int width = call->args[INPUT]->width, height = call->args[INPUT]->height;
    set_dims(call->args[GIVEN_MAGNITUDES], width / hog->cell_width, height / hog->cell_height, 0);
    set_dims(call->args[GIVEN_BINS], width / hog->cell_width, height / hog->cell_height,
             hog->num_bins);
    int blocks = ((hog->window_width - hog->block_width) / hog->block_stride + 1) *
                 ((hog->window_height - hog->block_height) / hog->block_stride + 1);
    int cells = hog->block_width * hog->block_height / (hog->cell_width * hog->cell_height);
    set_dims(call->args[FEATURES], (width - hog->window_width) / hog->window_stride + 1,
             (height - hog->window_height) / hog->window_stride + 1,
             blocks * cells * hog->num_bins);
}

#define SETTINGS(...) STRUCT_IN(VX_TYPE_HOG_PARAMS, vx_hog_t, __VA_ARGS__)

static const struct op_case feature_cases[] = {
    {.args = {IMAGE_IN(U8), TENSOR_IN(Q78, .high = 360), TENSOR_IN(Q78, .high = 200),
              SETTINGS(4, 4, 8, 8, 4, 9, 16, 12, 8, 0.2F), TENSOR_OUT(Q78)}},
    {.args = {IMAGE_IN(U8), ABSENT, TENSOR_IN(Q78), SETTINGS(2, 4, 6, 4, 4, 3, 14, 12, 4, 0.3F),
              TENSOR_OUT(Q78)}},
    {.args = {IMAGE_IN(U8), TENSOR_IN(Q78, .high = 3), TENSOR_IN(Q78, .low = -500, .high = 500),
              SETTINGS(4, 2, 4, 2, 8, 2, 16, 12, 12, 0), TENSOR_OUT(Q78)}},
};

OPERATION(hog_features, feature_cases, .kernel = VX_KERNEL_HOG_FEATURES,
          .reference = describe_windows, .shape = shape_features, .min_width = 16, .min_height = 12)
