#include "io/kit.h"

#include <string.h>

#include "support/random.h"

enum {
    MAX_FRAMES = 8
};

static void free_faults(void *faults)
{
    faults_free(faults);
}

struct frames_request *request_for(const char *name, const char *fourcc, int width, int height)
{
    struct frames_request *request = scratch_alloc(sizeof *request);
    request->place.faults = scratch_alloc(sizeof *request->place.faults);
    defer(free_faults, request->place.faults);
    request->pattern = temp_path(name);
    request->shape = (struct frame_shape){
        .format = frame_format_find(VX_DF_IMAGE(fourcc[0], fourcc[1], fourcc[2], fourcc[3])),
        .width = width,
        .height = height,
    };
    return request;
}

const char *faults_of(const struct frames_request *request)
{
    return text_string(&request->place.faults->log);
}

const uint8_t *noise(size_t size)
{
    uint8_t *bytes = scratch_alloc(size);
    rng_fill(&(struct rng){size}, bytes, size);
    return bytes;
}

struct loaded load(const struct frames_request *request)
{
    size_t size = frame_bytes(&request->shape);
    struct frame frame;
    assert_true(frame_allocate(&frame, &request->shape));
    struct frame_source *source;
    struct loaded loaded = {source_open(&source, request), scratch_alloc(size * MAX_FRAMES), 0};
    for (int i = 0; loaded.status == STATUS_OK && i < MAX_FRAMES; i++) {
        bool has_frame;
        loaded.status = source_peek(source, &has_frame);
        if (loaded.status != STATUS_OK || !has_frame)
            break;
        loaded.status = source_read(source, &frame);
        memcpy(loaded.bytes + loaded.size, frame.planes[0], size);
        loaded.size += size;
    }
    source_close(&source);
    frame_free(&frame);
    return loaded;
}

enum status save(const struct frames_request *request, const void *bytes, size_t size)
{
    size_t each = frame_bytes(&request->shape);
    struct frame frame;
    assert_true(frame_allocate(&frame, &request->shape));
    struct frame_sink *sink;
    enum status status = sink_open(&sink, request);
    for (size_t i = 0; status == STATUS_OK && i < size / each; i++) {
        memcpy(frame.planes[0], (const uint8_t *)bytes + i * each, each);
        status = sink_write(sink, i, &frame);
    }
    if (status == STATUS_OK)
        status = sink_finish(sink);
    sink_close(&sink);
    frame_free(&frame);
    return status;
}

void assert_loads(const struct frames_request *request, const void *bytes, size_t size)
{
    struct loaded loaded = load(request);
    if (loaded.status != STATUS_OK || loaded.size != size || memcmp(loaded.bytes, bytes, size) != 0)
        print_error("%s as %s: %s\n", request->pattern, request->shape.format->name,
                    faults_of(request));
    assert_int_equal(loaded.status, STATUS_OK);
    assert_int_equal(loaded.size, size);
    assert_memory_equal(loaded.bytes, bytes, size);
}

void assert_load_fails(const struct frames_request *request, enum status status,
                       const char *message)
{
    enum status actual = load(request).status;
    assert_contains(faults_of(request), message);
    assert_int_equal(actual, status);
}
