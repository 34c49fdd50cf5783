#include "run/trace/item_classes.h"

#include "gdf/parameters.h"

static struct item_layout layout_of(vx_enum type, size_t count)
{
    return (struct item_layout){
        .fields = {{.type = type}}, .item_size = value_size(type), .capacity = count};
}

static struct item_layout describe_scalar(vx_reference object)
{
    vx_enum type = VX_TYPE_INVALID;
    vxQueryScalar((vx_scalar)object, VX_SCALAR_TYPE, &type, sizeof type);
    size_t struct_size = parameters_size(type);
    return struct_size ? layout_of(VX_TYPE_UINT8, struct_size) : layout_of(type, 1);
}

static vx_status copy_scalar(vx_reference object, struct items *items, vx_enum usage)
{
    size_t size = items->layout.item_size * items->layout.capacity;
    return vxCopyScalarWithSize((vx_scalar)object, size, items->bytes, usage, VX_MEMORY_TYPE_HOST);
}

/* The values for true and false, then the limits. */
static struct item_layout describe_threshold(vx_reference object)
{
    vx_enum type = VX_THRESHOLD_TYPE_BINARY;
    vxQueryThreshold((vx_threshold)object, VX_THRESHOLD_TYPE, &type, sizeof type);
    return layout_of(VX_TYPE_UINT32, type == VX_THRESHOLD_TYPE_RANGE ? 4 : 3);
}

static vx_status copy_threshold(vx_reference object, struct items *items, vx_enum usage)
{
    vx_threshold threshold = (vx_threshold)object;
    vx_uint32 *words = (vx_uint32 *)items->bytes;
    vx_pixel_value_t pixels[4] = {0};
    for (size_t i = 0; i < items->count; i++)
        pixels[i].U32 = words[i];

    vx_enum host = VX_MEMORY_TYPE_HOST;
    vx_status status = vxCopyThresholdOutput(threshold, &pixels[0], &pixels[1], usage, host);
    if (status == VX_SUCCESS)
        status = items->count == 3
                     ? vxCopyThresholdValue(threshold, &pixels[2], usage, host)
                     : vxCopyThresholdRange(threshold, &pixels[2], &pixels[3], usage, host);
    for (size_t i = 0; i < items->count; i++)
        words[i] = pixels[i].U32;
    return status;
}

static const struct item_class classes[] = {
    {.type = VX_TYPE_SCALAR, .describe = describe_scalar, .copy = copy_scalar},
    {.type = VX_TYPE_THRESHOLD, .describe = describe_threshold, .copy = copy_threshold},
};

enum status open_as_items(struct item_object *object, vx_reference ref, struct place place)
{
    vx_enum type = type_of(ref);
    for (size_t i = 0; i < ARRAY_COUNT(classes); i++) {
        if (classes[i].type == type) {
            *object = (struct item_object){.class = &classes[i], .ref = ref, .place = place};
            struct item_layout layout = classes[i].describe(ref);
            return items_allocate(&object->items, &layout, place);
        }
    }
    return item_object_open(object, ref, place);
}
