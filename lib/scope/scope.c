/* A scope: its names, and the public calls that add statements to it and find their results. */
#include "scope/scope.h"

#include <search.h>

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

const char *plain_text(rvx_scope scope, const struct syntax *syntax)
{
    const struct definition *definition =
        syntax && syntax->kind == SYNTAX_NAME ? find_definition(&scope->names, syntax->text) : NULL;
    return definition && definition->value.kind == VALUE_STRING ? definition->value.text
           : syntax && syntax->kind == SYNTAX_STRING            ? syntax->text
                                                                : NULL;
}

/* Statements */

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

/* Defines the names of a statement that did not parse as failed, so their uses report nothing. */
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

struct passage *add_passage(rvx_scope scope, const void *origin)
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
