/* Gaussian and Laplacian pyramids, and reconstruction. */
#include <math.h>

#include "ops/sampling.h"

enum {
    DEPTH = 3
};

static const int weights[] = {1, 4, 6, 4, 1};
static const struct call replicated = {.border = VX_BORDER_REPLICATE};

static void copy_pixels(const struct value *from, struct value *to)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++)
            set_pixel(to, x, y, nearest_pixel(to, level(from, x, y)));
}

static int kept_pixel(int index, int from, int to, bool is_half)
{
    return is_half ? 2 * index : (int)scaled((float)index + 0.5F, from, to);
}

static float mean_in_raster_order(const struct call *call, const struct value *image, int x, int y)
{
    float sum = -0.0F;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
            sum += (float)(weights[i + 2] * weights[j + 2]) *
                   (float)bordered_level(call, image, x + i, y + j);
    return sum / 256;
}

static void shrink(const struct call *call, const struct value *large, struct value *small,
                   bool is_half)
{
    for (int y = 0; y < small->height; y++) {
        for (int x = 0; x < small->width; x++) {
            int column = kept_pixel(x, large->width, small->width, is_half);
            int row = kept_pixel(y, large->height, small->height, is_half);
            float mean = is_half ? binomial_level(call, large, column, row, 2)
                                 : mean_in_raster_order(call, large, column, row);
            set_pixel(small, x, y, rounded_down(small, mean));
        }
    }
}

static bool halves(const struct call *call)
{
    return call->args[1]->scale == VX_SCALE_PYRAMID_HALF;
}

static struct span level_needs(const struct call *call, int index, int from, int to)
{
    int centre = halves(call) ? 2 * index : (int)((index + 0.5) * from / to);
    return (struct span){centre - 2, centre + 2};
}

static void gaussian(struct call *call)
{
    struct value *levels = call->args[1]->levels;
    copy_pixels(call->args[0], &levels[0]);
    levels[0].valid = call->args[0]->valid;
    for (int i = 1; i < call->args[1]->count; i++) {
        shrink(call, &levels[i - 1], &levels[i], halves(call));
        find_valid(call, &levels[i - 1], &levels[i], level_needs);
    }
}

/* The border is replicated before the zeros go in. */
static int64_t upsampled(const struct value *small, int x, int y)
{
    double sum = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
            if ((x + i) % 2 == 0 && (y + j) % 2 == 0)
                sum += weights[i + 2] * weights[j + 2] *
                       (double)bordered(&replicated, small, (x + i) / 2, (y + j) / 2);
    return 4 * (int64_t)floor(sum / 256);
}

static float spread(const float p[4])
{
    return p[0] + p[3] + 3 * (p[1] + p[2]);
}

static float upsampled_floats(const struct value *small, int x, int y)
{
    float rows[4], taps[4];
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++)
            taps[i] = (float)bordered_level(&replicated, small, (x + i - 1) / 2, (y + j - 1) / 2);
        rows[j] = spread(taps);
    }
    return spread(rows) / 64;
}

/* Floats hold every such sum of integers. */
static void add_upsampled(const struct value *large, float sign, const struct value *small,
                          struct value *sum)
{
    for (int y = 0; y < sum->height; y++) {
        for (int x = 0; x < sum->width; x++) {
            float up =
                has_floats(sum) ? upsampled_floats(small, x, y) : (float)upsampled(small, x, y);
            set_pixel(sum, x, y, nearest_pixel(sum, (float)level(large, x, y) + sign * up));
        }
    }
}

static void laplacian(struct call *call)
{
    const struct value *large = call->args[0];
    for (int i = 0; i < call->args[1]->count; i++) {
        struct value *small =
            new_image(call->args[1]->format, (large->width + 1) / 2, (large->height + 1) / 2);
        shrink(&replicated, large, small, true);
        add_upsampled(large, -1, small, &call->args[1]->levels[i]);
        large = small;
    }
    copy_pixels(large, call->args[2]);
}

static void reconstruct(struct call *call)
{
    const struct value *small = call->args[1];
    for (int i = call->args[0]->count - 1; i >= 0; i--) {
        const struct value *detail = &call->args[0]->levels[i];
        struct value *large = new_image(detail->format, detail->width, detail->height);
        add_upsampled(detail, 1, small, large);
        small = large;
    }
    copy_pixels(small, call->args[2]);
}

static void below_pyramid(struct value *image, const struct value *pyramid)
{
    image->width = (int)ceil(ldexp(image->width, -pyramid->count));
    image->height = (int)ceil(ldexp(image->height, -pyramid->count));
}

static void small_output(struct call *call)
{
    below_pyramid(call->args[2], call->args[1]);
}

static void small_input(struct call *call)
{
    below_pyramid(call->args[1], call->args[0]);
}

static const struct op_case gaussian_cases[] = {
    {.args = {IMAGE_IN(U8), PYRAMID_OUT(U8, 4, VX_SCALE_PYRAMID_HALF)}},
    {.args = {IMAGE_IN(U8), PYRAMID_OUT(U8, DEPTH, VX_SCALE_PYRAMID_ORB)}},
    {.args = {IMAGE_IN(RGB4), PYRAMID_OUT(RGB4, 2, VX_SCALE_PYRAMID_HALF)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), PYRAMID_OUT(F032, 2, VX_SCALE_PYRAMID_ORB)},
     BRIEF,
     .border = RVX_BORDER_MIRROR},
};

static const struct op_case laplacian_cases[] = {
    {.args = {IMAGE_IN(U8), PYRAMID_OUT(S16, DEPTH, VX_SCALE_PYRAMID_HALF), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), PYRAMID_OUT(S16, DEPTH, VX_SCALE_PYRAMID_HALF), IMAGE_OUT(S16)},
     .border = VX_BORDER_CONSTANT},
    {.args = {IMAGE_IN(RGB), PYRAMID_OUT(F332, 1, VX_SCALE_PYRAMID_HALF), IMAGE_OUT(F332)}, BRIEF},
};

static const struct op_case reconstruct_cases[] = {
    {.args = {PYRAMID_IN(S16, DEPTH, VX_SCALE_PYRAMID_HALF, .low = -99, .high = 99), IMAGE_IN(U8),
              IMAGE_OUT(U8)}},
    {.args = {PYRAMID_IN(S16, DEPTH, VX_SCALE_PYRAMID_HALF), IMAGE_IN(S16), IMAGE_OUT(S16)}},
    {.args = {PYRAMID_IN(F032, 2, VX_SCALE_PYRAMID_HALF, REAL_LEVELS), IMAGE_IN(F032, REAL_LEVELS),
              IMAGE_OUT(U16)},
     BRIEF},
};

OPERATION(gaussian_pyramid, gaussian_cases, .kernel = VX_KERNEL_GAUSSIAN_PYRAMID,
          .reference = gaussian, PER_CHANNEL, .undefined_border = VX_BORDER_REPLICATE)
OPERATION(laplacian_pyramid, laplacian_cases, .kernel = VX_KERNEL_LAPLACIAN_PYRAMID,
          .reference = laplacian, PER_CHANNEL, .resets_valid_region = true, .shape = small_output)
OPERATION(laplacian_reconstruct, reconstruct_cases, .kernel = VX_KERNEL_LAPLACIAN_RECONSTRUCT,
          .reference = reconstruct, PER_CHANNEL, .resets_valid_region = true, .shape = small_input)
