/*
 * The image is cut into pieces, one for each work-item: small tiles on a GPU, and bands of whole
 * rows on a CPU. Each piece is summed, and then integrated from what lies to its left and above it.
 */
#include "base/arith.h"
#include "common/examples.h"
#include "common/region.h"
#include "op/entry.h"
#include "op/expand.h"
#include "statistics/integral_sizes.h"

enum {
    INPUT,
    OUTPUT
};

static struct operand valid_pixels(struct op_call *call)
{
    struct operand pixel = op_input(call, INPUT);
    vx_rectangle_t valid = call->args[INPUT].meta.image.valid;
    bool is_whole = (int)(valid.end_x - valid.start_x) == pixel.width &&
                    (int)(valid.end_y - valid.start_y) == pixel.height;
    return is_whole ? pixel : region_keep(call, pixel, valid);
}

static struct launch_shape one_item_each(int count)
{
    return (struct launch_shape){.items = {count}, .group_size = {64}};
}

static void integrate_bands(struct op_call *call, struct operand pixels)
{
    int height =
        round_up(divide_up(pixels.height, INT64_C(2) * call->target->compute_units), SUMMED_ROWS);
    int bands = divide_up(pixels.height, height);
    struct operand columns = op_scratch(call, LANE_U32, pixels.width, bands);
    /* Nothing lies below the last band. */
    struct launch_shape parts = {.items = {divide_up(pixels.width, PART_COLUMNS), bands - 1}};
    if (bands > 1)
        OP_LAUNCH(call, &cl_integral_sum_bands, parts, pixels, op_int(call, height), columns);
    struct launch_shape each_band = {.items = {bands}};
    OP_LAUNCH(call, &cl_integral_bands, each_band, pixels, op_int(call, height),
              op_read_only(columns), op_data(call, OUTPUT));
}

static void integrate_tiles(struct op_call *call, struct operand pixels)
{
    int columns = divide_up(pixels.width, TILE_SIDE), bands = divide_up(pixels.height, TILE_SIDE);
    int width = columns * TILE_SIDE;
    struct launch_shape tiles = {.items = {columns, bands}, .group_size = {32, 1}};

    /* For each column of tiles, the sum of each row and then that of each tile. */
    struct operand rows = op_scratch(call, LANE_U32, pixels.height + bands, columns);
    struct operand bottoms = op_scratch(call, LANE_U32, width, bands);
    OP_LAUNCH(call, &cl_integral_sum_tiles, tiles, pixels, rows, bottoms);

    struct operand lefts = op_read_only(rows);
    if (columns > 1) {
        lefts = op_scratch(call, LANE_U32, rows.width, columns);
        OP_LAUNCH(call, &cl_integral_carry_right, one_item_each(rows.width), op_read_only(rows),
                  lefts);
    }

    struct operand tops = op_scratch(call, LANE_U32, width, bands);
    OP_LAUNCH(call, &cl_integral_carry_down, one_item_each(width), op_read_only(bottoms),
              op_read_only(lefts), tops);
    OP_LAUNCH(call, &cl_integral_finish, tiles, pixels, op_read_only(lefts), tops,
              op_data(call, OUTPUT));
}

static void expand(struct op_call *call)
{
    struct operand pixels = op_plane(call, valid_pixels(call));
    if (call->target->schedule == SCHEDULE_GPU)
        integrate_tiles(call, pixels);
    else
        integrate_bands(call, pixels);
}

const struct op op_integral_image = {
    .id = VX_KERNEL_INTEGRAL_IMAGE,
    .name = "org.khronos.openvx.integral_image",
    .family = OP_STATISTICS,
    .summary = "Sums all the pixels above and to the left of each one",
    .keywords = "summed area table cumulative cumsum prefix",
    .example = EXAMPLE_GREY "let sums = integral_image(photo)\n"
                            "write sums sums.npy\n",
    .arithmetic = "The sum, modulo 2^32, of the valid pixels that are neither below nor to the "
                  "right of each pixel.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)}, {IMAGE_OUT("output", VX_DF_IMAGE_U32)}},
    .expand = expand,
};

vx_node vxIntegralImageNode(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_integral_image, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuIntegralImage(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_integral_image, BY_OBJECT(input), BY_OBJECT(output));
}
