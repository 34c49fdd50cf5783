/* A model's own file, and those beside it that hold its weights. */
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "onnx/model.h"

enum {
    MAX_STACK_BYTES = 128 << 10,
    MAX_GROWTH = 16, /* of bytes in a file to bytes in memory */
    SPARE_BYTES = 64 << 20,
};

/*
 * protobuf-c limits neither how deeply messages nest nor how much memory they take. It allocates
 * for every message, so its allocator can enforce both.
 */
struct budget {
    uintptr_t stack;
    size_t bytes;
    bool is_exceeded, is_out_of_memory;
};

static void *allocate(void *data, size_t size)
{
    struct budget *budget = data;
    budget->is_exceeded |= size > budget->bytes ||
                           budget->stack - (uintptr_t)__builtin_frame_address(0) > MAX_STACK_BYTES;
    if (budget->is_exceeded)
        return NULL;
    budget->bytes -= size;
    void *block = malloc(size);
    budget->is_out_of_memory |= !block;
    return block;
}

static void release(void *data, void *block)
{
    (void)data;
    free(block);
}

static vx_status fail_to_read(const char *path, const char *cause, struct diag *diag)
{
    return diag_error(diag, VX_ERROR_INVALID_VALUE, "cannot read '%s': %s", path, cause);
}

/* Only a plain file, since opening a pipe may wait for ever. */
static vx_status measure_file(const char *path, struct diag *diag, int64_t *size)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return fail_to_read(path, strerror(errno), diag);
    *size = info.st_size;
    return S_ISREG(info.st_mode) ? VX_SUCCESS : fail_to_read(path, "it is no plain file", diag);
}

static vx_status read_bytes(const char *path, int64_t offset, void *bytes, size_t size,
                            struct diag *diag)
{
    errno = 0;
    FILE *file = fopen(path, "rbe");
    bool is_read =
        file && fseeko(file, offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
    vx_status status = is_read
                           ? VX_SUCCESS
                           : fail_to_read(path, errno ? strerror(errno) : "it ends too soon", diag);
    if (file)
        (void)fclose(file);
    return status;
}

static vx_status unpack(struct onnx_model *model, const uint8_t *bytes, size_t size,
                        struct diag *diag)
{
    static const char pointer[] = "version https://git-lfs";
    if (size >= strlen(pointer) && memcmp(bytes, pointer, strlen(pointer)) == 0)
        return diag_error(diag, VX_ERROR_INVALID_FORMAT,
                          "'%s' is a Git LFS pointer, and not the model; run git lfs pull",
                          model->path);

    struct budget budget = {(uintptr_t)__builtin_frame_address(0), MAX_GROWTH * size + SPARE_BYTES,
                            false, false};
    model->proto =
        onnx__model_proto__unpack(&(ProtobufCAllocator){allocate, release, &budget}, size, bytes);
    if (budget.is_out_of_memory)
        return diag_no_memory(diag);
    if (budget.is_exceeded)
        return model_damaged(model, diag, "its parts are too many, or nest too deeply");
    if (!model->proto || !model->proto->graph)
        return diag_error(diag, VX_ERROR_INVALID_FORMAT,
                          "'%s' is no ONNX model, or is damaged or cut short", model->path);
    return VX_SUCCESS;
}

/* Leaves the model with no `proto` if its file lacks the word. */
static vx_status read_if_it_has(const char *word, struct onnx_model *model, struct diag *diag)
{
    const char *path = model->path;
    int64_t size;
    if (measure_file(path, diag, &size) != VX_SUCCESS)
        return diag->status;
    if (size > INT32_MAX)
        return fail_to_read(path, "a model's own file has under 2 GiB; save its weights beside it",
                            diag);
    uint8_t *bytes = malloc(size + 1);
    vx_status status = bytes ? read_bytes(path, 0, bytes, size, diag) : diag_no_memory(diag);
    if (status == VX_SUCCESS && memmem(bytes, size, word, strlen(word)))
        status = unpack(model, bytes, size, diag);
    free(bytes);
    return status;
}

vx_status read_model_file(struct onnx_model *model, struct diag *diag)
{
    return read_if_it_has("", model, diag);
}

/* External weights */

static const char *external_entry(const Onnx__TensorProto *tensor, const char *key)
{
    for (size_t i = 0; i < tensor->n_external_data; i++) {
        if (strcmp(text_or_empty(tensor->external_data[i]->key), key) == 0)
            return tensor->external_data[i]->value;
    }
    return NULL;
}

/* Negative if it is no count. */
static int64_t external_count(const Onnx__TensorProto *tensor, const char *key, int64_t otherwise)
{
    const char *text = external_entry(tensor, key);
    char *end;
    int64_t count = text ? strtoimax(text, &end, 10) : otherwise;
    return text && (end == text || *end) ? -1 : count;
}

static bool is_beside(const char *real_path, const char *other)
{
    char copy[PATH_MAX], folder[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", other);
    return realpath(dirname(copy), folder) && starts_with(real_path, folder) &&
           (real_path[strlen(folder)] == '/' || strcmp(folder, "/") == 0);
}

/* A model that is a link may have its weights beside its target, as in a download cache. */
static vx_status check_within_folder(const struct onnx_model *model, const char *location,
                                     const char *path, struct diag *diag)
{
    char real[PATH_MAX], target[PATH_MAX];
    bool may_be_within = *location != '/' && !starts_with(location, "../");
    if (may_be_within && !realpath(path, real))
        return fail_to_read(path, strerror(errno), diag);
    if (may_be_within && (is_beside(real, model->path) ||
                          (realpath(model->path, target) && is_beside(real, target))))
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_VALUE,
                      "'%s' keeps weights in '%.500s', which is outside its folder", model->path,
                      location);
}

/* The caller frees it. NULL if out of memory. */
static char *path_of(const struct onnx_model *model, const char *location)
{
    const char *slash = strrchr(model->path, '/');
    struct text text = {0};
    text_printf(&text, "%.*s%s", slash ? (int)(slash - model->path) + 1 : 0, model->path, location);
    return text_take(&text);
}

vx_status read_external(const struct onnx_model *model, const Onnx__TensorProto *tensor,
                        void *bytes, size_t size, struct diag *diag)
{
    const char *location = external_entry(tensor, "location");
    int64_t offset = external_count(tensor, "offset", 0), file_size;
    if (!location || offset < 0 || external_count(tensor, "length", (int64_t)size) != (int64_t)size)
        return model_damaged(model, diag, "the external data of '%.200s' does not suit its shape",
                             text_or_empty(tensor->name));
    char *path = path_of(model, location);
    if (!path)
        return diag_no_memory(diag);
    if (check_within_folder(model, location, path, diag) == VX_SUCCESS &&
        measure_file(path, diag, &file_size) == VX_SUCCESS)
        read_bytes(path, offset, bytes, size, diag);
    free(path);
    return diag->status;
}

static void visit_file_of(const struct onnx_model *model, const Onnx__TensorProto *tensor,
                          rvx_file_f visit, void *user, struct diag *diag)
{
    const char *location = tensor ? external_entry(tensor, "location") : NULL;
    char *path = location ? path_of(model, location) : NULL;
    if (path)
        visit(user, path);
    else if (location)
        (void)diag_no_memory(diag);
    free(path);
}

vx_status onnx_list_files(const char *path, rvx_file_f visit, void *user, struct diag *diag)
{
    struct onnx_model model = {.path = (char *)path};
    if (read_if_it_has("location", &model, diag) == VX_SUCCESS && model.proto) {
        const Onnx__GraphProto *graph = model.proto->graph;
        for (size_t i = 0; i < graph->n_initializer; i++)
            visit_file_of(&model, graph->initializer[i], visit, user, diag);
        for (size_t i = 0; i < graph->n_node; i++) {
            for (size_t k = 0; k < graph->node[i]->n_attribute; k++)
                visit_file_of(&model, graph->node[i]->attribute[k]->t, visit, user, diag);
        }
    }
    onnx__model_proto__free_unpacked(model.proto, NULL);
    return diag->status;
}
