/* The object that a value stands for, as the argument of a kernel. */
#include <inttypes.h>
#include <math.h>

#include "base/names.h"
#include "op/check.h"
#include "scope/scope.h"
#include "vx/region.h"

/*
 * A real object, filled now: many kernels look at their numbers before they run. A `size` of 0
 * means one element.
 */
static struct object *constant_object(struct work *work, const struct syntax *at,
                                      const struct value *key, const struct meta *meta, void *bytes,
                                      size_t size)
{
    struct object *object = find_stored(work, key, meta);
    if (object || !(object = new_object(work, at, meta, false)))
        return object;
    struct diag diag = {0};
    struct region all =
        region_of_items(object->buffers[0], 0, 1, size ? size : object->meta.item_size);
    if (region_copy(all, (struct patch){.at = bytes}, true, &diag) == VX_SUCCESS)
        return note_stored(work, key, meta, object);
    fail_with_diag(work, at, &diag);
    return NULL;
}

/* Scalars */

static bool takes(const struct op_param *param, vx_enum type)
{
    int count = op_list_length(param->formats);
    for (int i = 0; i < count; i++) {
        if (param->formats[i] == type)
            return true;
    }
    return count == 0;
}

static vx_enum scalar_type(const struct work *work, const struct value *value,
                           const struct op_param *param)
{
    static const vx_enum usual[] = {VX_TYPE_INT32, VX_TYPE_UINT32, VX_TYPE_SIZE, VX_TYPE_FLOAT32};
    vx_enum own = value->kind == VALUE_WORD ? VX_TYPE_ENUM : value_type(&work->ev, value);
    if (own && takes(param, own))
        return own;
    for (size_t i = 0; i < ARRAY_COUNT(usual); i++) {
        if (takes(param, usual[i]))
            return usual[i];
    }
    return param->formats[0];
}

static struct object *fail_for_scalar(struct work *work, const struct syntax *at,
                                      const struct value *value, const struct op_param *param,
                                      vx_enum type)
{
    struct text wanted = {0};
    op_print_list(&wanted, param->choices, is_word_type(type));
    if (wanted.length == 0)
        text_printf(&wanted, "a scalar of %s%s", name_of(type).text,
                    type > VX_TYPE_BOOL ? "; declare one with data" : "");
    eval_fail(&work->ev, at, "'%s' is %s, but %s is %s", syntax_excerpt(at).text,
              value_describe(value).text, param->name, text_string(&wanted));
    text_free(&wanted);
    return NULL;
}

static struct object *scalar_for(struct work *work, const struct syntax *at, struct value value,
                                 const struct op_param *param)
{
    struct evaluator *ev = &work->ev;
    struct meta meta = {VX_TYPE_SCALAR, .format = scalar_type(work, &value, param)};
    if ((value.kind == VALUE_WORD) != is_word_type(meta.format) || meta.format > VX_TYPE_BOOL)
        return fail_for_scalar(work, at, &value, param, meta.format);
    if (value.kind != VALUE_WORD && !value_is_constant(ev, &value))
        return store_value(work, at, &value, &meta);

    if (meta.format == VX_TYPE_FLOAT32)
        value_make_float(ev, &value);
    const struct term *term = term_at(ev->terms, value.terms[0]);
    struct range range = type_range(meta.format);
    int64_t number = term->value;
    if (meta.format != VX_TYPE_FLOAT32 && (term->is_float || !range_within(term->range, range))) {
        eval_fail(ev, at, "%s is of %s, and so takes an integer from %" PRId64 " to %" PRId64 "%s",
                  param->name, name_of(meta.format).text, range.low, range.high,
                  term->is_float ? "; // divides to one, and s32() rounds to one" : "");
        return NULL;
    }
    return constant_object(work, at, &value, &meta, &number, 0); /* its low bytes come first */
}

/* Thresholds */

/* A pixel is above 60.5 if it is above 60, and in a range from there if it is at least 61. */
static bool whole_limit(struct evaluator *ev, const struct syntax *at, term_id *limit,
                        bool rounds_up)
{
    struct value value = value_of_term(*limit);
    bool ok = call_standard(ev, at, rounds_up ? "ceil" : "_floor", &value, 1, &value) &&
              value_convert(ev, at, &value, VX_TYPE_INT32);
    *limit = value.terms[0];
    return ok;
}

static struct object *threshold_for(struct work *work, const struct syntax *at, struct value value,
                                    const struct op_param *param, const struct object *image)
{
    struct evaluator *ev = &work->ev;
    struct terms *terms = ev->terms;
    bool is_range = value.kind == VALUE_LIMITS;
    bool is_hysteresis = op_list_length(param->formats) > 0; /* two limits that gradients exceed */
    struct meta meta = {VX_TYPE_THRESHOLD, .format = image ? image->meta.format : VX_DF_IMAGE_U8};
    meta.threshold.kind =
        is_range || is_hysteresis ? VX_THRESHOLD_TYPE_RANGE : VX_THRESHOLD_TYPE_BINARY;
    meta.threshold.output_format = VX_DF_IMAGE_U8;
    if (is_hysteresis)
        meta.format = param->formats[op_list_length(param->formats) - 1];

    struct value words = {.channels = THRESHOLD_WORDS,
                          .terms = {value.terms[0], value.terms[is_range]}};
    words.terms[THRESHOLD_TRUE] = term_integer(terms, UINT8_MAX);
    words.terms[THRESHOLD_FALSE] = term_integer(terms, 0);
    if (!whole_limit(ev, at, &words.terms[THRESHOLD_LOWER], is_range && !is_hysteresis) ||
        !whole_limit(ev, at, &words.terms[THRESHOLD_UPPER], false))
        return NULL;

    int32_t numbers[THRESHOLD_WORDS];
    struct value table = {
        VALUE_TABLE, 1, {THRESHOLD_WORDS}, .channels = 1, .terms = {words.terms[0]}};
    term_id x = term_coordinate(terms, TERM_X, THRESHOLD_WORDS, 1);
    for (int i = 0; i < THRESHOLD_WORDS; i++) {
        numbers[i] = (int32_t)term_at(terms, words.terms[i])->value;
        term_id is_here = TERM(terms, TERM_EQUAL, x, term_integer(terms, i));
        table.terms[0] = TERM(terms, TERM_SELECT, is_here, words.terms[i], table.terms[0]);
    }
    return value_is_constant(ev, &words)
               ? constant_object(work, at, &words, &meta, numbers, sizeof numbers)
               : store_value(work, at, &table, &meta);
}

/* Grids */

/* A number takes the size of an image, and its format too if that holds it. */
static bool spread_over(struct evaluator *ev, const struct syntax *at, struct value *number,
                        const struct meta *image)
{
    struct value model = {VALUE_IMAGE, 2, {(int)image->width, (int)image->height}, .channels = 1};
    vx_enum type = format_find(image->format)->sample_type;
    bool is_held = !value_type(ev, number) && number->channels == 1 && type != VX_TYPE_BOOL &&
                   type != VX_TYPE_FLOAT64 &&
                   (type == VX_TYPE_FLOAT32 ||
                    range_within(term_at(ev->terms, number->terms[0])->range, type_range(type)));
    return (!is_held || value_convert(ev, at, number, type)) &&
           value_give_size(ev, at, number, &model);
}

static vx_enum object_type_for(const struct value *value, vx_enum wanted)
{
    bool is_plain = value->kind == VALUE_TABLE && value->channels == 1;
    if (is_plain && wanted == (value->rank == 1 ? VX_TYPE_LUT : VX_TYPE_MATRIX))
        return wanted;
    return value->kind == VALUE_IMAGE    ? VX_TYPE_IMAGE
           : value->kind == VALUE_NUMBER ? VX_TYPE_SCALAR
           : value_is_numeric(value)     ? VX_TYPE_TENSOR
                                         : VX_TYPE_INVALID;
}

static struct object *fail_for_type(struct work *work, const struct syntax *at,
                                    const struct value *value, const struct op_param *param)
{
    eval_fail(&work->ev, at, "'%s' is %s, but %s is of type %s", syntax_excerpt(at).text,
              value_describe(value).text, param->name, name_of(param->type).text);
    return NULL;
}

static struct object *grid_for(struct work *work, const struct syntax *at, struct value value,
                               const struct op_param *param, const struct object *image)
{
    if (value.kind == VALUE_NUMBER && param->type == VX_TYPE_IMAGE && image &&
        !spread_over(&work->ev, at, &value, &image->meta))
        return NULL;
    bool is_any = param->type == VX_TYPE_REFERENCE;
    vx_enum type = object_type_for(&value, param->type);
    if (type != param->type && !is_any)
        return fail_for_type(work, at, &value, param);
    if (!require_format(work, at, syntax_excerpt(at).text, &value))
        return NULL;

    struct meta meta = meta_for(work, &value);
    if (type == VX_TYPE_LUT)
        meta = (struct meta){type, meta.format, .count = value.dims[0]};
    else if (type == VX_TYPE_MATRIX)
        meta = (struct meta){type, meta.format, .width = value.dims[0], .height = value.dims[1]};
    return meta.type == param->type || is_any ? store_value(work, at, &value, &meta)
                                              : fail_for_type(work, at, &value, param);
}

struct object *argument_for(struct work *work, const struct syntax *at, struct value value,
                            const struct op_param *param, const struct object *image)
{
    struct evaluator *ev = &work->ev;
    struct object *object = value.object;
    if (!leave_loops(ev, &value))
        return NULL;
    bool is_number = value_is_uniform(ev, &value) && value.channels == 1;
    bool is_own_type =
        object && object->meta.type == param->type && takes(param, object->meta.format);
    if (param->type == VX_TYPE_SCALAR && (is_number || value.kind == VALUE_WORD) && !is_own_type)
        return scalar_for(work, at, value, param);
    if (param->type == VX_TYPE_SCALAR && value_is_uniform(ev, &value) && value.channels > 1) {
        eval_fail(ev, at, "'%s' is a colour, but %s is one number; border() takes a colour",
                  syntax_excerpt(at).text, param->name);
        return NULL;
    }
    if (param->type == VX_TYPE_SCALAR && value.kind == VALUE_STRING &&
        is_word_type(param->formats[0])) {
        eval_fail(
            ev, at,
            "'%s' is a string, but %s is a bare word; to take it from a param, declare a scalar:%s,${PARAM} with data",
            syntax_excerpt(at).text, param->name, name_of(param->formats[0]).text);
        return NULL;
    }
    if (param->type == VX_TYPE_THRESHOLD && (is_number || value.kind == VALUE_LIMITS))
        return threshold_for(work, at, value, param, image);
    bool is_unstated = value_is_numeric(&value) && !value_type(ev, &value);
    if (object && !is_unstated && !(is_number && param->type == VX_TYPE_IMAGE))
        return share_object(work, at, object, false) ? object : NULL;
    return grid_for(work, at, value, param, image);
}
