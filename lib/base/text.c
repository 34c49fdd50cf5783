#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/vec.h"

void text_vprintf(struct text *text, const char *format, va_list args)
{
    va_list measured;
    va_copy(measured, args);
    int added = vsnprintf(NULL, 0, format, measured);
    va_end(measured);

    if (added < 0 || !vec_reserve(&text->chars, &text->capacity, text->length + added + 1, 1)) {
        text->failed = true;
        return;
    }
    text->length += vsnprintf(text->chars + text->length, added + 1, format, args);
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
