/* Cutting an image down, and padding it out. */
#include "common/examples.h"
#include "geometry/move.h"
#include "op/channels.h"
#include "op/entry.h"

enum {
    INPUT,
    LEFT,
    TOP,
    WIDTH,
    HEIGHT,
    OUTPUT,
    VALUE,

    RIGHT = WIDTH,
    BOTTOM = HEIGHT,
};

static int number(const struct op_call *call, int param)
{
    return (int)op_baked_int(call, param);
}

static struct move move_of(const struct op_call *call)
{
    int sign = call->op->id == RVX_KERNEL_CROP ? 1 : -1;
    return (struct move){sign * number(call, LEFT), sign * number(call, TOP), 1, 1, false};
}

static vx_status check_number(struct op_call *call, int param, int64_t low, int64_t high)
{
    vx_status status = op_require_between(call, param, low, high);
    bool is_halved = format_of(call, INPUT)->channels[1].x_shift;
    if (status != VX_SUCCESS || !is_halved || number(call, param) % 2 == 0)
        return status;
    return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                     "is %d, expected an even number, since the chroma is subsampled",
                     number(call, param));
}

static vx_status check_crop(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    const int64_t sides[] = {input->width, input->height};
    for (int axis = 0; axis < 2; axis++) {
        vx_status status = check_number(call, LEFT + axis, 0, sides[axis] - 1);
        if (status == VX_SUCCESS)
            status = check_number(call, WIDTH + axis, 1, sides[axis] - number(call, LEFT + axis));
        if (status != VX_SUCCESS)
            return status;
    }
    return check_move(call, INPUT, OUTPUT, move_of(call), number(call, WIDTH),
                      number(call, HEIGHT));
}

static vx_status check_pad(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    for (int param = LEFT; param <= BOTTOM; param++) {
        vx_status status = check_number(call, param, 0, RVX_MAX_SIDE - 1);
        if (status != VX_SUCCESS)
            return status;
    }
    return check_move(call, INPUT, OUTPUT, move_of(call),
                      input->width + number(call, LEFT) + number(call, RIGHT),
                      input->height + number(call, TOP) + number(call, BOTTOM));
}

static void crop_channel(struct op_call *call)
{
    op_output(call, OUTPUT, moved_pixels(call, op_input(call, INPUT), OUTPUT, move_of(call)));
}

/* A value is a grey, and so has no chroma. */
static struct operand fill_outside(struct op_call *call, struct operand a, struct operand source)
{
    const struct op_arg *colour = call->args[INPUT].colour;
    bool is_chroma = colour && format_find(colour->meta.format)->is_yuv && call->channel > 0;
    struct operand value = is_chroma ? op_constant(128) : op_scalar(call, VALUE);
    struct operand is_bit = op_constant(op_format(call, INPUT) == VX_DF_IMAGE_U1);

    struct format_channel place = op_channel_place(call, OUTPUT);
    struct operand u = op_x(a.width, a.height), v = op_y(a.width, a.height);
    int x = number(call, LEFT) >> place.x_shift, y = number(call, TOP) >> place.y_shift;
    struct operand left = op_int(call, x), right = op_int(call, x + source.width);
    struct operand top = op_int(call, y), bottom = op_int(call, y + source.height);
    return OP_FORMULA(
        call,
        "let fill = _if(_is_float(a), f32(value), _saturate(value, _lowest(a), _highest(a)))\n"
        "let is_inside = u >= left && u < right && (v >= top && v < bottom)\n"
        "return is_inside ? a : _if(is_bit, value ? 255 : 0, fill)",
        a, value, is_bit, u, v, left, right, top, bottom);
}

static void pad_channel(struct op_call *call)
{
    struct operand source = op_input(call, INPUT);
    bool has_value = op_has(call, VALUE);
    struct operand padded =
        moved_pixels(call, has_value ? source : op_bordered(call, source), OUTPUT, move_of(call));
    op_output(call, OUTPUT, has_value ? fill_outside(call, padded, source) : padded);
}

static void expand_crop(struct op_call *call)
{
    if (!copy_rows(call, OUTPUT, move_of(call), 0))
        expand_each_channel(call, crop_channel);
}

static void expand_pad(struct op_call *call)
{
    if (!op_has(call, VALUE) || !copy_rows(call, OUTPUT, move_of(call), VALUE))
        expand_each_channel(call, pad_channel);
}

#define PIXELS_IN(label) SCALAR_IN(label, VX_TYPE_INT32), .is_baked = true

const struct op op_crop = {
    .id = RVX_KERNEL_CROP,
    .name = "org.runvx.crop",
    .family = OP_GEOMETRY,
    .summary = "Cuts a rectangle out of an image",
    .keywords = "roi region window subimage",
    .example = EXAMPLE_COLOUR "let centre = crop(photo, 48, 8, 224, 224)\n"
                              "write centre centre.png\n",
    .arithmetic = "The width x height pixels from (x, y) on, which must all be inside the input.",
    .params = {{IMAGE_IN("input", MOVABLE_PIXELS)},
               {PIXELS_IN("x")},
               {PIXELS_IN("y")},
               {PIXELS_IN("width"), .is_size = true},
               {PIXELS_IN("height"), .is_size = true},
               {IMAGE_OUT("output", MOVABLE_PIXELS), .has_own_size = true}},
    .is_same_when_flushed = true,
    .check = check_crop,
    .expand = expand_crop,
};

const struct op op_pad = {
    .id = RVX_KERNEL_PAD,
    .name = "org.runvx.pad",
    .family = OP_GEOMETRY,
    .summary = "Adds a border round an image",
    .keywords = "copyMakeBorder margin extend letterbox",
    .example =
        EXAMPLE_COLOUR "let square = pad(photo, 0, 40, 0, 40, 114)  # grey bars above and below\n"
                       "write square square.png\n",
    .arithmetic =
        "The input, with the given number of new pixels on each side. They have `value` in every "
        "channel, rounded to nearest even and saturated, except that U and V are 128. With no "
        "value they come from the node's border, which may be a colour.",
    .params = {{IMAGE_IN("input", MOVABLE_PIXELS)},
               {PIXELS_IN("left"), .is_size = true},
               {PIXELS_IN("top"), .is_size = true},
               {PIXELS_IN("right"), .is_size = true},
               {PIXELS_IN("bottom"), .is_size = true},
               {IMAGE_OUT("output", MOVABLE_PIXELS), .has_own_size = true},
               {SCALAR_IN("value", VX_TYPE_FLOAT32, VX_TYPE_INT32), .is_optional = true}},
    .is_same_when_flushed = true,
    .check = check_pad,
    .expand = expand_pad,
};

vx_node rvxCropNode(vx_graph graph, vx_image input, vx_int32 x, vx_int32 y, vx_int32 width,
                    vx_int32 height, vx_image output)
{
    return ENTRY_NODE(graph, &op_crop, BY_OBJECT(input), BY_VALUE(VX_TYPE_INT32, x),
                      BY_VALUE(VX_TYPE_INT32, y), BY_VALUE(VX_TYPE_INT32, width),
                      BY_VALUE(VX_TYPE_INT32, height), BY_OBJECT(output));
}

vx_node rvxPadNode(vx_graph graph, vx_image input, vx_int32 left, vx_int32 top, vx_int32 right,
                   vx_int32 bottom, vx_scalar value, vx_image output)
{
    return ENTRY_NODE(graph, &op_pad, BY_OBJECT(input), BY_VALUE(VX_TYPE_INT32, left),
                      BY_VALUE(VX_TYPE_INT32, top), BY_VALUE(VX_TYPE_INT32, right),
                      BY_VALUE(VX_TYPE_INT32, bottom), BY_OBJECT(output), BY_OBJECT(value));
}
