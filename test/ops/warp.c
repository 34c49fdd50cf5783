/* The affine and perspective warps, remap and undistort. */
#include <math.h>

#include "ops/sampling.h"

enum {
    INPUT,
    MAP,
    INTERPOLATION,
    OUTPUT
};

enum {
    FX = 1,
    FY,
    CX,
    CY,
    K1,
    K2,
    UNDISTORTED,
    P1,
    P2,
    K3
};

/* The pixel coordinate of a sample of the channel at hand. */
static float place_of(const struct call *call, int index)
{
    return call->x_shift ? 2 * (float)index + 0.5F : (float)index;
}

static int64_t sample_with(const struct call *call, vx_enum interpolation, float x, float y)
{
    struct source source = {call, call->args[INPUT], call->args[INPUT]->valid,
                            call->is_chroma ? 128 : 0};
    return call->x_shift ? sample_at(source, interpolation, (x - 0.5F) / 2, (y - 0.5F) / 2)
                         : sample_at(source, interpolation, x, y);
}

static int64_t sample_input(const struct call *call, float x, float y)
{
    return sample_with(call, (vx_enum)integer_arg(call, INTERPOLATION), x, y);
}

static float transform(const struct call *call, int column, int x, int y)
{
    const struct value *matrix = call->args[MAP];
    float per_x = (float)element(matrix, column);
    float per_y = (float)element(matrix, matrix->width + column);
    float offset = (float)element(matrix, 2 * matrix->width + column);
    return place_of(call, x) * per_x + (place_of(call, y) * per_y + offset);
}

static int64_t warp(const struct call *call, int x, int y)
{
    float z = call->args[MAP]->width == 3 ? transform(call, 2, x, y) : 1;
    return sample_input(call, transform(call, 0, x, y) / z, transform(call, 1, x, y) / z);
}

static int64_t remap(const struct call *call, int x, int y)
{
    const vx_coordinates2df_t *points = call->args[MAP]->data;
    int width = call->args[MAP]->width;
    if (!call->x_shift)
        return sample_input(call, points[y * width + x].x, points[y * width + x].y);

    const vx_coordinates2df_t *above = &points[2 * y * width + 2 * x], *below = above + width;
    return sample_input(call, ((above[0].x + above[1].x) + (below[0].x + below[1].x)) / 4,
                        ((above[0].y + above[1].y) + (below[0].y + below[1].y)) / 4);
}

static int64_t undistort(const struct call *call, int column, int row)
{
    float lens[K3 + 1] = {0}, x = place_of(call, column), y = place_of(call, row);
    for (int i = FX; i <= K3; i++)
        if (i != UNDISTORTED && call->args[i])
            lens[i] = (float)element(call->args[i], 0);
    float a = (x - lens[CX]) / lens[FX], b = (y - lens[CY]) / lens[FY], r = a * a + b * b;
    float k = r * (lens[K1] + r * (lens[K2] + r * lens[K3]));
    float across = a * k + (2 * lens[P1] * (a * b) + lens[P2] * (r + 2 * (a * a)));
    float down = b * k + (2 * lens[P2] * (a * b) + lens[P1] * (r + 2 * (b * b)));
    return sample_with(call, VX_INTERPOLATION_BILINEAR, x + lens[FX] * across, y + lens[FY] * down);
}

static void other_size(struct call *call)
{
    call->args[OUTPUT]->width += (int)rng_int(call->rng, 0, 9);
    call->args[OUTPUT]->height = call->args[OUTPUT]->height * 3 / 4 + 2;
}

static void even_size(struct call *call)
{
    other_size(call);
    call->args[OUTPUT]->width += call->args[OUTPUT]->width % 2;
    call->args[OUTPUT]->height += call->args[OUTPUT]->height % 2;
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
#define WARPING            .undefined_border = VX_BORDER_CONSTANT, .resets_valid_region = true, PER_CHANNEL
#define UNDER(mode)        .border = (mode), BRIEF

static const struct op_case affine_cases[] = {
    {.args = {IMAGE_IN(U8), TRANSFORM(2), BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), TRANSFORM(2), NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), TRANSFORM(2), BILINEAR, IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(NV21), TRANSFORM(2), BILINEAR, IMAGE_OUT(NV21)},
     .shape = even_size,
     UNDER(VX_BORDER_UNDEFINED)},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), TRANSFORM(2), BILINEAR, IMAGE_OUT(F332)},
     UNDER(VX_BORDER_CONSTANT)},
    {.args = {IMAGE_IN(S16), TRANSFORM(2), BILINEAR, IMAGE_OUT(S16)}, UNDER(VX_BORDER_CONSTANT)},
};

static const struct op_case perspective_cases[] = {
    {.args = {IMAGE_IN(U8), TRANSFORM(3), NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), TRANSFORM(3), BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(RGBX), TRANSFORM(3), NEAREST, IMAGE_OUT(RGBX)}, UNDER(VX_BORDER_UNDEFINED)},
    {.args = {IMAGE_IN(RGBX), TRANSFORM(3), BILINEAR, IMAGE_OUT(RGBX)}, UNDER(VX_BORDER_CONSTANT)},
};

static const struct op_case remap_cases[] = {
    {.args = {IMAGE_IN(U8), REMAP, BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), REMAP, NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), STRETCHES, BILINEAR, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), STRETCHES, NEAREST, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), STRETCHES, BILINEAR, IMAGE_OUT(F032)},
     UNDER(VX_BORDER_REPLICATE)},
    {.args = {IMAGE_IN(IYUV), STRETCHES, BILINEAR, IMAGE_OUT(IYUV)},
     .shape = even_size,
     UNDER(RVX_BORDER_MIRROR)},
    {.args = {IMAGE_IN(F032), REMAP, NEAREST, IMAGE_OUT(F032)}, UNDER(VX_BORDER_CONSTANT)},
    {.args = {IMAGE_IN(U16), REMAP, BILINEAR, IMAGE_OUT(U16)}, UNDER(RVX_BORDER_MIRROR)},
    {.args = {IMAGE_IN(RGB), STRETCHES, BILINEAR, IMAGE_OUT(RGB)}, UNDER(VX_BORDER_CONSTANT)},
};

#define BETWEEN(least, most) SCALAR_IN(F32, .low = (least), .high = (most))
#define CAMERA               BETWEEN(60, 200), BETWEEN(60, 200), BETWEEN(0, 90), BETWEEN(0, 30)
#define RADIAL               BETWEEN(-0.3, 0.3)
#define TANGENTIAL           BETWEEN(-0.02, 0.02)

static const struct op_case undistort_cases[] = {
    {.args = {IMAGE_IN(RGB4), CAMERA, RADIAL, RADIAL, IMAGE_OUT(RGB4), TANGENTIAL, TANGENTIAL,
              RADIAL},
     BRIEF},
    {.args = {IMAGE_IN(NV12), CAMERA, RADIAL, RADIAL, IMAGE_OUT(NV12), TANGENTIAL, TANGENTIAL},
     BRIEF},
    {.args = {IMAGE_IN(U8), CAMERA, RADIAL, RADIAL, IMAGE_OUT(U8)}, BRIEF},
};

OPERATION(warp_affine, affine_cases, .kernel = VX_KERNEL_WARP_AFFINE, .pixel = warp, WARPING,
          .shape = other_size)
OPERATION(warp_perspective, perspective_cases, .kernel = VX_KERNEL_WARP_PERSPECTIVE, .pixel = warp,
          WARPING, .shape = other_size)
OPERATION(remap, remap_cases, .kernel = VX_KERNEL_REMAP, .pixel = remap, WARPING,
          .shape = other_size)
OPERATION(undistort, undistort_cases, .kernel = RVX_KERNEL_UNDISTORT, .pixel = undistort, WARPING)
