/* Thresholds as OpenVX 1.1 had them: of a data type, with 32-bit values as attributes. */
#include <VX/vx_compatibility.h>

#include "base/names.h"
#include "vx/host.h"
#include "vx/legacy.h"

static const vx_df_image formats[] = {VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, VX_DF_IMAGE_U16,
                                      VX_DF_IMAGE_S32, VX_DF_IMAGE_U32};

vx_threshold vxCreateThreshold(vx_context context, vx_enum type, vx_enum data_type)
{
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (format_find(formats[i])->sample_type == data_type)
            return vxCreateThresholdForImage(context, type, formats[i], VX_DF_IMAGE_U8);
    }
    return reference_error(context, VX_ERROR_INVALID_TYPE,
                           "threshold type is %s, expected UINT8, INT16, UINT16, INT32 or UINT32",
                           name_of(data_type).text);
}

/* -1 if this kind of threshold has no such value. */
static int word_of(const struct object *threshold, vx_enum attribute)
{
    bool is_range = threshold->meta.threshold.kind == VX_THRESHOLD_TYPE_RANGE;
    switch (attribute) {
    case VX_THRESHOLD_THRESHOLD_VALUE:
        return is_range ? -1 : THRESHOLD_LOWER;
    case VX_THRESHOLD_THRESHOLD_LOWER:
        return is_range ? THRESHOLD_LOWER : -1;
    case VX_THRESHOLD_THRESHOLD_UPPER:
        return is_range ? THRESHOLD_UPPER : -1;
    case VX_THRESHOLD_TRUE_VALUE:
        return THRESHOLD_TRUE;
    case VX_THRESHOLD_FALSE_VALUE:
        return THRESHOLD_FALSE;
    default:
        return -1;
    }
}

static vx_status copy_word(struct object *threshold, vx_enum attribute, void *ptr, vx_size size,
                           vx_enum usage)
{
    int word = word_of(threshold, attribute);
    if (word < 0)
        return VX_ERROR_NOT_SUPPORTED;
    if (!ptr || size != sizeof(int32_t))
        return VX_ERROR_INVALID_PARAMETERS;
    vx_status status = host_check(threshold, VX_TYPE_THRESHOLD, usage, VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS)
        return status;
    struct region region = region_of_items(threshold->buffers[0], word * size, 1, size);
    return host_copy(threshold, region, (struct patch){.at = ptr}, usage);
}

vx_status legacy_query_threshold(struct object *threshold, vx_enum attribute, void *ptr,
                                 vx_size size)
{
    if (attribute == VX_THRESHOLD_DATA_TYPE)
        return ATTRIBUTE_GET(ptr, size, vx_enum, format_find(threshold->meta.format)->sample_type);
    return copy_word(threshold, attribute, ptr, size, VX_READ_ONLY);
}

vx_status legacy_set_threshold(struct object *threshold, vx_enum attribute, const void *ptr,
                               vx_size size)
{
    return copy_word(threshold, attribute, (void *)ptr, size, VX_WRITE_ONLY);
}
