#include "gdf/fields.h"

#include <string.h>

/* The length of the text up to the first separator that nothing protects. */
static size_t piece_length(const char *text, char separator)
{
    const char *at = text;
    for (; *at && *at != separator; at++) {
        const char *close = *at == '"' ? strchr(at + 1, '"') : *at == '{' ? strchr(at, '}') : NULL;
        if (close)
            at = close;
    }
    return at - text;
}

static enum status split(struct word word, char separator, struct words *pieces)
{
    for (size_t at = 0;; at++) {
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
    char *text = (char *)word->text, *open, *close;
    while ((open = strchr(text, '"')) && (close = strchr(open + 1, '"'))) {
        memmove(close, close + 1, strlen(close));
        memmove(open, open + 1, strlen(open));
    }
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
