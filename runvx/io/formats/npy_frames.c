#include "io/formats/npy_frames.h"

#include <string.h>
#include <sys/stat.h>

#include "io/stream.h"

static size_t extent(const struct npy_array *array, size_t dimension)
{
    return dimension < array->rank ? array->dims[dimension] : 1;
}

static bool has_shape(const struct npy_array *array, const struct npy_array *frame)
{
    for (size_t i = 0; i < NPY_MAX_AXES; i++) {
        if (extent(array, i) != extent(frame, i))
            return false;
    }
    return true;
}

/* Leading axes of 1 may be added to a frame, or left out. */
static bool count_frames(struct npy_array array, const struct npy_array *frame, size_t *frames)
{
    *frames = 1;
    if (has_shape(&array, frame))
        return true;
    if (array.rank < 2)
        return false;
    *frames = array.dims[--array.rank];
    return has_shape(&array, frame);
}

static bool fits(struct npy_reader *reader)
{
    struct npy_array array = reader->array;
    const struct npy_array *frame = &reader->frame;
    bool has_type = frame->kind == 'b' ? array.kind == 'b' : npy_type(&array) == npy_type(frame);
    if (!has_type && !(frame->kind == 'f' && npy_type(&array) == VX_TYPE_FLOAT64))
        return false;
    if (npy_count(&array) == SIZE_MAX)
        return false;
    if (count_frames(array, frame, &reader->frames))
        return true;
    if (!reader->has_one_channel || array.rank < 3 || array.dims[0] != 1)
        return false;
    memmove(array.dims, array.dims + 1, --array.rank * sizeof *array.dims);
    return count_frames(array, frame, &reader->frames);
}

static enum status fail_fit(const struct npy_reader *reader)
{
    const struct data_file *file = &reader->file;
    struct text text = {0};
    npy_print(&text, &reader->array);
    text_printf(&text, ", expected ");
    npy_print(&text, &reader->frame);
    enum status status = fail_with(file->place, data_file_unfit(file), "'%s' holds %s for %s",
                                   file->name, text_string(&text), reader->user);
    text_free(&text);
    return status;
}

static enum status fail_short(const struct npy_reader *reader, size_t got, size_t size)
{
    const struct data_file *file = &reader->file;
    if (ferror(reader->stream))
        return data_file_unreadable(file);
    return fail_with(file->place, data_file_unfit(file),
                     "'%s' has %zu bytes of elements, expected %zu for %s", file->name, got, size,
                     reader->user);
}

static size_t stored_frame_bytes(const struct npy_reader *reader)
{
    return npy_count(&reader->frame) * reader->array.item_size;
}

/* Before any memory is taken for what a header claims. */
static enum status check_length(const struct npy_reader *reader)
{
    struct stat info;
    off_t start = ftello(reader->stream);
    if (start < 0 || fstat(fileno(reader->stream), &info) != 0 || !S_ISREG(info.st_mode))
        return STATUS_OK;
    size_t left = info.st_size - start, size = reader->frames * stored_frame_bytes(reader);
    return left < size ? fail_short(reader, left, size) : STATUS_OK;
}

static enum status start_array(struct npy_reader *reader)
{
    npy_reader_free(reader);
    reader->frames = reader->taken = 0;
    reader->has_started = true;
    enum status status = npy_read_header(reader->stream, &reader->file, &reader->array);
    if (status != STATUS_OK)
        return status;
    if (fits(reader))
        return check_length(reader);
    reader->frames = 0;
    return fail_fit(reader);
}

enum status npy_peek(struct npy_reader *reader, bool *has_frame)
{
    const struct data_file *file = &reader->file;
    enum status status = reader->has_started ? STATUS_OK : start_array(reader);
    *has_frame = true;
    while (status == STATUS_OK && *has_frame && reader->taken == reader->frames) {
        status = data_file_peek(file, reader->stream, has_frame);
        if (status != STATUS_OK || !*has_frame)
            break;
        if (reader->may_grow)
            reader->frames++;
        else if (stream_peek(reader->stream) == 0x93)
            status = start_array(reader);
        else
            status =
                fail_with(file->place, data_file_unfit(file),
                          "'%s' goes on after the elements that its header counts", file->name);
    }
    *has_frame &= status == STATUS_OK;
    return status;
}

static enum status read_bytes(const struct npy_reader *reader, uint8_t *bytes, size_t frames)
{
    size_t each = stored_frame_bytes(reader), before = reader->taken * each;
    size_t got = stream_read(reader->stream, bytes, frames * each);
    return got == frames * each ? STATUS_OK
                                : fail_short(reader, before + got, reader->frames * each);
}

/* In Fortran order the frames are interleaved, so the first takes them all. */
static enum status fill_stored(struct npy_reader *reader)
{
    bool is_fortran = reader->array.is_fortran;
    if (is_fortran && reader->stored)
        return STATUS_OK;
    size_t frames = is_fortran ? reader->frames : 1;
    if (!reader->stored)
        reader->stored = calloc(frames, stored_frame_bytes(reader));
    return reader->stored ? read_bytes(reader, reader->stored, frames)
                          : fail_memory(reader->file.place);
}

static enum status read_converted(struct npy_reader *reader, uint8_t *bytes)
{
    size_t count = npy_count(&reader->frame), size = reader->frame.item_size;
    size_t first = reader->array.is_fortran ? reader->taken * count : 0;
    vx_enum type = npy_type(&reader->frame);
    enum status status = fill_stored(reader);
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        struct value value;
        npy_get(&reader->array, reader->stored, first + i, &value);
        status = npy_convert(&reader->file, &value, type);
        memcpy(bytes + i * size, &value.as, size);
    }
    return status;
}

enum status npy_read(struct npy_reader *reader, uint8_t *bytes)
{
    const struct npy_array *array = &reader->array;
    bool is_plain =
        !array->is_big_endian && !array->is_fortran && array->item_size == reader->frame.item_size;
    enum status status = is_plain ? read_bytes(reader, bytes, 1) : read_converted(reader, bytes);
    reader->taken++;
    return status;
}

bool npy_skip(struct npy_reader *reader)
{
    bool is_skipped = !reader->array.is_fortran &&
                      fseeko(reader->stream, (off_t)stored_frame_bytes(reader), SEEK_CUR) == 0;
    reader->taken += is_skipped;
    return is_skipped;
}

void npy_reader_free(struct npy_reader *reader)
{
    free(reader->stored);
    reader->stored = NULL;
}

/* The header is kept true after every frame, since a later launch may read the file. */
enum status npy_start_frame(struct output *output, const struct npy_array *frame, int index,
                            struct place place)
{
    FILE *stream = output_stream(output);
    if (index == 0 || !output_is_temporary(output))
        return npy_write_header(stream, frame, place);

    struct npy_array clip = *frame;
    clip.dims[clip.rank++] = (size_t)index + 1;
    enum status status = output_flush(output);
    if (status != STATUS_OK)
        return status;
    (void)fseeko(stream, 0, SEEK_SET);
    status = npy_write_header(stream, &clip, place);
    (void)fseeko(stream, 0, SEEK_END);
    return status;
}
