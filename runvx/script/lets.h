/* Hands let, def, expect and param to the library, and finds the objects behind their names. */
#pragma once

#include "script/params.h"

/* `keyword` is "let", "def" or "expect". */
enum status add_phrase(struct session *session, const char *keyword, const struct phrase *phrase);

/* Makes a param known to expressions, also as one that has failed. */
enum status add_param(struct session *session, const struct param *param);

/* For a phrase that has had an error already, so that the uses of its names get none. */
void drop_phrase(struct session *session, const struct phrase *phrase);

/* Where a let has made this name, or NULL. */
const struct place *find_let(const struct session *session, const char *name);

/* The object behind a name that find_let knows. */
enum status find_let_object(struct session *session, struct word name, struct object **object);

/* If the object is a let's, it stops being virtual. */
enum status keep_let_object(struct session *session, struct object *object, struct place place);
