#include <VX/vx_ext_runvx.h>

#include "common/examples.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    MEAN,
    STDDEV
};

_Static_assert(RVX_MAX_PIXELS <= INT32_MAX, "the count of pixels is an int");

static void expand(struct op_call *call)
{
    vx_rectangle_t valid = call->args[INPUT].meta.image.valid;
    struct operand count =
        op_int(call, (valid.end_x - valid.start_x) * (valid.end_y - valid.start_y));
    struct operand pixel = op_input(call, INPUT);
    if (op_format(call, INPUT) == VX_DF_IMAGE_U1)
        pixel = OP_FORMULA(call, "pixel & 1", pixel);

    struct operand moments = op_reduce(call, REDUCE_MOMENTS, pixel, valid);
    struct operand stddev =
        op_has(call, STDDEV) ? op_data(call, STDDEV) : op_scratch(call, LANE_F32, 1, 1);
    OP_LAUNCH(call, &cl_mean_stddev_finish, ONE_WORK_ITEM, moments, count, op_data(call, MEAN),
              stddev);
}

const struct op op_mean_stddev = {
    .id = VX_KERNEL_MEAN_STDDEV,
    .name = "org.khronos.openvx.mean_stddev",
    .family = OP_STATISTICS,
    .summary = "Gives the mean and the standard deviation of an image",
    .keywords = "average variance std brightness",
    .example = EXAMPLE_GREY "let average, spread = mean_stddev(photo)\n"
                            "expect average > 50 && spread > 50\n",
    .arithmetic = "The mean and the population standard deviation of the valid region. Each is the "
                  "exact value, cut to 24 fractional bits and then rounded to the nearest float; "
                  "both are 0 if the region is empty.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {SCALAR_OUT("mean", VX_TYPE_FLOAT32)},
               {SCALAR_OUT("stddev", VX_TYPE_FLOAT32), .is_optional = true}},
    .expand = expand,
};

vx_node vxMeanStdDevNode(vx_graph graph, vx_image input, vx_scalar mean, vx_scalar stddev)
{
    return ENTRY_NODE(graph, &op_mean_stddev, BY_OBJECT(input), BY_OBJECT(mean), BY_OBJECT(stddev));
}

vx_status vxuMeanStdDev(vx_context context, vx_image input, vx_float32 *mean, vx_float32 *stddev)
{
    return ENTRY_IMMEDIATE(context, &op_mean_stddev, BY_OBJECT(input),
                           BY_POINTER(VX_TYPE_FLOAT32, mean), BY_POINTER(VX_TYPE_FLOAT32, stddev));
}
