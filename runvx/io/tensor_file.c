#include "io/tensor_file.h"

#include <string.h>

#include "io/known.h"
#include "io/stream.h"

#define DAT_MAGIC "\x4E\xEF\x01\x00"

enum status tensor_check_name(struct place place, const char *name)
{
    if (known_has_ending(name, ".txt "))
        return fail_input(place,
                          "'%s' is named as text, which a tensor cannot use; use .npy, or for raw "
                          "data another ending, such as .raw",
                          name);
    return known_has_ending(name, ".npy ") ? STATUS_OK
                                           : known_refuse_ending(place, name, "a tensor");
}

struct npy_array tensor_array(const struct tensor_layout *layout)
{
    struct npy_array array = npy_array_of(layout->type);
    array.rank = layout->rank;
    memcpy(array.dims, layout->dims, sizeof layout->dims);
    return array;
}

/*
 * The magic, the header's size, the rank, the dimensions from the slowest on, and the type. The
 * ranks 1 and 3 get a further dimension of 1.
 */
struct dat_header {
    uint32_t words[4 + TENSOR_MAX_RANK];
    size_t size;
};

static struct dat_header dat_header_for(const struct tensor_layout *layout)
{
    size_t rank = layout->rank + (layout->rank == 1 || layout->rank == 3);
    struct dat_header header = {.size = 4 * (4 + rank)};
    memcpy(header.words, DAT_MAGIC, 4);
    header.words[1] = header.size;
    header.words[2] = rank;
    for (size_t i = 0; i < rank; i++)
        header.words[2 + rank - i] = i < layout->rank ? layout->dims[i] : 1;

    char kind = npy_array_of(layout->type).kind;
    uint32_t bits = 8 * value_size(layout->type);
    header.words[3 + rank] = bits << 8 | (kind == 'f' ? 0 : kind == 'i' ? 2 : 3);
    return header;
}

/* Raw files are often called .dat too, so the bytes decide: the magic, and a size for that rank. */
static bool is_dat_ahead(FILE *stream)
{
    uint8_t start[12];
    size_t size = 0;
    for (int c; size < sizeof start && memcmp(start, DAT_MAGIC, size < 4 ? size : 4) == 0 &&
                (c = getc(stream)) != EOF;)
        start[size++] = (uint8_t)c;
    for (size_t i = size; i > 0; i--)
        (void)ungetc(start[i - 1], stream);
    return size == sizeof start && start[4] == 4 * (4 + start[8]);
}

static size_t header_bytes(const struct tensor_reader *reader)
{
    return reader->format == TENSORS_DAT ? dat_header_for(&reader->layout).size : 0;
}

/* Such as "{4,3} FLOAT32". It is kept in the .npy reader, whatever the format. */
static const char *layout_name(const struct tensor_reader *reader)
{
    return reader->npy.user;
}

static enum status fail_size(const struct tensor_reader *reader, size_t size)
{
    const struct data_file *file = &reader->file;
    if (ferror(reader->stream))
        return data_file_unreadable(file);
    return fail_with(file->place, data_file_unfit(file),
                     "'%s' has %zu bytes, expected %zu for each frame of %s", file->name, size,
                     header_bytes(reader) + tensor_bytes(&reader->layout), layout_name(reader));
}

static enum status choose_format(struct tensor_reader *reader)
{
    const struct data_file *file = &reader->file;
    const struct known_format *known = known_ahead(reader->stream);
    if (known_has_ending(file->name, ".npy ") || (known && known->kind == KNOWN_NUMPY)) {
        reader->format = TENSORS_NPY;
        return STATUS_OK;
    }
    if (known)
        return known_refuse_ahead(file->place, file->name, reader->stream, "a tensor");

    reader->format = is_dat_ahead(reader->stream) ? TENSORS_DAT : TENSORS_RAW;
    size_t size = reader->opened.st_size;
    bool is_whole = size > 0 && size % (header_bytes(reader) + tensor_bytes(&reader->layout)) == 0;
    return is_whole || !S_ISREG(reader->opened.st_mode) ? STATUS_OK : fail_size(reader, size);
}

enum status tensor_reader_open(struct tensor_reader *reader, const struct data_file *file,
                               const struct tensor_layout *layout)
{
    *reader = (struct tensor_reader){
        .file = *file, .layout = *layout, .may_grow = data_file_may_grow(file->name)};
    enum status status = tensor_check_name(file->place, file->name);
    if (status == STATUS_OK)
        status = data_file_open(file, &reader->stream);
    if (status != STATUS_OK)
        return status;
    if (fstat(fileno(reader->stream), &reader->opened) != 0)
        return data_file_unreadable(file);

    reader->npy = (struct npy_reader){.file = *file,
                                      .stream = reader->stream,
                                      .frame = tensor_array(layout),
                                      .may_grow = reader->may_grow};
    struct text name = {0};
    print_tensor_layout(&name, layout);
    (void)snprintf(reader->npy.user, sizeof reader->npy.user, "%s", text_string(&name));
    text_free(&name);
    return choose_format(reader);
}

void tensor_reader_close(struct tensor_reader *reader)
{
    npy_reader_free(&reader->npy);
    data_file_close(&reader->stream);
}

/* The frames of a file that was written to in between may be a mixture. */
static enum status check_unchanged(const struct tensor_reader *reader)
{
    struct stat now;
    if (reader->may_grow || !S_ISREG(reader->opened.st_mode) ||
        fstat(fileno(reader->stream), &now) != 0 || stream_is_same_file(&reader->opened, &now))
        return STATUS_OK;
    return fail_input(reader->file.place, "'%s' was changed while it was being read",
                      reader->file.name);
}

enum status tensor_reader_peek(struct tensor_reader *reader, bool *has_tensor)
{
    enum status status = reader->format == TENSORS_NPY
                             ? npy_peek(&reader->npy, has_tensor)
                             : data_file_peek(&reader->file, reader->stream, has_tensor);
    return status == STATUS_OK ? check_unchanged(reader) : status;
}

int64_t tensor_reader_left(const struct tensor_reader *reader)
{
    if (!S_ISREG(reader->opened.st_mode))
        return -1;
    if (reader->format == TENSORS_NPY)
        return (int64_t)(reader->npy.frames - reader->npy.taken);
    off_t each = (off_t)(header_bytes(reader) + tensor_bytes(&reader->layout));
    return reader->opened.st_size / each - reader->taken;
}

static enum status read_packed(struct tensor_reader *reader, uint8_t *bytes)
{
    const struct data_file *file = &reader->file;
    struct dat_header expected = dat_header_for(&reader->layout), found;
    size_t header = header_bytes(reader), size = header + tensor_bytes(&reader->layout);
    size_t got = fread(found.words, 1, header, reader->stream);
    if (memcmp(found.words, expected.words, got) != 0)
        return fail_with(file->place, data_file_unfit(file),
                         "'%s' has the header of another tensor than %s in its frame %d",
                         file->name, layout_name(reader), reader->taken);
    got += stream_read(reader->stream, bytes, size - header);
    return got == size ? STATUS_OK : fail_size(reader, reader->taken * size + got);
}

enum status tensor_reader_read(struct tensor_reader *reader, uint8_t *bytes)
{
    enum status status =
        reader->format == TENSORS_NPY ? npy_read(&reader->npy, bytes) : read_packed(reader, bytes);
    reader->taken++;
    return status == STATUS_OK ? check_unchanged(reader) : status;
}

enum status tensor_reader_skip(struct tensor_reader *reader, uint8_t *bytes)
{
    off_t size = (off_t)(header_bytes(reader) + tensor_bytes(&reader->layout));
    bool is_skipped = S_ISREG(reader->opened.st_mode) &&
                      (reader->format == TENSORS_NPY ? npy_skip(&reader->npy)
                                                     : fseeko(reader->stream, size, SEEK_CUR) == 0);
    reader->taken += is_skipped;
    return is_skipped ? STATUS_OK : tensor_reader_read(reader, bytes);
}

enum status tensor_reader_read_only(struct tensor_reader *reader, uint8_t *bytes)
{
    const struct data_file *file = &reader->file;
    bool has_first, has_second = false;
    enum status status = tensor_reader_peek(reader, &has_first);
    if (status == STATUS_OK && has_first)
        status = tensor_reader_read(reader, bytes);
    if (status == STATUS_OK && has_first)
        status = tensor_reader_peek(reader, &has_second);
    if (status != STATUS_OK || (has_first && !has_second))
        return status;
    return fail_with(file->place, data_file_unfit(file), "'%s' holds %s tensor of %s", file->name,
                     has_first ? "more than one" : "no", layout_name(reader));
}

enum status tensor_load(struct tensor *tensor, const struct data_file *file)
{
    struct tensor_reader reader;
    enum status status = tensor_reader_open(&reader, file, &tensor->layout);
    if (status == STATUS_OK)
        status = tensor_reader_read_only(&reader, tensor->bytes);
    tensor_reader_close(&reader);
    return status;
}

enum status tensor_append(struct output *output, const char *name, const struct tensor *tensor,
                          int index, struct place place)
{
    FILE *stream = output_stream(output);
    if (known_has_ending(name, ".npy ")) {
        struct npy_array frame = tensor_array(&tensor->layout);
        enum status status = npy_start_frame(output, &frame, index, place);
        if (status != STATUS_OK)
            return status;
    } else if (known_has_ending(name, ".dat ")) {
        struct dat_header header = dat_header_for(&tensor->layout);
        (void)fwrite(header.words, 1, header.size, stream);
    }
    (void)fwrite(tensor->bytes, 1, tensor_bytes(&tensor->layout), stream);
    return output_flush(output);
}
