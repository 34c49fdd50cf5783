/* The program's access to a tensor's elements, and tensors in the program's own memory. */
#include <string.h>

#include "vx/host.h"
#include "vx/tensor.h"

static void pack_strides(const struct meta *meta, vx_size strides[TENSOR_MAX_DIMS])
{
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        strides[i] = i ? strides[i - 1] * meta->tensor.shape.dims[i - 1] : meta->item_size;
}

/* The block's `face.offset` counts from the root's first element. */
static struct block measure(const struct meta *whole, struct box box, const vx_size *strides)
{
    struct block block = {.face = {.item_size = whole->item_size, .is_whole = true}};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        block.dims[i] = box.end[i] - box.start[i];
        block.strides[i] = strides[i];
        block.face.offset += box.start[i] * strides[i];
        block.face.is_whole &= block.dims[i] == whole->tensor.shape.dims[i];
    }
    block.face.width = block.dims[0];
    block.face.height = block.dims[1];
    block.face.home = (struct patch){NULL, strides[0], strides[1]};
    return block;
}

struct block tensor_buffer_block(const struct object *object, struct box box)
{
    const struct object *root = &tensor_root(object)->object;
    vx_size strides[TENSOR_MAX_DIMS];
    pack_strides(&root->meta, strides);
    struct block block = measure(&root->meta, box, strides);
    block.face.buffer = root->buffers[0];
    block.face.offset += PLANE_MARGIN;
    return block;
}

vx_status tensor_block(const struct object *object, struct box box, struct diag *diag,
                       struct block *out)
{
    vx_tensor root = tensor_root(object);
    if (!root->is_from_handle) {
        *out = tensor_buffer_block(object, box);
        return VX_SUCCESS;
    }
    *out = measure(&root->object.meta, box, root->strides);
    if (!root->handle)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "the tensor has no memory: swap a handle in");
    out->face.home.at = root->handle + out->face.offset;
    return VX_SUCCESS;
}

/* Moves dimensions 0 to `top`. Those that are packed on both sides go as one. */
static void move(const struct block *block, int top, uint8_t *to, const vx_size *to_strides,
                 const uint8_t *from, const vx_size *from_strides)
{
    size_t run = block->face.item_size;
    int packed = 0;
    while (packed <= top &&
           (block->dims[packed] == 1 || (to_strides[packed] == run && from_strides[packed] == run)))
        run *= block->dims[packed++];
    if (packed > top) {
        memmove(to, from, run);
        return;
    }
    for (size_t i = 0; i < block->dims[top]; i++)
        move(block, top - 1, to + i * to_strides[top], to_strides, from + i * from_strides[top],
             from_strides);
}

static vx_status copy_block(struct block block, uint8_t *other, const vx_size *strides,
                            bool is_write, struct diag *diag)
{
    enum access access = region_access(&block.face, is_write);
    vx_status status = region_open(&block.face, access, diag);
    if (status != VX_SUCCESS)
        return status;
    if (is_write)
        move(&block, TENSOR_MAX_DIMS - 1, block.face.home.at, block.strides, other, strides);
    else
        move(&block, TENSOR_MAX_DIMS - 1, other, strides, block.face.home.at, block.strides);
    region_close(&block.face, access);
    return VX_SUCCESS;
}

vx_status tensor_transfer(struct object *object, bool is_import, bool may_replace,
                          struct diag *diag)
{
    struct block user, ours = tensor_buffer_block(object, object->box);
    ours.face.is_whole &= may_replace;
    vx_status status = tensor_block(object, object->box, diag, &user);
    if (status != VX_SUCCESS)
        return status;
    return copy_block(ours, user.face.home.at, user.strides, is_import, diag);
}

/* Takes `rank` of the program's strides, if each steps over all that the lower ones span. */
static vx_status take_strides(void *object, const struct block *block, vx_size rank,
                              const vx_size *given, vx_size strides[TENSOR_MAX_DIMS])
{
    if (!given)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "no strides were given");
    size_t span = block->face.item_size;
    for (size_t i = 0; i < TENSOR_MAX_DIMS; i++) {
        strides[i] = i < rank ? given[i] : span;
        if (block->dims[i] > 1 && (strides[i] < span || strides[i] > PTRDIFF_MAX / block->dims[i]))
            return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                                  "a stride of %zu bytes does not suit dimension %zu, whose "
                                  "slices take %zu",
                                  strides[i], i, span);
        span += (block->dims[i] - 1) * strides[i];
    }
    return VX_SUCCESS;
}

/* Checks the arguments that copying and mapping share. */
static vx_status find_patch(vx_tensor tensor, vx_size rank, const vx_size *start,
                            const vx_size *end, vx_enum usage, vx_enum mem_type, struct block *out)
{
    struct box box;
    vx_status status = host_check(tensor, VX_TYPE_TENSOR, usage, mem_type);
    if (status == VX_SUCCESS)
        status = tensor_find_box(tensor, rank, start, end, &box);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    status = tensor_block(&tensor->object, box, &diag, out);
    reference_report(tensor, &diag);
    return status;
}

vx_status vxCopyTensorPatch(vx_tensor tensor, vx_size num_dims, const vx_size *start,
                            const vx_size *end, const vx_size *stride, void *ptr, vx_enum usage,
                            vx_enum mem_type)
{
    struct block block;
    vx_size strides[TENSOR_MAX_DIMS] = {0};
    vx_status status = find_patch(tensor, num_dims, start, end, usage, mem_type, &block);
    if (status == VX_SUCCESS)
        status = host_check_copy(tensor, ptr, usage);
    if (status == VX_SUCCESS)
        status = take_strides(tensor, &block, num_dims, stride, strides);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    copy_block(block, ptr, strides, usage == VX_WRITE_ONLY, &diag);
    return reference_report(tensor, &diag);
}

vx_status vxMapTensorPatch(vx_tensor tensor, vx_size num_dims, const vx_size *start,
                           const vx_size *end, vx_map_id *map_id, vx_size *stride, void **ptr,
                           vx_enum usage, vx_enum mem_type)
{
    struct block block;
    vx_status status = find_patch(tensor, num_dims, start, end, usage, mem_type, &block);
    if (status != VX_SUCCESS)
        return status;
    if (!stride)
        return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the strides");
    memcpy(stride, block.strides, num_dims * sizeof *stride);
    return host_map(&tensor->object, block.face, usage, 0, map_id, ptr, NULL);
}

vx_status vxUnmapTensorPatch(vx_tensor tensor, vx_map_id map_id)
{
    return host_unmap(tensor, VX_TYPE_TENSOR, map_id);
}

vx_tensor vxCreateTensorFromHandle(vx_context context, vx_size num_dims, const vx_size *dims,
                                   vx_enum type, vx_int8 fixed_point_position,
                                   const vx_size *stride, void *ptr, vx_enum mem_type)
{
    if (mem_type != VX_MEMORY_TYPE_HOST)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "a tensor from a handle needs its elements in host memory");
    vx_tensor tensor = vxCreateTensor(context, num_dims, dims, type, fixed_point_position);
    if (!reference_is(tensor, VX_TYPE_TENSOR))
        return tensor;

    struct block block = tensor_buffer_block(&tensor->object, tensor->object.box);
    vx_status status = take_strides(context, &block, num_dims, stride, tensor->strides);
    if (status != VX_SUCCESS) {
        vxReleaseTensor(&tensor);
        return reference_logged_error(context, status);
    }
    tensor->is_from_handle = true;
    tensor->handle = ptr;
    return tensor;
}

/*
 * Programs swap the handles of ordinary tensors too. Such a tensor's first handle is a packed copy
 * of its elements, in a second buffer that stays mapped for as long as the tensor lives.
 */
static vx_status make_handle(vx_tensor tensor, struct diag *diag)
{
    struct object *object = &tensor->object;
    struct block block = tensor_buffer_block(object, object->box);
    void *bytes = NULL;
    vx_status status = object_allocate(object, 1, buffer_size(block.face.buffer), diag);
    if (status == VX_SUCCESS)
        status = buffer_map(object->buffers[1], ACCESS_REPLACE, diag, &bytes);
    if (status == VX_SUCCESS)
        status = copy_block(block, bytes, block.strides, false, diag);
    if (status != VX_SUCCESS) {
        buffer_free(&object->buffers[1]);
        return status;
    }
    tensor->is_from_handle = true;
    tensor->handle = bytes;
    memcpy(tensor->strides, block.strides, sizeof tensor->strides);
    return VX_SUCCESS;
}

vx_status vxSwapTensorHandle(vx_tensor tensor, void *new_ptr, void **prev_ptr)
{
    if (!reference_is(tensor, VX_TYPE_TENSOR))
        return VX_ERROR_INVALID_REFERENCE;
    if (tensor->object.root || tensor->object.is_virtual)
        return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                              "a view or a virtual tensor has no handle to swap");
    if (tensor->object.maps > 0)
        return reference_fail(tensor, VX_FAILURE, "a mapped tensor cannot swap its handle");
    vx_status status = host_check_loans(&tensor->object, VX_WRITE_ONLY);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    if (!tensor->is_from_handle && make_handle(tensor, &diag) != VX_SUCCESS)
        return reference_report(tensor, &diag);

    if (prev_ptr)
        *prev_ptr = tensor->handle;
    tensor->handle = new_ptr;
    return VX_SUCCESS;
}
