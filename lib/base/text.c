#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/vec.h"

/* Measuring first would be slow: the C library discards a long text a few bytes at a time. */
void text_vprintf(struct text *text, const char *format, va_list args)
{
    char *piece;
    int added = vasprintf(&piece, format, args);
    if (added < 0) {
        text->failed = true;
        return;
    }
    if (vec_reserve(&text->chars, &text->capacity, text->length + added + 1, 1)) {
        memcpy(text->chars + text->length, piece, added + 1);
        text->length += added;
    } else {
        text->failed = true;
    }
    free(piece);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    text_vprintf(text, format, args);
    va_end(args);
}

const char *text_list_separator(int index, int count)
{
    if (index == 0)
        return "";
    return index == count - 1 ? " or " : ", ";
}

const char *text_string(const struct text *text)
{
    return text->chars ? text->chars : "";
}

char *text_take(struct text *text)
{
    char *string = text->failed ? NULL : strdup(text_string(text));
    text_free(text);
    return string;
}

void text_free(struct text *text)
{
    free(text->chars);
    *text = (struct text){0};
}
