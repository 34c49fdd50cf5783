#include "io/tensor.h"

#include <string.h>
#include <strings.h>

#include "gdf/constants.h"
#include "io/formats/npy.h"
#include "io/output.h"
#include "io/stream.h"

size_t tensor_elements(const struct tensor_layout *layout)
{
    size_t count = 1;
    for (size_t i = 0; i < layout->rank; i++)
        count *= layout->dims[i];
    return count;
}

size_t tensor_bytes(const struct tensor_layout *layout)
{
    return tensor_elements(layout) * value_size(layout->type);
}

void tensor_get(const struct tensor *tensor, size_t index, struct value *value)
{
    size_t size = value_size(tensor->layout.type);
    value->type = tensor->layout.type;
    memcpy(&value->as, tensor->bytes + index * size, size);
}

void print_tensor_layout(struct text *text, const struct tensor_layout *layout)
{
    for (size_t i = 0; i < layout->rank; i++)
        text_printf(text, "%c%zu", i ? ',' : '{', layout->dims[i]);
    text_printf(text, "} %s", name_of(layout->type).text);
}

void print_tensor_index(struct text *text, const struct tensor_layout *layout, size_t index)
{
    for (size_t i = 0; i < layout->rank; index /= layout->dims[i++])
        text_printf(text, "%c%zu", i ? ',' : '{', index % layout->dims[i]);
    text_printf(text, "}");
}

static bool has_ending(const struct tensor_file *file, const char *ending)
{
    const char *dot = strrchr(file->name, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

struct dat_header {
    uint32_t words[4 + TENSOR_MAX_RANK];
    size_t size;
};

static struct dat_header dat_header_for(const struct tensor_layout *layout)
{
    size_t rank = layout->rank + (layout->rank == 1 || layout->rank == 3);
    struct dat_header header = {.size = 4 * (4 + rank)};
    header.words[0] = 0x0001EF4E;
    header.words[1] = header.size;
    header.words[2] = rank;
    for (size_t i = 0; i < rank; i++)
        header.words[2 + rank - i] = i < layout->rank ? layout->dims[i] : 1;

    char kind = npy_kind(layout->type);
    uint32_t bits = 8 * value_size(layout->type);
    header.words[3 + rank] = bits << 8 | (kind == 'f' ? 0 : kind == 'i' ? 2 : 3);
    return header;
}

/* Raw files are often called .dat too. */
static void skip_dat_header(FILE *stream, const struct tensor_layout *layout)
{
    struct dat_header expected = dat_header_for(layout), found;
    if (fread(found.words, expected.size, 1, stream) != 1 ||
        memcmp(found.words, expected.words, expected.size) != 0)
        (void)fseek(stream, 0, SEEK_SET);
}

static enum status read_elements(struct tensor *tensor, FILE *stream,
                                 const struct tensor_file *file)
{
    size_t size = tensor_bytes(&tensor->layout), got = stream_read(stream, tensor->bytes, size);
    bool has_more = got == size && getc(stream) != EOF;
    if (ferror(stream))
        return fail_file(file->place, tensor_file_unfit(file), "read", file->name);
    if (got == size && !has_more)
        return STATUS_OK;

    struct text layout = {0};
    print_tensor_layout(&layout, &tensor->layout);
    enum status status =
        fail_with(file->place, tensor_file_unfit(file),
                  "'%s' has %s%zu bytes of elements, expected %zu for %s", file->name,
                  has_more ? "more than " : "", got, size, text_string(&layout));
    text_free(&layout);
    return status;
}

enum status tensor_load(struct tensor *tensor, const struct tensor_file *file)
{
    FILE *stream = fopen(output_latest(file->name), "rbe");
    if (!stream)
        return fail_file(file->place, tensor_file_unfit(file),
                         file->is_golden ? "open the golden" : "open", file->name);

    struct npy_order order = {0};
    enum status status = STATUS_OK;
    if (has_ending(file, ".npy"))
        status = npy_read_header(stream, file, &tensor->layout, &order);
    else if (has_ending(file, ".dat"))
        skip_dat_header(stream, &tensor->layout);
    if (status == STATUS_OK)
        status = read_elements(tensor, stream, file);
    (void)fclose(stream);
    return status == STATUS_OK ? npy_reorder(tensor, order, file->place) : status;
}

enum status tensor_save(const struct tensor *tensor, const struct tensor_file *file)
{
    struct output *output;
    enum status status = output_open(&output, file->place, file->name);
    if (status != STATUS_OK)
        return status;

    FILE *stream = output_stream(output);
    if (has_ending(file, ".npy")) {
        status = npy_write_header(stream, &tensor->layout, file->place);
    } else if (has_ending(file, ".dat")) {
        struct dat_header header = dat_header_for(&tensor->layout);
        (void)fwrite(header.words, 1, header.size, stream);
    }
    (void)fwrite(tensor->bytes, 1, tensor_bytes(&tensor->layout), stream);
    if (status == STATUS_OK)
        status = output_commit(&output);
    output_discard(&output);
    return status;
}
