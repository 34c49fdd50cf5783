/* The affine and perspective warps, and remap. */
#include <math.h>

#include "ops/sampling.h"

enum {
    INPUT,
    MAP,
    INTERPOLATION,
    OUTPUT
};

static int64_t sample_input(const struct call *call, float x, float y)
{
    struct source source = {call, call->args[INPUT], call->args[INPUT]->valid};
    return sample_at(source, (vx_enum)integer_arg(call, INTERPOLATION), x, y);
}

static float transform(const struct value *matrix, int column, int x, int y)
{
    float per_x = (float)element(matrix, column);
    float per_y = (float)element(matrix, matrix->width + column);
    float offset = (float)element(matrix, 2 * matrix->width + column);
    return (float)x * per_x + ((float)y * per_y + offset);
}

static int64_t warp(const struct call *call, int x, int y)
{
    const struct value *matrix = call->args[MAP];
    float z = matrix->width == 3 ? transform(matrix, 2, x, y) : 1;
    return sample_input(call, transform(matrix, 0, x, y) / z, transform(matrix, 1, x, y) / z);
}

static int64_t remap(const struct call *call, int x, int y)
{
    const vx_coordinates2df_t *points = call->args[MAP]->data;
    vx_coordinates2df_t point = points[y * call->args[MAP]->width + x];
    return sample_input(call, point.x, point.y);
}

static void other_size(struct call *call)
{
    call->args[OUTPUT]->width += (int)rng_int(call->rng, 0, 9);
    call->args[OUTPUT]->height = call->args[OUTPUT]->height * 3 / 4 + 2;
}

/* Keeps most of the source in view. Second frames may also have one absurd element. */
static void near_identity(struct value *matrix, struct call *call)
{
    static const double absurd[] = {NAN, INFINITY, -1e30, 3e9, 0, -1};
    const struct value *image = call->args[INPUT];
    double extent[] = {image->width, image->height, 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < (matrix->width == 3 ? 3 : 2); column++) {
            double spread = extent[column] / extent[row] / 4;
            set_element(matrix, row * matrix->width + column,
                        (row == column) + rng_real(call->rng, -spread, spread));
        }
    }
    if (call->frame == 1 && rng_next(call->rng) % 3 == 0)
        set_element(matrix, (int)rng_int(call->rng, 0, element_count(matrix) - 1),
                    absurd[rng_next(call->rng) % ARRAY_COUNT(absurd)]);
}

/*
 * Straight stretches, some gentle enough for their pixels to be picked from short windows and some
 * just too steep, which run over the edges and have a stray point now and then.
 */
static void in_stretches(struct value *map, struct call *call)
{
    static const float across[] = {0, 0.4F, 1, 1.9F, 2, 2.1F, 4, 4.3F, -1};
    static const float down[] = {0, 0, 0.02F, -0.02F, 0.14F, -0.14F, 0.2F};
    vx_coordinates2df_t *points = map->data, at = {0}, step = {0};
    for (int i = 0; i < element_count(map); i++) {
        if (i % map->width % 64 == 0) {
            at.x = (float)rng_real(call->rng, -9, map->source_width * 0.75);
            at.y = (float)rng_real(call->rng, -2, map->source_height + 1);
            step.x = across[rng_next(call->rng) % ARRAY_COUNT(across)];
            step.y = down[rng_next(call->rng) % ARRAY_COUNT(down)];
        }
        points[i] = at;
        if (rng_next(call->rng) % 128 == 0) {
            points[i].x += (float)rng_int(call->rng, -16, 16);
            points[i].y += (float)rng_int(call->rng, -1, 1);
        }
        at.x += step.x;
        at.y += step.y;
    }
}

#define STRETCHES                                                                     \
    {                                                                                 \
        .type = VX_TYPE_REMAP, .format = VX_TYPE_COORDINATES2DF, .fill = in_stretches \
    }
#define TRANSFORM(columns) MATRIX(VX_TYPE_FLOAT32, columns, 3, .fill = near_identity)
#define WARPING \
    .undefined_border = VX_BORDER_CONSTANT, .resets_valid_region = true, .shape = other_size

static const struct op_case affine_cases[] = {
    {.args = {IMAGE_IN(U8), TRANSFORM(2), BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), TRANSFORM(2), NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), TRANSFORM(2), BILINEAR, IMAGE_OUT(U1)}},
};

static const struct op_case perspective_cases[] = {
    {.args = {IMAGE_IN(U8), TRANSFORM(3), NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), TRANSFORM(3), BILINEAR, IMAGE_OUT(U8)}},
};

static const struct op_case remap_cases[] = {
    {.args = {IMAGE_IN(U8), REMAP, BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), REMAP, NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), STRETCHES, BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), STRETCHES, NEAREST, IMAGE_OUT(U8)}},
};

OPERATION(warp_affine, affine_cases, .kernel = VX_KERNEL_WARP_AFFINE, .pixel = warp, WARPING)
OPERATION(warp_perspective, perspective_cases, .kernel = VX_KERNEL_WARP_PERSPECTIVE, .pixel = warp,
          WARPING)
OPERATION(remap, remap_cases, .kernel = VX_KERNEL_REMAP, .pixel = remap, WARPING)
