/* Reads scripts and shells, and carries out their statements one by one. */
#pragma once

#include "script/session.h"

/* `from` is where a file that cannot be opened is reported. */
enum status run_file(struct session *session, const char *path, struct place from);
enum status run_shell(struct session *session);

/* Enters a script, a model or a module in the ledger. */
enum status depend_on_source(struct session *session, enum role role, const char *path,
                             struct place place);

/* Whether work goes on after something ended with `status`. */
bool carries_on(const struct session *session, enum status status);
