/* A string that grows. It remembers running out of memory, so callers check once, at the end. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

/* A zeroed text is empty. */
struct text {
    char *chars;
    int length, capacity;
    bool failed;
};

void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* What goes before item `index` of `count` in a list such as "a, b or c". */
const char *text_list_separator(int index, int count);

/* Never NULL; valid until the text changes. */
const char *text_string(const struct text *text);

/* Hands the string to the caller, who frees it, and empties the text. NULL if memory ran out. */
char *text_take(struct text *text);

void text_free(struct text *text);

static inline bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}
