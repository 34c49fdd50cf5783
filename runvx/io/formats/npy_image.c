/* Images as NumPy arrays: (height, width[, channels]), after an axis for the frames of a clip. */
#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "io/file.h"
#include "io/formats/npy_frames.h"
#include "io/npy_probe.h"

struct reading {
    struct pages pages;
    struct npy_reader reader;
    uint8_t *packed; /* a frame, for an image whose rows are not laid out as the file's */
};

static struct npy_array array_of(const struct frame_shape *shape)
{
    struct npy_array array = npy_array_of(shape->format->sample_type);
    size_t channels = strlen(shape->format->channels);
    if (channels > 1)
        array.dims[array.rank++] = channels;
    array.dims[array.rank++] = shape->width;
    array.dims[array.rank++] = shape->height;
    return array;
}

static struct data_file data_of(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    return (struct data_file){request->place, file->path, request->is_golden,
                              request->is_tolerant && !request->is_probed};
}

static void free_reading(struct pages *pages)
{
    struct reading *reading = (struct reading *)pages;
    npy_reader_free(&reading->reader);
    free(reading->packed);
    free(reading);
}

static enum status start_reading(struct frame_file *file)
{
    const struct frame_shape *shape = &file->request->shape;
    if (frame_is_yuv(shape->format))
        return file_refuse_image(file);
    struct reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return fail_memory(file->request->place);
    reading->pages.free = free_reading;
    file->pages = &reading->pages;

    struct npy_reader *reader = &reading->reader;
    *reader = (struct npy_reader){.file = data_of(file),
                                  .stream = file->stream,
                                  .frame = array_of(shape),
                                  .has_one_channel = strlen(shape->format->channels) == 1,
                                  .may_grow = data_file_may_grow(file->path)};
    (void)snprintf(reader->user, sizeof reader->user, "a %dx%d %s image", shape->width,
                   shape->height, shape->format->name);
    return STATUS_OK;
}

static struct reading *reading_of(const struct frame_file *file)
{
    return (struct reading *)file->pages;
}

static enum status peek_frame(struct frame_file *file, bool *has_frame)
{
    enum status status = file->pages ? STATUS_OK : start_reading(file);
    return status == STATUS_OK ? npy_peek(&reading_of(file)->reader, has_frame) : status;
}

static void pack_bits(uint8_t *row, const uint8_t *flags, int width)
{
    for (int x = 0; x < width; x++)
        row_set_bit(row, x, flags[x] != 0);
}

static enum status read_frame(struct frame_file *file, struct frame *frame)
{
    struct reading *reading = reading_of(file);
    const struct npy_array *array = &reading->reader.frame;
    bool has_bits = frame->shape.format->sample_bits == 1;
    size_t size = npy_count(array) * array->item_size, row = size / frame->shape.height;
    if (!has_bits && frame->strides[0] == row)
        return npy_read(&reading->reader, frame->planes[0]);

    if (!reading->packed && !(reading->packed = malloc(size)))
        return fail_memory(file->request->place);
    enum status status = npy_read(&reading->reader, reading->packed);
    for (int y = 0; status == STATUS_OK && y < frame->shape.height; y++) {
        if (has_bits)
            pack_bits(frame_row(frame, 0, y), reading->packed + y * row, frame->shape.width);
        else
            memcpy(frame_row(frame, 0, y), reading->packed + y * row, row);
    }
    return status;
}

static int64_t frames_left(const struct frame_file *file)
{
    const struct npy_reader *reader = &reading_of(file)->reader;
    return file_is_pipe(file) ? -1 : (int64_t)(reader->frames - reader->taken);
}

static enum status write_frame(struct frame_file *file, const struct frame *frame)
{
    const struct frame_shape *shape = &frame->shape;
    struct npy_array array = array_of(shape);
    enum status status = npy_start_frame(file->output, &array, file->index, file->request->place);
    if (status != STATUS_OK)
        return status;
    if (shape->format->sample_bits > 1)
        return raw_format.write(file, frame);
    for (int y = 0; y < shape->height; y++) {
        for (int x = 0; x < shape->width; x++)
            (void)putc(row_get_bit(frame_row(frame, 0, y), x), file->stream);
    }
    return STATUS_OK;
}

static const struct frame_format *format_holding(const struct npy_array *array, size_t channels)
{
    if (channels == 3 && npy_type(array) == VX_TYPE_FLOAT64) /* as NumPy makes colour unasked */
        return probe_format_holding(VX_TYPE_FLOAT64, channels);
    const struct frame_format *format;
    for (size_t i = 0; (format = frame_format_at(i)); i++) {
        struct npy_array held = npy_array_of(format->sample_type);
        if (held.kind == array->kind && held.item_size == array->item_size &&
            strlen(format->channels) == channels && !frame_is_yuv(format))
            break;
    }
    return format;
}

/* Of three axes, the last counts channels if an image has that many; else the first, frames. */
struct frame_shape npy_image_shape(const struct npy_array *array)
{
    const struct frame_format *format =
        array->rank > 2 ? format_holding(array, array->dims[0]) : NULL;
    const size_t *sides = array->dims + (format != NULL);
    if (!format && array->rank < 4)
        format = format_holding(array, 1);
    if (!format || array->rank < 2 || array->rank > 4 || npy_count(array) == 0 ||
        sides[0] > RVX_MAX_SIDE || sides[1] > RVX_MAX_SIDE || sides[0] * sides[1] > RVX_MAX_PIXELS)
        return (struct frame_shape){0};
    return (struct frame_shape){.format = format, .width = (int)sides[0], .height = (int)sides[1]};
}

enum status npy_probe(struct frame_file *file, struct frame_shape *shape)
{
    struct data_file data = data_of(file);
    struct npy_array array;
    enum status status = npy_read_header(file->stream, &data, &array);
    if (status != STATUS_OK)
        return status;

    *shape = npy_image_shape(&array);
    if (!shape->format) {
        struct text text = {0};
        npy_print(&text, &array);
        status = fail_input(data.place, "'%s' holds %s, which is no image", data.name,
                            text_string(&text));
        text_free(&text);
        return status;
    }
    return file_check_size(file, shape->width, shape->height, 1);
}

const struct file_format npy_format = {
    .name = "a NumPy array",
    .endings = ".npy ",
    .images = GREY_IMAGES " U032 S032 F016 F032 F064 RGB2 RGBA RGB4 F332",
    .peek = peek_frame,
    .read = read_frame,
    .frames_left = frames_left,
    .write = write_frame,
};
