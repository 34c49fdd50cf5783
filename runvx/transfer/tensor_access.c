#include "transfer/tensor_access.h"

#include "base/arith.h"
#include "io/stream.h"

struct tensor_layout tensor_layout_of(vx_reference ref)
{
    vx_tensor tensor = (vx_tensor)ref;
    struct tensor_layout layout = {0};
    vxQueryTensor(tensor, VX_TENSOR_DATA_TYPE, &layout.type, sizeof layout.type);
    vxQueryTensor(tensor, VX_TENSOR_NUMBER_OF_DIMS, &layout.rank, sizeof layout.rank);
    vxQueryTensor(tensor, VX_TENSOR_DIMS, layout.dims, sizeof layout.dims);
    return layout;
}

enum status tensor_allocate(struct tensor *copy, vx_reference ref, struct place place)
{
    if (!copy->bytes) {
        copy->layout = tensor_layout_of(ref);
        copy->bytes = aligned_alloc(STREAM_ALIGNMENT,
                                    round_up(tensor_bytes(&copy->layout), STREAM_ALIGNMENT));
    }
    return copy->bytes ? STATUS_OK : fail_memory(place);
}

static vx_status copy_elements(const struct tensor *copy, vx_reference ref, vx_enum usage)
{
    const struct tensor_layout *layout = &copy->layout;
    vx_size start[TENSOR_MAX_RANK] = {0}, strides[TENSOR_MAX_RANK] = {value_size(layout->type)};
    for (size_t i = 1; i < layout->rank; i++)
        strides[i] = strides[i - 1] * layout->dims[i - 1];
    return vxCopyTensorPatch((vx_tensor)ref, layout->rank, start, layout->dims, strides,
                             copy->bytes, usage, VX_MEMORY_TYPE_HOST);
}

enum status tensor_fetch(struct tensor *copy, vx_reference ref, struct place place)
{
    enum status status = tensor_allocate(copy, ref, place);
    if (status != STATUS_OK)
        return status;
    return check_vx(place, copy_elements(copy, ref, VX_READ_ONLY), "read the tensor");
}

enum status tensor_store(const struct tensor *copy, vx_reference ref, struct place place)
{
    return check_vx(place, copy_elements(copy, ref, VX_WRITE_ONLY), "fill the tensor");
}
