/* From an object to the value that reads it. */
#include <math.h>

#include "base/names.h"
#include "op/tensor.h"
#include "scope/scope.h"

/* Inference */

static bool can_infer(vx_node node)
{
    bool has_open_output = false;
    for (int i = 0; i < node->kernel->param_count; i++) {
        const struct object *object = node_object(node, i, 0);
        bool is_open =
            object ? meta_lacks(&object->meta) != NULL : !node->kernel->params[i].is_optional;
        if (is_open && (!object || !node_writes(node, i)))
            return false;
        has_open_output |= is_open;
    }
    return has_open_output;
}

/* Infers a virtual object from the nodes that the graph has so far, or says why it cannot. */
static bool complete_object(struct work *work, const struct syntax *at, struct object *object)
{
    struct diag diag = {0};
    if (object->awaits_root && object_fit_view(object, &diag) != VX_SUCCESS)
        return fail_with_diag(work, at, &diag);
    for (bool has_moved = true; has_moved && meta_lacks(&object->meta);) {
        has_moved = false;
        VEC_EACH(node, work->graph->nodes) {
            if (can_infer(*node) && check_quietly(*node, &diag) == VX_SUCCESS)
                has_moved |= !can_infer(*node);
        }
    }
    const char *lack = meta_lacks(&object->meta);
    if (lack)
        eval_fail(&work->ev, at, "'%s' has no %s yet; %s%s", syntax_excerpt(at).text, lack,
                  diag.status ? "a node before it is wrong: "
                              : "declare one, or put what writes it first",
                  text_string(&diag.message));
    diag_free(&diag);
    return !lack;
}

/* Inputs */

static int source_number(struct work *work, struct object *object, struct computation_input input)
{
    rvx_scope scope = work->scope;
    for (int i = work->first_source; i < scope->sources.count; i++) {
        const struct source *known = &scope->sources.at[i];
        if (known->object == object && memcmp(&known->input, &input, sizeof input) == 0)
            return i;
    }
    struct source source = {object, delay_place_of(object), input};
    if (!VEC_PUSH(scope->sources, source)) {
        scope->terms.failed = true;
        return 0;
    }
    reference_hold(object);
    reference_hold(source.place.delay);
    return scope->sources.count - 1;
}

term_id input_term(struct work *work, struct object *object, struct computation_input input,
                   bool is_float, struct range range)
{
    return term_input(work->ev.terms, source_number(work, object, input), is_float, range,
                      input.how == READ_NUMBER ? VARIES_BY_RUN : VARIES_BY_PIXEL);
}

/* What is in memory, for samples of this type. A tensor's calls decode their own. */
static struct range raw_range(vx_enum type)
{
    return type == VX_TYPE_FLOAT16                        ? lane_range(LANE_U16)
           : type == VX_TYPE_INT8 || type == VX_TYPE_CHAR ? lane_range(LANE_U8)
                                                          : type_range(type);
}

static bool decode(struct work *work, const struct syntax *at, vx_enum type, struct value *value)
{
    bool is_byte = type == VX_TYPE_INT8 || type == VX_TYPE_CHAR;
    bool ok = (type != VX_TYPE_FLOAT16 && !is_byte) ||
              call_standard(&work->ev, at, is_byte ? "_from_byte" : "_from_half", value, 1, value);
    value->type = tensor_is_float(type) ? 0 : type;
    return ok;
}

static term_id read_channel(struct work *work, struct object *image, int channel,
                            struct range range)
{
    struct terms *terms = work->ev.terms;
    const struct format *format = format_find(image->meta.format);
    const struct format_channel *place = &format->channels[channel];
    int width = (int)image->meta.width, height = (int)image->meta.height;
    struct computation_input input = {0, READ_CHANNEL, channel, width, height};
    if (format->sample_type == VX_TYPE_BOOL) /* which reads as 0 or 255 */
        return TERM(terms, TERM_AND, input_term(work, image, input, false, lane_range(LANE_U8)),
                    term_integer(terms, 1));
    if (width % (1 << place->x_shift) == 0 && height % (1 << place->y_shift) == 0)
        return input_term(work, image, input, format->sample_type == VX_TYPE_FLOAT32, range);

    /* The last pixels of an odd side have no chroma of their own, and take the nearest. */
    input.width >>= place->x_shift;
    input.height >>= place->y_shift;
    if (input.width == 0 || input.height == 0)
        return term_integer(terms, (range.high + 1) / 2);
    term_id grid =
        term_grid(terms, input_term(work, image, input, false, range), input.width, input.height);
    term_id x = term_coordinate(terms, TERM_X, width, height),
            y = term_coordinate(terms, TERM_Y, width, height);
    x = TERM(terms, TERM_SHIFT_RIGHT, x, term_integer(terms, place->x_shift));
    y = TERM(terms, TERM_SHIFT_RIGHT, y, term_integer(terms, place->y_shift));
    return TERM(terms, TERM_FETCH, grid, x, y);
}

static bool read_image(struct work *work, const struct syntax *at, struct object *image,
                       struct value *out)
{
    const struct format *format = format_find(image->meta.format);
    if (format->sample_type == VX_TYPE_FLOAT64)
        return eval_fail(&work->ev, at,
                         "'%s' is F064, and expressions have only FLOAT32; declare it F032",
                         syntax_excerpt(at).text);
    *out = (struct value){VALUE_IMAGE,
                          2,
                          {(int)image->meta.width, (int)image->meta.height},
                          .channels = format->channel_count,
                          .is_yuv = format->is_yuv};
    for (int c = 0; c < out->channels; c++)
        out->terms[c] = read_channel(work, image, c, raw_range(format->sample_type));
    return decode(work, at, format->sample_type, out);
}

void read_tensor(struct work *work, struct object *tensor, enum reading how,
                 const struct value *model, struct value *out)
{
    struct terms *terms = work->ev.terms;
    const struct meta *meta = &tensor->meta;
    bool is_float = tensor_is_float(meta->format), is_fixed = meta->tensor.fixed_point > 0;
    out->type = model ? model->type : is_float || is_fixed ? 0 : meta->format;
    for (int c = 0; c < out->channels; c++) {
        struct computation_input input = {0, how, c, out->dims[0], value_extent(out, 1)};
        struct range range = model && !is_fixed
                                 ? term_at(terms, model->terms[c % model->channels])->range
                                 : type_range(meta->format);
        term_id term = input_term(work, tensor, input, is_float, range);
        if (is_fixed) {
            term_id unit = term_float(terms, ldexpf(1, -meta->tensor.fixed_point));
            term = TERM(terms, TERM_MULTIPLY, TERM(terms, TERM_TO_FLOAT, term), unit);
        }
        out->terms[c] = term;
    }
}

static bool is_plain_number(vx_enum type)
{
    return (type >= VX_TYPE_CHAR && type <= VX_TYPE_BOOL) && type != VX_TYPE_FLOAT64;
}

/* A scalar, or the elements of a LUT, an array, a matrix, a convolution or a distribution. */
static bool read_elements(struct work *work, const struct syntax *at, struct object *object,
                          struct value *out)
{
    struct terms *terms = work->ev.terms;
    const struct meta *meta = &object->meta;
    vx_enum type = meta_element_type(meta);
    struct computation_input input = {0, READ_NUMBER, 0, 1, 1};
    term_id length = 0;
    if (meta->type == VX_TYPE_ARRAY) /* a kernel may count what did not fit */
        length = term_clamp(terms, input_term(work, object, input, false, lane_range(LANE_U32)),
                            (struct range){0, (int64_t)meta->count});
    *out = (struct value){.kind = VALUE_OBJECT, .length = length, .is_list = length != 0};
    if (!is_plain_number(type))
        return true;

    *out = value_of_term(0);
    if (meta->type != VX_TYPE_SCALAR) {
        input = (struct computation_input){0, READ_TABLE, 0,
                                           (int)(meta->count ? meta->count : meta->width),
                                           meta->count ? 1 : (int)meta->height};
        *out = (struct value){
            VALUE_TABLE, meta->count ? 1 : 2, {input.width, input.height}, .channels = 1};
    }
    out->terms[0] = input_term(work, object, input, type == VX_TYPE_FLOAT32,
                               type == VX_TYPE_BOOL ? lane_range(LANE_S32) : raw_range(type));
    if (type == VX_TYPE_BOOL)
        out->terms[0] = term_nonzero(terms, out->terms[0]);
    bool ok = decode(work, at, type, out);
    out->length = length;
    out->is_list = length != 0;
    return ok;
}

bool read_object(struct work *work, const struct syntax *at, struct object *object,
                 struct value *out)
{
    if (!complete_object(work, at, object))
        return false;
    const struct tensor_shape *shape = &object->meta.tensor.shape;
    bool ok = true;
    *out = (struct value){.kind = VALUE_OBJECT};
    if (object->meta.type == VX_TYPE_IMAGE) {
        ok = read_image(work, at, object, out);
    } else if (object->meta.type == VX_TYPE_TENSOR) {
        *out = (struct value){.kind = VALUE_TENSOR, .rank = (int)shape->rank, .channels = 1};
        for (int i = 0; i < out->rank; i++)
            out->dims[i] = (int)shape->dims[i];
        read_tensor(work, object, READ_ELEMENTS, NULL, out);
    } else if (meta_element_type(&object->meta)) {
        ok = read_elements(work, at, object, out);
    }
    out->object = object;
    return ok;
}

void read_stored(struct work *work, struct object *object, const struct value *model,
                 struct value *out)
{
    struct terms *terms = work->ev.terms;
    struct value value = value_bare(model);
    bool is_natural = object->meta.type != VX_TYPE_TENSOR || model->kind == VALUE_TENSOR;
    if (model->kind == VALUE_NUMBER)
        value.dims[0] = 1;
    if (object->meta.type == VX_TYPE_TENSOR)
        read_tensor(work, object, is_natural ? READ_ELEMENTS : READ_CHANNEL, model, &value);

    for (int c = 0; c < value.channels; c++) {
        struct term old = *term_at(terms, model->terms[c]);
        if (object->meta.type == VX_TYPE_IMAGE) {
            value.terms[c] = read_channel(work, object, c, old.range);
        } else if (object->meta.type == VX_TYPE_SCALAR) {
            struct computation_input input = {0, READ_NUMBER, 0, 1, 1};
            value.terms[c] = input_term(work, object, input, old.is_float, old.range);
        } else if (model->kind == VALUE_NUMBER) {
            term_id zero = term_integer(terms, 0);
            value.terms[c] =
                TERM(terms, TERM_FETCH, term_grid(terms, value.terms[c], 1, 1), zero, zero);
        }
    }
    value.dims[0] = model->dims[0];
    value.type = model->type;
    value.border = model->border;
    memcpy(value.fill, model->fill, sizeof value.fill);
    value.object = is_natural ? object : NULL;
    *out = value;
}
