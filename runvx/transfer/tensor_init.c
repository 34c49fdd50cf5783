/* `init` of tensors: FILE, {V;V;...}, @repeat~N~FILE or @fill~TYPE~V. */
#include <string.h>

#include "gdf/nearest.h"
#include "io/tensor_file.h"
#include "transfer/tensor_access.h"

static void repeat_start(struct tensor *tensor, size_t size)
{
    for (size_t at = size, end = tensor_bytes(&tensor->layout); at < end; at += size)
        memcpy(tensor->bytes + at, tensor->bytes, size);
}

static enum status parse_element(struct tensor *tensor, size_t index, struct word word)
{
    struct value value;
    size_t size = value_size(tensor->layout.type);
    enum status status = parse_decimal_value(word, tensor->layout.type, &value);
    if (status == STATUS_OK)
        memcpy(tensor->bytes + index * size, &value.as, size);
    return status;
}

static enum status take_list(struct tensor *tensor, struct word list)
{
    struct words items = {0};
    int count = (int)tensor_elements(&tensor->layout);
    enum status status = parse_list(list, count, count, &items);
    for (int i = 0; status == STATUS_OK && i < count; i++)
        status = parse_element(tensor, i, items.at[i]);
    words_free(&items);
    return status;
}

/* The value takes the tensor's own type, whichever is named. */
static enum status take_fill(struct tensor *tensor, struct word type, struct word value)
{
    static const char *const types[] = {"f32", "i32", "i16", "u8"};
    if (!FIND_KEYWORD(type, "type to fill with", types))
        return STATUS_BAD_INPUT;
    enum status status = parse_element(tensor, 0, value);
    if (status == STATUS_OK)
        repeat_start(tensor, value_size(tensor->layout.type));
    return status;
}

/* One of `count` equal parts, cut across the slowest dimensions if they allow it. */
static struct tensor_layout part_of(const struct tensor_layout *whole, size_t count)
{
    struct tensor_layout part = *whole;
    size_t left = count, last = part.rank - 1;
    for (; last > 0 && left % part.dims[last] == 0; last--) {
        left /= part.dims[last];
        part.dims[last] = 1;
    }
    if (part.dims[last] % left != 0)
        return (struct tensor_layout){whole->type, 1, {tensor_elements(whole) / count}};
    part.dims[last] /= left;
    return part;
}

static enum status load_repeated(struct transfer *transfer, size_t count)
{
    struct tensor *tensor = transfer->state,
                  part = {part_of(&tensor->layout, count), tensor->bytes};
    char *name = path_expand(transfer->request.path, 0, 0, 0);
    struct data_file file = {.place = transfer->request.place, .name = name};
    enum status status = name ? tensor_load(&part, &file) : fail_memory(file.place);
    if (status == STATUS_OK)
        repeat_start(tensor, tensor_bytes(&part.layout));
    free(name);
    return status;
}

static enum status take_repeat(struct transfer *transfer, struct word times)
{
    const struct tensor *tensor = transfer->state;
    size_t elements = tensor_elements(&tensor->layout);
    int64_t count;
    enum status status = parse_integer(times, "the number of copies", 1, INT32_MAX, &count);
    if (status != STATUS_OK)
        return status;
    if (elements % count != 0)
        return fail_input(times.place, "%zu elements cannot be %s copies of a file", elements,
                          times.text);

    return load_repeated(transfer, count);
}

static enum status take_recipe(struct transfer *transfer, struct word word)
{
    struct tensor *tensor = transfer->state;
    const char *first = strchr(word.text, '~'), *second = first ? strchr(first + 1, '~') : NULL;
    bool is_fill = word_starts_with(word, "@fill~");
    if (!second || (!is_fill && !word_starts_with(word, "@repeat~")))
        return fail_input(word.place, "found '%s', expected @fill~TYPE~VALUE or @repeat~N~FILE",
                          word.text);

    struct words middle = {0};
    struct word rest = word_from(word, second + 1 - word.text);
    enum status status = words_add(&middle, word, first + 1 - word.text, second - first - 1);
    if (status == STATUS_OK)
        status =
            is_fill ? take_fill(tensor, middle.at[0], rest) : take_repeat(transfer, middle.at[0]);
    words_free(&middle);
    return status;
}

static enum status take_argument(struct transfer *transfer)
{
    struct tensor *tensor = transfer->state;
    struct word argument = transfer->request.argument;
    if (word_is_list(argument, ""))
        return take_list(tensor, argument);
    return argument.text[0] == '@' ? take_recipe(transfer, argument) : load_repeated(transfer, 1);
}

static enum status open_init(struct transfer *transfer)
{
    struct tensor *tensor = transfer->state;
    const struct transfer_request *request = &transfer->request;
    enum status status = transfer_no_options(transfer);
    if (status == STATUS_OK)
        status = tensor_allocate(tensor, request->object, request->place);
    if (status == STATUS_OK)
        status = take_argument(transfer);
    if (status == STATUS_OK)
        status = tensor_store(tensor, request->object, request->place);
    free(tensor->bytes);
    return status;
}

const struct transfer_ops tensor_init = {
    .state_size = sizeof(struct tensor),
    .open = open_init,
};
