#include "base/table.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void *table_find(const struct table *table, const char *key)
{
    void **node = tfind(&key, &table->root, compare_keys);
    return node ? *node : NULL;
}

void *table_enter(struct table *table, const char *key, size_t size)
{
    char *entry = table_find(table, key);
    if (entry)
        return entry;

    size_t key_size = strlen(key) + 1;
    entry = calloc(1, size + key_size);
    if (!entry)
        return NULL;
    *(char **)entry = memcpy(entry + size, key, key_size);
    if (tsearch(entry, &table->root, compare_keys))
        return entry;
    free(entry);
    return NULL;
}

void table_free(struct table *table)
{
    tdestroy(table->root, free);
    table->root = NULL;
}
