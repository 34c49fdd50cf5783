#include "color/conversion.h"
#include "common/examples.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    MATRIX,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    const struct meta *matrix = &call->args[MATRIX].meta;
    if (matrix->height != 3 || (matrix->width != 3 && matrix->width != 4))
        return op_reject(call, MATRIX, VX_ERROR_INVALID_DIMENSION,
                         "has %u columns and %u rows, expected 3 columns, or 4 with an offset, "
                         "and 3 rows",
                         matrix->width, matrix->height);
    return op_require_one_format(call);
}

static void expand(struct op_call *call)
{
    struct operand matrix = op_data(call, MATRIX), top = op_top(call, OUTPUT);
    struct operand in[FORMAT_MAX_CHANNELS] = {0}, out[FORMAT_MAX_CHANNELS];
    for (int c = 0; c < format_of(call, INPUT)->channel_count; c++)
        in[c] = out[c] = op_read(call, &call->args[INPUT], c);

    int columns = (int)call->args[MATRIX].meta.width;
    for (int c = 0; c < 3; c++) {
        int row = c * columns;
        struct operand sum =
            op_formula(call, "r, g, b, wr, wg, wb: wr * r + wg * g + wb * b",
                       OPERANDS(in[0], in[1], in[2], op_element(matrix, row),
                                op_element(matrix, row + 1), op_element(matrix, row + 2)));
        if (columns == 4)
            sum = op_formula(call, "sum, offset: sum + offset",
                             OPERANDS(sum, op_element(matrix, row + 3)));
        out[c] = OP_FORMULA(call, "_sample_of(sum, top)", sum, top);
    }
    op_write(call, &call->args[OUTPUT], out);
}

const struct op op_color_matrix = {
    .id = RVX_KERNEL_COLOR_MATRIX,
    .name = "org.runvx.color_matrix",
    .family = OP_COLOUR,
    .summary = "Multiplies each colour by a matrix, as in colour correction",
    .keywords = "ccm white balance camera isp transform mix swap bgr sepia",
    .example = EXAMPLE_COLOUR "data correction = matrix:FLOAT32,3,3\n"
                              "init correction {1.6;-0.4;-0.2;-0.3;1.5;-0.2;0;-0.5;1.5}\n"
                              "let corrected = color_matrix(photo, correction)\n"
                              "write corrected corrected.png\n",
    .arithmetic =
        "Row c of the matrix gives channel c: its first three elements times R, G and B, and then "
        "the fourth if there is one, which is in the image's own levels, added in that order as "
        "floats. An integer result is rounded to nearest even and saturated, and NaN gives 0. "
        "Alpha is kept. The matrix may change from frame to frame.",
    .params = {{IMAGE_IN("input", RGB_FORMATS, VX_DF_IMAGE_RGBA)},
               {OBJECT_IN("matrix", VX_TYPE_MATRIX, VX_TYPE_FLOAT32)},
               {IMAGE_OUT("output", RGB_FORMATS, VX_DF_IMAGE_RGBA)}},
    .check = check,
    .expand = expand,
};

vx_node rvxColorMatrixNode(vx_graph graph, vx_image input, vx_matrix matrix, vx_image output)
{
    return ENTRY_NODE(graph, &op_color_matrix, BY_OBJECT(input), BY_OBJECT(matrix),
                      BY_OBJECT(output));
}
