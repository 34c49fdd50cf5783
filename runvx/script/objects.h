/* The names of a script's objects. Each function reports what it cannot find. */
#pragma once

#include "script/session.h"

/* That no object, let or param has the name. */
enum status check_name_is_free(const struct session *session, struct word name);

/* Takes a new name. The caller fills in the object. */
enum status add_object(struct session *session, struct word name, struct object **object);

/* Tells object_of about an object that has got its reference. */
enum status enter_reference(struct session *session, struct object *object);

/* An object of an expression. Only messages know it by the name. */
enum status add_unlisted_object(struct session *session, struct word name, vx_reference ref,
                                struct object **object);

/* These two report nothing, and give NULL if there is none. The first knows of no let. */
struct object *declared_object(const struct session *session, const char *name);
struct object *object_of(const struct session *session, vx_reference ref);

/* Gives up the name of an object whose declaration failed, if the user can try again. */
void abandon_object(struct session *session, struct object *object);

/* A name with no index. */
enum status find_whole_object(struct session *session, struct word name, struct object **object);

/* NAME, NAME[1] or NAME[-1][0]. The reference is borrowed. */
enum status find_object(struct session *session, struct word word, struct argument *part);

enum status rename_object(struct session *session, struct word old_name, struct word new_name);

/* Names the object in the library's messages. */
void label_reference(vx_reference ref, const char *name);
