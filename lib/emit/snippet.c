#include "emit/snippet.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct snippet snippet(const char *format, ...)
{
    struct snippet result;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(result.text, sizeof result.text, format, args);
    va_end(args);
    assert(length < (int)sizeof result.text);
    (void)length;
    return result;
}

struct snippet snippet_plus(const char *variable, int offset)
{
    if (offset == 0)
        return snippet("%s", variable);
    return snippet("%s %c %d", variable, offset < 0 ? '-' : '+', abs(offset));
}
