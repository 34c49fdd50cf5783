/* The sizes, channels and types of values. */
#include <stdio.h>

#include "base/arith.h"
#include "expr/evaluate.h"

struct value value_of_term(term_id term)
{
    return (struct value){.kind = VALUE_NUMBER, .channels = 1, .terms = {term}};
}

bool value_is_float(const struct evaluator *ev, const struct value *value)
{
    return term_at(ev->terms, value->terms[0])->is_float;
}

static bool varies_at_most(const struct evaluator *ev, const struct value *value,
                           enum variance variance)
{
    for (int c = 0; c < value->channels; c++) {
        if (term_at(ev->terms, value->terms[c])->variance > variance)
            return false;
    }
    return value->kind == VALUE_NUMBER;
}

bool value_is_constant(const struct evaluator *ev, const struct value *value)
{
    return varies_at_most(ev, value, VARIES_NEVER);
}

bool value_is_uniform(const struct evaluator *ev, const struct value *value)
{
    return varies_at_most(ev, value, VARIES_BY_RUN);
}

vx_enum value_type(const struct evaluator *ev, const struct value *value)
{
    return value_is_float(ev, value) ? VX_TYPE_FLOAT32 : value->type;
}

struct range value_range(const struct evaluator *ev, const struct value *value)
{
    struct range range = term_at(ev->terms, value->terms[0])->range;
    for (int c = 1; c < value->channels; c++)
        range = range_union(range, term_at(ev->terms, value->terms[c])->range);
    return range;
}

struct range type_range(vx_enum type)
{
    switch (type) {
    case VX_TYPE_BOOL:
        return (struct range){0, 1};
    case VX_TYPE_CHAR:
    case VX_TYPE_INT8:
        return (struct range){INT8_MIN, INT8_MAX};
    case VX_TYPE_UINT8:
        return lane_range(LANE_U8);
    case VX_TYPE_UINT16:
        return lane_range(LANE_U16);
    case VX_TYPE_INT16:
        return lane_range(LANE_S16);
    case VX_TYPE_UINT32:
    case VX_TYPE_DF_IMAGE:
        return lane_range(LANE_U32);
    case VX_TYPE_INT64:
        return lane_range(LANE_S64);
    case VX_TYPE_UINT64:
    case VX_TYPE_SIZE:
        return (struct range){0, INT64_MAX};
    default:
        return lane_range(LANE_S32);
    }
}

struct description value_describe(const struct value *value)
{
    static const char *const plain[] = {
        [VALUE_NUMBER] = "a number",
        [VALUE_STRING] = "a string",
        [VALUE_WORD] = "an enum",
        [VALUE_LIMITS] = "a range",
        [VALUE_OBJECT] = "an object for kernels",
    };
    struct description out;
    const int *dims = value->dims;
    if (value->length) {
        (void)snprintf(out.text, sizeof out.text, "an array");
    } else if (value->kind == VALUE_IMAGE) {
        (void)snprintf(out.text, sizeof out.text, "an image of %dx%d", dims[0], dims[1]);
    } else if (value->kind == VALUE_TABLE && value->rank == 1) {
        (void)snprintf(out.text, sizeof out.text, "a table of %d", dims[0]);
    } else if (value->kind == VALUE_TABLE) {
        (void)snprintf(out.text, sizeof out.text, "a matrix of %d rows of %d", dims[1], dims[0]);
    } else if (value->kind == VALUE_TENSOR) {
        char *end = stpcpy(out.text, "a tensor of {");
        for (int i = 0; i < value->rank; i++)
            end += snprintf(end, 16, "%d%c", dims[i], i + 1 < value->rank ? ',' : '}');
    } else {
        (void)snprintf(out.text, sizeof out.text, "%s", plain[value->kind]);
    }
    return out;
}

struct value value_bare(const struct value *value)
{
    struct value bare = {
        .kind = value->kind,
        .rank = value->rank,
        .channels = value->channels,
        .is_yuv = value->is_yuv,
        .length = value->length,
    };
    memcpy(bare.dims, value->dims, sizeof bare.dims);
    memcpy(bare.terms, value->terms, value->channels * sizeof *bare.terms);
    return bare;
}

void value_make_float(struct evaluator *ev, struct value *value)
{
    if (value_is_float(ev, value))
        return;
    *value = value_bare(value);
    for (int c = 0; c < value->channels; c++)
        value->terms[c] = TERM(ev->terms, TERM_TO_FLOAT, value->terms[c]);
}

static bool is_unsized(const struct evaluator *ev, const struct value *value)
{
    bool found = false;
    for (int c = 0; c < value->channels; c++)
        found |= term_at(ev->terms, value->terms[c])->is_unsized;
    return found;
}

void value_remake(struct evaluator *ev, struct value *value, struct copy copy)
{
    struct formula *formula = formula_extract(ev->terms, value->terms, value->channels);
    copy.formula = formula;
    copy.terms = ev->terms;
    ev->terms->failed |= !formula;
    ev->steps += formula ? formula->terms.list.count : 0;
    for (int c = 0; formula && c < value->channels; c++)
        value->terms[c] = copy_term(&copy, formula->roots[c]);
    copy_end(&copy);
    formula_free(formula);
}

bool value_give_size(struct evaluator *ev, const struct syntax *at, struct value *value,
                     const struct value *model)
{
    value->kind = model->kind;
    value->rank = model->rank;
    value->length = model->length;
    value->object = NULL;
    memcpy(value->dims, model->dims, sizeof value->dims);
    if (model->dims[0] == 0 || !is_unsized(ev, value))
        return true;
    if (model->kind != VALUE_IMAGE)
        return eval_fail(ev, at, "x and y belong to images, but this is %s",
                         value_describe(model).text);
    value_remake(ev, value, (struct copy){.width = value->dims[0], .height = value->dims[1]});
    return check_terms(ev, at, value);
}

/* Tensors repeat along their dimensions of 1, as NumPy's arrays do. */
static bool widen(struct value *model, const struct value *value)
{
    if (model->kind != value->kind || model->length != value->length)
        return false;
    struct value wider = *model;
    wider.rank = (int)max_of(model->rank, value->rank);
    for (int i = 0; i < wider.rank; i++) {
        int own = value_extent(model, i), other = value_extent(value, i);
        if (own != other && (value->kind != VALUE_TENSOR || (own > 1 && other > 1)))
            return false;
        wider.dims[i] = (int)max_of(own, other);
    }
    *model = wider;
    return true;
}

static const char *advice_on_sizes(const struct value *a, const struct value *b)
{
    if (a->length && b->length)
        return "both must come from the same one";
    if (a->kind == VALUE_TABLE || b->kind == VALUE_TABLE)
        return "t[i] is an element of a table";
    if (a->kind != b->kind)
        return "tensor(a) and image(t) turn one into the other";
    return a->kind == VALUE_IMAGE ? "a.at(i, j) reads an image of another size"
                                  : "in each dimension they must agree, or one must be 1";
}

static const char *colour_name(const struct value *value)
{
    return value->is_yuv ? "YUV" : value->channels == 3 ? "RGB" : "RGBA";
}

bool values_join(struct evaluator *ev, const struct syntax *at, struct value *values, int count)
{
    struct value model = values[0];
    const struct value *colour = values;
    for (const struct value *value = values + 1; value < values + count; value++) {
        if (model.kind == VALUE_NUMBER)
            model = *value;
        else if (value->kind != VALUE_NUMBER && !widen(&model, value))
            return eval_fail(ev, at, "%s meets %s; %s", value_describe(&model).text,
                             value_describe(value).text, advice_on_sizes(&model, value));
        if (colour->channels == 1)
            colour = value;
        else if (value->channels > 1 &&
                 (value->channels != colour->channels || value->is_yuv != colour->is_yuv))
            return eval_fail(ev, at, "%s meets %s; pick channels, as in rgb(a.r, a.g, a.b)",
                             colour_name(colour), colour_name(value));
    }
    if (model.kind == VALUE_TENSOR && colour->channels > 1)
        return eval_fail(ev, at,
                         "a colour meets a tensor, which has no channels; use it before "
                         "tensor(a), or after image(t)");

    for (struct value *value = values; value < values + count; value++) {
        *value = value_bare(value);
        if (!value_give_size(ev, at, value, &model))
            return false;
        for (; value->channels < colour->channels; value->channels++)
            value->terms[value->channels] = value->terms[0];
        value->is_yuv = colour->is_yuv;
    }
    return true;
}

bool value_fit(struct evaluator *ev, const struct syntax *at, struct value *value,
               const struct value *model)
{
    struct value pair[] = {*value, *model};
    if (!values_join(ev, at, pair, 2))
        return false;
    pair->type = value->type;
    *value = pair[0];
    return true;
}

bool value_convert(struct evaluator *ev, const struct syntax *at, struct value *value, vx_enum type)
{
    if (type == VX_TYPE_FLOAT32) {
        value_make_float(ev, value);
        *value = value_bare(value);
        return true;
    }
    struct range range = type_range(type);
    struct value args[] = {*value, value_of_term(term_integer(ev->terms, range.low)),
                           value_of_term(term_integer(ev->terms, range.high))};
    if (!call_standard(ev, at, "_saturate", args, ARRAY_COUNT(args), value))
        return false;
    value->type = type;
    return true;
}
