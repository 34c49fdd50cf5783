#include "script/networks.h"

#include "script/substitution.h"

struct known_network {
    char *key;
    vx_kernel kernel;
};

static enum status enter_files(struct session *session, vx_kernel kernel, struct place place)
{
    enum status status = STATUS_OK;
    const char *path;
    for (vx_size i = 1; status == STATUS_OK && (path = rvxGetNetworkFile(kernel, i)); i++)
        status = ledger_enter_source(session->ledger, ROLE_MODEL, path, place);
    return status;
}

static enum status import(struct session *session, struct word file, const char *path,
                          const char *const *names, int name_count, vx_kernel *kernel)
{
    library_log_clear(&session->log);
    vx_kernel imported = rvxImportNetwork(session->context, path, names, name_count);
    vx_status status = vxGetStatus((vx_reference)imported);
    if (status != VX_SUCCESS) {
        VEC_EACH(entry, session->log.entries)
            fault_report(file.place, SEVERITY_ERROR, "%s", entry->text);
        library_log_clear(&session->log);
        return status == VX_ERROR_NO_MEMORY ? STATUS_SYSTEM : STATUS_BAD_INPUT;
    }
    *kernel = imported;
    return enter_files(session, imported, file.place);
}

enum status find_network(struct session *session, struct word file, const char *const *names,
                         int name_count, vx_kernel *kernel)
{
    const char *path;
    *kernel = NULL;
    enum status status = resolve_file(session, file, &path);
    if (status == STATUS_OK)
        status = ledger_enter_source(session->ledger, ROLE_MODEL, path, file.place);
    if (status != STATUS_OK || session->mode == MODE_SURVEY)
        return status;

    struct text key = {0};
    text_printf(&key, "%s", path);
    for (int i = 0; i < name_count; i++)
        text_printf(&key, "\n%s", names[i]);
    struct known_network *known =
        key.failed ? NULL : table_enter(&session->networks, text_string(&key), sizeof *known);
    text_free(&key);
    if (!known)
        return fail_memory(file.place);
    if (!known->kernel)
        status = import(session, file, path, names, name_count, &known->kernel);
    *kernel = known->kernel;
    return status;
}

enum status read_network_node(struct session *session, const struct word **words, int *count,
                              vx_kernel *kernel)
{
    const struct word *given = *words;
    if (*count < 2)
        return fail_input(given->place, "expected: node %s MODEL INPUT... [TENSOR=]OUTPUT...",
                          given->text);
    struct word *plain = arena_allocate(&session->arena, *count * sizeof *plain);
    const char **names = arena_allocate(&session->arena, *count * sizeof *names);
    if (!plain || !names)
        return fail_memory(given->place);

    int name_count = 0;
    bool is_mixed = false;
    plain[0] = given[0];
    for (int i = 2; i < *count; i++) {
        const char *text = given[i].text, *equals = strrchr(text, '=');
        plain[i - 1] = (struct word){equals ? equals + 1 : text, given[i].place};
        is_mixed |= !equals && name_count > 0;
        if (equals && !(names[name_count++] =
                            arena_printf(&session->arena, "%.*s", (int)(equals - text), text)))
            return fail_memory(given->place);
    }
    *words = plain;
    --*count;
    if (is_mixed)
        return fail_input(given->place, "if one output has a TENSOR=, all must");
    return find_network(session, given[1], names, name_count, kernel);
}
