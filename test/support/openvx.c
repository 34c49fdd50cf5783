#include "support/openvx.h"

const char *const schedules[] = {"cpu", "gpu"};

static vx_context shared_context;
static struct text messages;

static void VX_CALLBACK gather(vx_context context, vx_reference reference, vx_status status,
                               const vx_char message[])
{
    (void)context, (void)reference, (void)status;
    text_printf(&messages, "%s\n", message);
}

static void forget_messages(void *text)
{
    text_free(text);
}

static void log_capture(vx_context context)
{
    vxRegisterLogCallback(context, gather, vx_false_e);
    defer(forget_messages, &messages);
}

const char *log_text(void)
{
    return scratch_printf("%s", text_string(&messages));
}

void log_clear(void)
{
    text_free(&messages);
}

static void release_context(void *context)
{
    vxReleaseContext(context);
    shared_context = NULL;
}

vx_context test_context(void)
{
    if (!shared_context) {
        shared_context = vxCreateContext();
        assert_ok(vxGetStatus((vx_reference)shared_context));
        log_capture(shared_context);
        defer(release_context, &shared_context);
    }
    return shared_context;
}

vx_image test_image(vx_df_image format, vx_uint32 width, vx_uint32 height)
{
    return vxCreateImage(test_context(), width, height, format);
}

vx_image u8_image(vx_uint32 width, vx_uint32 height)
{
    return test_image(VX_DF_IMAGE_U8, width, height);
}

void copy_whole_image(vx_image image, void *pixels, int pixel_size, vx_enum usage)
{
    vx_rectangle_t whole = {0};
    assert_ok(vxQueryImage(image, VX_IMAGE_WIDTH, &whole.end_x, sizeof whole.end_x));
    assert_ok(vxQueryImage(image, VX_IMAGE_HEIGHT, &whole.end_y, sizeof whole.end_y));
    vx_imagepatch_addressing_t layout = {.dim_x = whole.end_x,
                                         .dim_y = whole.end_y,
                                         .stride_x = pixel_size,
                                         .stride_y = pixel_size * (int)whole.end_x};
    assert_ok(vxCopyImagePatch(image, &whole, 0, &layout, pixels, usage, VX_MEMORY_TYPE_HOST));
}

static const char *spell_rectangle(vx_rectangle_t r)
{
    return scratch_printf("%u,%u to %u,%u", r.start_x, r.start_y, r.end_x, r.end_y);
}

void assert_valid_region(vx_image image, vx_rectangle_t expected)
{
    vx_rectangle_t actual;
    assert_ok(vxGetValidRegionImage(image, &actual));
    assert_string_equal(spell_rectangle(actual), spell_rectangle(expected));
}

void under_both_schedules(void (*test)(void))
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        scratch_setenv("RUNVX_SCHEDULE", schedules[i]);
        test();
    }
}

void test_assert_status(vx_status actual, vx_status expected, const char *call, const char *file,
                        int line)
{
    if (actual != expected)
        test_fail(file, line, "%s gave status %d, expected %d\n%s", call, actual, expected,
                  log_text());
}
