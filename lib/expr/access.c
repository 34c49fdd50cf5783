/* Reading a value anywhere but here: neighbours, gathers, elements, channels and sizes. */
#include "expr/evaluate.h"

/* Far beyond every image, and safe to add to. */
static const struct range reachable = {-(1 << 30), 1 << 30};

static bool evaluate_place(struct evaluator *ev, const struct syntax *first, struct value *place,
                           int count)
{
    for (int i = 0; i < count; i++, first = first->next) {
        if (!evaluate_numeric(ev, first, &place[i]) ||
            !call_standard(ev, first, "_coordinate", &place[i], 1, &place[i]))
            return false;
    }
    return true;
}

/*
 * The image and its border's value, both as floats if either is one. The image keeps its stated
 * type, unless that cannot hold the border's value.
 */
static struct value bordered(struct evaluator *ev, const struct value *image, struct value *fill)
{
    struct value source = value_bare(image);
    *fill = value_of_term(0);
    fill->channels = image->channels;
    memcpy(fill->terms, image->fill, sizeof fill->terms);
    if (image->border == BORDER_CONSTANT &&
        (value_is_float(ev, fill) || value_is_float(ev, image))) {
        value_make_float(ev, &source);
        value_make_float(ev, fill);
    } else if (image->border != BORDER_CONSTANT ||
               range_within(value_range(ev, fill), type_range(image->type))) {
        source.type = image->type;
    }
    return source;
}

static term_id side_of(struct terms *terms, const struct value *value, int axis)
{
    if (value->sides[axis])
        return value->sides[axis];
    return term_integer(terms, value_extent(value, axis));
}

static term_id is_within(struct terms *terms, term_id place, term_id size)
{
    term_id after_start = TERM(terms, TERM_LESS_EQUAL, term_integer(terms, 0), place);
    return TERM(terms, TERM_AND, after_start, TERM(terms, TERM_LESS, place, size));
}

/* Brings a coordinate within `reachable`, without changing which pixel it reads. */
static term_id bring_near(struct terms *terms, term_id place, int size, enum border border)
{
    if (border == BORDER_MIRROR && !range_within(term_at(terms, place)->range, reachable))
        return TERM(terms, TERM_MODULO, place, term_integer(terms, 2 * (size - 1LL)));
    return term_clamp(terms, place, reachable);
}

/* The result has the size of `place`, and the channels of that or of `image`. */
static bool gather(struct evaluator *ev, const struct syntax *at, const struct value *image,
                   const struct value place[2], struct value *out)
{
    struct terms *terms = ev->terms;
    struct value fill, source = bordered(ev, image, &fill);
    struct value args[] = {place[0], place[1], value_of_term(0)};
    args[2].channels = source.channels;
    args[2].is_yuv = source.is_yuv;
    if (!values_join(ev, at, args, ARRAY_COUNT(args)))
        return false;

    int width = source.dims[0], height = value_extent(&source, 1);
    enum border border = image->border;
    *out = args[0];
    out->type = source.type;
    for (int c = 0; c < out->channels; c++) {
        int own = source.channels > 1 ? c : 0;
        struct term fetch = {.op = TERM_FETCH};
        fetch.value = border == BORDER_MIRROR ? BORDER_MIRROR : BORDER_REPLICATE;
        fetch.args[0] = term_grid(terms, source.terms[own], width, height);
        fetch.args[1] = bring_near(terms, args[0].terms[c], width, border);
        fetch.args[2] = bring_near(terms, args[1].terms[c], height, border);
        out->terms[c] = term_make(terms, fetch);
        if (border != BORDER_CONSTANT)
            continue;
        term_id in_columns = is_within(terms, fetch.args[1], side_of(terms, image, 0));
        term_id in_rows = is_within(terms, fetch.args[2], side_of(terms, image, 1));
        term_id is_inside = TERM(terms, TERM_AND, in_columns, in_rows);
        out->terms[c] = TERM(terms, TERM_SELECT, is_inside, out->terms[c], fill.terms[own]);
    }
    return true;
}

static bool is_plain_offset(const struct evaluator *ev, const struct value *offset)
{
    struct range near = {reachable.low / 2, reachable.high / 2};
    return value_is_uniform(ev, offset) && offset->channels == 1 &&
           range_within(value_range(ev, offset), near);
}

/* An offset that differs from pixel to pixel is a gather. */
static bool displace(struct evaluator *ev, const struct syntax *at, struct value *image,
                     struct value offsets[2], struct value *out)
{
    for (int i = 0; i < 2; i++) {
        if (image->kind == VALUE_NUMBER && offsets[i].kind == VALUE_IMAGE &&
            !value_give_size(ev, at, image, &offsets[i]))
            return false;
    }
    if (image->kind == VALUE_NUMBER)
        return eval_fail(ev, at, "this has no size; grid(W, H, ...) gives it one");
    for (int i = 0; i < 2; i++) {
        struct value args[] = {value_of_term(0), offsets[i]};
        if (!value_give_size(ev, at, &args[0], image))
            return false;
        args[0].terms[0] =
            term_coordinate(ev->terms, i ? TERM_Y : TERM_X, image->dims[0], image->dims[1]);
        if (!apply_op(ev, at, TERM_ADD, args, 2, &offsets[i]))
            return false;
    }
    return gather(ev, at, image, offsets, out);
}

static bool neighbour(struct evaluator *ev, const struct syntax *syntax, struct value *image,
                      struct value *out)
{
    struct value offsets[2];
    if (syntax->count != 3)
        return eval_fail(ev, syntax, "a neighbour takes two offsets, as in a[-1, 0]%s",
                         image->channels > 1 ? "; a channel is a.r or the like" : "");
    if (!evaluate_place(ev, syntax->first->next, offsets, 2))
        return false;
    if (!is_plain_offset(ev, &offsets[0]) || !is_plain_offset(ev, &offsets[1]))
        return displace(ev, syntax, image, offsets, out);

    struct value fill;
    *out = bordered(ev, image, &fill);
    for (int c = 0; c < out->channels; c++) {
        struct term tap = {.op = TERM_TAP, .value = image->border};
        tap.args[0] = term_grid(ev->terms, out->terms[c], out->dims[0], out->dims[1]);
        tap.args[1] = offsets[0].terms[0];
        tap.args[2] = offsets[1].terms[0];
        tap.args[3] = fill.terms[c];
        out->terms[c] = term_make(ev->terms, tap);
    }
    return true;
}

static bool table_element(struct evaluator *ev, const struct syntax *syntax,
                          const struct value *table, struct value *out)
{
    struct value place[] = {value_of_term(0), value_of_term(term_integer(ev->terms, 0))};
    if (syntax->count - 1 != table->rank)
        return eval_fail(ev, syntax, "%s takes %s", value_describe(table).text,
                         table->rank == 1 ? "one index, as in t[i]" : "two, as in m[row, column]");
    if (!evaluate_place(ev, syntax->first->next, place, table->rank))
        return false;
    if (table->rank == 2)
        return gather(ev, syntax, table, (struct value[]){place[1], place[0]}, out);

    term_id last = table->length
                       ? TERM(ev->terms, TERM_SUBTRACT, table->length, term_integer(ev->terms, 1))
                       : 0;
    for (int c = 0; last && c < place->channels; c++)
        place->terms[c] = TERM(ev->terms, TERM_MIN, place->terms[c], last);
    if (!gather(ev, syntax, table, place, out))
        return false;
    for (int c = 0; last && c < out->channels; c++) { /* an empty array reads as zeros */
        term_id zero = term_zero(ev->terms, out->terms[0]);
        term_id has_items = term_nonzero(ev->terms, table->length);
        out->terms[c] = TERM(ev->terms, TERM_SELECT, has_items, out->terms[c], zero);
    }
    return true;
}

/* Indices are in NumPy's order, the slowest first. Those of 1 at the front may be left out. */
static bool tensor_element(struct evaluator *ev, const struct syntax *syntax, struct value *tensor,
                           struct value *out)
{
    struct terms *terms = ev->terms;
    int count = syntax->count - 1, least = tensor->rank;
    while (least > 1 && tensor->dims[least - 1] == 1)
        least--;
    if (count < least || count > tensor->rank)
        return eval_fail(ev, syntax, "%s takes %d index(es), the slowest first, but is given %d",
                         value_describe(tensor).text, count < least ? least : tensor->rank, count);
    struct value indices[RVX_MAX_TENSOR_DIMS];
    if (!evaluate_place(ev, syntax->first->next, indices, count) ||
        !values_join(ev, syntax, indices, count))
        return false;

    struct value place[] = {indices[0], indices[0]}, flat = *tensor;
    if (!ev->host->flatten(ev, syntax, &flat))
        return false;
    for (int c = 0; c < indices->channels; c++) {
        term_id number = term_integer(terms, 0), width = term_integer(terms, flat.dims[0]);
        for (int i = 0; i < count; i++) {
            int extent = tensor->dims[count - 1 - i];
            term_id index = term_clamp(terms, indices[i].terms[c], (struct range){0, extent - 1});
            number = TERM(terms, TERM_MULTIPLY, number, term_integer(terms, extent));
            number = TERM(terms, TERM_ADD, number, index);
        }
        place[0].terms[c] = TERM(terms, TERM_MODULO, number, width);
        place[1].terms[c] = TERM(terms, TERM_DIVIDE, number, width);
    }
    return gather(ev, syntax, &flat, place, out);
}

bool evaluate_subscript(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    struct value base;
    int64_t index;
    if (!evaluate(ev, syntax->first, &base))
        return false;
    if (base.kind == VALUE_NUMBER || base.kind == VALUE_IMAGE)
        return neighbour(ev, syntax, &base, out);
    if (base.kind == VALUE_TABLE)
        return table_element(ev, syntax, &base, out);
    if (base.kind == VALUE_TENSOR)
        return tensor_element(ev, syntax, &base, out);
    if (base.kind != VALUE_OBJECT || syntax->count != 2)
        return eval_fail(ev, syntax, "'%s' is %s, which takes no such subscript",
                         syntax_excerpt(syntax->first).text, value_describe(&base).text);
    if (base.length)
        return eval_fail(
            ev, syntax,
            "'%s' is an array of structures, which takes no subscript; the fields of blobs and boxes are read as in b.area[0] and count(b.area > 100)",
            syntax_excerpt(syntax->first).text);
    *out = base;
    return evaluate_integer(ev, syntax->last, "the index", lane_range(LANE_S32), &index) &&
           ev->host->item(ev, syntax, index, out);
}

bool evaluate_member(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    struct value base;
    const char *name = syntax->text;
    if (!evaluate(ev, syntax->first, &base))
        return false;
    if (base.kind == VALUE_OBJECT && base.length) {
        *out = base;
        return ev->host->field(ev, syntax, out);
    }
    bool is_size = strcmp(name, "width") == 0 || strcmp(name, "height") == 0;
    if (is_size && base.length)
        return eval_fail(ev, syntax, "'%s' is an array, which has no %s; count() gives its items",
                         syntax_excerpt(syntax->first).text, name);
    if (is_size && base.rank > 0) {
        *out = value_of_term(side_of(ev->terms, &base, *name == 'h'));
        return true;
    }
    if (is_size)
        return eval_fail(ev, syntax, "'%s' is %s, which has no size",
                         syntax_excerpt(syntax->first).text, value_describe(&base).text);

    const char *letters = base.is_yuv ? "yuv" : base.channels == 3 ? "rgb" : "rgba";
    const char *letter = name[1] ? NULL : strchr(letters, *name);
    if (!value_is_numeric(&base) || base.channels == 1)
        return eval_fail(ev, syntax, "'%s' is %s with no channels, so it has no '%s'%s",
                         syntax_excerpt(syntax->first).text, value_describe(&base).text, name,
                         base.rank > 0 ? "; it has width and height" : "");
    if (!letter)
        return eval_fail(ev, syntax, "'%s' has no '%s'; it has %s, width and height",
                         syntax_excerpt(syntax->first).text, name,
                         base.is_yuv          ? "y, u, v"
                         : base.channels == 3 ? "r, g, b"
                                              : "r, g, b, a");
    *out = value_of_term(base.terms[letter - letters]);
    out->kind = base.kind;
    out->rank = base.rank;
    memcpy(out->dims, base.dims, sizeof out->dims);
    out->length = base.length;
    out->type = base.type;
    out->border = base.border;
    out->fill[0] = base.fill[letter - letters];
    return true;
}

bool evaluate_method(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    struct value args[3];
    bool samples = strcmp(syntax->text, "sample") == 0;
    if (!samples && strcmp(syntax->text, "at") != 0)
        return eval_fail(ev, syntax,
                         "an image has at(i, j) and sample(u, v); any other function, or a "
                         "kernel, is called by its last name, as in %s(a)",
                         syntax->text);
    if (!evaluate_numeric(ev, syntax->first, &args[0]) ||
        !check_argument_count(ev, syntax, syntax->count - 1, 2, 2))
        return false;
    if (args->kind != VALUE_IMAGE)
        return eval_fail(ev, syntax, "'%s' is %s, expected an image; %s",
                         syntax_excerpt(syntax->first).text, value_describe(args).text,
                         args->kind == VALUE_NUMBER ? "grid(W, H, ...) gives it a size"
                                                    : "its elements are t[i] or m[row, column]");
    if (!samples)
        return evaluate_place(ev, syntax->first->next, args + 1, 2) &&
               gather(ev, syntax, args, args + 1, out);
    return evaluate_numeric(ev, syntax->first->next, &args[1]) &&
           evaluate_numeric(ev, syntax->last, &args[2]) &&
           call_standard(ev, syntax, "_sample", args, 3, out);
}
