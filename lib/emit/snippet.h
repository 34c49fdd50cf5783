/*
 * Short expressions, returned by value so that several fit in one line. None holds a user's text.
 */
#pragma once

#include "base/text.h"

struct snippet {
    char text[512];
};

struct snippet snippet(const char *format, ...) PRINTF_LIKE(1, 2);

/* "x", "x + 1" or "x - 1" */
struct snippet snippet_plus(const char *variable, int offset);
