/* The life of a transfer: from its statement, through the launches, to the summary. */
#pragma once

#include "script/session.h"

/* `words` are the verb, its argument and the options. They are copied. */
enum status attach(struct session *session, struct object *object, const struct words *words);

/* Whether it tests something, which a compare that only saves its golden does not. */
bool is_comparison(const struct attachment *attachment);
bool is_input(const struct attachment *attachment);
bool is_output(const struct attachment *attachment);

/* For a check: reports each input and golden that is missing, and that nothing writes. */
enum status check_files_exist(struct session *session);

/* Reports what was declared too late to run. */
enum status check_all_attached_ran(struct session *session);

/* Completes every output and, if the run `went_well`, looks for unused golden frames. */
enum status finish_attachments(struct session *session, bool went_well);

/* Prints a line for each comparison. */
void summarize_comparisons(struct session *session);

void attachment_close(struct attachment *attachment);
