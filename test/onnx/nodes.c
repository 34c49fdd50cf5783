/*
 * Usage: nodes FOLDER...
 * Runs test cases in ONNX's own layout, and prints a line for each: passed, refused or WRONG.
 */
#include <VX/vx_ext_runvx.h>
#include <glob.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/vec.h"
#include "onnx.pb-c.h"

#define ONNX_TYPE(name) ONNX__TENSOR_PROTO__DATA_TYPE__##name

/* ONNX's own. $ABSOLUTE_TOLERANCE replaces the second. */
static const double relative_tolerance = 1e-3;
static double absolute_tolerance = 1e-7;

static const struct type {
    vx_enum type;
    size_t size;
} types[] = {
    [ONNX_TYPE(FLOAT)] = {VX_TYPE_FLOAT32, 4}, [ONNX_TYPE(FLOAT16)] = {VX_TYPE_FLOAT16, 2},
    [ONNX_TYPE(UINT8)] = {VX_TYPE_UINT8, 1},   [ONNX_TYPE(INT8)] = {VX_TYPE_INT8, 1},
    [ONNX_TYPE(UINT16)] = {VX_TYPE_UINT16, 2}, [ONNX_TYPE(INT16)] = {VX_TYPE_INT16, 2},
    [ONNX_TYPE(UINT32)] = {VX_TYPE_UINT32, 4}, [ONNX_TYPE(INT32)] = {VX_TYPE_INT32, 4},
    [ONNX_TYPE(INT64)] = {VX_TYPE_INT64, 8},   [ONNX_TYPE(BOOL)] = {VX_TYPE_UINT8, 1},
};

/* Packed, with dimension 0 fastest. */
struct tensor {
    struct type type;
    vx_size rank, count, dims[RVX_MAX_TENSOR_DIMS], strides[RVX_MAX_TENSOR_DIMS];
    unsigned char *bytes;
};

static struct text log_text;

static void on_log(vx_context context, vx_reference reference, vx_status status,
                   const vx_char *text)
{
    (void)context, (void)reference, (void)status;
    for (; *text; text++)
        text_printf(&log_text, "%c", *text == '\n' ? ' ' : *text);
}

static Onnx__TensorProto *read_proto(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(size + 1);
    Onnx__TensorProto *proto =
        fread(bytes, 1, size, file) == size ? onnx__tensor_proto__unpack(NULL, size, bytes) : NULL;
    free(bytes);
    fclose(file);
    return proto;
}

/* False for what no tensor of ours can be. */
static bool describe(const Onnx__TensorProto *proto, struct tensor *tensor)
{
    if (!proto || (size_t)proto->data_type >= ARRAY_COUNT(types) ||
        proto->n_dims > RVX_MAX_TENSOR_DIMS)
        return false;
    *tensor =
        (struct tensor){types[proto->data_type], proto->n_dims ? proto->n_dims : 1, .count = 1};
    for (size_t i = 0; i < tensor->rank; i++) {
        tensor->dims[i] = proto->n_dims ? proto->dims[proto->n_dims - 1 - i] : 1;
        tensor->strides[i] = tensor->count * tensor->type.size;
        tensor->count *= tensor->dims[i];
    }
    return tensor->type.size > 0 && tensor->count > 0;
}

static bool read_tensor(const char *folder, const char *kind, int index, struct tensor *tensor)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s_%d.pb", folder, kind, index);
    Onnx__TensorProto *proto = read_proto(path);
    *tensor = (struct tensor){0};
    bool is_ours = describe(proto, tensor);
    tensor->bytes = is_ours ? calloc(tensor->count, tensor->type.size) : NULL;
    for (size_t i = 0, size = tensor->type.size; is_ours && i < tensor->count; i++) {
        const void *element = proto->has_raw_data    ? (void *)(proto->raw_data.data + i * size)
                              : proto->n_float_data  ? (void *)&proto->float_data[i]
                              : proto->n_int64_data  ? (void *)&proto->int64_data[i]
                              : proto->n_uint64_data ? (void *)&proto->uint64_data[i]
                                                     : (void *)&proto->int32_data[i];
        memcpy(tensor->bytes + i * size, element, size);
    }
    onnx__tensor_proto__free_unpacked(proto, NULL);
    return is_ours;
}

static vx_status copy(vx_tensor object, const struct tensor *tensor, void *bytes, vx_enum usage)
{
    static const vx_size start[RVX_MAX_TENSOR_DIMS];
    return vxCopyTensorPatch(object, tensor->rank, start, tensor->dims, tensor->strides, bytes,
                             usage, VX_MEMORY_TYPE_HOST);
}

static double real_at(const struct tensor *tensor, const unsigned char *bytes, size_t index)
{
    if (tensor->type.type == VX_TYPE_FLOAT32)
        return ((const float *)bytes)[index];
    int bits = ((const uint16_t *)bytes)[index], exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

static bool is_right(const struct tensor *expected, const unsigned char *found, size_t index)
{
    size_t size = expected->type.size;
    if (expected->type.type != VX_TYPE_FLOAT32 && expected->type.type != VX_TYPE_FLOAT16)
        return memcmp(expected->bytes + index * size, found + index * size, size) == 0;
    double right = real_at(expected, expected->bytes, index),
           value = real_at(expected, found, index);
    if (!isfinite(right))
        return isnan(right) ? isnan(value) : value == right;
    return fabs(value - right) <= absolute_tolerance + relative_tolerance * fabs(right);
}

/* An output is left open, so that a wrong shape shows as one. */
static bool matches(vx_tensor object, const struct tensor *expected)
{
    vx_size rank = 0, dims[RVX_MAX_TENSOR_DIMS] = {0};
    vx_enum type = 0;
    vxQueryTensor(object, VX_TENSOR_NUMBER_OF_DIMS, &rank, sizeof rank);
    vxQueryTensor(object, VX_TENSOR_DIMS, dims, sizeof dims);
    vxQueryTensor(object, VX_TENSOR_DATA_TYPE, &type, sizeof type);
    if (rank != expected->rank || type != expected->type.type ||
        memcmp(dims, expected->dims, rank * sizeof *dims) != 0) {
        text_printf(&log_text, "an output has another shape or type");
        return false;
    }
    unsigned char *found = malloc(expected->count * expected->type.size);
    size_t index = 0;
    if (copy(object, expected, found, VX_READ_ONLY) == VX_SUCCESS) {
        while (index < expected->count && is_right(expected, found, index))
            index++;
    }
    free(found);
    if (index < expected->count)
        text_printf(&log_text, "element %zu of an output differs", index);
    return index == expected->count;
}

static vx_tensor make_input(vx_context context, const char *folder, int index)
{
    struct tensor tensor;
    if (!read_tensor(folder, "input", index, &tensor)) {
        text_printf(&log_text, "input %d is no tensor that can be made", index);
        return NULL;
    }
    vx_tensor object = vxCreateTensor(context, tensor.rank, tensor.dims, tensor.type.type, 0);
    copy(object, &tensor, tensor.bytes, VX_WRITE_ONLY);
    free(tensor.bytes);
    return object;
}

static const char *run_data_set(vx_context context, vx_kernel kernel, const char *folder)
{
    vx_graph graph = vxCreateGraph(context);
    vx_node node = vxCreateGenericNode(graph, kernel);
    vx_tensor outputs[64];
    int output_count = 0;
    rvx_parameter_info_t info;
    for (int i = 0; rvxDescribeParameter(kernel, i, &info) == VX_SUCCESS; i++) {
        if (info.is_optional)
            continue;
        vx_tensor tensor =
            info.direction == VX_INPUT
                ? make_input(context, folder, i)
                : (outputs[output_count++] = vxCreateVirtualTensor(graph, 0, NULL, 0, 0));
        if (!tensor)
            return "refused";
        vxSetParameterByIndex(node, i, (vx_reference)tensor);
        if (info.direction != VX_INPUT) /* which keeps it, and no layer's */
            vxAddParameterToGraph(graph, vxGetParameterByIndex(node, i));
    }
    if (rvxCheckGraph(graph) != VX_SUCCESS)
        return "refused";

    vx_bool keeps = vx_false_e;
    vxSetContextAttribute(context, RVX_CONTEXT_KEEP_VIRTUALS, &keeps, sizeof keeps);
    bool is_passed = vxProcessGraph(graph) == VX_SUCCESS;
    keeps = vx_true_e;
    vxSetContextAttribute(context, RVX_CONTEXT_KEEP_VIRTUALS, &keeps, sizeof keeps);
    for (int i = 0; i < output_count && is_passed; i++) {
        struct tensor expected;
        is_passed = read_tensor(folder, "output", i, &expected) && matches(outputs[i], &expected);
        free(expected.bytes);
    }
    return is_passed ? "passed" : "WRONG";
}

static const char *run_case(vx_context context, const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/model.onnx", folder);
    vx_kernel kernel = vxImportKernelFromURL(context, "onnx", path);
    if (vxGetStatus((vx_reference)kernel) != VX_SUCCESS)
        return "refused";

    glob_t sets;
    snprintf(path, sizeof path, "%s/test_data_set_*", folder);
    const char *verdict = glob(path, 0, NULL, &sets) == 0 ? "passed" : "WRONG";
    for (size_t i = 0; i < sets.gl_pathc && strcmp(verdict, "passed") == 0; i++)
        verdict = run_data_set(context, kernel, sets.gl_pathv[i]);
    globfree(&sets);
    return verdict;
}

int main(int argc, char **argv)
{
    const char *tolerance = getenv("ABSOLUTE_TOLERANCE");
    if (tolerance)
        absolute_tolerance = strtod(tolerance, NULL);
    for (int i = 1; i < argc; i++) {
        vx_context context = vxCreateContext();
        vxRegisterLogCallback(context, on_log, vx_false_e);
        const char *verdict = run_case(context, argv[i]);
        printf("%s %s %s\n", verdict, basename(argv[i]), text_string(&log_text));
        fflush(stdout);
        text_free(&log_text);
        vxReleaseContext(&context);
    }
    return 0;
}
