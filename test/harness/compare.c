#include <inttypes.h>
#include <string.h>

#include "harness/tensor.h"

const char *value_describe(const struct value *value)
{
    const char *format = (const char *)&value->format;
    switch (value->type) {
    case 0:
        return "absent";
    case VX_TYPE_IMAGE:
        return scratch_printf("%.4s %dx%d", format, value->width, value->height);
    case VX_TYPE_PYRAMID:
        return scratch_printf("pyramid of %d from %.4s %dx%d", value->count, format, value->width,
                              value->height);
    case VX_TYPE_TENSOR:
        return tensor_describe(value);
    case VX_TYPE_SCALAR:
        if (value->bytes)
            return "struct";
        return value->format == VX_TYPE_ENUM ? scratch_printf("enum %#x", (int)element(value, 0))
                                             : scratch_printf("scalar %.9g", element(value, 0));
    case VX_TYPE_THRESHOLD:
        return scratch_printf("threshold %g..%g to %g or %g", element(value, THRESHOLD_LOWER),
                              element(value, THRESHOLD_UPPER), element(value, THRESHOLD_TRUE),
                              element(value, THRESHOLD_FALSE));
    default:
        return scratch_printf("object %#x of %d elements", value->type, element_count(value));
    }
}

static const char *channel_difference(const struct value *expected, const struct value *actual,
                                      int channel)
{
    const char *first = NULL;
    int count = 0, last_x = 0, last_y = 0;
    for (int y = 0; y < channel_height(expected, channel); y++) {
        for (int x = 0; x < channel_width(expected, channel); x++) {
            int64_t wanted = sample(expected, channel, x, y), found = sample(actual, channel, x, y);
            if (wanted == found)
                continue;
            if (count++ == 0)
                first = scratch_printf("(%d, %d) is %" PRId64 ", expected %" PRId64, x, y, found,
                                       wanted);
            last_x = x, last_y = y;
        }
    }
    return first ? scratch_printf("%s; %d differ in channel %d, the last at (%d, %d)", first, count,
                                  channel, last_x, last_y)
                 : NULL;
}

static const char *image_difference(const struct value *expected, const struct value *actual)
{
    const char *difference = NULL;
    for (int channel = 0; channel < channel_count(expected) && !difference; channel++)
        difference = channel_difference(expected, actual, channel);
    return difference;
}

static const char *pyramid_difference(const struct value *expected, const struct value *actual)
{
    for (int i = 0; i < expected->count; i++) {
        const char *difference = image_difference(&expected->levels[i], &actual->levels[i]);
        if (difference)
            return scratch_printf("level %d: %s", i, difference);
    }
    return NULL;
}

static const char *describe_item(const struct value *value, int index)
{
    if (value->format == VX_TYPE_KEYPOINT) {
        const vx_keypoint_t *point = (const vx_keypoint_t *)value->data + index;
        return scratch_printf("{(%d, %d) strength %.9g scale %g angle %g status %d error %.9g}",
                              point->x, point->y, point->strength, point->scale, point->orientation,
                              point->tracking_status, point->error);
    }
    if (value->format == RVX_TYPE_BLOB) {
        const rvx_blob_t *blob = (const rvx_blob_t *)value->data + index;
        return scratch_printf("{area %u in %ux%u from (%u, %u) about (%.9g, %.9g)}", blob->area,
                              blob->width, blob->height, blob->left, blob->top, blob->x, blob->y);
    }
    if (value->format == RVX_TYPE_BOX) {
        const rvx_box_t *box = (const rvx_box_t *)value->data + index;
        return scratch_printf("{box %u (%.9g, %.9g) to (%.9g, %.9g) label %u score %.9g}",
                              box->index, box->left, box->top, box->right, box->bottom, box->label,
                              box->score);
    }
    if (value->format == VX_TYPE_COORDINATES2D) {
        const vx_coordinates2d_t *point = (const vx_coordinates2d_t *)value->data + index;
        return scratch_printf("(%u, %u)", point->x, point->y);
    }
    return highest(element_type(value)) ? scratch_printf("%.10g", element(value, index)) : "other";
}

static const char *items_difference(const struct value *expected, const struct value *actual,
                                    int count)
{
    size_t size = type_size(element_type(expected));
    for (int i = 0; i < count; i++)
        if (memcmp((char *)expected->data + i * size, (char *)actual->data + i * size, size) != 0)
            return scratch_printf("item %d is %s, expected %s", i, describe_item(actual, i),
                                  describe_item(expected, i));
    return NULL;
}

const char *value_difference(const struct value *expected, const struct value *actual)
{
    switch (expected->type) {
    case VX_TYPE_IMAGE:
        return image_difference(expected, actual);
    case VX_TYPE_PYRAMID:
        return pyramid_difference(expected, actual);
    case VX_TYPE_ARRAY:
        if (expected->count != actual->count)
            return scratch_printf("it has %d items, expected %d", actual->count, expected->count);
        return items_difference(expected, actual, expected->count);
    default:
        return items_difference(expected, actual, element_count(expected));
    }
}
