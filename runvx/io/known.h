/*
 * Well-known file formats, ours and foreign ones. Taken for raw, such a file would be read as wrong
 * values, or written so that nothing opens it.
 */
#pragma once

#include "base/fault.h"

enum known_kind {
    KNOWN_PICTURE,
    KNOWN_VIDEO,
    KNOWN_NUMPY,
    KNOWN_TABLE,  /* CSV and the like */
    KNOWN_PACKED, /* an archive, or a compressed file */
    KNOWN_CHECKSUMS,
    KNOWN_POINTER, /* what Git LFS leaves in place of a file that it has not fetched */
    KNOWN_OTHER,
};

struct known_format {
    const char *name; /* "a PNG picture" */
    enum known_kind kind;
    const char *endings; /* in lower case, each followed by a space; the first is the usual one */
};

/* Whether the name has one of these endings, in any case. */
bool known_has_ending(const char *name, const char *endings);

/* Both are NULL for what may be raw. */
const struct known_format *known_by_ending(const char *name);

/*
 * By the bytes ahead, which stay unread. It takes a well-formed header, not just its first bytes.
 * A pipe is waited for only while what it has brought could be the start of one.
 */
const struct known_format *known_ahead(FILE *stream);

/*
 * Each of these reports bad input, or returns STATUS_OK. `user` is what cannot use the file, such
 * as "a tensor".
 */

/* Before raw data is read or written under a name. */
enum status known_refuse_ending(struct place place, const char *path, const char *user);

/* Before a file that has just been opened is read as raw. Refuses a pointer too. */
enum status known_refuse_ahead(struct place place, const char *path, FILE *stream,
                               const char *user);

/* Before a file is read in any other format. Without a stream it looks into a regular file. */
enum status known_refuse_pointer(struct place place, const char *path, FILE *stream);
