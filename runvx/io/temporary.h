/* A file that is to replace another, beside it. A signal that ends the process removes them all. */
#pragma once

#include <stdbool.h>

struct temporary;

/* Returns a descriptor to write to, or -1 with errno set. */
int temporary_create(struct temporary **temporary, const char *target);

const char *temporary_path(const struct temporary *temporary);

/* Both free it and set the pointer to NULL, unless the rename fails and sets errno. */
bool temporary_rename(struct temporary **temporary, const char *target);
void temporary_remove(struct temporary **temporary); /* accepts NULL */
