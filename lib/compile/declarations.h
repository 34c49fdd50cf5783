/*
 * The names that an OpenCL C source declares at file scope: its macros, functions, tables and
 * types. The source is not preprocessed, so a name that only a macro's expansion declares is
 * missed; so are enumerators.
 */
#pragma once

#include "base/vec.h"

struct declaration {
    const char *text; /* in the source, with no zero after it */
    int length;
    bool is_macro;
};

typedef VEC(struct declaration) declaration_list;

/* Adds them in order; a name may come more than once. False if out of memory. */
bool declarations_find(const char *source, declaration_list *names);

bool declaration_is(const struct declaration *name, const char *text);
