/* An OpenVX context for a test, images in it, and what it has logged. */
#pragma once

#include <VX/vx.h>

#include "support/test.h"

/* The running test's context, made on first use. The test's end releases it and all it holds. */
vx_context test_context(void);

vx_image test_image(vx_df_image format, vx_uint32 width, vx_uint32 height);
vx_image u8_image(vx_uint32 width, vx_uint32 height);

/* Copies all of an image's first plane to or from packed pixels of `pixel_size` bytes. */
void copy_whole_image(vx_image image, void *pixels, int pixel_size, vx_enum usage);
void assert_valid_region(vx_image image, vx_rectangle_t expected);

/* The values of $RUNVX_SCHEDULE. */
extern const char *const schedules[2];
void under_both_schedules(void (*test)(void));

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
