/* The types of plain data: the standard ones, and structs that the program registers. */
#include <stdio.h>
#include <string.h>

#include "vx/context.h"
#include "vx/object_class.h"

static const unsigned char standard_sizes[] = {
    [VX_TYPE_CHAR] = sizeof(vx_char),
    [VX_TYPE_INT8] = sizeof(vx_int8),
    [VX_TYPE_UINT8] = sizeof(vx_uint8),
    [VX_TYPE_INT16] = sizeof(vx_int16),
    [VX_TYPE_UINT16] = sizeof(vx_uint16),
    [VX_TYPE_INT32] = sizeof(vx_int32),
    [VX_TYPE_UINT32] = sizeof(vx_uint32),
    [VX_TYPE_INT64] = sizeof(vx_int64),
    [VX_TYPE_UINT64] = sizeof(vx_uint64),
    [VX_TYPE_FLOAT16] = sizeof(vx_uint16),
    [VX_TYPE_FLOAT32] = sizeof(vx_float32),
    [VX_TYPE_FLOAT64] = sizeof(vx_float64),
    [VX_TYPE_ENUM] = sizeof(vx_enum),
    [VX_TYPE_SIZE] = sizeof(vx_size),
    [VX_TYPE_DF_IMAGE] = sizeof(vx_df_image),
    [VX_TYPE_BOOL] = sizeof(vx_bool),
    [VX_TYPE_RECTANGLE] = sizeof(vx_rectangle_t),
    [VX_TYPE_KEYPOINT] = sizeof(vx_keypoint_t),
    [VX_TYPE_COORDINATES2D] = sizeof(vx_coordinates2d_t),
    [VX_TYPE_COORDINATES3D] = sizeof(vx_coordinates3d_t),
    [VX_TYPE_COORDINATES2DF] = sizeof(vx_coordinates2df_t),
    [VX_TYPE_NN_CONVOLUTION_PARAMS] = sizeof(vx_nn_convolution_params_t),
    [VX_TYPE_NN_DECONVOLUTION_PARAMS] = sizeof(vx_nn_deconvolution_params_t),
    [VX_TYPE_NN_ROI_POOL_PARAMS] = sizeof(vx_nn_roi_pool_params_t),
    [VX_TYPE_HOG_PARAMS] = sizeof(vx_hog_t),
    [VX_TYPE_HOUGH_LINES_PARAMS] = sizeof(vx_hough_lines_p_t),
    [VX_TYPE_LINE_2D] = sizeof(vx_line2d_t),
    [VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS] = sizeof(vx_tensor_matrix_multiply_params_t),
};

/* All zeros for a type that was not registered. */
static struct user_struct find_struct(vx_context context, vx_enum type)
{
    struct user_struct found = {0};
    size_t index = (size_t)type - VX_TYPE_USER_STRUCT_START;
    pthread_mutex_lock(&context->lock);
    if (index < (size_t)context->user_structs.count)
        found = context->user_structs.at[index];
    pthread_mutex_unlock(&context->lock);
    return found;
}

size_t context_type_size(vx_context context, vx_enum type)
{
    if ((size_t)type < ARRAY_COUNT(standard_sizes))
        return standard_sizes[type];
    return type == RVX_TYPE_BLOB  ? sizeof(rvx_blob_t)
           : type == RVX_TYPE_BOX ? sizeof(rvx_box_t)
                                  : find_struct(context, type).size;
}

vx_enum vxRegisterUserStructWithName(vx_context context, vx_size size, const vx_char *name)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_TYPE_INVALID;
    if (size == 0 || size > RVX_MAX_DATA_BYTES) {
        reference_fail(context, VX_ERROR_INVALID_PARAMETERS, "struct size is %zu, expected 1 to %d",
                       size, RVX_MAX_DATA_BYTES);
        return VX_TYPE_INVALID;
    }
    struct user_struct added = {.size = size};
    snprintf(added.name, sizeof added.name, "%s", name ? name : "");

    pthread_mutex_lock(&context->lock);
    vx_enum type = VX_TYPE_USER_STRUCT_START + context->user_structs.count;
    bool fits = type <= VX_TYPE_USER_STRUCT_END && VEC_PUSH(context->user_structs, added);
    pthread_mutex_unlock(&context->lock);

    if (!fits)
        reference_fail(context, VX_ERROR_NO_RESOURCES, "no room for another struct type");
    return fits ? type : VX_TYPE_INVALID;
}

vx_enum vxRegisterUserStruct(vx_context context, vx_size size)
{
    return vxRegisterUserStructWithName(context, size, NULL);
}

vx_status vxGetUserStructNameByEnum(vx_context context, vx_enum type, vx_char *name,
                                    vx_size name_size)
{
    if (!reference_is(context, VX_TYPE_CONTEXT) || !name)
        return reference_fail(context, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the name");

    struct user_struct found = find_struct(context, type);
    size_t needed = strlen(found.name) + 1;
    if (needed == 1)
        return reference_fail(context, VX_FAILURE, "type %#x is no named struct", (unsigned)type);
    if (name_size < needed)
        return reference_fail(context, VX_ERROR_NO_MEMORY, "the name '%s' needs %zu bytes, not %zu",
                              found.name, needed, name_size);
    memcpy(name, found.name, needed);
    return VX_SUCCESS;
}

vx_status vxGetUserStructEnumByName(vx_context context, const vx_char *name, vx_enum *type)
{
    if (!reference_is(context, VX_TYPE_CONTEXT) || !type)
        return reference_fail(context, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the type");
    if (!name || !*name)
        return reference_fail(context, VX_FAILURE, "no struct name was given");

    for (vx_enum each = VX_TYPE_USER_STRUCT_START;; each++) {
        struct user_struct found = find_struct(context, each);
        if (found.size == 0)
            return reference_fail(context, VX_FAILURE, "no struct is named '%s'", name);
        if (strcmp(found.name, name) == 0) {
            *type = each;
            return VX_SUCCESS;
        }
    }
}
