/* The `let` statement. */
#include <stdio.h>

#include "scope/scope.h"

static bool keep_border(struct work *work, const struct value *value, struct object *target)
{
    if (value->border == BORDER_REPLICATE && work->scope->bordered.count == 0)
        return true;
    return VEC_PUSH(work->scope->bordered, (struct bordered){target, *value})
               ? reference_hold(target) != NULL
               : fail_for_memory(work);
}

static bool assign(struct work *work, const struct syntax *at, const struct value *value,
                   struct object *target)
{
    const struct added *last = work->nodes.count ? &work->nodes.at[work->nodes.count - 1] : NULL;
    for (int i = 0; last && value->object == target && i < last->node->kernel->param_count; i++) {
        if (node_writes(last->node, i) && last->node->args[i].object == target)
            return true; /* it is the output of a kernel */
    }
    if (!value_is_numeric(value) || value->length)
        return eval_fail(&work->ev, at,
                         "this is %s, which '%s' cannot be given; copy() copies any object",
                         value_describe(value).text, target->reference.name);
    return write_value(work, at, *value, target) && keep_border(work, value, target);
}

bool run_assignment(struct work *work, const struct syntax *expression, struct object *target)
{
    struct value value;
    work->expression = expression;
    work->targets = &target;
    bool ok = evaluate(&work->ev, expression, &value) && assign(work, expression, &value, target);
    work->targets = NULL;
    return ok;
}

/* A constant, and what has no size yet, stay terms, which become part of whatever uses them. */
static bool needs_object(const struct work *work, const struct value *value)
{
    const struct evaluator *ev = &work->ev;
    return value_is_numeric(value) &&
           (value->kind != VALUE_NUMBER ||
            (value_is_uniform(ev, value) && !value_is_constant(ev, value)));
}

static bool give_name(struct work *work, const struct syntax *name, const struct value *value,
                      struct definition *definition)
{
    struct object *object = value->object;
    definition->value = *value;
    if ((!object || object->container) && needs_object(work, value) && !value->length) {
        struct meta meta = meta_for(work, value);
        object = new_object(work, name, &meta, true);
        if (!object || !write_value(work, name, *value, object))
            return false;
        read_stored(work, object, value, &definition->value);
        definition->is_stored = true;
    }
    if (is_new(work, object))
        (void)snprintf(object->reference.name, sizeof object->reference.name, "%s", name->text);
    definition->object = reference_hold(object);
    return true;
}

static bool check_name(struct work *work, const struct syntax *let, const struct syntax *name,
                       const struct object *target)
{
    const struct definition *old = find_definition(&work->scope->names, name->text);
    for (const struct syntax *other = let->first; other != name; other = other->next) {
        if (strcmp(other->text, name->text) == 0)
            return eval_fail(&work->ev, name, "'%s' is named twice", name->text);
    }
    if (!target && *name->text == '$')
        return eval_fail(&work->ev, name,
                         "there is no %s; give its description on the command line", name->text);
    if (!target && old && !old->has_failed && old->graph == work->graph)
        return eval_fail(&work->ev, name,
                         "'%s' is already defined, and a name has one value; choose another",
                         name->text);
    return target || check_new_name(&work->ev, name);
}

static bool run_names(struct work *work, const struct syntax *let, struct object **targets,
                      struct value *values)
{
    int count = 0, declared = 0;
    for (const struct syntax *name = let->first; name->next; name = name->next, count++) {
        targets[count] = find_declared(work->scope, name->text);
        declared += targets[count] != NULL;
        if (!check_name(work, let, name, targets[count]))
            return false;
    }
    work->expression = let->last;
    work->targets = declared ? targets : NULL;
    bool is_open = !targets[0] || meta_lacks(&targets[0]->meta);
    work->own_name = count == 1 && is_open ? let->first : NULL;
    bool ok = evaluate_results(work, values, count);

    int first_definition = work->scope->definitions.count, i = 0;
    for (const struct syntax *name = let->first; name->next; name = name->next, i++) {
        struct definition *definition =
            targets[i] ? NULL : define(work, &work->scope->names, name->text);
        ok = ok && (targets[i] ? assign(work, name, &values[i], targets[i])
                               : definition && give_name(work, name, &values[i], definition));
    }
    for (i = first_definition; i < work->scope->definitions.count; i++)
        work->scope->definitions.at[i]->has_failed = !ok;
    return ok;
}

bool run_let(struct work *work, const struct syntax *let)
{
    if (let->count > KERNEL_MAX_PARAMS)
        return eval_fail(&work->ev, let,
                         "there are %d names, which is more than any kernel has results",
                         let->count - 1);
    struct object *targets[KERNEL_MAX_PARAMS] = {0};
    struct value values[KERNEL_MAX_PARAMS];
    bool ok = run_names(work, let, targets, values);
    work->targets = NULL;
    return ok;
}
