/* A statement that is given with no graph: the program is only told which files it reads. */
#include "scope/scope.h"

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
void survey_files(struct work *work, const struct passage *passage)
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
