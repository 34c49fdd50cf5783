#include "expressions/plain.h"

#include <inttypes.h>
#include <sys/param.h>

#include "harness/object.h"

struct value *input;

int64_t a(int x, int y)
{
    return pixel(input, MIN(MAX(x, 0), input->width - 1), MIN(MAX(y, 0), input->height - 1));
}

const char *check_sized(int width, int height, const char *schedule,
                        int64_t (*expected)(int x, int y), ...)
{
    scratch_setenv("RUNVX_SCHEDULE", schedule);
    struct session *session = session_new();
    struct value *output = new_image(S32, width, height);
    input = new_image(U8, width, height);
    value_randomize(input, &(struct rng){1}, 0);
    session_declare(session, "a", input);
    session_declare(session, "out", output);
    va_list statements;
    va_start(statements, expected);
    for (const char *text; (text = va_arg(statements, const char *));)
        session_add(session, text);
    va_end(statements);

    object_write(session_object(session, "a"), input);
    assert_ok(vxProcessGraph(session->graph));
    object_read(session_object(session, "out"), output);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            if (pixel(output, x, y) != expected(x, y))
                FAIL("out is %" PRId64 " at (%d, %d) under the %s schedule, expected %" PRId64,
                     pixel(output, x, y), x, y, schedule, expected(x, y));
    }
    char *source;
    assert_ok(rvxExplainGraph(session->graph, RVX_EXPLAIN_SOURCE, &source));
    defer(free, source);
    return source;
}
