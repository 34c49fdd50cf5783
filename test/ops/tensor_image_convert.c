/* AMD's conversions between images and tensors, alone and fused. */
#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>

#include "harness/pipeline.h"

static float affine(const struct call *call, double x)
{
    return (float)x * (float)element(call->args[2], 0) + (float)element(call->args[3], 0);
}

static void convert(struct call *call)
{
    bool to_image = call->args[1]->type == VX_TYPE_IMAGE;
    struct value *image = call->args[to_image], *tensor = call->args[!to_image];
    for (int i = 0; i < element_count(tensor); i++) {
        const struct indices p = position_of(tensor, i);
        int x = p.at[0], y = p.at[3] * extent(tensor, 1) + p.at[1];
        int channel = integer_arg(call, 4) ? extent(tensor, 2) - 1 - p.at[2] : p.at[2];
        if (to_image)
            set_sample(image, channel, x, y,
                       lrint(fmin(fmax(affine(call, element(tensor, i)), 0), 255)));
        else
            set_element(tensor, i, affine(call, (double)sample(image, channel, x, y)));
    }
}

static void like_image(struct call *call)
{
    bool to_image = call->args[1]->type == VX_TYPE_IMAGE;
    const struct value *image = call->args[to_image];
    int batch = image->format == U8 && image->height % 2 == 0 ? 2 : 1;
    int dims[MAX_DIMS] = {image->width, image->height / batch, image->format == U8 ? 1 : 3, batch};
    memcpy(call->args[!to_image]->dims, dims, sizeof dims);
}

static void batch_of_colour(struct call *call)
{
    like_image(call);
    call->args[0]->height *= call->args[1]->dims[3] = 2;
}

#define AFFINE(reverse) SCALAR_IN(F32), SCALAR_IN(F32), FIXED(VX_TYPE_BOOL, reverse)

static void halves(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 2)
        set_element(tensor, i, (double)rng_int(call->rng, -4, 520) / 2);
}

static const struct op_case to_tensor_cases[] = {
    {.args = {IMAGE_IN(U8), TENSOR_OUT(F16), AFFINE(0)}},
    {.args = {IMAGE_IN(RGB), TENSOR_OUT(F32), AFFINE(1)}},
    {.args = {IMAGE_IN(RGB), TENSOR_OUT(F32), AFFINE(0)}, .shape = batch_of_colour},
};

static const struct op_case to_image_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS, .fill = halves), IMAGE_OUT(U8), FIXED(F32, 1), FIXED(F32, 0),
              FIXED(VX_TYPE_BOOL, 0)}},
    {.args = {TENSOR_IN(F16, .low = -400, .high = 400), IMAGE_OUT(RGB), AFFINE(1)}},
};

OPERATION(image_to_tensor, to_tensor_cases, .kernel = RVX_KERNEL_CONVERT_IMAGE_TO_TENSOR,
          .reference = convert, .shape = like_image)
OPERATION(tensor_to_image, to_image_cases, .kernel = RVX_KERNEL_CONVERT_TENSOR_TO_IMAGE,
          .reference = convert, .shape = like_image)

/* Fusion */

#define NODE(kernel, ...) PIPELINE_NODE(pipeline, kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)

static struct value *picture_tensor(struct pipeline *pipeline, vx_enum format,
                                    enum placement placement)
{
    struct value tensor =
        TENSOR_IN(F32, .dims = {pipeline->width, pipeline->height, format == RGB ? 3 : 1, 1});
    return pipeline_object(pipeline, tensor, placement);
}

/* A filter or a colour conversion, to a tensor, exp and max, and back to an image to work on. */
static int launches_through_tensors(const char *schedule, vx_enum format)
{
    struct pipeline *pipeline = pipeline_new(schedule, true, (struct size){70, 10}, format);
    struct value *before = pipeline_image(pipeline, format, VIRTUAL);
    struct value *after = pipeline_image(pipeline, format, VIRTUAL);
    struct value *logs = picture_tensor(pipeline, format, VIRTUAL);
    struct value *powers = picture_tensor(pipeline, format, VIRTUAL);
    struct value *bounded = picture_tensor(pipeline, format, VIRTUAL);
    struct value *bias = OBJECT(pipeline, FIXED(F32, -2)),
                 *reverse = OBJECT(pipeline, FIXED(VX_TYPE_BOOL, 1));

    vx_enum outer = format == RGB ? RGBX : U8;
    vx_enum kernel = format == RGB ? VX_KERNEL_COLOR_CONVERT : VX_KERNEL_BOX_3x3;
    NODE(kernel, pipeline_image(pipeline, outer, REAL), before);
    NODE(RVX_KERNEL_CONVERT_IMAGE_TO_TENSOR, before, logs, OBJECT(pipeline, FIXED(F32, 0.01)), bias,
         reverse);
    NODE(RVX_KERNEL_TENSOR_EXP, logs, powers);
    NODE(RVX_KERNEL_TENSOR_MAX, powers, picture_tensor(pipeline, format, REAL), bounded);
    NODE(RVX_KERNEL_CONVERT_TENSOR_TO_IMAGE, bounded, after, OBJECT(pipeline, FIXED(F32, 150)),
         bias, reverse);
    NODE(kernel, after, pipeline_image(pipeline, outer, REAL));
    return pipeline_check(pipeline);
}

TEST(images_and_tensors_fuse_into_one_launch)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        assert_int_equal(launches_through_tensors(schedules[i], U8), 1);
        assert_int_equal(launches_through_tensors(schedules[i], RGB), 1);
    }
}
