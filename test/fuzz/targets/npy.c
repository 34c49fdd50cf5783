/* NumPy's files, read into tensors of several layouts. */
#include "fuzz/kit.h"
#include "io/tensor_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct tensor_layout layouts[] = {
        {VX_TYPE_UINT8, 1, {4}},
        {VX_TYPE_INT16, 2, {3, 2}},
        {VX_TYPE_FLOAT16, 1, {1}},
        {VX_TYPE_FLOAT32, TENSOR_MAX_RANK, {2, 1, 1, 3, 1, 2}},
    };
    struct faults faults = {0};
    struct data_file file = {.place.faults = &faults, .name = "tensor.npy"};
    sandbox_put(file.name, data, size);
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        struct tensor tensor = {layouts[i], malloc(tensor_bytes(&layouts[i]))};
        expect_reported(tensor_load(&tensor, &file), &faults);
        free(tensor.bytes);
    }
    return 0;
}
