/* Entries found by name. An entry is a struct whose first member is its key, a `char *`. */
#pragma once

#include <stddef.h>

/* A zeroed table is empty. */
struct table {
    void *root;
};

/* NULL if there is none. */
void *table_find(const struct table *table, const char *key);

/*
 * Finds an entry, or adds one of `size` zeroed bytes and a copy of the key. NULL if out of memory.
 */
void *table_enter(struct table *table, const char *key, size_t size);

/* Frees the entries and their keys. */
void table_free(struct table *table);
