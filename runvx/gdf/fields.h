/*
 * The inside of a word such as image:16,4,U008:READ,"a,b.raw",frames{1;2}. Quotes and braces
 * protect the separators in them. The caller frees the list, also after a failure.
 */
#pragma once

#include "gdf/word.h"

/* The length of the ${NAME} that `text` starts with, or 0. */
size_t mention_length(const char *text);

/* Appends the parts between colons, with their quotes still on. */
enum status split_parts(struct word word, struct words *parts);

/* Appends the fields between commas, less their quotes. */
enum status split_fields(struct word word, struct words *fields);

/* Appends the whole word, less its quotes. */
enum status add_unquoted(struct word word, struct words *fields);

/* Refuses a name that would be too long once `root` stands for each ~. */
enum status check_file_name(struct word name, const char *root);

/* Whether `item` is in a list such as a,b,c, which may be NULL. */
bool list_contains(const char *list, const char *item);
