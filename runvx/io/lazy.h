/*
 * Libraries that are loaded when a file first needs one. Most runs need none, and so neither wait
 * for them nor get their C++ runtime in place of the one that an OpenCL driver brings.
 */
#pragma once

#include <sonames.h>

#include "base/fault.h"

struct lazy_library {
    const char *soname;
    const char *const *names; /* of the functions, up to a NULL */
    void *functions;          /* takes their addresses, in that order */
    bool is_loaded;
};

/* On any thread. `path` is the file that needs it. */
enum status lazy_load(struct lazy_library *library, struct place place, const char *path);

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name
#define LAZY_POINTER(function) __typeof__(function) *function;
#define LAZY_NAME(function)    #function,

/*
 * Defines `table`, with a pointer for each function that `EACH(X)` lists, and `table_library`. The
 * Makefile finds the sonames that go with the headers.
 */
#define LAZY_LIBRARY(table, library_soname, EACH)             \
    static struct {                                           \
        EACH(LAZY_POINTER)                                    \
    }(table);                                                 \
    static struct lazy_library table##_library = {            \
        .soname = (library_soname),                           \
        .names = (const char *const[]){EACH(LAZY_NAME) NULL}, \
        .functions = &(table),                                \
    }
