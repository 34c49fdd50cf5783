/* What a run does for --record-trace, --check-trace and --against. */
#pragma once

#include "script/session.h"

/* It is NULL if the run has none of those options, and each function then does nothing. */
struct tracer;

/* Close it also after a failure, and before the context. */
enum status tracer_open(struct tracer **opened, struct session *session, struct update *update);
void tracer_close(struct tracer *tracer);

/* Call these around each run of a graph. After the first difference they do nothing. */
enum status tracer_before(struct tracer *tracer, const struct graph *graph, struct place launch,
                          int frame);
enum status tracer_after(struct tracer *tracer);

/* Fails if the checked trace goes on. Calling it is only a way to learn that before the finish. */
enum status tracer_expect_end(struct tracer *tracer);

/* Takes the status of the whole run, and returns it with the tracer's own verdict. */
enum status tracer_finish(struct tracer *tracer, enum status status);
