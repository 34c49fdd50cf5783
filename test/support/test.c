#include "support/test.h"

#include <stdio.h>
#include <string.h>

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        test_fail(file, line, "expected to find\n    %s\nin\n%s", part, text ? text : "(null)");
}

bool is_simulated(void)
{
    return getenv("SIMULATED");
}

static void *keep(void *memory)
{
    if (!memory)
        FAIL("out of memory");
    defer(free, memory);
    return memory;
}

void *scratch_alloc(size_t size)
{
    return keep(calloc(size ? size : 1, 1));
}

char *scratch_printf(const char *format, ...)
{
    char *string;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&string, format, args);
    va_end(args);
    return keep(length < 0 ? NULL : string);
}

struct variable {
    const char *name, *value;
};

static void set_variable(void *argument)
{
    const struct variable *variable = argument;
    if (variable->value)
        setenv(variable->name, variable->value, 1);
    else
        unsetenv(variable->name);
}

void scratch_setenv(const char *name, const char *value)
{
    const char *old_value = getenv(name);
    struct variable *old = scratch_alloc(sizeof *old);
    old->name = scratch_printf("%s", name);
    old->value = old_value ? scratch_printf("%s", old_value) : NULL;
    defer(set_variable, old);
    set_variable(&(struct variable){name, value});
}
