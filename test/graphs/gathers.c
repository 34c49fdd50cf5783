/*
 * A gather waits for its source, while its coordinates need not. If they go through memory, the
 * lanes beyond a row's end hold what an earlier user of that memory left, and must address nothing.
 */
#include "harness/pipeline.h"

#define NODE(p, kernel, ...) PIPELINE_NODE(p, VX_KERNEL_##kernel, VX_BORDER_REPLICATE, __VA_ARGS__)

static const struct size ragged = {37, 19};

/* Fills the temporaries that are idle by now with noise, for the next frame to find. */
static void litter(struct pipeline *p, struct value *result)
{
    struct value *nearest = OBJECT(p, ENUM(VX_INTERPOLATION_NEAREST_NEIGHBOR));
    struct value large = IMAGE_IN(U8, .width = 5 * ragged.width + 7, .height = ragged.height + 2);
    struct value *stretched = pipeline_object(p, large, VIRTUAL);
    struct value *noisy = pipeline_object(p, large, VIRTUAL);
    NODE(p, SCALE_IMAGE, result, stretched, nearest);
    PIPELINE_NODE(p, VX_KERNEL_XOR, VX_BORDER_UNDEFINED, stretched, pipeline_object(p, large, REAL),
                  noisy);
    NODE(p, SCALE_IMAGE, noisy, pipeline_image(p, U8, REAL), nearest);
}

static void warp_a_result(const char *schedule, vx_enum interpolation)
{
    static const double slant[] = {1, 0.1, -0.1, 1, 3, -2};
    struct pipeline *p = pipeline_new(schedule, true, ragged, 1);
    struct value *source = pipeline_image(p, U8, REAL), *warped = pipeline_image(p, U8, REAL);
    PIPELINE_NODE(p, VX_KERNEL_NOT, VX_BORDER_UNDEFINED, pipeline_image(p, U8, REAL), source);
    NODE(p, WARP_AFFINE, source, OBJECT(p, MATRIX(VX_TYPE_FLOAT32, 2, 3, .values = slant)),
         OBJECT(p, ENUM(interpolation)), warped);
    litter(p, warped);
    pipeline_check(p);
}

TEST(a_warp_of_a_result_stays_inside_it)
{
    warp_a_result("cpu", VX_INTERPOLATION_BILINEAR);
    warp_a_result("gpu", VX_INTERPOLATION_NEAREST_NEIGHBOR);
}

#define WORDS(p, placement, ...) \
    pipeline_object(p, (struct value)TENSOR_IN(VX_TYPE_INT32, .dims = {__VA_ARGS__}), placement)

static struct value *add(struct pipeline *p, struct value *a, struct value *b, struct value *sum)
{
    PIPELINE_NODE(p, VX_KERNEL_TENSOR_ADD, VX_BORDER_UNDEFINED, a, b, OBJECT(p, WRAP), sum);
    return sum;
}

TEST(a_broadcast_of_a_result_stays_inside_it)
{
    struct pipeline *p = pipeline_new("cpu", true, ragged, 2);
    struct value *matrix = WORDS(p, REAL, 35, 19), *row = WORDS(p, REAL, 35, 1);
    matrix = add(p, matrix, matrix, WORDS(p, REAL, 35, 19));
    row = add(p, row, row, WORDS(p, REAL, 35, 1));
    matrix = add(p, matrix, row, WORDS(p, REAL, 35, 19));

    /* As in litter(). */
    struct value *noisy = add(p, matrix, WORDS(p, REAL, 35, 19, 2), WORDS(p, VIRTUAL, 35, 19, 2));
    PIPELINE_NODE(p, VX_KERNEL_TENSOR_TRANSPOSE, VX_BORDER_UNDEFINED, noisy,
                  WORDS(p, REAL, 19, 35, 2), OBJECT(p, FIXED(VX_TYPE_SIZE, 0)),
                  OBJECT(p, FIXED(VX_TYPE_SIZE, 1)));
    pipeline_check(p);
}
