/* What an expression needs a graph for: names, read(), previous(), tensor() and image(). */
#include "base/names.h"
#include "scope/scope.h"
#include "vx/container.h"

enum {
    FLAT_ROW = 4096, /* the least width of a flattened tensor, where its dimensions allow */
};

/* Makes a model for read_stored(), whose terms stand for nothing and give only ranges. */
static void widen_ranges(struct evaluator *ev, struct value *value, struct range also)
{
    for (int c = 0; c < value->channels && !value_is_float(ev, value); c++) {
        struct range range = range_union(term_at(ev->terms, value->terms[c])->range, also);
        value->terms[c] = term_input(ev->terms, 0, false, range, VARIES_BY_RUN);
    }
}

/* previous() */

static struct object *slot_of(struct object *delay, int slot)
{
    return delay_object_at(&(struct delay_place){.delay = delay, .slot = slot});
}

/* The delay whose newest slot is to hold a value, or one like it if `is_filled` is false. */
static struct object *delay_for(struct work *work, const struct syntax *at,
                                const struct value *value, bool is_filled)
{
    struct meta meta = meta_for(work, value), kind = {.type = VX_TYPE_DELAY};
    struct object *delay = is_filled ? find_stored(work, value, &kind) : NULL;
    struct object *exemplar = delay ? NULL : new_object(work, at, &meta, false);
    if (!exemplar)
        return delay;
    vx_delay handle = vxCreateDelay(work->scope->context, (vx_reference)exemplar, 2);
    delay = object_from((vx_reference)handle);
    bool is_held = delay && VEC_PUSH(work->objects, delay) && reference_hold(delay);
    if (delay)
        vxReleaseDelay(&handle);
    if (!is_held) {
        fail_for_memory(work);
        return NULL;
    }
    if (!note_stored(work, is_filled ? value : &(struct value){0}, &kind, delay))
        return NULL;
    for (int slot = -1; slot <= 0; slot++)
        vxSetReferenceName(&slot_of(delay, slot)->reference, exemplar->reference.name);
    return !is_filled || write_value(work, at, *value, slot_of(delay, 0)) ? delay : NULL;
}

static bool call_previous(struct work *work, const struct syntax *call, struct value *out)
{
    struct evaluator *ev = &work->ev;
    struct value value;
    if (!check_argument_count(ev, call, call->count, 1, 1))
        return false;
    work->previous_depth++;
    bool ok = evaluate_numeric(ev, call->first, &value) && leave_loops(ev, &value);
    work->previous_depth--;
    if (!ok)
        return false;
    if (value.length)
        return eval_fail(ev, call->first,
                         "previous() takes no array; give it a number from one, such as max(...)");
    if (value.kind == VALUE_NUMBER && !value_is_uniform(ev, &value))
        return eval_fail(ev, call->first, "this has no size; grid(W, H, ...) gives it one");

    bool is_own = work->own_delay && value.object == slot_of(work->own_delay, 0);
    struct object *delay = is_own ? work->own_delay : delay_for(work, call, &value, true);
    if (!delay)
        return false;
    widen_ranges(ev, &value, (struct range){0});
    read_stored(work, slot_of(delay, -1), &value, out);
    return true;
}

/* In previous(), the name that is being defined stands for what it will be. */
static bool find_own_name(struct work *work, const struct syntax *name, struct value *out)
{
    if (work->previous_depth == 0)
        return eval_fail(&work->ev, name,
                         "'%s' is being defined here; previous(%s) is what it was a frame ago",
                         name->text, name->text);
    if (!work->own_delay)
        work->own_delay = delay_for(work, name, &work->guess, false);
    if (!work->own_delay)
        return false;
    read_stored(work, slot_of(work->own_delay, 0), &work->guess, out);
    out->object = slot_of(work->own_delay, 0);
    return true;
}

/* Tensors */

static struct object *tensor_of(struct work *work, const struct syntax *at,
                                const struct value *value)
{
    struct meta meta = meta_for(work, value);
    return value->object ? value->object : store_value(work, at, value, &meta);
}

static bool call_tensor(struct work *work, const struct syntax *call, struct value *out)
{
    struct value image;
    if (!check_argument_count(&work->ev, call, call->count, 1, 1) ||
        !evaluate_numeric(&work->ev, call->first, &image))
        return false;
    if (image.kind != VALUE_IMAGE)
        return eval_fail(&work->ev, call->first, "'%s' is %s, expected an image",
                         syntax_excerpt(call->first).text, value_describe(&image).text);
    struct value model = {
        VALUE_TENSOR, 4, {image.dims[0], image.dims[1], image.channels, 1}, .channels = 1};
    model.type = image.type;
    model.terms[0] = term_input(work->ev.terms, 0, value_is_float(&work->ev, &image),
                                value_range(&work->ev, &image), VARIES_BY_RUN);
    struct meta meta = meta_for(work, &model);
    struct object *tensor = store_value(work, call, &image, &meta);
    if (tensor)
        read_stored(work, tensor, &model, out);
    return tensor != NULL;
}

static bool call_image(struct work *work, const struct syntax *call, struct value *out)
{
    struct value value;
    if (!check_argument_count(&work->ev, call, call->count, 1, 1) ||
        !evaluate_numeric(&work->ev, call->first, &value))
        return false;
    int dims[RVX_MAX_TENSOR_DIMS], beyond = 0;
    for (int i = 0; i < RVX_MAX_TENSOR_DIMS; i++) {
        dims[i] = value_extent(&value, i);
        beyond += i > 2 && dims[i] > 1;
    }
    if (value.kind != VALUE_TENSOR || beyond || dims[2] == 2 || dims[2] > MAX_CHANNELS ||
        dims[0] > RVX_MAX_SIDE || dims[1] > RVX_MAX_SIDE)
        return eval_fail(&work->ev, call->first,
                         "'%s' is %s, expected a tensor of {W,H,C,1} with 1, 3 or 4 channels",
                         syntax_excerpt(call->first).text, value_describe(&value).text);
    struct object *tensor = tensor_of(work, call->first, &value);
    *out = (struct value){VALUE_IMAGE, 2, {dims[0], dims[1]}, .channels = dims[2]};
    if (tensor)
        read_tensor(work, tensor, READ_CHANNEL, &value, out);
    return tensor != NULL;
}

static bool flatten(struct evaluator *ev, const struct syntax *at, struct value *value)
{
    struct object *tensor = tensor_of(work_of(ev), at, value);
    struct value flat = {VALUE_IMAGE, 2, {1, 1}, .channels = 1};
    for (int i = 0; i < value->rank; i++)
        flat.dims[flat.dims[0] >= FLAT_ROW] *= value->dims[i];
    if (tensor)
        read_tensor(work_of(ev), tensor, READ_FLAT, value, &flat);
    *value = flat;
    return tensor != NULL;
}

/* Objects */

bool evaluate_file_name(struct work *work, const struct syntax *call, const char **out)
{
    const struct syntax *file = call->first;
    struct value name;
    if (!evaluate(&work->ev, file, &name))
        return false;
    /* A run must know its files before it starts. */
    bool is_plain = file->kind == SYNTAX_STRING ||
                    (file->kind == SYNTAX_NAME && !find_local(&work->ev, file->text));
    *out = name.text;
    return (name.kind == VALUE_STRING && is_plain) ||
           eval_fail(&work->ev, file, "the file of %s() must be a \"string\" or a param",
                     call->text);
}

static bool call_read(struct work *work, const struct syntax *call, struct value *out)
{
    struct evaluator *ev = &work->ev;
    const rvx_scope_host_t *host = &work->scope->host;
    const struct syntax *file = call->first;
    const char *name;
    if (!check_argument_count(ev, call, call->count, 1, 2) ||
        !evaluate_file_name(work, call, &name))
        return false;
    if (file->next && file->next->kind != SYNTAX_NAME)
        return eval_fail(ev, file->next, "expected a format, such as U008 or RGB2");
    if (!host->read)
        return eval_fail(ev, call, "read() is for scripts; here, bind an object to a name");

    rvx_place_t place = place_of(file);
    struct object *object =
        object_from(host->read(host->user, place, name, file->next ? file->next->text : NULL));
    return object ? read_object(work, call, object, out) : fail_again(work);
}

static bool item(struct evaluator *ev, const struct syntax *at, int64_t index, struct value *value)
{
    struct object *container = value->object;
    bool is_delay = container->meta.type == VX_TYPE_DELAY;
    int last = (int)container->meta.count - 1;
    if (!container->items)
        return eval_fail(ev, at, "'%s' is of type %s, which has no items",
                         syntax_excerpt(at->first).text, name_of(container->meta.type).text);
    if (is_delay ? index > 0 || index < -last : index < 0 || index > last)
        return eval_fail(ev, at->last, "the index is %d, expected %d to %d", (int)index,
                         is_delay ? -last : 0, is_delay ? 0 : last);
    return read_object(work_of(ev), at,
                       is_delay ? slot_of(container, (int)index) : container->items[index], value);
}

/* Names */

/* A name from another graph loses its ranges: that graph may not have run, or not alone. */
static void read_unproven(struct work *work, struct object *object, struct value *value)
{
    struct value model = *value;
    widen_ranges(&work->ev, &model, value->type ? type_range(value->type) : (struct range){0});
    read_stored(work, object, &model, value);
}

static bool find(struct evaluator *ev, const struct syntax *name, bool *is_known, struct value *out)
{
    struct work *work = work_of(ev);
    *is_known = true;
    if (work->own_name && strcmp(work->own_name->text, name->text) == 0)
        return find_own_name(work, name, out);
    const struct definition *definition = find_definition(&work->scope->names, name->text);
    if (definition) {
        *out = definition->value;
        if (out->length && !out->is_list && definition->graph != work->graph)
            return eval_fail(
                ev, name,
                "'%s' is arithmetic on an array, which lasts only for its own graph; name a number from it there, such as sum(%s)",
                name->text, name->text);
        if (definition->is_stored && definition->graph != work->graph)
            read_unproven(work, definition->object, out);
        return !definition->has_failed || fail_again(work);
    }
    struct object *object = find_declared(work->scope, name->text);
    *is_known = object != NULL;
    if (!object || !read_object(work, name, object, out))
        return !object;
    VEC_EACH(each, work->scope->bordered) {
        for (int c = 0; c < out->channels && each->object == object; c++) {
            out->border = each->model.border;
            out->fill[c] = each->model.fill[c % each->model.channels];
        }
    }
    return true;
}

static const struct syntax *find_function(struct evaluator *ev, const char *name)
{
    const struct definition *definition = find_definition(&work_of(ev)->scope->functions, name);
    if (definition && definition->has_failed)
        fail_again(work_of(ev));
    return definition ? definition->function : NULL;
}

static const struct {
    const char *name;
    bool (*call)(struct work *work, const struct syntax *call, struct value *out);
} functions[] = {
    {"read", call_read},
    {"previous", call_previous},
    {"tensor", call_tensor},
    {"image", call_image},
};

static bool call(struct evaluator *ev, const struct syntax *syntax, bool *is_known,
                 struct value *out, int count)
{
    *is_known = true;
    for (size_t i = 0; i < ARRAY_COUNT(functions); i++) {
        if (strcmp(functions[i].name, syntax->text) == 0)
            return check_one_result(ev, syntax, count) &&
                   functions[i].call(work_of(ev), syntax, out);
    }
    if (strcmp(syntax->text, "onnx") == 0)
        return call_network(work_of(ev), syntax, out, count);
    vx_kernel kernel = find_callable(work_of(ev)->scope, syntax->text, NULL);
    *is_known = kernel != NULL;
    return !kernel || call_kernel(work_of(ev), syntax, (struct arguments){syntax->first, NULL},
                                  kernel, out, count);
}

static void offer_names(struct evaluator *ev, struct nearest *nearest, bool are_functions)
{
    rvx_scope scope = work_of(ev)->scope;
    VEC_EACH(each, scope->definitions) {
        if (!(*each)->has_failed && ((*each)->function != NULL) == are_functions)
            nearest_offer(nearest, (*each)->name);
    }
    if (are_functions) {
        for (size_t i = 0; i < ARRAY_COUNT(functions); i++)
            nearest_offer(nearest, functions[i].name);
        nearest_offer(nearest, "onnx");
        find_callable(scope, nearest->typo, nearest);
        return;
    }
    const char *name;
    for (vx_size i = 0; scope->host.list && (name = scope->host.list(scope->host.user, i)); i++)
        nearest_offer(nearest, name);
}

const struct evaluator_host scope_host = {
    .find = find,
    .find_function = find_function,
    .call = call,
    .offer_names = offer_names,
    .item = item,
    .field = read_item_field,
    .flatten = flatten,
};
