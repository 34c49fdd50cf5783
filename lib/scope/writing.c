/* From a value to the node that writes it. */
#include <inttypes.h>
#include <math.h>

#include "base/names.h"
#include "expr/weight.h"
#include "op/tensor.h"
#include "scope/scope.h"
#include "vx/object_class.h"

/* Formats */

static const struct format *format_for(const struct work *work, const struct value *value)
{
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++) {
        const struct format_channel *last = &format->channels[format->channel_count - 1];
        if (format->sample_type == value_type(&work->ev, value) &&
            format->channel_count == value->channels && format->is_yuv == value->is_yuv &&
            last->x_shift == 0)
            break;
    }
    return format;
}

struct meta meta_for(const struct work *work, const struct value *value)
{
    const struct format *format = value->kind == VALUE_IMAGE ? format_for(work, value) : NULL;
    vx_enum type = value_type(&work->ev, value);
    if (format)
        return (struct meta){VX_TYPE_IMAGE, (vx_enum)format->code, .width = value->dims[0],
                             .height = value->dims[1]};
    /* Whatever its range, so that no trace depends on how well that is known. */
    type = tensor_element_size(type) ? type : type == VX_TYPE_BOOL ? VX_TYPE_UINT8 : VX_TYPE_INT64;
    if (value->kind == VALUE_NUMBER && value->channels == 1)
        return (struct meta){VX_TYPE_SCALAR, .format = type == VX_TYPE_INT8 ? VX_TYPE_INT16 : type};

    struct meta meta = {VX_TYPE_TENSOR, .format = type};
    struct tensor_shape *shape = &meta.tensor.shape;
    shape->rank = value->channels > 1 ? 3 : value->rank;
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        shape->dims[i] = i < value->rank ? value->dims[i] : i == 2 ? value->channels : 1;
    return meta;
}

static const char *conversion_for(struct range range, int channels)
{
    enum lane lane = lane_for(range);
    return lane == LANE_S64 || (channels > 1 && lane > LANE_U16) ? "f32" : lane_name(lane);
}

bool require_format(struct work *work, const struct syntax *at, const char *name,
                    const struct value *value)
{
    struct evaluator *ev = &work->ev;
    if (!value_is_numeric(value))
        return eval_fail(ev, at, "'%s' is %s, which no object can hold", name,
                         value_describe(value).text);
    if (value->kind == VALUE_NUMBER && !value_is_uniform(ev, value))
        return eval_fail(ev, at, "'%s' has no size; grid(W, H, ...) gives it one", name);
    if (value_type(ev, value) && value->kind == VALUE_IMAGE && !format_for(work, value))
        return eval_fail(ev, at, "no image format has %d channels of %s; %s", value->channels,
                         name_of(value_type(ev, value)).text,
                         value->channels == 3 && !value->is_yuv
                             ? "convert with u8(), u16() or f32()"
                             : "convert with u8()");
    if (value_type(ev, value))
        return true;
    struct range range = value_range(ev, value);
    const char *conversion = conversion_for(range, value->channels);
    return eval_fail(ev, at,
                     "'%s' has no stated format; it is from %" PRId64 " to %" PRId64
                     ", so %s(...) would hold it%s",
                     name, range.low, range.high, conversion,
                     strcmp(conversion, "u8") != 0 ? ", and u8(...) would saturate it" : "");
}

/* Objects */

struct object *new_object(struct work *work, const struct syntax *at, const struct meta *meta,
                          bool is_virtual)
{
    struct diag diag = {0};
    struct object *object = NULL;
    if (object_create_in(work->scope->context, is_virtual ? work->graph->scope : NO_SCOPE, meta,
                         &diag, &object) != VX_SUCCESS) {
        fail_with_diag(work, at, &diag);
        return NULL;
    }
    if (!VEC_PUSH(work->objects, object)) {
        reference_drop(object);
        fail_for_memory(work);
        return NULL;
    }
    vxSetReferenceName(&object->reference, syntax_excerpt(at).text);
    return object;
}

bool is_new(const struct work *work, const struct object *object)
{
    VEC_EACH(each, work->objects) {
        if (*each == object)
            return true;
    }
    return false;
}

static void make_real(struct object *object)
{
    object->is_virtual = false;
    object->scope = NO_SCOPE;
    for (vx_size i = 0; object->items && i < object->meta.count; i++)
        make_real(object->items[i]);
}

bool share_object(struct work *work, const struct syntax *at, struct object *object, bool is_kept)
{
    if (!object->is_virtual || (!is_kept && object->scope == work->graph->scope))
        return true;
    VEC_EACH(graph, work->scope->graphs) {
        if ((*graph)->scope != object->scope)
            continue;
        if (*graph != work->graph && (*graph)->perf.num > 0)
            return eval_fail(
                &work->ev, at,
                "'%s' was virtual when its graph ran, so it is gone; declare it with data",
                object->reference.name);
        (*graph)->is_arranged = false;
        make_real(object->container ? object->container : object);
    }
    return true;
}

/* Nodes */

vx_node add_to_graph(struct work *work, const struct syntax *at, vx_kernel kernel)
{
    if (work->nodes.count == MAX_STATEMENT_NODES ||
        work->graph->nodes.count >= RVX_MAX_GRAPH_NODES) {
        eval_fail(&work->ev, at, "a statement may make %d nodes, and a graph have %d",
                  MAX_STATEMENT_NODES, RVX_MAX_GRAPH_NODES);
        return NULL;
    }
    /* A function's nodes are shown where the statement calls it. */
    for (const struct activation *each = work->ev.activation; each; each = each->caller)
        at = each->call;
    struct added added = {vxCreateGenericNode(work->graph, kernel), {at->passage, at->caret}};
    if (vxGetStatus((vx_reference)added.node) != VX_SUCCESS) {
        work->fault.diag.status = vxGetStatus((vx_reference)added.node);
        return NULL;
    }
    if (VEC_PUSH(work->nodes, added))
        return added.node;
    vxRemoveNode(&added.node);
    fail_for_memory(work);
    return NULL;
}

static bool check_weight(struct work *work, const struct syntax *at, const struct formula *formula)
{
    struct weight weight = weigh_formula(formula);
    if (weight.work > MAX_WORK)
        return eval_fail(
            &work->ev, at,
            "with its loops this is %.0f operations for each pixel, expected at most %d",
            weight.work, MAX_WORK);
    if (weight.size > MAX_SIZE)
        return eval_fail(
            &work->ev, at,
            "written out, this has %.0f operations, expected at most %d; name a part of it with let",
            weight.size, MAX_SIZE);
    return true;
}

/* Fills `objects` with one for each parameter. */
static bool list_inputs(struct work *work, const struct syntax *at, struct computation *computation,
                        struct object *target, struct object **objects)
{
    const struct formula *formula = computation->formula;
    int count = 0;
    for (int i = 0; i < formula->sources.count; i++) {
        const struct source *source = &work->scope->sources.at[formula->sources.at[i]];
        struct object *object =
            source->place.delay ? delay_object_at(&source->place) : source->object;
        if (object_overlaps(object, target))
            return eval_fail(
                &work->ev, at,
                "this writes '%s' and reads it too; previous(%s) is what it was a frame ago",
                target->reference.name, target->reference.name);
        computation->inputs[i] = source->input;
        int *param = &computation->inputs[i].param;
        while (*param < count && objects[*param] != object)
            ++*param;
        if (*param == MAX_NODE_INPUTS)
            return eval_fail(&work->ev, at,
                             "this reads more than %d objects; name a part of it with let",
                             MAX_NODE_INPUTS);
        count += *param == count;
        objects[*param] = object;
        if (!share_object(work, at, object, false))
            return false;
    }
    objects[count] = target;
    computation->param_count = count + 1;
    return true;
}

/* Takes the computation, whose arrays have room for `objects`. */
static bool add_computation(struct work *work, const struct syntax *at,
                            struct computation *computation, struct object *const *objects,
                            const struct object *target)
{
    for (int i = 0; i < computation->param_count; i++) {
        bool is_output = i == computation->param_count - 1;
        computation->metas[i] = objects[i]->meta;
        computation->params[i] = (struct op_param){.name = is_output ? "output" : "input",
                                                   .direction = is_output ? VX_OUTPUT : VX_INPUT,
                                                   .type = objects[i]->meta.type};
    }
    vx_kernel kernel =
        kernel_create(work->scope->context, RVX_KERNEL_EXPRESSION, "org.runvx.expression");
    if (!kernel) {
        computation_free(computation);
        return fail_for_memory(work);
    }
    kernel->computation = computation;
    kernel->params = computation->params;
    kernel->param_count = computation->param_count;
    kernel->is_final = true;
    vx_node node = add_to_graph(work, at, kernel);
    for (int i = 0; node && i < kernel->param_count; i++)
        node_bind(node, i, objects[i]);
    if (node && target->container && is_new(work, target->container))
        vxSetReferenceName((vx_reference)node, "previous");
    reference_drop(kernel);
    return node != NULL;
}

static bool add_writer(struct work *work, const struct syntax *at, const struct value *value,
                       struct object *target)
{
    struct formula *formula = formula_extract(work->ev.terms, value->terms, value->channels);
    struct computation *computation = calloc(1, sizeof *computation);
    if (!formula || !computation) {
        formula_free(formula);
        free(computation);
        return check_terms(&work->ev, at, value) && fail_for_memory(work);
    }
    size_t most = formula->sources.count + 1;
    *computation = (struct computation){
        .formula = formula,
        .channels = value->channels,
        .width = value_extent(value, 0),
        .height = value_extent(value, 1),
        .is_elementwise = value->kind == VALUE_TENSOR,
        .inputs = calloc(most, sizeof *computation->inputs),
        .params = calloc(most, sizeof *computation->params),
        .metas = calloc(most, sizeof *computation->metas),
    };
    work->ev.steps += formula->terms.list.count;
    struct object **objects = calloc(most, sizeof *objects);
    bool ok = (objects && computation->inputs && computation->params && computation->metas) ||
              fail_for_memory(work);
    if (ok && check_weight(work, at, formula) &&
        list_inputs(work, at, computation, target, objects)) {
        ok = add_computation(work, at, computation, objects, target);
    } else {
        computation_free(computation);
        ok = false;
    }
    free(objects);
    return ok;
}

/* Fitting a value to its target */

static bool complete_target(struct work *work, const struct syntax *at, const struct value *value,
                            struct object *target)
{
    struct meta meta = target->meta, own = meta_for(work, value);
    if (format_is_open(meta.format)) {
        if (!require_format(work, at, syntax_excerpt(at).text, value))
            return false;
        meta.format = own.type == meta.type ? own.format : meta.format;
    }
    if (meta.type == VX_TYPE_IMAGE && value->kind == VALUE_IMAGE)
        meta_give_size(&meta, value->dims[0], value->dims[1]);
    if (meta.type == VX_TYPE_TENSOR && value->kind == VALUE_TENSOR)
        tensor_shape_complete(&meta.tensor.shape, &own.tensor.shape);
    if (meta_lacks(&meta))
        return eval_fail(&work->ev, at, "'%s' has no %s, and %s gives it none",
                         target->reference.name, meta_lacks(&meta), value_describe(value).text);
    struct diag diag = {0};
    return object_adopt(target, &meta, &diag) == VX_SUCCESS || fail_with_diag(work, at, &diag);
}

/* What a value must be to be written to an object as it is; of kind VALUE_OBJECT if none can. */
static struct value mould_of(const struct meta *meta, const struct value *value)
{
    const struct tensor_shape *shape = &meta->tensor.shape;
    const struct format *format = meta->type == VX_TYPE_IMAGE ? format_find(meta->format) : NULL;
    struct value mould = {.channels = 1,
                          .type = format ? format->sample_type : meta_element_type(meta)};
    if (format) {
        mould = (struct value){VALUE_IMAGE,
                               2,
                               {(int)meta->width, (int)meta->height},
                               format->channel_count,
                               format->is_yuv,
                               .type = mould.type};
    } else if (meta->type == VX_TYPE_TENSOR) {
        mould = (struct value){VALUE_TENSOR, (int)shape->rank, .channels = 1, .type = meta->format};
        for (int i = 0; i < TENSOR_MAX_DIMS; i++)
            mould.dims[i] = (int)shape->dims[i];
    } else if (meta->type == VX_TYPE_THRESHOLD) {
        mould =
            (struct value){VALUE_TABLE, 1, {THRESHOLD_WORDS}, .channels = 1, .type = VX_TYPE_INT32};
    } else if (meta->type != VX_TYPE_SCALAR) {
        mould.kind = meta->type == VX_TYPE_ARRAY ? VALUE_OBJECT : VALUE_TABLE;
        mould.rank = meta->count ? 1 : 2;
        mould.dims[0] = (int)(meta->count ? meta->count : meta->width);
        mould.dims[1] = (int)meta->height;
    }
    if (mould.type < VX_TYPE_CHAR || mould.type > VX_TYPE_BOOL || mould.type == VX_TYPE_FLOAT64)
        mould.kind = VALUE_OBJECT;

    /* A tensor of {W,H,C} also takes a grid, or a colour. */
    bool holds_grid =
        mould.kind == VALUE_TENSOR && value->kind != VALUE_TENSOR &&
        (value->kind != VALUE_NUMBER || value->channels > 1) &&
        mould.dims[0] == value_extent(value, 0) && mould.dims[1] == value_extent(value, 1) &&
        tensor_count(shape) == (int64_t)mould.dims[0] * mould.dims[1] * value->channels &&
        mould.dims[2] == value->channels;
    if (holds_grid) {
        mould = value_bare(value);
        mould.type = meta->format;
    }
    return mould;
}

static bool fits(const struct value *value, const struct value *mould)
{
    bool is_like =
        value->kind == mould->kind || (value->kind == VALUE_NUMBER && mould->kind != VALUE_OBJECT);
    for (int i = 0; i < value->rank && is_like; i++) {
        int extent = value_extent(mould, i);
        is_like = value->dims[i] == extent || (value->kind == VALUE_TENSOR && value->dims[i] == 1);
    }
    return is_like && (value->kind == VALUE_TENSOR || value->kind == VALUE_NUMBER ||
                       value->rank == mould->rank);
}

static bool encode(struct work *work, const struct syntax *at, const struct meta *meta,
                   vx_enum type, struct value *value)
{
    struct evaluator *ev = &work->ev;
    if (meta->tensor.fixed_point > 0) {
        struct value args[] = {
            *value, value_of_term(term_float(ev->terms, ldexpf(1, meta->tensor.fixed_point)))};
        if (!apply_op(ev, at, TERM_MULTIPLY, args, 2, value))
            return false;
    }
    if (!value_convert(ev, at, value, tensor_is_float(type) ? VX_TYPE_FLOAT32 : type))
        return false;
    const char *encoding = meta->type == VX_TYPE_TENSOR                          ? NULL
                           : type == VX_TYPE_FLOAT16                             ? "_to_half"
                           : type == VX_TYPE_INT8 || type == VX_TYPE_CHAR        ? "_to_byte"
                           : type == VX_TYPE_BOOL && meta->type == VX_TYPE_IMAGE ? "_to_bit"
                                                                                 : NULL;
    return !encoding || call_standard(ev, at, encoding, value, 1, value);
}

bool write_value(struct work *work, const struct syntax *at, struct value value,
                 struct object *target)
{
    struct evaluator *ev = &work->ev;
    const char *name = target->reference.name[0] ? target->reference.name : "output";
    if (!leave_loops(ev, &value) ||
        (meta_lacks(&target->meta) && !complete_target(work, at, &value, target)))
        return false;
    struct value mould = mould_of(&target->meta, &value);
    if (mould.kind == VALUE_OBJECT)
        return eval_fail(ev, at, "'%s' is of type %s, and of %s; only a kernel can write it", name,
                         name_of(target->meta.type).text, name_of(target->meta.format).text);
    if (!fits(&value, &mould) || (mould.kind == VALUE_NUMBER && !value_is_uniform(ev, &value)))
        return eval_fail(ev, at, "'%s' is %s, but this is %s", name, value_describe(&mould).text,
                         value.kind == VALUE_NUMBER ? "a value with coordinates"
                                                    : value_describe(&value).text);
    if (value.channels > 1 && (value.channels != mould.channels || value.is_yuv != mould.is_yuv))
        return eval_fail(ev, at, "'%s' is %s, but this has %d channels%s; %s", name,
                         name_of(target->meta.format).text, value.channels,
                         value.is_yuv ? " of YUV" : "",
                         mould.channels == 1            ? "pick one, as in a.g, or weigh them"
                         : value.is_yuv != mould.is_yuv ? "color_convert() goes between RGB and YUV"
                                                        : "rgb() and rgba() put channels together");
    struct value pair[] = {value, mould};
    return values_join(ev, at, pair, 2) && encode(work, at, &target->meta, mould.type, pair) &&
           value_give_size(ev, at, pair, &mould) && add_writer(work, at, pair, target);
}

/* Storing */

struct object *find_stored(const struct work *work, const struct value *value,
                           const struct meta *meta)
{
    VEC_EACH(known, work->stored) {
        if (known->value.kind == value->kind && known->value.channels == value->channels &&
            memcmp(known->value.terms, value->terms, sizeof value->terms) == 0 &&
            memcmp(known->value.dims, value->dims, sizeof value->dims) == 0 &&
            known->value.type == value->type && meta_same_shape(&known->meta, meta))
            return known->object;
    }
    return NULL;
}

struct object *note_stored(struct work *work, const struct value *value, const struct meta *meta,
                           struct object *object)
{
    if (VEC_PUSH(work->stored, (struct stored){*value, *meta, object}))
        return object;
    fail_for_memory(work);
    return NULL;
}

struct object *store_value(struct work *work, const struct syntax *at, const struct value *value,
                           const struct meta *meta)
{
    struct object *object = find_stored(work, value, meta);
    if (object || !leave_loops(&work->ev, value))
        return object;
    object = new_object(work, at, meta, true);
    if (!object || !write_value(work, at, *value, object))
        return NULL;
    return note_stored(work, value, meta, object);
}
