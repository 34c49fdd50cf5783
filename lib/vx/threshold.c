#include "base/names.h"
#include "vx/host.h"
#include "vx/legacy.h"
#include "vx/object_class.h"
#include "vx/rgbx.h"

/* The inverse of format_pixel_word(). */
static vx_pixel_value_t to_pixel(vx_df_image format, int32_t word)
{
    vx_pixel_value_t pixel = {.reserved = {0}};
    if (format == VX_DF_IMAGE_U8)
        pixel.U8 = word;
    else if (format == VX_DF_IMAGE_U16 || format == VX_DF_IMAGE_S16)
        pixel.U16 = word;
    else
        pixel.S32 = word;
    return pixel;
}

static vx_status check_format(const char *side, vx_df_image code, struct diag *diag)
{
    const struct format *format = format_find(code);
    if (format && format->planes[0].bits <= 32)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_FORMAT,
                      "threshold %s format is %s, expected an image format such as U008", side,
                      name_of(code).text);
}

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context, (void)may_be_open;
    vx_enum kind = meta->threshold.kind;
    if (kind != VX_THRESHOLD_TYPE_BINARY && kind != VX_THRESHOLD_TYPE_RANGE)
        return diag_error(diag, VX_ERROR_INVALID_TYPE,
                          "threshold type is %s, expected BINARY or RANGE", name_of(kind).text);
    meta->item_size = sizeof(int32_t);
    vx_status status = check_format("input", meta->format, diag);
    if (status != VX_SUCCESS)
        return status;
    return check_format("output", meta->threshold.output_format, diag);
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    int32_t words[THRESHOLD_WORDS] = {
        [THRESHOLD_TRUE] =
            format_pixel_word(object->meta.threshold.output_format, &(vx_pixel_value_t){.S32 = -1}),
    };
    vx_status status = object_allocate(object, 0, sizeof words, diag);
    if (status != VX_SUCCESS)
        return status;
    return region_copy(region_of_items(object->buffers[0], 0, 1, sizeof words),
                       (struct patch){.at = (uint8_t *)words}, true, diag);
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_THRESHOLD_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->threshold.kind);
    case VX_THRESHOLD_INPUT_FORMAT:
        return ATTRIBUTE_GET(ptr, size, vx_df_image, rgbx_answer(meta->format, meta->says_rgbx));
    case VX_THRESHOLD_OUTPUT_FORMAT:
        return ATTRIBUTE_GET(ptr, size, vx_df_image,
                             rgbx_answer(meta->threshold.output_format, meta->output_says_rgbx));
    default:
        return legacy_query_threshold(object, attribute, ptr, size);
    }
}

const struct object_class threshold_class = {
    .type = VX_TYPE_THRESHOLD,
    .settle = settle,
    .furnish = furnish,
    .query = query,
    .set = legacy_set_threshold,
};

static struct meta describe(vx_enum kind, vx_df_image input_format, vx_df_image output_format)
{
    return (struct meta){
        .type = VX_TYPE_THRESHOLD, .format = input_format, .threshold = {kind, output_format}};
}

vx_threshold vxCreateThresholdForImage(vx_context context, vx_enum type, vx_df_image input_format,
                                       vx_df_image output_format)
{
    struct meta meta = describe(type, input_format, output_format);
    return object_new(context, &meta);
}

vx_threshold vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum type,
                                              vx_df_image input_format, vx_df_image output_format)
{
    struct meta meta = describe(type, input_format, output_format);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseThreshold(vx_threshold *threshold)
{
    return reference_release(threshold, VX_TYPE_THRESHOLD);
}

vx_status vxQueryThreshold(vx_threshold threshold, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(threshold, VX_TYPE_THRESHOLD, attribute, ptr, size);
}

vx_status vxSetThresholdAttribute(vx_threshold threshold, vx_enum attribute, const void *ptr,
                                  vx_size size)
{
    return object_set(threshold, VX_TYPE_THRESHOLD, attribute, ptr, size);
}

/* Copies `count` pixels to or from the words that begin at `first`. A `kind` of 0 means either. */
static vx_status copy_pixels(vx_threshold threshold, vx_enum kind, enum threshold_word first,
                             vx_pixel_value_t *const pixels[], int count, vx_enum usage,
                             vx_enum mem_type)
{
    vx_status status = host_check(threshold, VX_TYPE_THRESHOLD, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    struct object *object = (struct object *)threshold;
    const struct meta *meta = &object->meta;
    if (kind && kind != meta->threshold.kind)
        return reference_fail(object, VX_ERROR_NOT_COMPATIBLE, "the threshold is %s, not %s",
                              name_of(meta->threshold.kind).text, name_of(kind).text);
    if (!pixels[0] || !pixels[count - 1])
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "a value's address is NULL");

    vx_df_image format = kind ? (vx_df_image)meta->format : meta->threshold.output_format;
    int32_t words[2] = {0};
    for (int i = 0; i < count && usage == VX_WRITE_ONLY; i++)
        words[i] = format_pixel_word(format, pixels[i]);
    struct region region =
        region_of_items(object->buffers[0], first * sizeof *words, count, sizeof *words);
    status = host_copy(object, region, (struct patch){(uint8_t *)words, sizeof *words, 0}, usage);
    for (int i = 0; i < count && usage == VX_READ_ONLY && status == VX_SUCCESS; i++)
        *pixels[i] = to_pixel(format, words[i]);
    return status;
}

vx_status vxCopyThresholdValue(vx_threshold threshold, vx_pixel_value_t *value, vx_enum usage,
                               vx_enum mem_type)
{
    return copy_pixels(threshold, VX_THRESHOLD_TYPE_BINARY, THRESHOLD_LOWER, &value, 1, usage,
                       mem_type);
}

vx_status vxCopyThresholdRange(vx_threshold threshold, vx_pixel_value_t *lower,
                               vx_pixel_value_t *upper, vx_enum usage, vx_enum mem_type)
{
    vx_pixel_value_t *limits[] = {lower, upper};
    return copy_pixels(threshold, VX_THRESHOLD_TYPE_RANGE, THRESHOLD_LOWER, limits, 2, usage,
                       mem_type);
}

vx_status vxCopyThresholdOutput(vx_threshold threshold, vx_pixel_value_t *true_value,
                                vx_pixel_value_t *false_value, vx_enum usage, vx_enum mem_type)
{
    vx_pixel_value_t *outputs[] = {true_value, false_value};
    return copy_pixels(threshold, 0, THRESHOLD_TRUE, outputs, 2, usage, mem_type);
}
