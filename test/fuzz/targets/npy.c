/* NumPy's files, read into tensors of several layouts, and into images. */
#include "fuzz/kit.h"
#include "io/tensor_file.h"

static enum status read_all(struct tensor *tensor, const struct data_file *file)
{
    struct tensor_reader reader;
    enum status status = tensor_reader_open(&reader, file, &tensor->layout);
    for (bool has_tensor = true; status == STATUS_OK && has_tensor;) {
        status = tensor_reader_peek(&reader, &has_tensor);
        if (status == STATUS_OK && has_tensor)
            status = reader.taken % 2 ? tensor_reader_skip(&reader, tensor->bytes)
                                      : tensor_reader_read(&reader, tensor->bytes);
    }
    tensor_reader_close(&reader);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct tensor_layout layouts[] = {
        {VX_TYPE_UINT8, 1, {4}},
        {VX_TYPE_INT16, 2, {3, 2}},
        {VX_TYPE_FLOAT16, 1, {1}},
        {VX_TYPE_FLOAT32, TENSOR_MAX_RANK, {2, 1, 1, 3, 1, 2}},
    };
    struct faults faults = {0};
    struct data_file file = {.place.faults = &faults, .name = "tensor"};
    sandbox_put(file.name, data, size);
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        struct tensor tensor = {layouts[i], malloc(tensor_bytes(&layouts[i]))};
        expect_reported(tensor_load(&tensor, &file), &faults);
        expect_reported(read_all(&tensor, &file), &faults);
        free(tensor.bytes);
    }
    read_as_frames("image.npy", data, size);
    return 0;
}
