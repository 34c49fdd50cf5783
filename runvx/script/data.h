/* The `data` and `type` statements. */
#pragma once

#include "script/session.h"

/* `description` is KEYWORD:FIELD,...[:VERB,...]... or !ENUM. */
enum status declare_object(struct session *session, struct word name, struct word description);

/* `layout` is userstruct:BYTES. */
enum status declare_type(struct session *session, struct word name, struct word layout);

/* The nameless scalar for !ENUM. It lasts as long as the context. */
enum status create_enum(struct session *session, struct word word, vx_reference *ref);

/* Notes what a checked graph has inferred for its virtual objects. */
void record_shapes(struct session *session, const struct graph *graph);

void print_descriptions(struct console *console);
