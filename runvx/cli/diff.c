/* The operands of `runvx diff`, and whether it compares images or tensors. */
#include "cli/diff.h"

#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "base/path.h"
#include "cli/commands.h"
#include "gdf/constants.h"
#include "gdf/fields.h"
#include "golden/compare/tensors.h"

static enum status parse_shape_fields(struct frame_shape *shape, const struct word *fields)
{
    int64_t width = 0, height = 0;
    vx_df_image code = 0;
    enum status status = parse_integer(fields[0], "the width", 1, RVX_MAX_SIDE, &width);
    if (status == STATUS_OK)
        status = parse_integer(fields[1], "the height", 1, RVX_MAX_SIDE, &height);
    if (status == STATUS_OK && width * height > RVX_MAX_PIXELS)
        return fail_input(fields[0].place, "the image is %sx%s, expected at most %d pixels",
                          fields[0].text, fields[1].text, RVX_MAX_PIXELS);
    if (status == STATUS_OK)
        status = parse_format(fields[2], &code);
    *shape = (struct frame_shape){frame_format_find(code), (int)width, (int)height, {0}};
    if (status == STATUS_OK && !shape->format)
        return fail_input(fields[2].place, "no file holds a %s image", fields[2].text);
    return status;
}

static enum status parse_layout_fields(struct tensor_layout *layout, const struct words *fields)
{
    int64_t rank = 0, dims[TENSOR_MAX_RANK] = {0}, unused;
    enum status status =
        parse_integer(fields->at[0], "the number of dimensions", 1, TENSOR_MAX_RANK, &rank);
    if (status == STATUS_OK)
        status =
            parse_integer_list(fields->at[1], (int)rank, (int)rank, 1, RVX_MAX_DATA_BYTES, dims);
    if (status == STATUS_OK)
        status = parse_type(fields->at[2], &layout->type);
    if (status == STATUS_OK && fields->count > 3)
        status = parse_integer(fields->at[3], "the fixed point position", 0, INT8_MAX, &unused);
    if (status != STATUS_OK)
        return status;
    if (layout->type == VX_TYPE_BOOL) /* as in a script */
        layout->type = VX_TYPE_INT32;
    if (!value_is_number(layout->type))
        return fail_input(fields->at[2].place, "no tensor has elements of %s", fields->at[2].text);

    int64_t bytes = (int64_t)value_size(layout->type);
    for (layout->rank = 0; layout->rank < (size_t)rank; layout->rank++) {
        bytes *= dims[layout->rank];
        if (bytes > RVX_MAX_DATA_BYTES)
            return fail_input(fields->at[1].place, "the tensor is %s %s, expected at most %d bytes",
                              fields->at[1].text, fields->at[2].text, RVX_MAX_DATA_BYTES);
        layout->dims[layout->rank] = dims[layout->rank];
    }
    return STATUS_OK;
}

/* image:... or tensor:..., as in a script, but a tensor needs no fixed point position. */
static enum status parse_description(struct diff *diff, struct word word)
{
    if (diff->shape.format || diff->layout.type)
        return fail_input(word.place, "'%s' is a second description; one serves both files",
                          word.text);
    bool is_image = word_starts_with(word, "image:");
    struct words fields = {0};
    enum status status = split_fields(word_from(word, strcspn(word.text, ":") + 1), &fields);
    bool has_form =
        is_image ? fields.count == 3
                 : (fields.count == 3 || fields.count == 4) && word_is_list(fields.at[1], "");
    if (status == STATUS_OK && !has_form)
        status = fail_input(
            word.place, "found '%s', expected %s", word.text,
            is_image ? "image:WIDTH,HEIGHT,FORMAT"
                     : "tensor:N,{D0,...},TYPE, in quotes so that the shell keeps the braces");
    if (status == STATUS_OK)
        status = is_image ? parse_shape_fields(&diff->shape, fields.at)
                          : parse_layout_fields(&diff->layout, &fields);
    words_free(&fields);
    return status;
}

/* Sets `*for_tensors` to the operand, if only tensors take it. */
static enum status parse_operand(struct diff *diff, struct word word, const char **for_tensors)
{
    if (word_is(word, "tensor") || word_starts_with(word, "tensor:") || is_tensor_option(word))
        *for_tensors = word.text;
    if (word_is(word, "tensor"))
        return STATUS_OK;
    if (word_starts_with(word, "image:") || word_starts_with(word, "tensor:"))
        return parse_description(diff, word);
    return is_tensor_option(word) ? tensors_parse_option(&diff->tolerance, word)
                                  : tolerance_parse_all(&diff->tolerance, word);
}

static enum status compare(struct diff *diff, const char *const *operands, int count)
{
    const char *for_tensors = NULL;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < count; i++)
        status = parse_operand(diff, (struct word){operands[i], diff->place}, &for_tensors);
    if (status != STATUS_OK)
        return status;
    if (for_tensors && diff->shape.format)
        return fail_input(diff->place, "'%s' is for tensors, so image: cannot go with it",
                          for_tensors);
    if (path_is_pipe(diff->files[0].name) && path_is_pipe(diff->files[1].name))
        return fail_input(diff->place, "only one of the two can be standard input");

    bool are_tensors = for_tensors;
    if (!are_tensors && !diff->shape.format)
        status = diff_find_tensors(diff, &are_tensors);
    if (status != STATUS_OK)
        return status;
    return are_tensors ? diff_tensors(diff) : diff_images(diff);
}

enum status command_diff(const struct options *options, struct place place)
{
    const char *const *names = options->operands.at + 1;
    struct diff diff = {.place = place, .difference = options->difference};
    for (int i = 0; i < 2; i++)
        diff.files[i] = (struct diff_file){names[i], path_as_pattern(names[i])};
    enum status status = diff.files[0].pattern && diff.files[1].pattern
                             ? compare(&diff, names + 2, options->operands.count - 3)
                             : fail_memory(place);
    for (int i = 0; i < 2; i++)
        free(diff.files[i].pattern);
    return status;
}
