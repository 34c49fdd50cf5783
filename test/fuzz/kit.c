#include "fuzz/kit.h"

#include <string.h>

#include "io/frames.h"

void expect_reported(enum status status, struct faults *faults)
{
    if ((status == STATUS_OK) != (faults->errors == 0)) {
        (void)fprintf(stderr, "status %d after %d error(s):\n%s", status, faults->errors,
                      text_string(&faults->log));
        abort();
    }
    faults_free(faults);
    *faults = (struct faults){0};
}

void check_script(const char *name, const char *const *objects, int object_count)
{
    struct run_request request = {
        .mode = MODE_CHECK,
        .target = name,
        .objects = objects,
        .object_count = object_count,
        .settings.root = ".",
        .in = stdin,
    };
    struct run_result result = run_script(&request);
    expect_reported(result.status, &result.faults);
    run_result_free(&result);
}

size_t split_off_data(const uint8_t *data, size_t size)
{
    static const char mark[] = "\n----\n", *const names[] = {"data", "data.npy", "data.png"};
    const uint8_t *end = data + size, *found = memmem(data, size, mark, strlen(mark));
    const uint8_t *rest = found ? found + strlen(mark) : end;
    for (size_t i = 0; i < ARRAY_COUNT(names); i++)
        sandbox_put(names[i], rest, end - rest);
    return (found ? found : end) - data;
}

static void read_every_frame(const struct frames_request *request)
{
    struct frame frame;
    if (!frame_allocate(&frame, &request->shape))
        return;
    struct frame_source *source;
    enum status status = source_open(&source, request);
    for (bool has_frame = true; status == STATUS_OK && has_frame;) {
        status = source_peek(source, &has_frame);
        if (status == STATUS_OK && has_frame)
            status = source_read(source, &frame);
    }
    source_close(&source);
    frame_free(&frame);
    expect_reported(status, request->place.faults);
}

void read_as_frames(const char *name, const uint8_t *data, size_t size)
{
    static const vx_df_image formats[] = {
        VX_DF_IMAGE_U1,
        VX_DF_IMAGE_U8,
        VX_DF_IMAGE_U16,
        VX_DF_IMAGE_S16,
        VX_DF_IMAGE_RGB,
        VX_DF_IMAGE_RGBA,
        VX_DF_IMAGE_NV12,
        VX_DF_IMAGE_IYUV,
        VX_DF_IMAGE_UYVY,
        VX_DF_IMAGE_YUV4,
        VX_DF_IMAGE_S32,
        VX_DF_IMAGE('F', '0', '1', '6'),
        VX_DF_IMAGE('F', '3', '3', '2'),
        VX_DF_IMAGE('R', 'G', 'B', '4'),
    };
    sandbox_put(name, data, size);
    struct faults faults = {0};
    struct frames_request request = {.place.faults = &faults, .pattern = name, .is_golden = true};
    enum status status = frames_probe(request.place, name, false, &request.shape);
    expect_reported(status, &faults);
    if (status != STATUS_OK || !request.shape.format)
        return;
    read_every_frame(&request);

    request.shape.format = frame_format_find(formats[size % ARRAY_COUNT(formats)]);
    read_every_frame(&request);

    request.is_golden = false;
    request.shape.width = 6;
    request.shape.height = 4;
    read_every_frame(&request);
}
