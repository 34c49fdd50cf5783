/* What a run does for --record-trace, --check-trace and --against. Without them: nothing. */
#pragma once

#include "script/session.h"

/* Sets `session->tracer`. Close it also after a failure, and before the context. */
enum status tracer_open(struct session *session);
void tracer_close(struct session *session);

/* Whether --update records the checked trace anew, among the session's recorded goldens. */
bool tracer_renews(const struct session *session);

/* Whether frames that never run are frames that were never compared. */
bool tracer_compares(const struct session *session);

/* Call these around each run of a graph. After the first difference they do nothing. */
enum status tracer_before(struct session *session, const struct graph *graph, struct place launch,
                          int frame);
enum status tracer_after(struct session *session);

/* Fails if the checked trace goes on. Calling it is only a way to learn that before the finish. */
enum status tracer_expect_end(struct session *session);

/* Takes the status of the whole run, and returns it with the tracer's own verdict. */
enum status tracer_finish(struct session *session, enum status status);
