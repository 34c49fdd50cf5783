/* The tensors in a model's file. Large ones go straight to buffers, so that each is held once. */
#include "cl/buffer.h"
#include "onnx/model.h"

#define ONNX_TYPE(name) ONNX__TENSOR_PROTO__DATA_TYPE__##name

vx_enum type_from_onnx(int64_t number)
{
    static const vx_enum types[] = {
        [ONNX_TYPE(FLOAT)] = VX_TYPE_FLOAT32, [ONNX_TYPE(FLOAT16)] = VX_TYPE_FLOAT16,
        [ONNX_TYPE(UINT8)] = VX_TYPE_UINT8,   [ONNX_TYPE(INT8)] = VX_TYPE_INT8,
        [ONNX_TYPE(UINT16)] = VX_TYPE_UINT16, [ONNX_TYPE(INT16)] = VX_TYPE_INT16,
        [ONNX_TYPE(UINT32)] = VX_TYPE_UINT32, [ONNX_TYPE(INT32)] = VX_TYPE_INT32,
        [ONNX_TYPE(INT64)] = VX_TYPE_INT64,   [ONNX_TYPE(BOOL)] = VX_TYPE_BOOL,
    };
    return (uint64_t)number < ARRAY_COUNT(types) ? types[number] : 0;
}

const char *onnx_type_name(int64_t number)
{
    const ProtobufCEnumValue *known =
        number == (int)number ? protobuf_c_enum_descriptor_get_value(
                                    &onnx__tensor_proto__data_type__descriptor, (int)number)
                              : NULL;
    return known ? known->name : "a float or an integer of 8 bits or fewer";
}

static const Onnx__TensorProto *stored_tensor(const struct model_value *value)
{
    return value->sparse ? value->sparse->values : value->dense;
}

int64_t stored_onnx_type(const struct model_value *value)
{
    if (!value->literal)
        return stored_tensor(value) ? stored_tensor(value)->data_type : 0;
    const char *name = value->literal->name;
    return starts_with(name, "value_float") ? ONNX_TYPE(FLOAT)
           : starts_with(name, "value_int") ? ONNX_TYPE(INT64)
                                            : ONNX_TYPE(STRING);
}

bool extents_fit(const struct extents *shape, vx_enum type)
{
    int64_t bytes = tensor_element_size(stored_type(type));
    for (int i = 0; i < shape->rank && bytes <= RVX_MAX_DATA_BYTES; i++) {
        if (shape->at[i] < 0 || shape->at[i] > RVX_MAX_DATA_BYTES)
            return false;
        bytes *= shape->at[i] ? shape->at[i] : 1;
    }
    return bytes <= RVX_MAX_DATA_BYTES;
}

static size_t size_in_bytes(const struct network_tensor *tensor)
{
    return extents_count(&tensor->shape) * tensor_element_size(stored_type(tensor->type));
}

struct buffer *buffer_for(const struct network_tensor *tensor, const void *elements)
{
    struct buffer *buffer = buffer_create(tensor_buffer_size(
        extents_count(&tensor->shape), tensor_element_size(stored_type(tensor->type))));
    struct diag diag = {0};
    void *bytes;
    if (buffer && elements && buffer_map(buffer, ACCESS_REPLACE, &diag, &bytes) == VX_SUCCESS) {
        memcpy((char *)bytes + PLANE_MARGIN, elements, size_in_bytes(tensor));
        buffer_unmap(buffer, ACCESS_REPLACE);
    } else if (elements) {
        buffer_free(&buffer);
    }
    diag_free(&diag);
    return buffer;
}

/* Copies the low `size` bytes of each item, which come first. */
static bool narrow(void *to, size_t total, size_t size, const void *items, size_t count,
                   size_t item_size)
{
    for (size_t i = 0; i < count && count * size == total; i++)
        memcpy((char *)to + i * size, (const char *)items + i * item_size, size);
    return count * size == total;
}

static bool decode_doubles(const Onnx__TensorProto *tensor, float *floats, size_t count)
{
    const void *doubles =
        tensor->has_raw_data ? tensor->raw_data.data : (void *)tensor->double_data;
    size_t size =
        tensor->has_raw_data ? tensor->raw_data.len : tensor->n_double_data * sizeof(double);
    for (size_t i = 0; i < count && size == count * sizeof(double); i++)
        floats[i] = (float)((const double *)doubles)[i];
    return size == count * sizeof(double);
}

bool decode_tensor(const Onnx__TensorProto *tensor, void *bytes, size_t size)
{
    size_t each = tensor_element_size(stored_type(type_from_onnx(tensor->data_type)));
    if (tensor->data_type == ONNX_TYPE(DOUBLE))
        return decode_doubles(tensor, bytes, size / sizeof(float));
    if (tensor->has_raw_data)
        return narrow(bytes, size, tensor->raw_data.len, tensor->raw_data.data, size > 0, 0);
    if (tensor->data_type == ONNX_TYPE(FLOAT))
        return narrow(bytes, size, each, tensor->float_data, tensor->n_float_data, sizeof(float));
    if (tensor->data_type == ONNX_TYPE(INT64))
        return narrow(bytes, size, each, tensor->int64_data, tensor->n_int64_data, sizeof(int64_t));
    if (tensor->data_type == ONNX_TYPE(UINT32))
        return narrow(bytes, size, each, tensor->uint64_data, tensor->n_uint64_data,
                      sizeof(uint64_t));
    return narrow(bytes, size, each, tensor->int32_data, tensor->n_int32_data, sizeof(int32_t));
}

static bool decode_literal(const Onnx__AttributeProto *literal, void *bytes, size_t size)
{
    switch (literal->type) {
    case ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__FLOAT:
        return narrow(bytes, size, sizeof(float), &literal->f, 1, 0);
    case ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__INT:
        return narrow(bytes, size, sizeof(int64_t), &literal->i, 1, 0);
    case ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__FLOATS:
        return narrow(bytes, size, sizeof(float), literal->floats, literal->n_floats,
                      sizeof(float));
    default:
        return narrow(bytes, size, sizeof(int64_t), literal->ints, literal->n_ints,
                      sizeof(int64_t));
    }
}

/* The index of an element, from its own or from one for each axis. Negative if there is none. */
static int64_t sparse_index(const struct extents *shape, const int64_t *indices, int count)
{
    int64_t index = 0;
    for (int i = 0; i < count; i++) {
        int64_t extent = count == shape->rank ? shape->at[i] : extents_count(shape);
        if (indices[i] < 0 || indices[i] >= extent)
            return -1;
        index = index * extent + indices[i];
    }
    return index;
}

/* `bytes` are zeros. */
static bool decode_sparse(const Onnx__SparseTensorProto *sparse,
                          const struct network_tensor *tensor, char *bytes)
{
    const Onnx__TensorProto *values = sparse->values, *indices = sparse->indices;
    if (!indices || indices->data_type != ONNX_TYPE(INT64) || values->n_dims != 1 ||
        values->dims[0] < 0 || values->dims[0] > extents_count(&tensor->shape))
        return false;
    size_t count = values->dims[0], size = tensor_element_size(stored_type(tensor->type));
    int axes = indices->n_dims > 1 ? tensor->shape.rank : 1;
    char *numbers = malloc(count * size + 1);
    int64_t *places = malloc(count * axes * sizeof *places + 1);
    bool is_sound = numbers && places && decode_tensor(values, numbers, count * size) &&
                    decode_tensor(indices, places, count * axes * sizeof *places);
    for (size_t i = 0; i < count && is_sound; i++) {
        int64_t index = sparse_index(&tensor->shape, places + i * axes, axes);
        is_sound = index >= 0;
        if (is_sound)
            memcpy(bytes + index * size, numbers + i * size, size);
    }
    free(numbers);
    free(places);
    return is_sound;
}

static vx_status describe(const struct onnx_model *model, struct model_value *value,
                          struct diag *diag)
{
    const Onnx__AttributeProto *literal = value->literal;
    int64_t length = literal ? (int64_t)(literal->n_floats + literal->n_ints) : 0;
    size_t rank = literal         ? literal->name[strlen(literal->name) - 1] == 's'
                  : value->sparse ? value->sparse->n_dims
                                  : value->dense->n_dims;
    const int64_t *dims = literal         ? &length
                          : value->sparse ? value->sparse->dims
                                          : value->dense->dims;

    vx_enum type = type_from_onnx(stored_onnx_type(value));
    struct network_tensor *tensor = &value->constant;
    *tensor = (struct network_tensor){.type = type ? type : VX_TYPE_FLOAT32,
                                      .name = value->name,
                                      .layer = -1,
                                      .is_constant = true};
    for (; tensor->shape.rank < (int)rank && rank <= TENSOR_MAX_DIMS; tensor->shape.rank++)
        tensor->shape.at[tensor->shape.rank] = dims[tensor->shape.rank];
    if (rank <= TENSOR_MAX_DIMS && extents_fit(&tensor->shape, tensor->type))
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                      "'%s' cannot run: the constant '%.200s' is beyond a tensor's limits of %d "
                      "dimensions and %d bytes",
                      model->path, value->name, TENSOR_MAX_DIMS, RVX_MAX_DATA_BYTES);
}

static vx_status fill(const struct onnx_model *model, struct model_value *value, uint8_t *bytes,
                      struct diag *diag)
{
    const Onnx__TensorProto *dense = value->dense;
    size_t size = size_in_bytes(&value->constant);
    if (dense && dense->data_location == ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL)
        read_external(model, dense, bytes, size, diag);
    else if (!(dense           ? decode_tensor(dense, bytes, size)
               : value->sparse ? decode_sparse(value->sparse, &value->constant, (char *)bytes)
                               : decode_literal(value->literal, bytes, size)))
        model_damaged(model, diag, "the data of '%.200s' does not suit its shape", value->name);

    for (size_t i = 0; i < size && value->constant.type == VX_TYPE_BOOL && !diag->status; i++)
        bytes[i] = bytes[i] != 0;
    return diag->status;
}

vx_status load_constant(struct onnx_model *model, struct model_value *value, struct diag *diag)
{
    struct network_tensor *tensor = &value->constant;
    if (describe(model, value, diag) != VX_SUCCESS)
        return diag->status;
    if (extents_count(&tensor->shape) <= ONNX_MAX_KNOWN_ELEMENTS) {
        uint8_t *elements = calloc(1, size_in_bytes(tensor) + 1);
        tensor->elements = elements;
        return elements ? fill(model, value, elements, diag) : diag_no_memory(diag);
    }

    void *bytes;
    tensor->buffer = buffer_for(tensor, NULL);
    if (!tensor->buffer)
        return diag_no_memory(diag);
    if (buffer_map(tensor->buffer, ACCESS_REPLACE, diag, &bytes) == VX_SUCCESS) {
        fill(model, value, (uint8_t *)bytes + PLANE_MARGIN, diag);
        buffer_unmap(tensor->buffer, ACCESS_REPLACE);
    }
    return diag->status;
}
