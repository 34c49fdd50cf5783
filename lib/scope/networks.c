/* onnx("model.onnx", input..., "tensor"...): a kernel that the program imports for the call. */
#include "scope/scope.h"

/* Strings at the end name the results. Returns how many there are, and where they begin. */
static int find_names(struct work *work, const struct syntax *first, const char **names,
                      const struct syntax **end)
{
    int count = 0;
    for (const struct syntax *part = first; part; part = part->next) {
        const struct local *local =
            part->kind == SYNTAX_NAME ? find_local(&work->ev, part->text) : NULL;
        const char *text = !local                              ? plain_text(work->scope, part)
                           : local->value.kind == VALUE_STRING ? local->value.text
                                                               : NULL;
        count = text ? count + 1 : 0;
        if (text)
            names[count - 1] = text;
        if (count <= 1)
            *end = text ? part : NULL;
    }
    return count;
}

static bool check_input_count(struct work *work, const struct syntax *call, const char *file,
                              vx_kernel kernel, int given)
{
    int count = 0;
    while (kernel->params[count].direction == VX_INPUT)
        count++;
    if (count == given)
        return true;
    struct text inputs = {0};
    for (int i = 0; i < count; i++)
        text_printf(&inputs, "%s%s", i ? ", " : ": ", kernel->params[i].name);
    eval_fail(&work->ev, call, "onnx() is given %d input(s), but '%s' has %d%s", given, file, count,
              text_string(&inputs));
    text_free(&inputs);
    return false;
}

bool call_network(struct work *work, const struct syntax *call, struct value *out, int count)
{
    const rvx_scope_host_t *host = &work->scope->host;
    const char *file, *names[MAX_ARGUMENTS];
    if (!check_argument_count(&work->ev, call, call->count, 1, MAX_ARGUMENTS) ||
        !evaluate_file_name(work, call, &file))
        return false;
    if (!host->network)
        return eval_fail(&work->ev, call,
                         "onnx() is for scripts; here, use vxImportKernelFromURL()");

    struct arguments inputs = {call->first->next, NULL};
    int name_count = find_names(work, inputs.first, names, &inputs.end);
    if (name_count > count)
        return eval_fail(&work->ev, call,
                         "onnx() is asked for %d tensors, but there are %d name(s) for them",
                         name_count, count);
    vx_kernel kernel = host->network(host->user, place_of(call->first), file, names, name_count);
    if (!kernel)
        return fail_again(work);
    return check_input_count(work, call, file, kernel, call->count - 1 - name_count) &&
           call_kernel(work, call, inputs, kernel, out, count);
}
