/* Crop, pad, flip and rotate90. */
#include <sys/param.h>

#include "harness/operation.h"
#include "support/openvx.h"

enum {
    INPUT,
    LEFT,
    TOP,
    WIDTH,
    HEIGHT,
    OUTPUT,
    VALUE
};

struct point {
    int x, y;
};

static int last_image(const struct call *call)
{
    return call->args[OUTPUT] ? OUTPUT : call->args[1]->type == VX_TYPE_IMAGE ? 1 : 2;
}

static struct point turned_from(const struct call *call, struct point point)
{
    int width = call->args[1]->width, height = call->args[1]->height;
    for (int64_t turns = call->args[2] ? integer_arg(call, 2) + 8 : 1; turns > 0; turns--) {
        point = (struct point){height - 1 - point.y, point.x};
        int side = width;
        width = height, height = side;
    }
    return point;
}

static struct point source_of(const struct call *call, int x, int y)
{
    const struct value *input = call->args[INPUT];
    if (call->operation->kernel == RVX_KERNEL_ROTATE90)
        return turned_from(call, (struct point){x, y});
    if (call->operation->kernel == RVX_KERNEL_FLIP)
        return (struct point){integer_arg(call, 1) == RVX_FLIP_VERTICAL ? x : input->width - 1 - x,
                              integer_arg(call, 1) == RVX_FLIP_HORIZONTAL ? y
                                                                          : input->height - 1 - y};
    int sign = call->operation->kernel == RVX_KERNEL_CROP ? 1 : -1;
    return (struct point){x + sign * (int)(integer_arg(call, LEFT) >> call->x_shift),
                          y + sign * (int)(integer_arg(call, TOP) >> call->y_shift)};
}

static int64_t moved(const struct call *call, int x, int y)
{
    const struct value *input = call->args[INPUT];
    struct point from = source_of(call, x, y);
    if (!call->args[VALUE] || is_inside(whole_image(input), from.x, from.y))
        return nearest_pixel(input, bordered_level(call, input, from.x, from.y));
    double value = element(call->args[VALUE], 0);
    return call->x_shift ? 128 : input->format == U1 ? value != 0 : nearest_pixel(input, value);
}

/* The box round the pixels whose source, or the nearest to it, is valid. */
static void moved_valid(struct call *call)
{
    const struct value *input = call->args[INPUT];
    struct value *output = call->args[last_image(call)];
    vx_rectangle_t box = {output->width, output->height, 0, 0};
    for (vx_uint32 y = 0; y < (vx_uint32)output->height; y++) {
        for (vx_uint32 x = 0; x < (vx_uint32)output->width; x++) {
            struct point from = source_of(call, (int)x, (int)y);
            if (is_inside(input->valid, MAX(0, MIN(from.x, input->width - 1)),
                          MAX(0, MIN(from.y, input->height - 1))))
                box = (vx_rectangle_t){MIN(box.start_x, x), MIN(box.start_y, y),
                                       MAX(box.end_x, x + 1), MAX(box.end_y, y + 1)};
        }
    }
    output->valid = box;
}

/* The numbers of a case are margins: the input grows by them. */
static void shape_crop(struct call *call)
{
    static double sides[2];
    struct value *input = call->args[INPUT];
    sides[0] = input->width, sides[1] = input->height;
    input->width += (int)(integer_arg(call, LEFT) + integer_arg(call, WIDTH));
    input->height += (int)(integer_arg(call, TOP) + integer_arg(call, HEIGHT));
    call->args[WIDTH]->values = &sides[0];
    call->args[HEIGHT]->values = &sides[1];
}

static void shape_pad(struct call *call)
{
    call->args[OUTPUT]->width += (int)(integer_arg(call, LEFT) + integer_arg(call, WIDTH));
    call->args[OUTPUT]->height += (int)(integer_arg(call, TOP) + integer_arg(call, HEIGHT));
}

static void shape_turn(struct call *call)
{
    if (!call->args[2] || integer_arg(call, 2) % 2)
        call->args[1]->width = call->args[INPUT]->height,
        call->args[1]->height = call->args[INPUT]->width;
}

#define MARGINS(left, top, right, bottom) INT(left), INT(top), INT(right), INT(bottom)
#define ANY_VALUE                         SCALAR_IN(VX_TYPE_FLOAT32, .low = -50, .high = 300)

static const struct op_case crops[] = {
    {.args = {IMAGE_IN(RGB), MARGINS(5, 3, 0, 2), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(U1), MARGINS(3, 0, 4, 0), IMAGE_OUT(U1)}, BRIEF},
    {.args = {IMAGE_IN(NV12), MARGINS(6, 2, 2, 4), IMAGE_OUT(NV12)}, BRIEF},
};

static const struct op_case pads[] = {
    {.args = {IMAGE_IN(IYUV), MARGINS(2, 4, 6, 0), IMAGE_OUT(IYUV), ANY_VALUE}, BRIEF},
    {.args = {IMAGE_IN(S32), MARGINS(0, 1, 3, 2), IMAGE_OUT(S32), SCALAR_IN(VX_TYPE_INT32)}, BRIEF},
    {.args = {IMAGE_IN(RGB4), MARGINS(7, 5, 40, 1), IMAGE_OUT(RGB4)}, BRIEF},
    {.args = {IMAGE_IN(RGBX), MARGINS(1, 2, 3, 4), IMAGE_OUT(RGBX)},
     .border = VX_BORDER_CONSTANT,
     BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), MARGINS(33, 0, 0, 3), IMAGE_OUT(F032), ANY_VALUE},
     BRIEF},
    {.args = {IMAGE_IN(U1), MARGINS(3, 1, 0, 1), IMAGE_OUT(U1), ANY_VALUE}, BRIEF},
    {.args = {IMAGE_IN(RGB), MARGINS(3, 2, 21, 1), IMAGE_OUT(RGB), ANY_VALUE}, BRIEF},
};

static const struct op_case flips[] = {
    {.args = {IMAGE_IN(RGB), ENUM(RVX_FLIP_HORIZONTAL), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(U16), ENUM(RVX_FLIP_VERTICAL), IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(NV21), ENUM(RVX_FLIP_BOTH), IMAGE_OUT(NV21)}, BRIEF},
    {.args = {IMAGE_IN(S16), ENUM(RVX_FLIP_BOTH), IMAGE_OUT(S16)}},
};

static const struct op_case turns[] = {
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(NV12), IMAGE_OUT(NV12), INT(-1)}, BRIEF},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(F332), INT(6)}, BRIEF},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), INT(0)}, BRIEF},
};

#define MOVES .pixel = moved, .reference = moved_valid, PER_CHANNEL

OPERATION(crop, crops, .kernel = RVX_KERNEL_CROP, MOVES, .shape = shape_crop)
OPERATION(pad, pads, .kernel = RVX_KERNEL_PAD, MOVES, .shape = shape_pad,
          .undefined_border = VX_BORDER_REPLICATE)
OPERATION(flip, flips, .kernel = RVX_KERNEL_FLIP, MOVES)
OPERATION(rotate90, turns, .kernel = RVX_KERNEL_ROTATE90, MOVES, .shape = shape_turn)

static vx_image open_image(vx_graph graph)
{
    return vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
}

TEST(a_chain_of_the_c_calls)
{
    vx_uint8 pixels[][3] = {{1, 2, 3}, {4, 5, 6}}, result[3][2];
    static const vx_uint8 expected[3][2] = {{9, 9}, {2, 5}, {3, 6}};
    vx_graph graph = vxCreateGraph(test_context());
    vx_image input = test_image(U8, 3, 2), output = test_image(U8, 2, 3);
    vx_image cut = open_image(graph), padded = open_image(graph), flipped = open_image(graph);
    rvxCropNode(graph, input, 1, 0, 2, 2, cut);
    rvxPadNode(graph, cut, 1, 0, 0, 0, vxCreateScalar(test_context(), VX_TYPE_INT32, &(int){9}),
               padded);
    rvxFlipNode(graph, padded, RVX_FLIP_HORIZONTAL, flipped);
    rvxRotate90Node(graph, flipped, 1, output);

    copy_whole_image(input, pixels, 1, VX_WRITE_ONLY);
    assert_ok(vxProcessGraph(graph));
    copy_whole_image(output, result, 1, VX_READ_ONLY);
    assert_memory_equal(result, expected, sizeof expected);
}

static vx_status crop(vx_enum format, int x, int y, int width, int height)
{
    vx_graph graph = vxCreateGraph(test_context());
    rvxCropNode(graph, test_image(format, 8, 6), x, y, width, height, open_image(graph));
    return vxVerifyGraph(graph);
}

static vx_status pad(int left, int right)
{
    vx_graph graph = vxCreateGraph(test_context());
    rvxPadNode(graph, test_image(U8, 8, 6), left, 0, right, 0, NULL, open_image(graph));
    return vxVerifyGraph(graph);
}

TEST(numbers_out_of_range)
{
    assert_refused(crop(U8, -1, 0, 2, 2), VX_ERROR_INVALID_VALUE, "x is -1, expected 0 to 7");
    assert_refused(crop(U8, 0, 2, 8, 5), VX_ERROR_INVALID_VALUE, "height is 5, expected 1 to 4");
    assert_refused(crop(NV12, 2, 2, 3, 2), VX_ERROR_INVALID_VALUE,
                   "width is 3, expected an even number");
    assert_refused(pad(0, -2), VX_ERROR_INVALID_VALUE, "right is -2, expected 0 to 262143");
    assert_refused(pad(200000, 100000), VX_ERROR_INVALID_DIMENSION,
                   "would become 300008x6, expected at most 262144 a side");
}
