/* `runvx diff` of tensors. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/diff.h"
#include "golden/compare/tensors.h"
#include "io/npy_probe.h"
#include "io/tensor_file.h"

struct side {
    const struct diff_file *file;
    char *name; /* of the file that is being read */
    struct tensor_reader reader;
    struct tensor tensor;
};

struct tensor_diff {
    struct diff *diff;
    struct npy_array array; /* what each frame is */
    struct side sides[2];
};

/* The header of each side's first file. One that is not a .npy file gets no `kind`. */
static enum status probe_arrays(const struct diff *diff, struct npy_array arrays[2])
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < 2; i++) {
        char *name = path_expand(diff->files[i].pattern, 0, 0, 0);
        struct data_file file = {.place = diff->place, .name = name};
        status = name ? npy_probe_array(&file, &arrays[i]) : fail_memory(diff->place);
        free(name);
    }
    return status;
}

/* Such an array is likely to be a network's output, even if its other axes would make an image. */
static bool is_batch_of_one(const struct npy_array *array)
{
    return array->rank > 0 && array->dims[array->rank - 1] == 1;
}

enum status diff_find_tensors(const struct diff *diff, bool *are_tensors)
{
    struct npy_array arrays[2] = {0};
    enum status status = probe_arrays(diff, arrays);
    bool needs_images = diff->tolerance.ssim || diff->difference;
    *are_tensors = !needs_images && is_batch_of_one(&arrays[0]) && is_batch_of_one(&arrays[1]);
    for (int i = 0; i < 2; i++)
        *are_tensors |= arrays[i].kind && !npy_image_shape(&arrays[i]).format;
    return status;
}

static bool is_same_array(const struct npy_array *a, const struct npy_array *b)
{
    return a->kind == b->kind && a->item_size == b->item_size && a->rank == b->rank &&
           memcmp(a->dims, b->dims, a->rank * sizeof *a->dims) == 0;
}

/* A single file may hold all the tensors of a sequence, along its first axis. */
static bool arrays_agree(const struct diff *diff, const struct npy_array arrays[2], int *frame_side)
{
    *frame_side = path_is_numbered(diff->files[1].pattern);
    struct npy_array other = arrays[!*frame_side];
    if (path_is_numbered(diff->files[0].pattern) != path_is_numbered(diff->files[1].pattern) &&
        other.rank == arrays[*frame_side].rank + 1)
        other.rank--;
    return is_same_array(&arrays[*frame_side], &other);
}

static enum status report_other_array(const struct diff *diff, const struct npy_array arrays[2])
{
    struct text text = {0};
    for (int i = 0; i < 2; i++) {
        text_printf(&text, "%s'%s' holds ", i ? ", but " : "", diff->files[i].name);
        npy_print(&text, &arrays[i]);
    }
    printf("ERROR: %s\n", text_string(&text));
    text_free(&text);
    return STATUS_MISMATCH;
}

static enum status choose_array(const struct diff *diff, struct npy_array *array)
{
    struct npy_array arrays[2] = {0};
    enum status status = probe_arrays(diff, arrays);
    if (status != STATUS_OK)
        return status;
    if (!arrays[0].kind && !arrays[1].kind)
        return fail_input(diff->place, "neither file is a .npy file that states its shape and "
                                       "type; give them, as in tensor:2,{1000,1},FLOAT32");
    int chosen = !arrays[0].kind;
    if (arrays[0].kind && arrays[1].kind && !arrays_agree(diff, arrays, &chosen))
        return report_other_array(diff, arrays);

    *array = arrays[chosen];
    const char *name = diff->files[chosen].name;
    if (npy_type(array) == VX_TYPE_INVALID)
        return fail_input(diff->place, "'%s' holds elements of a type that no tensor has", name);
    return npy_count(array) > 0 ? STATUS_OK : fail_input(diff->place, "'%s' has no element", name);
}

/* Axes beyond those of a tensor are taken together. */
static struct tensor_layout layout_of(const struct npy_array *array)
{
    struct tensor_layout layout = {.type = npy_type(array), .rank = 1, .dims = {1}};
    for (size_t i = 0; i < array->rank; i++) {
        if (i < TENSOR_MAX_RANK) {
            layout.dims[i] = array->dims[i];
            layout.rank = i + 1;
        } else {
            layout.dims[TENSOR_MAX_RANK - 1] *= array->dims[i];
        }
    }
    return layout;
}

/* Leaves the reader closed if a sequence has ended. */
static enum status open_file(const struct tensor_diff *tensors, struct side *side)
{
    const struct diff *diff = tensors->diff;
    tensor_reader_close(&side->reader);
    free(side->name);
    side->name = path_expand(side->file->pattern, diff->frames, 0, 0);
    if (!side->name)
        return fail_memory(diff->place);
    if (diff->frames > 0 && access(side->name, F_OK) != 0 && errno == ENOENT)
        return STATUS_OK;

    /* float64 is rounded only to a type that was asked for. */
    struct data_file file = {diff->place, side->name, true,
                             diff->layout.type && tolerance_allows_error(&diff->tolerance)};
    enum status status = tensor_reader_open(&side->reader, &file, &side->tensor.layout);
    side->reader.npy.frame = tensors->array; /* with all its axes */
    return status;
}

static enum status read_tensor(const struct tensor_diff *tensors, struct side *side,
                               bool *has_tensor)
{
    const struct diff *diff = tensors->diff;
    bool is_numbered = path_is_numbered(side->file->pattern);
    enum status status = diff->frames == 0 || is_numbered ? open_file(tensors, side) : STATUS_OK;
    *has_tensor = false;
    if (status == STATUS_OK && side->reader.stream)
        status = tensor_reader_peek(&side->reader, has_tensor);
    if (status != STATUS_OK)
        return status;
    if (!*has_tensor && is_numbered && side->reader.stream)
        return fail_input(diff->place, "'%s' has no frame", side->name);
    if (!*has_tensor)
        return diff_check_end(diff, side->file);

    /* Only now, since the file has shown that it is as long as it claims. */
    if (!side->tensor.bytes && !(side->tensor.bytes = malloc(tensor_bytes(&side->tensor.layout))))
        return fail_memory(diff->place);
    return is_numbered ? tensor_reader_read_only(&side->reader, side->tensor.bytes)
                       : tensor_reader_read(&side->reader, side->tensor.bytes);
}

static void compare_frame(const struct tensor_diff *tensors)
{
    struct diff *diff = tensors->diff;
    const struct tensor *expected = &tensors->sides[0].tensor, *actual = &tensors->sides[1].tensor;
    struct tensor_difference difference = tensors_compare(expected, actual, &diff->tolerance);
    bool holds = tally_holds(&difference.tally, &diff->tolerance);
    struct text text = {0};
    if (!holds)
        tensors_describe(&text, &difference, expected, actual, &diff->tolerance, &tensors->array);
    diff_add_frame(diff, &difference.tally, holds ? NULL : text_string(&text));
    text_free(&text);
}

static enum status compare_files(struct tensor_diff *tensors)
{
    bool has_tensor[2];
    while (true) {
        for (int i = 0; i < 2; i++) {
            enum status status = read_tensor(tensors, &tensors->sides[i], &has_tensor[i]);
            if (status != STATUS_OK)
                return status == STATUS_MISMATCH ? STATUS_BAD_INPUT : status;
        }
        if (!has_tensor[0] || !has_tensor[1])
            break;
        compare_frame(tensors);
    }

    struct text what = {0};
    npy_print(&what, &tensors->array);
    const struct diff_file *longer =
        has_tensor[0] != has_tensor[1] ? tensors->sides[has_tensor[1]].file : NULL;
    enum status status = diff_conclude(tensors->diff, text_string(&what), longer);
    text_free(&what);
    return status;
}

static enum status prepare(struct diff *diff, struct npy_array *array)
{
    if (diff->difference)
        return fail_input(diff->place, "--difference draws images, and these are tensors");
    enum status status = tensors_check_tolerance(&diff->tolerance, diff->place);
    if (status == STATUS_OK && diff->layout.type)
        *array = tensor_array(&diff->layout);
    else if (status == STATUS_OK)
        status = choose_array(diff, array);
    if (status != STATUS_OK)
        return status;
    int bits = array->kind == 'b' ? 1 : 8 * (int)array->item_size;
    return tolerance_fit(&diff->tolerance, bits, array->kind == 'f', diff->place);
}

enum status diff_tensors(struct diff *diff)
{
    struct tensor_diff tensors = {.diff = diff};
    enum status status = prepare(diff, &tensors.array);
    if (status != STATUS_OK)
        return status;
    for (int i = 0; i < 2; i++) {
        tensors.sides[i].file = &diff->files[i];
        tensors.sides[i].tensor.layout = layout_of(&tensors.array);
    }
    status = compare_files(&tensors);
    for (struct side *side = tensors.sides; side < tensors.sides + 2; side++) {
        tensor_reader_close(&side->reader);
        free(side->tensor.bytes);
        free(side->name);
    }
    return status;
}
