/* A model's file, through its import to the text of its kernels. */
#include "fuzz/plans.h"
#include "fuzz/sandbox.h"
#include "onnx/model.h"
#include "vx/network.h"

enum {
    MAX_ELEMENTS = 1 << 16,
    MAX_FIELDS = 1024,
};

/* Changed bytes seldom leave a message whole, so most mutations are of its fields. */

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

struct fields {
    int64_t *numbers[MAX_FIELDS];
    char **texts[MAX_FIELDS];
    int number_count, text_count;
};

static void find_fields(ProtobufCMessage *message, struct fields *fields)
{
    for (unsigned f = 0; message && f < message->descriptor->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[f];
        char *quantifier = (char *)message + field->quantifier_offset;
        void *member = (char *)message + field->offset;
        bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
        size_t count = is_list ? *(size_t *)quantifier : 1;
        member = is_list ? *(void **)member : member;
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(uint32_t *)quantifier != field->id)
            continue;
        for (size_t i = 0; i < count; i++) {
            if (field->type == PROTOBUF_C_TYPE_MESSAGE)
                find_fields(((ProtobufCMessage **)member)[i], fields);
            if (field->type == PROTOBUF_C_TYPE_INT64 && fields->number_count < MAX_FIELDS)
                fields->numbers[fields->number_count++] = (int64_t *)member + i;
            if (field->type == PROTOBUF_C_TYPE_STRING && ((char **)member)[i] &&
                fields->text_count < MAX_FIELDS)
                fields->texts[fields->text_count++] = (char **)member + i;
        }
    }
}

static void mutate_fields(struct fields *fields, unsigned seed)
{
    static const int64_t far[] = {255,       65536,     INT32_MAX / 2, INT32_MAX,
                                  INT32_MIN, 1LL << 32, INT64_MAX,     INT64_MIN};
    do {
        int pick = rand_r(&seed);
        if (pick % 8 && fields->number_count) {
            *fields->numbers[rand_r(&seed) % fields->number_count] =
                pick % 3 ? pick / 24 % 12 - 3 : far[pick / 24 % ARRAY_COUNT(far)];
        } else if (fields->text_count) {
            char **a = fields->texts[rand_r(&seed) % fields->text_count], *old = *a;
            *a = strdup(*fields->texts[rand_r(&seed) % fields->text_count]);
            free(old);
        }
    } while (rand_r(&seed) % 2);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    Onnx__ModelProto *model = seed % 4 ? onnx__model_proto__unpack(NULL, size, data) : NULL;
    if (!model)
        return LLVMFuzzerMutate(data, size, max_size);
    struct fields fields = {0};
    find_fields(&model->base, &fields);
    mutate_fields(&fields, seed);
    if (onnx__model_proto__get_packed_size(model) <= max_size)
        size = onnx__model_proto__pack(model, data);
    onnx__model_proto__free_unpacked(model, NULL);
    return size;
}

/* As declared, and at random where that is open. One that may decide a shape gets numbers. */
static vx_tensor make_input(vx_context context, const struct onnx_port *port, unsigned *seed)
{
    static const int64_t choices[] = {0, 0, 1, 1, 1, 2, 2, 3, 4, -1, -2, INT64_MAX, INT64_MIN};
    vx_size open = 1 + rand_r(seed) % 3;
    struct tensor_shape shape = port->shape;
    vx_size start[TENSOR_MAX_DIMS] = {0}, strides[TENSOR_MAX_DIMS], count = 1;
    shape.rank = shape.rank ? shape.rank : 1;
    for (vx_size i = 0; i < shape.rank; i++) {
        shape.dims[i] =
            shape.dims[i] && shape.dims[i] < MAX_ELEMENTS / count ? shape.dims[i] : open;
        strides[i] = count * sizeof(int64_t);
        count *= shape.dims[i];
    }
    vx_tensor tensor = vxCreateTensor(context, shape.rank, shape.dims,
                                      port->type ? port->type : VX_TYPE_FLOAT32, 0);
    int64_t numbers[8];
    for (size_t i = 0; i < ARRAY_COUNT(numbers); i++)
        numbers[i] = choices[rand_r(seed) % ARRAY_COUNT(choices)];
    if (port->type == VX_TYPE_INT64 && count <= ARRAY_COUNT(numbers))
        vxCopyTensorPatch(tensor, shape.rank, start, shape.dims, strides, numbers, VX_WRITE_ONLY,
                          VX_MEMORY_TYPE_HOST);
    return tensor;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox_put("model.onnx", data, size);
    vx_context context = vxCreateContext();
    vx_kernel kernel = vxImportKernelFromURL(context, "onnx", "model.onnx");
    if (vxGetStatus((vx_reference)kernel) == VX_SUCCESS) {
        vx_graph graph = vxCreateGraph(context);
        vx_node node = vxCreateGenericNode(graph, kernel);
        unsigned seed = size;
        const struct onnx_port *port;
        for (int i = 0; (port = onnx_port(kernel->network->model, i)); i++) {
            vx_tensor tensor = port->is_input ? make_input(context, port, &seed)
                                              : vxCreateVirtualTensor(graph, 0, NULL, 0, 0);
            vxSetParameterByIndex(node, i, (vx_reference)tensor);
        }
        plan_without_device(graph, size);
    }
    vxReleaseContext(&context);
    return 0;
}
