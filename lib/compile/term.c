#include "compile/term.h"

#include <stdio.h>
#include <stdlib.h>

struct term term(const char *format, ...)
{
    struct term result;
    va_list args;
    va_start(args, format);
    vsnprintf(result.text, sizeof result.text, format, args);
    va_end(args);
    return result;
}

struct term term_plus(const char *variable, int offset)
{
    if (offset == 0)
        return term("%s", variable);
    return term("%s %c %d", variable, offset < 0 ? '-' : '+', abs(offset));
}
