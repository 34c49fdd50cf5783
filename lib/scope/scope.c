/* The public calls, the names of a scope, and the beginning and end of a statement. */
#include "scope/scope.h"

#include <search.h>
#include <stdio.h>

#include "vx/context.h"

/* Names */

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct definition *find_definition(void *const *tree, const char *name)
{
    struct definition **found = tfind(&name, tree, by_name);
    return found ? *found : NULL;
}

struct definition *define(struct work *work, void **tree, const char *name)
{
    struct definition *definition = calloc(1, sizeof *definition), **place = NULL;
    if (definition && VEC_PUSH(work->scope->definitions, definition)) {
        *definition = (struct definition){.name = name, .graph = work->graph, .has_failed = true};
        place = tsearch(definition, tree, by_name);
    } else {
        free(definition);
    }
    if (!place)
        fail_for_memory(work);
    return place ? *place = definition : NULL;
}

struct object *find_declared(rvx_scope scope, const char *name)
{
    return scope->host.find ? object_from(scope->host.find(scope->host.user, name)) : NULL;
}

/* Faults */

bool fail_with_diag(struct work *work, const struct syntax *at, struct diag *diag)
{
    eval_fail(&work->ev, at, "%s", text_string(&diag->message));
    if (diag->status == VX_ERROR_NO_MEMORY)
        work->fault.diag.status = diag->status;
    diag_free(diag);
    return false;
}

static rvx_place_t public_place(struct text_place place)
{
    return (rvx_place_t){place.passage->origin, place.offset};
}

/* A fault with no message has been reported before. */
static void report(const struct work *work, const struct passage *passage)
{
    const rvx_scope_host_t *host = &work->scope->host;
    const struct expr_fault *fault = &work->fault;
    const char *message = text_string(&fault->diag.message);
    struct text_place first =
        fault->place_count ? fault->places[0] : (struct text_place){passage, 0};
    if (!*message)
        return;
    if (!host->report) {
        reference_fail(work->graph ? (void *)work->graph : work->scope->context, fault->diag.status,
                       "expression, column %d: %s", first.offset + 1, message);
        return;
    }
    host->report(host->user, public_place(first), vx_false_e, message);
    for (int i = 1; i < fault->place_count; i++)
        host->report(host->user, public_place(fault->places[i]), vx_true_e, "called from here");
}

/* Statements */

static bool begin_work(struct work *work, rvx_scope scope, vx_graph graph)
{
    *work = (struct work){.scope = scope, .graph = graph, .first_source = scope->sources.count};
    work->ev =
        (struct evaluator){.terms = &scope->terms, .fault = &work->fault, .host = &scope_host};
    scope->terms.has_overflowed = false;
    if (!graph || (scope->graphs.count > 0 && scope->graphs.at[scope->graphs.count - 1] == graph))
        return true;
    return VEC_PUSH(scope->graphs, graph) ? reference_hold(graph) != NULL : fail_for_memory(work);
}

void undo_work(struct work *work)
{
    while (work->nodes.count > 0)
        vxRemoveNode(&work->nodes.at[--work->nodes.count].node);
    work->stored.count = work->called.count = 0;
    work->own_delay = NULL;
}

static void commit_work(struct work *work)
{
    const rvx_scope_host_t *host = &work->scope->host;
    VEC_EACH(stored, work->stored) {
        if (stored->object->meta.type == VX_TYPE_DELAY &&
            vxRegisterAutoAging(work->graph, (vx_delay)stored->object) != VX_SUCCESS)
            fail_for_memory(work);
    }
    for (int i = 0; i < work->nodes.count && work->fault.diag.status == VX_SUCCESS; i++) {
        if (host->added)
            host->added(host->user, public_place(work->nodes.at[i].place), work->nodes.at[i].node);
    }
}

static vx_status end_work(struct work *work, const struct passage *passage)
{
    vx_status status = work->fault.diag.status;
    if (status != VX_SUCCESS) {
        undo_work(work);
        report(work, passage);
    }
    VEC_EACH(added, work->nodes)
        vxReleaseNode(&added->node);
    VEC_EACH(object, work->objects)
        reference_drop(*object);
    VEC_FREE(work->nodes);
    VEC_FREE(work->objects);
    VEC_FREE(work->stored);
    VEC_FREE(work->called);
    evaluator_free(&work->ev);
    diag_free(&work->fault.diag);
    return status;
}

static bool run_def(struct work *work, const struct syntax *def)
{
    const struct definition *old = find_definition(&work->scope->functions, def->text);
    if (old && !old->has_failed)
        return eval_fail(&work->ev, def, "there is already a function '%s'", def->text);
    struct definition *definition = define(work, &work->scope->functions, def->text);
    for (const struct syntax *part = def->first; definition && part->next; part = part->next) {
        for (const struct syntax *other = def->first; other != part; other = other->next) {
            if (part->kind == SYNTAX_NAME && strcmp(other->text, part->text) == 0)
                return eval_fail(&work->ev, part, "there are two parameters named '%s'",
                                 part->text);
        }
        if (part->kind == SYNTAX_NAME && !check_new_name(&work->ev, part))
            return false;
    }
    if (definition)
        *definition = (struct definition){.name = def->text, .function = def};
    return definition != NULL;
}

static void announce(const struct work *work, const expectation_list *expectations)
{
    const rvx_scope_host_t *host = &work->scope->host;
    VEC_EACH(each, *expectations) {
        if (host->expects && work->fault.diag.status == VX_SUCCESS)
            host->expects(host->user, each->text.text, (vx_scalar)each->scalar);
    }
}

static void run_statement(struct work *work, const struct syntax *root)
{
    expectation_list expectations = {0};
    bool ok = root->kind == SYNTAX_DEF   ? run_def(work, root)
              : root->kind == SYNTAX_LET ? run_let(work, root)
                                         : run_expect(work, root, &expectations);
    if (ok)
        commit_work(work);
    announce(work, &expectations);
    VEC_FREE(expectations);
}

const char *plain_text(rvx_scope scope, const struct syntax *syntax)
{
    const struct definition *definition =
        syntax && syntax->kind == SYNTAX_NAME ? find_definition(&scope->names, syntax->text) : NULL;
    return definition && definition->value.kind == VALUE_STRING ? definition->value.text
           : syntax && syntax->kind == SYNTAX_STRING            ? syntax->text
                                                                : NULL;
}

static void survey_call(rvx_scope scope, const struct syntax *call, const char *file)
{
    const rvx_scope_host_t *host = &scope->host;
    rvx_place_t place = place_of(call->first);
    if (host->read && strcmp(call->text, "read") == 0)
        host->read(host->user, place, file, call->first->next ? call->first->next->text : NULL);
    else if (host->network && strcmp(call->text, "onnx") == 0)
        host->network(host->user, place, file, NULL, 0);
}

/* A function may read a file by a name that is given after it, so all of them are gone through. */
static void survey_files(struct work *work, const struct passage *passage)
{
    rvx_scope scope = work->scope;
    const struct syntax *root = passage->root;
    const char *text = root->kind == SYNTAX_LET ? plain_text(scope, root->last) : NULL;
    struct definition *definition = text ? define(work, &scope->names, root->first->text) : NULL;
    if (definition)
        definition->value = (struct value){.kind = VALUE_STRING, .text = text};

    for (int i = definition ? 0 : scope->passages.count - 1; i < scope->passages.count; i++) {
        const struct passage *each = scope->passages.at[i];
        bool is_new = each == passage;
        if (!is_new && (!each->root || each->root->kind != SYNTAX_DEF))
            continue;
        for (const struct syntax *call = each->newest; call; call = call->older) {
            const char *file = call->kind == SYNTAX_CALL ? plain_text(scope, call->first) : NULL;
            if (file && (is_new || file == text))
                survey_call(scope, call, file);
        }
    }
}

/* So that those who use its names are not blamed again. */
static void mark_unparsed(struct work *work, const struct passage *passage)
{
    rvx_scope scope = work->scope;
    const struct syntax *root = passage->newest;
    while (root && root->older)
        root = root->older;
    if (root && root->kind == SYNTAX_DEF && !find_definition(&scope->functions, root->text))
        define(work, &scope->functions, root->text);
    for (const struct syntax *name = root && root->kind == SYNTAX_LET ? root->first : NULL;
         name && name->kind == SYNTAX_NAME; name = name->next) {
        if (!find_definition(&scope->names, name->text) && !find_declared(scope, name->text) &&
            !memchr(passage->text, '=', name->start))
            define(work, &scope->names, name->text);
    }
}

static struct passage *add_passage(rvx_scope scope, const void *origin)
{
    struct passage *passage = calloc(1, sizeof *passage);
    if (!passage || !VEC_PUSH(scope->passages, passage)) {
        free(passage);
        return NULL;
    }
    *passage = (struct passage){.origin = origin, .order = scope->passages.count};
    return passage;
}

vx_status rvxAddStatement(rvx_scope scope, vx_graph graph, const vx_char *text, const void *origin)
{
    if (!scope || (graph && !reference_is(graph, VX_TYPE_GRAPH)))
        return VX_ERROR_INVALID_REFERENCE;
    if (!text)
        return VX_ERROR_INVALID_PARAMETERS;
    struct passage *passage = add_passage(scope, origin);
    if (!passage)
        return VX_ERROR_NO_MEMORY;

    struct work work;
    if (!begin_work(&work, scope, graph))
        return end_work(&work, passage);
    if (!passage_parse(passage, text, PASSAGE_STATEMENT, &work.fault))
        mark_unparsed(&work, passage);
    else if (graph)
        run_statement(&work, passage->root);
    else
        survey_files(&work, passage);
    return end_work(&work, passage);
}

vx_bool rvxScopeHasName(rvx_scope scope, const vx_char *name)
{
    return scope && name && find_definition(&scope->names, name);
}

static bool find_named(struct work *work, const struct syntax *at, struct definition *definition,
                       bool is_kept)
{
    if (definition->has_failed)
        return fail_again(work);
    struct value *value = &definition->value;
    if (value->length && !definition->object)
        return eval_fail(
            &work->ev, at,
            "'%s' is made from an array, and has no object; use the whole array, or a number such as max(...)",
            definition->name);
    bool is_image = definition->object && definition->object->meta.type == VX_TYPE_IMAGE;
    if (value->kind != VALUE_OBJECT && !value->length && !is_image &&
        !require_format(work, at, definition->name, value))
        return false;
    if (!definition->object) {
        struct meta meta = meta_for(work, value);
        definition->object = reference_hold(store_value(work, at, value, &meta));
    }
    return definition->object && share_object(work, at, definition->object, is_kept);
}

vx_status rvxGetNamedObject(rvx_scope scope, vx_graph graph, const vx_char *name, rvx_place_t place,
                            vx_bool is_kept, vx_reference *object)
{
    if (!scope || !reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    struct definition *definition = name ? find_definition(&scope->names, name) : NULL;
    if (!definition || !object)
        return VX_ERROR_INVALID_PARAMETERS;

    struct passage passage = {.text = (char *)definition->name, .origin = place.origin};
    struct syntax at = {.passage = &passage, .end = (int)strlen(name), .caret = (int)place.offset};
    struct work work;
    if (begin_work(&work, scope, graph) && find_named(&work, &at, definition, is_kept))
        commit_work(&work);
    *object = (vx_reference)definition->object;
    return end_work(&work, &passage);
}

/* Scopes */

rvx_scope rvxCreateScope(vx_context context, const rvx_scope_host_t *host)
{
    rvx_scope scope = reference_is(context, VX_TYPE_CONTEXT) ? calloc(1, sizeof *scope) : NULL;
    if (scope)
        *scope =
            (struct _rvx_scope){.context = context, .host = host ? *host : (rvx_scope_host_t){0}};
    return scope;
}

static void keep(void *definition)
{
    (void)definition;
}

void rvxReleaseScope(rvx_scope *pointer)
{
    rvx_scope scope = pointer ? *pointer : NULL;
    if (!scope)
        return;
    tdestroy(scope->names, keep);
    tdestroy(scope->functions, keep);
    VEC_EACH(definition, scope->definitions) {
        reference_drop((*definition)->object);
        free(*definition);
    }
    VEC_EACH(source, scope->sources) {
        reference_drop(source->object);
        reference_drop(source->place.delay);
    }
    VEC_EACH(each, scope->bordered)
        reference_drop(each->object);
    VEC_EACH(passage, scope->passages) {
        passage_free(*passage);
        free(*passage);
    }
    VEC_EACH(graph, scope->graphs)
        reference_drop(*graph);
    VEC_FREE(scope->definitions);
    VEC_FREE(scope->bordered);
    VEC_FREE(scope->sources);
    VEC_FREE(scope->passages);
    VEC_FREE(scope->graphs);
    terms_free(&scope->terms);
    free(scope);
    *pointer = NULL;
}

/* A lone expression */

struct bindings {
    const rvx_binding_t *at;
    vx_size count;
};

static const vx_char *list_binding(void *user, vx_size index)
{
    const struct bindings *bindings = user;
    return index < bindings->count ? bindings->at[index].name : NULL;
}

static vx_reference find_binding(void *user, const vx_char *name)
{
    const struct bindings *bindings = user;
    for (vx_size i = 0; i < bindings->count; i++) {
        if (strcmp(bindings->at[i].name, name) == 0)
            return bindings->at[i].object;
    }
    return NULL;
}

static bool is_of_context(vx_reference reference, vx_context context)
{
    return object_from(reference) && reference->context == context;
}

static vx_status add_expression(rvx_scope scope, vx_graph graph, const char *text,
                                struct object *output, vx_node *node)
{
    struct passage *passage = add_passage(scope, NULL);
    struct work work;
    if (!passage)
        return VX_ERROR_NO_MEMORY;
    if (begin_work(&work, scope, graph) &&
        passage_parse(passage, text, PASSAGE_EXPRESSION, &work.fault) &&
        run_assignment(&work, passage->root, output))
        commit_work(&work);
    if (work.fault.diag.status == VX_SUCCESS)
        *node = work.nodes.at[--work.nodes.count].node;
    return end_work(&work, passage);
}

vx_node rvxExpressionNode(vx_graph graph, const vx_char *expression, const rvx_binding_t bindings[],
                          vx_size count, vx_reference output)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = graph->reference.context;
    bool is_sound = expression && (bindings || count == 0) && is_of_context(output, context);
    for (vx_size i = 0; i < count && is_sound; i++)
        is_sound = bindings[i].name && is_of_context(bindings[i].object, context);
    if (!is_sound)
        return graph_lose_node(graph,
                               reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                                               "an expression needs a text, an output, and a name "
                                               "and a data object in each binding"));

    rvx_scope_host_t host = {
        .user = &(struct bindings){bindings, count}, .find = find_binding, .list = list_binding};
    rvx_scope scope = rvxCreateScope(context, &host);
    vx_node node = NULL;
    vx_status status = scope ? add_expression(scope, graph, expression, object_from(output), &node)
                             : VX_ERROR_NO_MEMORY;
    rvxReleaseScope(&scope);
    return node ? node : graph_lose_node(graph, reference_logged_error(context, status));
}
