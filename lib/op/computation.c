#include "op/computation.h"

#include "op/expand_memory.h"
#include "op/expand_tensor.h"
#include "op/floats.h"

/* The calls for tensors find theirs among the call's arguments. */
enum {
    TENSOR
};

/* Packed elements, as rows. An array's come after its length. */
static int add_elements(struct op_call *call, const struct op_arg *arg, enum reading how, int width,
                        int height)
{
    bool is_array = arg->meta.type == VX_TYPE_ARRAY;
    enum lane lane = is_array && how == READ_NUMBER ? LANE_U32 : memory_lane_of(&arg->meta);
    struct ir_plane plane = {
        .buffer = memory_add_buffer(call, arg, 0),
        .offset = is_array && how == READ_TABLE ? ARRAY_ITEMS_OFFSET : 0,
        .stride = width * lane_size(lane),
        .width = width,
        .height = height,
        .lane = lane,
    };
    return ir_add_plane(call->ir, plane);
}

static struct operand read_channel(struct op_call *call, const struct op_arg *image,
                                   const struct computation_input *input)
{
    struct operand value = op_read(call, image, input->channel);
    return op_enlarge(call, value, value.width < input->width, value.height < input->height);
}

static struct operand read_input(struct op_call *call, const struct op_arg *arg,
                                 const struct computation_input *input,
                                 const struct tensor_cut *cut, int part)
{
    if (arg->meta.type == VX_TYPE_IMAGE)
        return read_channel(call, arg, input);
    if (arg->meta.type != VX_TYPE_TENSOR) {
        int plane = add_elements(call, arg, input->how, input->width, input->height);
        struct operand elements = memory_plane(call->ir, plane, false);
        return input->how == READ_NUMBER ? op_element(elements, 0) : elements;
    }
    call->args[TENSOR] = *arg;
    if (input->how == READ_CHANNEL)
        return op_tensor_read_channel(call, TENSOR, input->channel);
    if (input->how == READ_ELEMENTS)
        return op_tensor_read(call, TENSOR, cut, part);
    return op_strided_read(call, op_strided_in_order(call, TENSOR), input->width, input->height);
}

static void write_image(struct op_call *call, const struct op_arg *image, struct operand *channels)
{
    const struct format *format = format_find(image->meta.format);
    for (int c = 0; c < format->channel_count; c++)
        channels[c] = op_decimate(call, channels[c], 1 << format->channels[c].x_shift,
                                  1 << format->channels[c].y_shift, 0, 0);
    op_write(call, image, channels);
}

static void write_output(struct op_call *call, const struct computation *computation,
                         const struct op_arg *output, const struct tensor_cut *cut, int part,
                         struct operand *channels)
{
    call->args[TENSOR] = *output;
    if (output->meta.type == VX_TYPE_IMAGE) {
        write_image(call, output, channels);
    } else if (output->meta.type != VX_TYPE_TENSOR) {
        int plane = add_elements(call, output, READ_TABLE, computation->width, computation->height);
        memory_store(call, plane, OPERANDS(*channels));
    } else if (computation->is_elementwise) {
        op_tensor_write(call, TENSOR, cut, part, *channels);
    } else {
        for (int c = 0; c < computation->channels; c++)
            op_tensor_write_channel(call, TENSOR, c, channels[c]);
    }
}

static struct tensor_cut choose_cut(struct op_call *call, const struct computation *computation,
                                    const struct op_arg *args)
{
    const struct op_arg *output = &args[computation->param_count - 1];
    if (!computation->is_elementwise)
        return (struct tensor_cut){
            .parts = 1, .width = computation->width, .height = computation->height};
    for (int i = 0; i < computation->param_count && i < OP_MAX_PARAMS - 1; i++)
        call->args[i] = args[i];
    call->args[OP_MAX_PARAMS - 1] = *output;
    return op_tensor_cut(call, &output->meta.tensor.shape);
}

/* A tensor's encoding is left to its own calls. */
static enum lane result_lane(const struct formula *formula, int root, const struct meta *output)
{
    const struct term *term = term_at(&formula->terms, formula->roots[root]);
    return output->type == VX_TYPE_TENSOR ? term_lane(term) : memory_lane_of(output);
}

vx_status computation_expand(struct op_call *call, const struct computation *computation,
                             const struct op_arg *args)
{
    const struct formula *formula = computation->formula;
    const struct op_arg *output = &args[computation->param_count - 1];
    if (formula_has_floats(formula) && floats_check_formula(call) != VX_SUCCESS)
        return call->diag->status;
    struct operand *inputs = calloc(formula->sources.count + 1, sizeof *inputs);
    if (!inputs)
        return diag_no_memory(call->diag);

    struct tensor_cut cut = choose_cut(call, computation, args);
    for (int part = 0; part < cut.parts; part++) {
        for (int i = 0; i < formula->sources.count; i++) {
            const struct computation_input *input = &computation->inputs[i];
            inputs[i] = read_input(call, &args[input->param], input, &cut, part);
        }
        struct operand channels[FORMULA_MAX_ROOTS] = {0};
        for (int c = 0; c < computation->channels; c++) {
            struct stage stage = {
                .formula = formula, .root = c, .width = cut.width, .height = cut.height};
            stage.lane = result_lane(formula, c, &output->meta);
            channels[c] = op_add_map(call, stage, inputs);
        }
        write_output(call, computation, output, &cut, part, channels);
    }
    free(inputs);
    return call->ir->failed ? diag_no_memory(call->diag) : VX_SUCCESS;
}

void computation_free(struct computation *computation)
{
    if (!computation)
        return;
    formula_free(computation->formula);
    free(computation->inputs);
    free(computation->params);
    free(computation->metas);
    free(computation);
}
