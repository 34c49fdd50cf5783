#include "script/substitution.h"

#include <string.h>

#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "script/params.h"

struct expansion {
    struct session *session;
    const char *root; /* for each ~ outside the values; NULL leaves them */
    bool is_pattern;  /* so a % in the root or a value is doubled */
    struct text text;
    bool has_params;
};

static void print_literal(struct expansion *expansion, const char *literal)
{
    for (const char *at = literal; *at; at++)
        text_printf(&expansion->text, *at == '%' && expansion->is_pattern ? "%%%c" : "%c", *at);
}

/*
 * A script with no params may mean the very letters. It is remembered, in case the param follows.
 */
static enum status note_undeclared(struct session *session, struct word name)
{
    struct nearest nearest = {.typo = name.text};
    VEC_EACH(known, session->param_names)
        nearest_offer(&nearest, known->text);
    if (nearest.name)
        return fail_unknown(&nearest, name.place, "param", "");

    struct param *param = table_enter(&session->params, name.text, sizeof *param);
    if (!param)
        return fail_memory(name.place);
    param->place = name.place;
    return spend(session, name.place, RESOURCE_WORDS, session->param_names.count); /* the search */
}

/* `mention` starts with ${NAME}. Leaves `*value` NULL if there is no such param. */
static enum status find_value(struct session *session, struct word mention, const char **value)
{
    char *name = strndup(mention.text + 2, name_length(mention.text + 2));
    if (!name)
        return fail_memory(mention.place);
    const struct param *param = table_find(&session->params, name);
    enum status status = !param ? note_undeclared(session, (struct word){name, mention.place})
                         : param->kind == PARAM_FAILED ? STATUS_BAD_INPUT
                                                       : STATUS_OK;
    free(name);
    *value = param && status == STATUS_OK ? param->text : NULL;
    return *value ? spend(session, mention.place, RESOURCE_BYTES, (int64_t)strlen(*value)) : status;
}

/* Whoever takes a {list} splits it later, and the file of a log{} is a pattern. */
static enum status check_list_item(struct word mention, const char *value)
{
    const char *special = strpbrk(value, ",;{}%~");
    if (!special)
        return STATUS_OK;
    return fail_input(mention.place, "%.*s is '%s', and a '%c' cannot be put between braces",
                      (int)mention_length(mention.text), mention.text, value, *special);
}

static enum status expand(struct expansion *expansion, struct word word, bool may_be_list)
{
    bool is_in_list = false;
    for (size_t at = 0; word.text[at];) {
        struct word rest = word_from(word, at);
        size_t length = mention_length(rest.text);
        const char *value = NULL;
        enum status status = length ? find_value(expansion->session, rest, &value) : STATUS_OK;
        if (status == STATUS_OK && value && is_in_list)
            status = check_list_item(rest, value);
        if (status != STATUS_OK)
            return status;

        if (value || (*rest.text == '~' && expansion->root))
            print_literal(expansion, value ? value : expansion->root);
        else
            text_printf(&expansion->text, "%c", *rest.text);
        is_in_list = may_be_list && *rest.text != '}' && (is_in_list || *rest.text == '{');
        expansion->has_params |= value != NULL;
        at += value ? length : 1;
    }
    return expansion->text.failed ? fail_memory(word.place) : STATUS_OK;
}

static enum status replace_text(struct expansion expansion, struct word *word)
{
    if (!strstr(word->text, "${"))
        return STATUS_OK;
    bool ends_in_brace = strchr(word->text, '\0')[-1] == '}';
    enum status status = expand(&expansion, *word, ends_in_brace);
    if (status == STATUS_OK && expansion.has_params) {
        const char *text = arena_keep(&expansion.session->arena, text_take(&expansion.text));
        status = text ? STATUS_OK : fail_memory(word->place);
        word->text = text ? text : word->text;
    }
    text_free(&expansion.text);
    return status;
}

enum status substitute(struct session *session, struct word *word)
{
    return replace_text((struct expansion){.session = session}, word);
}

enum status substitute_all(struct session *session, struct words *words)
{
    struct words replaced = {0};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < words->count; i++) {
        struct word word = words->at[i];
        status = substitute(session, &word);
        if (status == STATUS_OK)
            status = words_add(&replaced, word, 0, strlen(word.text));
    }
    words_free(words);
    *words = replaced;
    return status;
}

static enum status resolve(struct session *session, const char *folder, struct word name,
                           bool is_pattern, const char **path)
{
    const char *root = session->settings.root;
    struct word plain = name;
    enum status status = substitute(session, &plain);
    if (status == STATUS_OK)
        status = check_file_name(plain, root);
    if (status == STATUS_OK && plain.text != name.text) {
        struct expansion expansion = {.session = session,
                                      .root = path_is_url(plain.text) ? NULL : root,
                                      .is_pattern = is_pattern};
        status = replace_text(expansion, &name);
        root = "~"; /* those that are left stand for themselves */
    }
    if (status != STATUS_OK)
        return status;
    *path = arena_keep(&session->arena,
                       (is_pattern ? path_resolve : path_locate)(folder, root, name.text));
    return *path ? STATUS_OK : fail_memory(name.place);
}

enum status resolve_pattern(struct session *session, const char *folder, struct word name,
                            const char **pattern)
{
    return resolve(session, folder, name, true, pattern);
}

enum status resolve_file(struct session *session, struct word name, const char **path)
{
    return resolve(session, session->settings.folder, name, false, path);
}
