#include "gdf/fields.h"

#include <string.h>

#include "gdf/limits.h"

size_t mention_length(const char *text)
{
    size_t length = starts_with(text, "${") ? name_length(text + 2) : 0;
    return length > 0 && text[2 + length] == '}' ? length + 3 : 0;
}

/* The brace of a ${NAME} in the list does not end it, unless it is the last. */
static const char *list_end(const char *at, const char *last_brace)
{
    while (*at != '}') {
        size_t length = mention_length(at);
        at += length > 0 && at + length <= last_brace ? length : 1;
    }
    return at;
}

/* The length of the text up to the first separator that nothing protects. */
static size_t piece_length(const char *text, char separator)
{
    const char *last_brace = strrchr(text, '}'), *at = text;
    for (; *at && *at != separator; at++) {
        if (*at == '{' && last_brace && at < last_brace)
            at = list_end(at, last_brace);
        else if (*at == '"' && strchr(at + 1, '"'))
            at = strchr(at + 1, '"');
    }
    return at - text;
}

static enum status split(struct word word, char separator, struct words *pieces)
{
    for (size_t at = 0;; at++) {
        if (pieces->count >= WORD_MAX_FIELDS)
            return fail_input(word_from(word, at).place, "there are more than %d fields",
                              WORD_MAX_FIELDS);
        size_t length = piece_length(word.text + at, separator);
        enum status status = words_add(pieces, word, at, length);
        at += length;
        if (status != STATUS_OK || !word.text[at])
            return status;
    }
}

/* A quote with no partner stays: on the command line it may be part of a file's name. */
static void remove_quotes(struct word *word)
{
    char *to = (char *)word->text;
    bool is_open = false;
    for (const char *from = to; *from; from++) {
        if (*from == '"' && (is_open || strchr(from + 1, '"')))
            is_open = !is_open;
        else
            *to++ = *from;
    }
    *to = '\0';
}

enum status split_parts(struct word word, struct words *parts)
{
    return split(word, ':', parts);
}

enum status split_fields(struct word word, struct words *fields)
{
    int first = fields->count;
    enum status status = split(word, ',', fields);
    for (int i = first; i < fields->count; i++)
        remove_quotes(&fields->at[i]);
    return status;
}

enum status add_unquoted(struct word word, struct words *fields)
{
    enum status status = words_add(fields, word, 0, strlen(word.text));
    if (status == STATUS_OK)
        remove_quotes(&fields->at[fields->count - 1]);
    return status;
}

enum status check_file_name(struct word name, const char *root)
{
    uint64_t length = 0, root_length = strlen(root);
    for (const char *at = name.text; *at; at++)
        length += *at == '~' ? root_length : 1;
    if (length <= FILE_NAME_MAX_BYTES)
        return STATUS_OK;
    return fail_input(name.place, "the file name is longer than %d bytes%s", FILE_NAME_MAX_BYTES,
                      strchr(name.text, '~') ? ", with the root in place of each ~" : "");
}

bool list_contains(const char *list, const char *item)
{
    while (list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(item) && strncmp(list, item, length) == 0)
            return true;
        list = list[length] ? list + length + 1 : NULL;
    }
    return false;
}
