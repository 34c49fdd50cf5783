/* An OpenVX context for a test, and what it has logged. */
#pragma once

#include <VX/vx.h>

#include "support/test.h"

/* The running test's context, made on first use. The test's end releases it and all it holds. */
vx_context test_context(void);

/* Every message since the test began or log_clear() was called, each on a line. */
const char *log_text(void);
void log_clear(void);

/* These show the log if the status is another. */
#define assert_status(call, status) test_assert_status(call, status, #call, __FILE__, __LINE__)
#define assert_ok(call)             test_assert_status(call, VX_SUCCESS, #call, __FILE__, __LINE__)
void test_assert_status(vx_status actual, vx_status expected, const char *call, const char *file,
                        int line);

/* The call fails with this status, and logs this. */
#define assert_refused(call, status, message) \
    (log_clear(), assert_status(call, status), assert_contains(log_text(), message))
#define assert_not_created(call, status, message) \
    assert_refused(vxGetStatus((vx_reference)(call)), status, message)
