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
    const char *folder; /* of the param that the text starts with, if that has one */
};

static void print_value(struct expansion *expansion, const char *value, bool is_pattern)
{
    bool doubles = expansion->is_pattern && !is_pattern;
    for (const char *at = value; *at; at++)
        text_printf(&expansion->text, *at == '%' && doubles ? "%%%c" : "%c", *at);
}

static enum status check_for_typo(struct session *session, struct word name)
{
    struct nearest nearest = {.typo = name.text};
    VEC_EACH(known, session->param_names)
        nearest_offer(&nearest, known->text);
    if (session->request->choices.count > 0)
        nearest_offer(&nearest, "case");
    return nearest.name ? fail_unknown(&nearest, name.place, "param", "")
                        : spend(session, name.place, RESOURCE_WORDS, session->param_names.count);
}

/* An unknown ${NAME} may be meant literally. It is remembered, in case its param comes later. */
static enum status find_undeclared(struct session *session, struct word name, struct param *value)
{
    enum status status = find_given_value(session, name, value);
    bool is_for_object = value->text && session->depth == 0;
    if (status != STATUS_OK || is_for_object || table_find(&session->params, name.text))
        return status;
    status = value->text ? STATUS_OK : check_for_typo(session, name);
    if (status != STATUS_OK)
        return status;
    struct param *param = table_enter(&session->params, name.text, sizeof *param);
    if (!param)
        return fail_memory(name.place);
    param->place = name.place;
    return STATUS_OK;
}

/* `mention` starts with ${NAME}. Leaves the value's text NULL if there is no such param. */
static enum status find_value(struct session *session, struct word mention, struct param *value)
{
    char *name = strndup(mention.text + 2, name_length(mention.text + 2));
    if (!name)
        return fail_memory(mention.place);
    const struct param *param = table_find(&session->params, name);
    enum status status = STATUS_OK;
    if (!param || param->kind == PARAM_UNDECLARED)
        status = find_undeclared(session, (struct word){name, mention.place}, value);
    else if (param->kind == PARAM_FAILED)
        status = STATUS_BAD_INPUT;
    else
        *value = *param;
    free(name);
    return status == STATUS_OK && value->text
               ? spend(session, mention.place, RESOURCE_BYTES, (int64_t)strlen(value->text))
               : status;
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
        struct param param = {0};
        enum status status = length ? find_value(expansion->session, rest, &param) : STATUS_OK;
        const char *value = param.text;
        if (status == STATUS_OK && value && is_in_list)
            status = check_list_item(rest, value);
        if (status != STATUS_OK)
            return status;

        if (value || (*rest.text == '~' && expansion->root))
            print_value(expansion, value ? value : expansion->root, param.is_pattern);
        else
            text_printf(&expansion->text, "%c", *rest.text);
        is_in_list = may_be_list && *rest.text != '}' && (is_in_list || *rest.text == '{');
        expansion->folder = at == 0 ? param.folder : expansion->folder;
        expansion->has_params |= value != NULL;
        at += value ? length : 1;
    }
    return expansion->text.failed ? fail_memory(word.place) : STATUS_OK;
}

static enum status replace_text(struct expansion *expansion, struct word *word)
{
    if (!strstr(word->text, "${"))
        return STATUS_OK;
    bool ends_in_brace = strchr(word->text, '\0')[-1] == '}';
    enum status status = expand(expansion, *word, ends_in_brace);
    if (status == STATUS_OK && expansion->has_params) {
        const char *text = arena_keep(&expansion->session->arena, text_take(&expansion->text));
        status = text ? STATUS_OK : fail_memory(word->place);
        word->text = text ? text : word->text;
    }
    text_free(&expansion->text);
    return status;
}

enum status substitute(struct session *session, struct word *word)
{
    return replace_text(&(struct expansion){.session = session}, word);
}

enum status substitute_path(struct session *session, struct word *word, const char **folder)
{
    struct expansion expansion = {.session = session};
    enum status status = replace_text(&expansion, word);
    *folder = expansion.folder ? expansion.folder : *folder;
    return status;
}

/* How many digits the width has, if the text is a size such as 640x480 or 640,480; or else 0. */
static size_t width_length(const char *text)
{
    static const char digits[] = "0123456789";
    size_t length = *text == '0' ? 0 : strspn(text, digits); /* 0x10 is one number */
    if (length == 0 || (text[length] != 'x' && text[length] != ','))
        return 0;
    const char *height = text + length + 1;
    return *height && !height[strspn(height, digits)] ? length : 0;
}

static enum status substitute_list(struct session *session, struct words *words, bool splits_sizes)
{
    struct words replaced = {0};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < words->count; i++) {
        struct word word = words->at[i];
        status = substitute(session, &word);
        size_t width = splits_sizes && word.text != words->at[i].text ? width_length(word.text) : 0;
        if (status == STATUS_OK && width > 0) {
            status = words_add(&replaced, word, 0, width);
            word.text += width + 1;
        }
        if (status == STATUS_OK)
            status = words_add(&replaced, word, 0, strlen(word.text));
    }
    words_free(words);
    *words = replaced;
    return status;
}

enum status substitute_all(struct session *session, struct words *words)
{
    return substitute_list(session, words, false);
}

enum status substitute_sizes(struct session *session, struct words *fields)
{
    return substitute_list(session, fields, true);
}

static enum status resolve(struct session *session, const char *folder, struct word name,
                           bool is_pattern, const char **path)
{
    const char *root = session->settings.root;
    struct word plain = name;
    enum status status = substitute_path(session, &plain, &folder);
    if (status == STATUS_OK)
        status = check_file_name(plain, root);
    if (status == STATUS_OK && plain.text != name.text) {
        struct expansion expansion = {.session = session,
                                      .root = path_is_url(plain.text) ? NULL : root,
                                      .is_pattern = is_pattern};
        status = replace_text(&expansion, &name);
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
