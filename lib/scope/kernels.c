/* A kernel as a function: its inputs are the arguments, and its outputs the results. */
#include <math.h>

#include "base/names.h"
#include "op/check.h"
#include "scope/scope.h"
#include "vx/image.h"
#include "vx/kernel_table.h"
#include "vx/region.h"

struct kernel_call {
    const struct syntax *syntax;
    struct arguments inputs;
    vx_kernel kernel;
    vx_border_t border;
    int results;
    struct object *objects[KERNEL_MAX_PARAMS];
    const struct syntax *places[KERNEL_MAX_PARAMS];
    struct value values[KERNEL_MAX_PARAMS];
    const struct object *image; /* the first that is given as one */
};

/* The table has the built-in kernels first, so a module cannot change what a name means. */
vx_kernel find_callable(rvx_scope scope, const char *name, struct nearest *nearest)
{
    struct kernel_table *table = kernel_table_lock(scope->context);
    vx_kernel found = NULL;
    for (int i = 0; table && i < table->kernels.count && !found; i++) {
        vx_kernel kernel = table->kernels.at[i];
        if (kernel->is_final && nearest)
            nearest_offer(nearest, kernel->short_name);
        else if (kernel->is_final && strcmp(kernel->short_name, name) == 0)
            found = kernel;
    }
    if (table)
        kernel_table_unlock(scope->context);
    return found;
}

vx_status check_quietly(vx_node node, struct diag *diag)
{
    node->listener = diag;
    vx_status status = node_infer(node);
    node->listener = NULL;
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (node->args[i].object && node_writes(node, i))
            image_settle_given_valid(node_extent(node, i), false);
    }
    return status;
}

/* Inputs */

static bool take_border(struct work *work, const struct syntax *at, const struct value *image,
                        vx_border_t *border)
{
    struct evaluator *ev = &work->ev;
    struct value fill = {.channels = image->channels};
    memcpy(fill.terms, image->fill, sizeof fill.terms);
    if (image->border == BORDER_MIRROR)
        *border = (vx_border_t){.mode = RVX_BORDER_MIRROR};
    if (image->border != BORDER_CONSTANT)
        return true;
    if (!value_is_constant(ev, &fill))
        return eval_fail(ev, at, "the value of a kernel's border must be a constant");
    vx_enum type = value_type(ev, image);
    if (!value_convert(ev, at, &fill, type))
        return false;

    *border = (vx_border_t){.mode = VX_BORDER_CONSTANT};
    size_t size = lane_size(type == VX_TYPE_FLOAT32 ? LANE_F32 : lane_for(type_range(type)));
    for (int c = 0; c < fill.channels; c++) /* its low bytes come first */
        memcpy(border->constant_value.reserved + c * size,
               &term_at(ev->terms, fill.terms[c])->value, size);
    return true;
}

static void print_inputs(vx_kernel kernel, struct text *text)
{
    for (int i = 0; i < kernel->param_count; i++) {
        const struct op_param *param = &kernel->params[i];
        if (param->direction == VX_INPUT) /* a user's parameters have only numbers for names */
            text_printf(text, "%s%s%s", text->length ? ", " : "",
                        kernel->op ? param->name : name_of(param->type).text,
                        param->is_optional ? "?" : "");
    }
}

static bool fail_for_count(struct work *work, const struct kernel_call *call)
{
    struct text inputs = {0};
    print_inputs(call->kernel, &inputs);
    eval_fail(&work->ev, call->syntax, "%s() is given %d argument(s), but is %s(%s)",
              call->syntax->text, call->syntax->count, call->syntax->text, text_string(&inputs));
    text_free(&inputs);
    return false;
}

static bool evaluate_input(struct evaluator *ev, const struct syntax *part,
                           const struct op_param *param, struct value *out)
{
    struct text choices = {0};
    if (part->kind == SYNTAX_NAME && is_word_type(param->formats[0]))
        op_print_list(&choices, param->choices, true);
    ev->choices = choices.length ? text_string(&choices) : NULL;
    bool ok = evaluate(ev, part, out);
    ev->choices = NULL;
    text_free(&choices);
    return ok;
}

static bool evaluate_inputs(struct work *work, struct kernel_call *call)
{
    const struct syntax *part = call->inputs.first;
    for (int i = 0; i < call->kernel->param_count; i++) {
        const struct op_param *param = &call->kernel->params[i];
        if (param->direction != VX_INPUT)
            continue;
        bool is_absent = !part || (part->kind == SYNTAX_NAME && strcmp(part->text, "null") == 0);
        if (is_absent && !param->is_optional)
            return fail_for_count(work, call);
        call->places[i] = is_absent ? NULL : part;
        if (!is_absent && !evaluate_input(&work->ev, part, param, &call->values[i]))
            return false;
        part = part ? part->next : NULL;
    }
    return part == call->inputs.end || fail_for_count(work, call);
}

static bool is_computed_number(const struct object *object)
{
    return object->meta.type == VX_TYPE_SCALAR && object->is_virtual;
}

static bool take_inputs(struct work *work, struct kernel_call *call, bool are_images)
{
    for (int i = 0; i < call->kernel->param_count; i++) {
        const struct syntax *at = call->places[i];
        if (!at || (call->values[i].kind == VALUE_IMAGE) != are_images)
            continue;
        if (call->values[i].length && !call->values[i].object)
            return eval_fail(&work->ev, at, "'%s' is made from an array, which no kernel takes",
                             syntax_excerpt(at).text);
        struct object *object =
            argument_for(work, at, call->values[i], &call->kernel->params[i], call->image);
        if (!object || !take_border(work, at, &call->values[i], &call->border))
            return false;
        if (call->kernel->params[i].is_size && is_computed_number(object))
            return eval_fail(&work->ev, at,
                             "'%s' decides the size of the result, and so must be a constant",
                             syntax_excerpt(at).text);
        call->objects[i] = object;
        if (!call->image && object->meta.type == VX_TYPE_IMAGE)
            call->image = object;
    }
    return true;
}

/* Outputs */

static struct object *open_output(struct work *work, const struct kernel_call *call, int index)
{
    const struct op_param *param = &call->kernel->params[index];
    struct meta meta = {.type = param->type};
    if (param->direction != VX_OUTPUT) {
        eval_fail(&work->ev, call->syntax,
                  "%s() updates its result in place; declare one with data, and write "
                  "let NAME = %s(...)",
                  call->syntax->text, call->syntax->text);
        return NULL;
    }
    for (int i = 0; i < call->kernel->param_count && param->type == VX_TYPE_REFERENCE; i++)
        meta.type = call->places[i] && call->objects[i] ? call->objects[i]->meta.type : meta.type;
    if (meta.type == VX_TYPE_IMAGE)
        meta.format = VX_DF_IMAGE_VIRT;
    /* So that no list is cut short. The kernel that finds blobs knows how many there can be. */
    if (meta.type == VX_TYPE_ARRAY && call->image && param->formats[0] != RVX_TYPE_BLOB)
        meta.count = (vx_size)call->image->meta.width * call->image->meta.height;
    if (meta.type == VX_TYPE_DISTRIBUTION)
        meta = (struct meta){meta.type, VX_TYPE_UINT32, .count = 256, .distribution.range = 256};
    if (meta.type == VX_TYPE_IMAGE || meta.type == VX_TYPE_TENSOR || meta.type == VX_TYPE_SCALAR ||
        meta.type == VX_TYPE_ARRAY || meta.type == VX_TYPE_DISTRIBUTION)
        return new_object(work, call->syntax, &meta, true);
    eval_fail(&work->ev, call->syntax,
              "%s() gives a %s; declare one with data, and write let NAME = %s(...)",
              call->syntax->text, name_of(meta.type).text, call->syntax->text);
    return NULL;
}

/* `targets` may be NULL. */
static bool take_outputs(struct work *work, struct kernel_call *call, struct object *const *targets)
{
    int count = 0;
    for (int i = 0; i < call->kernel->param_count; i++) {
        const struct op_param *param = &call->kernel->params[i];
        if (param->direction == VX_INPUT)
            continue;
        bool is_wanted = count++ < call->results;
        call->objects[i] = is_wanted && targets ? targets[count - 1] : NULL;
        if (!call->objects[i] && (is_wanted || !param->is_optional) &&
            !(call->objects[i] = open_output(work, call, i)))
            return false;
    }
    return count >= call->results ||
           eval_fail(&work->ev, call->syntax, "%s() has %d result(s), but there are %d names",
                     call->syntax->text, count, call->results);
}

/* Nodes */

/*
 * A number that the graph has yet to compute reads as 0, which is no size or sigma. Another stands
 * in until the first run, and every run checks the real one.
 */
static bool give_stand_in(const struct kernel_call *call, int index, struct diag *diag)
{
    const struct op_param *param = &call->kernel->params[index];
    struct object *object = call->objects[index];
    if (!param->is_baked || !object || !is_computed_number(object))
        return false;
    int64_t integer = param->choices[0] ? param->choices[0] : 1;
    float real = 1;
    struct patch patch = {.at = object->meta.format == VX_TYPE_FLOAT32 ? (void *)&real : &integer};
    return region_copy(region_of_items(object->buffers[0], 0, 1, object->meta.item_size), patch,
                       true, diag) == VX_SUCCESS;
}

static vx_status try_node(vx_node node, const struct kernel_call *call, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    vxSetReferenceName((vx_reference)node, call->syntax->text);
    node->listener = diag;
    node->border = call->border;
    for (int i = 0; i < call->kernel->param_count && status == VX_SUCCESS; i++)
        status = vxSetParameterByIndex(node, i, (vx_reference)call->objects[i]);
    node->listener = NULL;
    if (status != VX_SUCCESS)
        return status;

    for (int tried = -1; (status = check_quietly(node, diag)) != VX_SUCCESS;) {
        int culprit = node->failed_param;
        if (culprit <= tried || !give_stand_in(call, culprit, diag))
            break;
        tried = culprit;
        diag_free(diag);
    }
    return status;
}

static void fail_for_node(struct work *work, const struct kernel_call *call, int culprit,
                          const struct diag *diag)
{
    const char *name = call->syntax->text;
    const struct syntax *at = culprit >= 0 ? call->places[culprit] : NULL;
    const struct object *output = culprit >= 0 && !at ? call->objects[culprit] : NULL;
    if (output && is_new(work, output) && meta_lacks(&output->meta))
        eval_fail(
            &work->ev, call->syntax,
            "%s() must be told what to make; declare it with data, and write let NAME = %s(...)",
            name, name);
    else
        eval_fail(&work->ev, at ? at : call->syntax, "%s: %s", name,
                  diag->status ? text_string(&diag->message) : "the kernel refuses its arguments");
}

/* Whether the kernel's own result is a tensor that no conversion would make into the target. */
static bool has_other_extents(const struct object *result, const struct object *target)
{
    const struct tensor_shape *made = &result->meta.tensor.shape;
    const struct tensor_shape *wanted = &target->meta.tensor.shape;
    for (vx_size i = 0; i < made->rank && i < wanted->rank; i++) {
        if (made->dims[i] > 1 && wanted->dims[i] > 0 && made->dims[i] != wanted->dims[i])
            return true;
    }
    return false;
}

/* A declared object is the kernel's own output if it can be, and otherwise takes a conversion. */
static vx_node add_call(struct work *work, struct kernel_call *call, struct object *const *targets)
{
    struct diag diag = {0}, second = {0};
    vx_node node =
        take_outputs(work, call, targets) ? add_to_graph(work, call->syntax, call->kernel) : NULL;
    vx_status status = node ? try_node(node, call, &diag) : VX_FAILURE;
    int culprit = node ? node->failed_param : -1;
    const struct object *refused = culprit >= 0 ? call->objects[culprit] : NULL;
    if (status != VX_SUCCESS && targets && refused &&
        call->kernel->params[culprit].direction == VX_OUTPUT &&
        refused->meta.type == call->kernel->params[culprit].type &&
        refused->meta.type != VX_TYPE_ARRAY && /* which nothing converts */
        take_outputs(work, call, NULL) && try_node(node, call, &second) == VX_SUCCESS &&
        !has_other_extents(call->objects[culprit], refused))
        status = VX_SUCCESS;

    if (node && status != VX_SUCCESS)
        fail_for_node(work, call, culprit, &diag);
    diag_free(&diag);
    diag_free(&second);
    return status == VX_SUCCESS ? node : NULL;
}

static bool is_same_call(const struct called *known, const struct kernel_call *call)
{
    int outputs = 0;
    const vx_pixel_value_t *fill = &call->border.constant_value;
    if (known->kernel != call->kernel || known->border.mode != call->border.mode ||
        memcmp(known->border.constant_value.reserved, fill->reserved, sizeof fill->reserved) != 0)
        return false;
    for (int i = 0; i < call->kernel->param_count; i++) {
        const struct object *object = known->node->args[i].object;
        if (node_writes(known->node, i) ? outputs++ < call->results && !object
                                        : object != call->objects[i])
            return false;
    }
    return outputs >= call->results;
}

static vx_node find_or_add(struct work *work, struct kernel_call *call)
{
    if (call->syntax == work->expression && work->targets)
        return add_call(work, call, work->targets);
    VEC_EACH(known, work->called) {
        if (is_same_call(known, call))
            return known->node;
    }
    vx_node node = add_call(work, call, NULL);
    return !node || VEC_PUSH(work->called, (struct called){call->kernel, call->border, node}) ||
                   fail_for_memory(work)
               ? node
               : NULL;
}

bool call_kernel(struct work *work, const struct syntax *syntax, struct arguments inputs,
                 vx_kernel kernel, struct value *out, int count)
{
    struct kernel_call *call = calloc(1, sizeof *call);
    if (!call)
        return fail_for_memory(work);
    *call = (struct kernel_call){
        syntax, inputs, kernel, {.mode = VX_BORDER_REPLICATE}, .results = count};

    /* Images come first, since a number takes its size and format from one. */
    bool has_inputs = evaluate_inputs(work, call) && take_inputs(work, call, true) &&
                      take_inputs(work, call, false);
    vx_node node = has_inputs ? find_or_add(work, call) : NULL;
    free(call);

    bool ok = node != NULL;
    for (int i = 0; ok && count > 0; i++) {
        if (node_writes(node, i)) {
            ok = read_object(work, syntax, node->args[i].object, out++);
            count--;
        }
    }
    return ok;
}
