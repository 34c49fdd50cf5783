/* read("file") in an expression: an input whose size and format come from its file. */
#pragma once

#include "script/session.h"

/* Makes an object with no name, and attaches a read to it. `format` may be NULL. */
enum status declare_file_input(struct session *session, struct word file, const char *format,
                               struct object **object);
