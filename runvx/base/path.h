/*
 * File names from scripts. A pattern is a name in which %d and its relatives (%04d, %x, ...) stand
 * for numbers and %% for a percent sign; any other % is itself. The caller frees every result,
 * which is NULL if memory ran out.
 */
#pragma once

#include <stdbool.h>

#define CONFIG_NAME "runvx.ini"

/*
 * The pattern for `name` in a script whose folder is `folder` (empty, or ending in a slash), with
 * `root` in place of each ~. Neither of those two is ever read as a pattern. Pipes and URLs stay.
 */
char *path_resolve(const char *folder, const char *root, const char *name);

/* The same for a name that is no pattern, such as a script's. */
char *path_locate(const char *folder, const char *root, const char *name);

/* The pattern that names only this file, whatever % its name has. */
char *path_escape(const char *name);

/* The pattern for an operand: my%20dog.png is a sequence only if there is no such file. */
char *path_as_pattern(const char *name);

/* Whether the pattern names a sequence of files. */
bool path_is_numbered(const char *pattern);

/* Whether it has further conversions, for the width and the height. */
bool path_is_sized(const char *pattern);

/* The file that a pattern names. Conversions take these values in turn, and 0 after them. */
char *path_expand(const char *pattern, int number, int width, int height);

/* The number for which a numbered pattern names this file, or -1. */
int path_number(const char *pattern, const char *name, int width, int height);

/* What the names of all its files start with. */
char *path_before_number(const char *pattern);

/* For glob(3): matches at least every file that the pattern can name. */
char *path_to_glob(const char *pattern);

/* How much of a pattern is folders that no number changes, up to and including a slash. */
int path_fixed_folder_length(const char *pattern);

bool path_is_url(const char *name);

/* "-", or "-.y4m" and the like. */
bool path_is_pipe(const char *name);

/* Whether the name ends in .gdf, in any case. */
bool path_is_script(const char *name);

/* The one name of a file: its folder's real path, then its own name. NULL sets errno. */
char *path_absolute(const char *name);

/* The part of an absolute path below the working directory, or all of it. Not a copy. */
const char *path_shorten(const char *absolute);
