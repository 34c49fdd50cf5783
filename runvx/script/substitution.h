/*
 * ${NAME} in file names and descriptions. It is replaced after a word has been split into fields,
 * so a param's value is only ever text. With no such param it stays as it is.
 */
#pragma once

#include "script/session.h"

/* Gives the word a text that the session keeps, if it has a param in it. */
enum status substitute(struct session *session, struct word *word);

/* The same. If the word starts with a file of a matrix, sets the folder that it starts from. */
enum status substitute_path(struct session *session, struct word *word, const char **folder);

/* Substitutes in each word of a list, which goes on owning them. */
enum status substitute_all(struct session *session, struct words *words);

/* The same, but a field that becomes a size, 640x480 or 640,480, is made two. */
enum status substitute_sizes(struct session *session, struct words *fields);

/*
 * These find the file that `name` stands for, as path_resolve and path_locate do. A % or ~ in a
 * param's value is itself. The session keeps the result.
 */
enum status resolve_pattern(struct session *session, const char *folder, struct word name,
                            const char **pattern);
enum status resolve_file(struct session *session, struct word name, const char **path);
