#include "harness/image.h"
#include "harness/operation.h"

static int chosen_channel(const struct call *call)
{
    switch (integer_arg(call, 1)) {
    case VX_CHANNEL_0:
    case VX_CHANNEL_R:
    case VX_CHANNEL_Y:
        return 0;
    case VX_CHANNEL_1:
    case VX_CHANNEL_G:
    case VX_CHANNEL_U:
        return 1;
    case VX_CHANNEL_2:
    case VX_CHANNEL_B:
    case VX_CHANNEL_V:
        return 2;
    default:
        return 3;
    }
}

static void size_as_channel(struct value *plane, const struct value *image, int channel)
{
    const struct channel *place = &layout_find(image->format)->channels[channel];
    plane->width = image->width >> place->x_shift;
    plane->height = image->height >> place->y_shift;
}

static void shape_extract(struct call *call)
{
    size_as_channel(call->args[2], call->args[0], chosen_channel(call));
}

static int64_t extract(const struct call *call, int x, int y)
{
    return sample(call->args[0], chosen_channel(call), x, y);
}

#define EXTRACT(format, channel) .args = {IMAGE_IN(format), ENUM(channel), IMAGE_OUT(U8)}

static const struct op_case extractions[] = {
    {EXTRACT(RGB, VX_CHANNEL_B)},  {EXTRACT(RGBX, VX_CHANNEL_A)}, {EXTRACT(NV12, VX_CHANNEL_U)},
    {EXTRACT(NV21, VX_CHANNEL_1)}, {EXTRACT(UYVY, VX_CHANNEL_Y)}, {EXTRACT(YUYV, VX_CHANNEL_V)},
    {EXTRACT(IYUV, VX_CHANNEL_V)},
};

OPERATION(channel_extract, extractions, .kernel = VX_KERNEL_CHANNEL_EXTRACT, .pixel = extract,
          .shape = shape_extract)

static void shape_combine(struct call *call)
{
    for (int channel = 1; channel < 3; channel++)
        size_as_channel(call->args[channel], call->args[4], channel);
}

/* A pixel is valid if all its samples are. Those make a rectangle, from the first to the last. */
static void combine(struct call *call)
{
    struct value *output = call->args[4];
    output->valid = (vx_rectangle_t){0};
    for (int y = 0; y < output->height; y++) {
        for (int x = 0; x < output->width; x++) {
            bool is_valid = true;
            for (int c = 0; c < channel_count(output); c++) {
                const struct value *plane = call->args[c];
                int column = x * plane->width / output->width;
                int row = y * plane->height / output->height;
                set_sample(output, c, column, row, pixel(plane, column, row));
                is_valid &= is_inside(plane->valid, column, row);
            }
            if (is_valid && output->valid.end_x == 0)
                output->valid.start_x = x, output->valid.start_y = y;
            if (is_valid)
                output->valid.end_x = x + 1, output->valid.end_y = y + 1;
        }
    }
}

#define THREE_PLANES IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_IN(U8)

static const struct op_case combinations[] = {
    {.args = {THREE_PLANES, ABSENT, IMAGE_OUT(RGB)}},
    {.args = {THREE_PLANES, IMAGE_IN(U8), IMAGE_OUT(RGBX)}},
    {.args = {THREE_PLANES, ABSENT, IMAGE_OUT(NV21)}},
    {.args = {THREE_PLANES, ABSENT, IMAGE_OUT(UYVY)}},
    {.args = {THREE_PLANES, ABSENT, IMAGE_OUT(YUYV)}},
    {.args = {THREE_PLANES, ABSENT, IMAGE_OUT(IYUV)}},
};

OPERATION(channel_combine, combinations, .kernel = VX_KERNEL_CHANNEL_COMBINE, .reference = combine,
          .shape = shape_combine)
