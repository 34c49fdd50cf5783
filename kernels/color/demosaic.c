#include "color/conversion.h"
#include "common/region.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    ORDER,
    OUTPUT,
    METHOD
};

static bool is_corrected(const struct op_call *call)
{
    return !op_has(call, METHOD) || op_baked_int(call, METHOD) == RVX_INTERPOLATION_MALVAR;
}

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    if (input->width < 2 || input->height < 2)
        return op_reject(call, INPUT, VX_ERROR_INVALID_DIMENSION,
                         "is %ux%u, expected at least 2x2, so that it has every colour",
                         input->width, input->height);

    /* The image's own edge is mirrored, but invalid pixels spoil their neighbours. */
    call->args[OUTPUT].meta.image.valid =
        region_clear_of_invalid(input, is_corrected(call) ? 2 : 1);

    vx_df_image format = format_with(format_of(call, INPUT)->sample_type, 3);
    return op_require_format(call, OUTPUT, (vx_enum)format);
}

static void expand(struct op_call *call)
{
    /* The orders count where red is, in raster order. As words, they share one program. */
    int red = (int)op_baked_int(call, ORDER) - RVX_BAYER_RGGB;
    struct operand red_row = op_int(call, red / 2), green_phase = op_int(call, red / 2 ^ red % 2);
    struct operand own = op_input(call, INPUT);
    struct operand column = op_x(own.width, own.height), row = op_y(own.width, own.height);
    struct operand is_green =
        OP_FORMULA(call, "(column ^ row ^ green_phase) & 1", column, row, green_phase);

    struct operand a = op_window_with(call, own, 1, 1, BORDER_MIRROR, 0);
    struct operand corrects = op_constant(is_corrected(call)), top = op_top(call, INPUT);
    struct operand beside =
        OP_FORMULA(call, "_colour_beside(a, is_green, corrects, top)", a, is_green, corrects, top);
    struct operand next = OP_FORMULA(call, "_colour_of_next_row(a, is_green, corrects, top)", a,
                                     is_green, corrects, top);

    struct operand here = OP_FORMULA(call, "is_green ? beside : own", is_green, beside, own);
    const struct operand channels[] = {
        OP_FORMULA(call, "(row ^ red_row) & 1 ? next : here", row, red_row, next, here),
        OP_FORMULA(call, "is_green ? own : beside", is_green, own, beside),
        OP_FORMULA(call, "(row ^ red_row) & 1 ? here : next", row, red_row, next, here),
    };
    op_write(call, &call->args[OUTPUT], channels);
}

const struct op op_demosaic = {
    .id = RVX_KERNEL_DEMOSAIC,
    .name = "org.runvx.demosaic",
    .family = OP_COLOUR,
    .summary = "Makes a colour image from a Bayer sensor's raw pixels",
    .keywords = "bayer debayer cvtColor camera isp cfa rggb",
    .example =
        "let sensor = grid(320, 240, u8(x % 2 == 0 && y % 2 == 0 ? 200 : 40))  # a red scene\n"
        "let colour = demosaic(sensor, RGGB)\n"
        "write colour colour.png\n",
    .arithmetic =
        "A pixel keeps its own colour, c. H is the sum of its left and right neighbours, and V "
        "of those above and below. D is the sum of its two upper diagonal neighbours plus that "
        "of the two lower. X is 2 c less the sum of the pixels two to the left and right, and Y "
        "is the same for those two above and below.\n"
        "At a red or blue pixel, green is (4 (H + V) + 2 (X + Y)) / 16 and the opposite colour "
        "(4 D + 3 (X + Y)) / 16. At a green pixel, the colour of its left and right neighbours "
        "is (8 H + (2 (4 c - D + X) - Y)) / 16 and the other (8 V + (2 (4 c - D + Y) - X)) / 16.\n"
        "That is MALVAR (Malvar, He and Cutler, 2004), the default; BILINEAR has only the first "
        "term of each. Integers are rounded half up and saturated; floats are computed in that "
        "order, and not clamped. The edge is mirrored whatever the node's border, so a flat "
        "colour stays flat. Each side is at least 2.",
    .params = {{IMAGE_IN("input", GREY_FORMATS)},
               {CHOICE_IN("order", VX_TYPE_ENUM, RVX_BAYER_RGGB, RVX_BAYER_GRBG, RVX_BAYER_GBRG,
                          RVX_BAYER_BGGR)},
               {IMAGE_OUT("output", RGB_FORMATS)},
               {CHOICE_IN("method", VX_TYPE_ENUM, RVX_INTERPOLATION_MALVAR,
                          VX_INTERPOLATION_BILINEAR),
                .is_optional = true}},
    .check = check,
    .expand = expand,
};

vx_node rvxDemosaicNode(vx_graph graph, vx_image input, vx_enum order, vx_enum method,
                        vx_image output)
{
    return ENTRY_NODE(graph, &op_demosaic, BY_OBJECT(input), BY_VALUE(VX_TYPE_ENUM, order),
                      BY_OBJECT(output), BY_VALUE(VX_TYPE_ENUM, method));
}
