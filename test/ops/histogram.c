#include "harness/operation.h"

static void count_valid_pixels(const struct value *image, int64_t counts[256])
{
    for (int y = (int)image->valid.start_y; y < (int)image->valid.end_y; y++)
        for (int x = (int)image->valid.start_x; x < (int)image->valid.end_x; x++)
            counts[pixel(image, x, y)]++;
}

static void histogram(struct call *call)
{
    struct value *bins = call->args[1];
    int64_t counts[256] = {0};
    count_valid_pixels(call->args[0], counts);
    for (int64_t value = 0; value < 256; value++) {
        if (value < bins->offset || value - bins->offset >= bins->range)
            continue;
        int bin = (int)((value - bins->offset) * bins->width / bins->range);
        set_element(bins, bin, element(bins, bin) + (double)counts[value]);
    }
}

static const struct op_case distributions[] = {
    {.args = {IMAGE_IN(U8), DISTRIBUTION_OUT(256, 0, 256)}},
    {.args = {IMAGE_IN(U8), DISTRIBUTION_OUT(7, 31, 100)}},
    {.args = {IMAGE_IN(U8), DISTRIBUTION_OUT(300, -50, 1000)}},
    {.args = {IMAGE_IN(U8), DISTRIBUTION_OUT(3, 1, INT32_MAX)}},
};

OPERATION(histogram, distributions, .kernel = VX_KERNEL_HISTOGRAM, .reference = histogram)

static void equalize(struct call *call)
{
    const struct value *input = call->args[0];
    int64_t counts[256] = {0}, ranks[256] = {0};
    count_valid_pixels(input, counts);
    int darkest = 0;
    while (darkest < 255 && counts[darkest] == 0)
        darkest++;
    for (int value = darkest + 1; value < 256; value++)
        ranks[value] = ranks[value - 1] + counts[value];

    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            int64_t value = pixel(input, x, y), all = ranks[255];
            set_pixel(call->args[1], x, y, all ? (510 * ranks[value] + all) / (2 * all) : value);
        }
    }
}

static const struct op_case images[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8, .low = 90, .high = 130), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8, .low = 77, .high = 77), IMAGE_OUT(U8)}},
    /* Large enough for a GPU to make the table in a launch of its own. */
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}, .width = 4099, .height = 2047},
};

OPERATION(equalize_histogram, images, .kernel = VX_KERNEL_EQUALIZE_HISTOGRAM, .reference = equalize)
