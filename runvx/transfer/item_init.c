/* An init fills an object at once: from a list in the script, a named pattern or a file. */
#include <limits.h>
#include <string.h>

#include "base/nearest.h"
#include "transfer/item_transfer.h"

static enum status fill_from_file(const struct transfer *transfer)
{
    struct item_transfer state;
    enum status status = item_transfer_open_plain(&state, transfer);
    if (status == STATUS_OK)
        status = item_transfer_name(&state, transfer, 0);
    if (status == STATUS_OK)
        status = item_transfer_read(&state);
    item_transfer_close(&state);
    return status;
}

static enum status parse_items(struct word list, struct items *items)
{
    const struct item_layout *layout = &items->layout;
    if (value_size(layout->fields[0].type) != layout->item_size && strcmp(list.text, "{}") != 0)
        return fail_input(list.place, "a list holds plain numbers; these items need a file");
    int most = layout->capacity < INT_MAX ? (int)layout->capacity : INT_MAX;
    struct words words = {0};
    enum status status = parse_list(list, layout->is_variable ? 0 : most, most, &words);
    items->count = words.count;
    for (int i = 0; status == STATUS_OK && i < words.count; i++) {
        struct value value;
        status = parse_decimal_value(words.at[i], items->layout.fields[0].type, &value);
        if (status == STATUS_OK)
            items_set(items, (struct item_cursor){.item = i}, &value);
    }
    words_free(&words);
    return status;
}

static enum status fill_from_list(const struct transfer_request *request, struct word list)
{
    struct item_object object;
    enum status status = item_object_open(&object, request->object, request->place);
    if (status == STATUS_OK)
        status = parse_items(list, &object.items);
    if (status == STATUS_OK)
        status = item_object_store(&object);
    item_object_close(&object);
    return status;
}

static enum status init_items(struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    if (request->argument.text[0] != '{')
        return fill_from_file(transfer);
    enum status status = transfer_no_options(transfer);
    return status == STATUS_OK ? fill_from_list(request, request->argument) : status;
}

/* The word is N or scale{N}. */
static enum status set_scale(const struct transfer_request *request, struct word word)
{
    int64_t number = 0;
    enum status status = word_is_list(word, "scale")
                             ? parse_integer_list(word, 1, 1, 1, UINT32_MAX, &number)
                             : parse_integer(word, "the scale", 1, UINT32_MAX, &number);
    if (status != STATUS_OK)
        return status;
    vx_uint32 scale = (vx_uint32)number;
    if (!is_convolution_scale(scale))
        return fail_input(word.place, "the scale is %u, expected a power of two", scale);
    vx_status set = vxSetConvolutionAttribute((vx_convolution)request->object, VX_CONVOLUTION_SCALE,
                                              &scale, sizeof scale);
    return check_vx(word.place, set, "set the scale");
}

static enum status open_scale(struct transfer *transfer)
{
    enum status status = transfer_no_options(transfer);
    return status == STATUS_OK ? set_scale(&transfer->request, transfer->request.argument) : status;
}

static enum status init_convolution(struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    if (request->argument.text[0] != '{' && !word_is_list(request->argument, "scale"))
        return fill_from_file(transfer);

    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i <= request->option_count; i++) {
        struct word word = i == 0 ? request->argument : request->options[i - 1];
        if (word.text[0] == '{')
            status = fill_from_list(request, word);
        else if (word_is_list(word, "scale"))
            status = set_scale(request, word);
        else
            status = transfer_unknown_option(transfer, word, "{a;b;...} or scale{N}");
    }
    return status;
}

/* The destination pixel is mirrored first, and then its coordinates are swapped. */
static const struct remap_pattern {
    const char *name;
    bool mirrors_x, mirrors_y, swaps, scales;
} remap_patterns[] = {
    {.name = "same"},
    {"hflip", .mirrors_x = true},
    {"vflip", .mirrors_y = true},
    {"rotate-90", .mirrors_y = true, .swaps = true},
    {"rotate-180", .mirrors_x = true, .mirrors_y = true},
    {"rotate-270", .mirrors_x = true, .swaps = true},
    {"scale", .scales = true},
};

/* Each step rounds to float, in this order: goldens hold these bits. */
static float scale_centre(size_t position, vx_uint32 source, size_t destination)
{
    return ((float)position + 0.5f) * (float)source / (float)destination - 0.5f;
}

static void draw_pattern(struct item_object *object, const struct remap_pattern *pattern)
{
    vx_remap remap = (vx_remap)object->ref;
    vx_uint32 source_width = 0, source_height = 0;
    vxQueryRemap(remap, VX_REMAP_SOURCE_WIDTH, &source_width, sizeof source_width);
    vxQueryRemap(remap, VX_REMAP_SOURCE_HEIGHT, &source_height, sizeof source_height);

    size_t width = object->items.layout.columns, height = object->items.count / width;
    vx_coordinates2df_t *point = (vx_coordinates2df_t *)object->items.bytes;
    for (size_t row = 0; row < height; row++) {
        for (size_t column = 0; column < width; column++, point++) {
            size_t x = pattern->mirrors_x ? width - 1 - column : column;
            size_t y = pattern->mirrors_y ? height - 1 - row : row;
            point->x = pattern->scales ? scale_centre(x, source_width, width)
                                       : (float)(pattern->swaps ? y : x);
            point->y = pattern->scales ? scale_centre(y, source_height, height)
                                       : (float)(pattern->swaps ? x : y);
        }
    }
}

static enum status fill_from_pattern(struct transfer *transfer, const struct remap_pattern *pattern)
{
    struct item_object object;
    enum status status =
        item_object_open(&object, transfer->request.object, transfer->request.place);
    if (status == STATUS_OK)
        status = transfer_no_options(transfer);
    if (status == STATUS_OK) {
        draw_pattern(&object, pattern);
        status = item_object_store(&object);
    }
    item_object_close(&object);
    return status;
}

static enum status init_remap(struct transfer *transfer)
{
    struct word argument = transfer->request.argument;
    struct nearest nearest = {.typo = argument.text};
    for (size_t i = 0; i < ARRAY_COUNT(remap_patterns); i++) {
        if (word_is(argument, remap_patterns[i].name))
            return fill_from_pattern(transfer, &remap_patterns[i]);
        nearest_offer(&nearest, remap_patterns[i].name);
    }
    enum status status = fill_from_file(transfer);
    if (status != STATUS_OK && nearest.name)
        note_at(argument.place, "did you mean the pattern '%s'?", nearest.name);
    return status;
}

const struct transfer_ops items_init = {.open = init_items};
const struct transfer_ops convolution_init = {.open = init_convolution};
const struct transfer_ops convolution_scale = {.open = open_scale};
const struct transfer_ops remap_init = {.open = init_remap};
