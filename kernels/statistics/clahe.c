#include <math.h>

#include "base/arith.h"
#include "common/examples.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT,
    CLIP_LIMIT,
    COLUMNS,
    ROWS
};

enum {
    USUAL_CLIP_LIMIT = 2,
    USUAL_TILES = 8,
    MAX_TILES = 128,       /* each way */
    MAX_DEEP_TILES = 1024, /* in all, where each has a table of 128 KiB */
    GPU_GROUPS = 256,
    GPU_GROUP_SIZE = 256,
};

struct tiling {
    int columns, rows;
    int width, height; /* of a tile */
    int levels;
};

static struct tiling tiling_of(const struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    int columns = op_has(call, COLUMNS) ? (int)op_baked_int(call, COLUMNS) : USUAL_TILES;
    int rows = op_has(call, ROWS) ? (int)op_baked_int(call, ROWS) : USUAL_TILES;
    int width = (int)input->width, height = (int)input->height;
    bool is_extended = width % columns || height % rows;
    return (struct tiling){columns, rows, width / columns + is_extended,
                           height / rows + is_extended,
                           input->format == VX_DF_IMAGE_U8 ? 1 << 8 : 1 << 16};
}

static double clip_limit_of(const struct op_call *call)
{
    return op_has(call, CLIP_LIMIT) ? op_baked_float(call, CLIP_LIMIT) : USUAL_CLIP_LIMIT;
}

static vx_status check(struct op_call *call)
{
    if (!(clip_limit_of(call) >= 0))
        return op_reject(call, CLIP_LIMIT, VX_ERROR_INVALID_VALUE,
                         "is %g, expected a number above 0, or 0 for no limit",
                         clip_limit_of(call));
    vx_status status = op_require_between(call, COLUMNS, 1, MAX_TILES);
    if (status == VX_SUCCESS)
        status = op_require_between(call, ROWS, 1, MAX_TILES);
    if (status != VX_SUCCESS)
        return status;
    struct tiling tiling = tiling_of(call);
    if (op_format(call, INPUT) == VX_DF_IMAGE_U16 && tiling.columns * tiling.rows > MAX_DEEP_TILES)
        return op_reject(call, INPUT, VX_ERROR_INVALID_VALUE,
                         "is U016, which takes at most %d tiles, not %dx%d", MAX_DEEP_TILES,
                         tiling.columns, tiling.rows);
    return op_require_one_format(call);
}

/* A row for each row of tiles, in which their tables lie side by side. */
static struct operand make_tables(struct op_call *call, struct operand pixel, struct tiling tiling)
{
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int area = tiling.width * tiling.height;
    double clip = clip_limit_of(call);
    int limit = clip > 0 ? (int)fmin(fmax(clip * area / tiling.levels, 1), area) : area;
    int groups =
        min_of(tiling.columns * tiling.rows, is_gpu ? GPU_GROUPS : 2 * call->target->compute_units);

    struct operand counts = op_scratch(call, LANE_U32, tiling.levels, groups);
    struct operand tables =
        op_scratch(call, pixel.lane, tiling.columns * tiling.levels, tiling.rows);
    int items = is_gpu ? GPU_GROUP_SIZE : 1;
    struct launch_shape shape = {.groups = {groups}, .group_size = {items}};
    OP_LAUNCH(call, &cl_clahe_tables, shape, op_plane(call, pixel), op_int(call, tiling.width),
              op_int(call, tiling.height), op_int(call, limit),
              op_float(call, (float)(tiling.levels - 1) / (float)area), counts, tables,
              op_constant(tiling.levels), op_constant(items));
    return op_load(call, tables);
}

/* For each place where four tiles meet, their four bytes in a word: one gather then gets all. */
static struct operand pack_corners(struct op_call *call, struct operand tables)
{
    struct operand i = op_x(tables.width + 256, tables.height + 1);
    struct operand j = op_y(tables.width + 256, tables.height + 1);
    tables = op_source(tables);
    return OP_FORMULA(call,
                      "let left = i < 256 ? i : i - 256\n"
                      "let right = i < tables.width ? i : i - 256\n"
                      "return u32(tables.at(left, j - 1) | tables.at(right, j - 1) << 8 |\n"
                      "           tables.at(left, j) << 16 | tables.at(right, j) << 24)",
                      tables, i, j);
}

#define FIND_TILES                                                 \
    "let u = f32(x) * across - 0.5\nlet v = f32(y) * down - 0.5\n" \
    "let i = _whole(_bound(floor(u), -1, 127))\n"                  \
    "let j = _whole(_bound(floor(v), -1, 127))\n"
#define BLEND_ENTRIES                              \
    "let s = u - floor(u)\nlet t = v - floor(v)\n" \
    "let blend = (a * (1 - s) + b * s) * (1 - t) + (c * (1 - s) + d * s) * t\n"

static const char byte_formula[] =
    "pixel, tables, across, down:\n" FIND_TILES
    "let four = tables.at((i + 1) * 256 + pixel, j + 1)\n"
    "let a = four & 255\nlet b = four >> 8 & 255\n"
    "let c = four >> 16 & 255\nlet d = four >> 24\n" BLEND_ENTRIES "return u8(blend)";

static const char deep_formula[] =
    "pixel, tables, across, down:\n" FIND_TILES "let left = max(i, 0) * 65536 + pixel\n"
    "let right = min((i + 1) * 65536, tables.width - 65536) + pixel\n"
    "let a = tables.at(left, j)\nlet b = tables.at(right, j)\n"
    "let c = tables.at(left, j + 1)\nlet d = tables.at(right, j + 1)\n" BLEND_ENTRIES
    "return u16(blend)";

static void expand(struct op_call *call)
{
    struct tiling tiling = tiling_of(call);
    struct operand pixel = op_input(call, INPUT), tables = make_tables(call, pixel, tiling);
    bool has_bytes = pixel.lane == LANE_U8;
    tables = op_source(has_bytes ? pack_corners(call, tables) : tables);
    op_output(call, OUTPUT,
              op_formula(call, has_bytes ? byte_formula : deep_formula,
                         OPERANDS(pixel, tables, op_float(call, 1 / (float)tiling.width),
                                  op_float(call, 1 / (float)tiling.height))));
}

const struct op op_clahe = {
    .id = RVX_KERNEL_CLAHE,
    .name = "org.runvx.clahe",
    .family = OP_STATISTICS,
    .summary = "Raises local contrast by equalizing the histogram of each tile",
    .keywords = "createCLAHE adaptive equalization enhance",
    .example = EXAMPLE_GREY "let even = clahe(photo, 3.0, 4, 4)\n"
                            "write even even.png\n",
    .arithmetic =
        "Contrast-limited adaptive histogram equalization, by default with a clip limit of 2 and "
        "8 by 8 tiles. A tile is w = width / columns by h = height / rows pixels, valid or not. "
        "If either division has a remainder, both round down and add 1, and the image is "
        "mirrored without repeating its edge.\n"
        "With L levels, each count of a tile's histogram is cut to clip_limit * w * h / L, "
        "rounded down but at least 1; a limit of 0 cuts none. What was cut off is shared "
        "equally, and the r that remain go to every (L / r)th level from 0, with that step "
        "rounded down. A level's entry in the tile's lookup table is the count up to it times (L "
        "- 1) / (w * h).\n"
        "A pixel lies at u = x * (1 / w) - 0.5 and v = y * (1 / h) - 0.5 among the tiles, and s "
        "and t are their fractions. With a, b, c and d its entries in the four tiles round it, "
        "or in the nearest at an edge, it becomes (a * (1 - s) + b * s) * (1 - t) + (c * (1 - s) "
        "+ d * s) * t. Entries and results are worked out in floats, and rounded to nearest "
        "even.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U16)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U16)},
               {SCALAR_IN("clip_limit", VX_TYPE_FLOAT32), .is_baked = true, .is_optional = true},
               {SCALAR_IN("columns", VX_TYPE_INT32), .is_baked = true, .is_optional = true},
               {SCALAR_IN("rows", VX_TYPE_INT32), .is_baked = true, .is_optional = true}},
    .is_same_when_flushed = true,
    .check = check,
    .expand = expand,
};

vx_node rvxClaheNode(vx_graph graph, vx_image input, vx_float32 clip_limit, vx_int32 columns,
                     vx_int32 rows, vx_image output)
{
    return ENTRY_NODE(graph, &op_clahe, BY_OBJECT(input), BY_OBJECT(output),
                      BY_VALUE(VX_TYPE_FLOAT32, clip_limit), BY_VALUE(VX_TYPE_INT32, columns),
                      BY_VALUE(VX_TYPE_INT32, rows));
}
