#include "run/trace/snapshot.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "gdf/constants.h"
#include "golden/compare/frames.h"
#include "golden/compare/items.h"
#include "run/trace/item_classes.h"
#include "transfer/image_access.h"
#include "transfer/tensor_access.h"

static enum status take_image(struct frame *frame, vx_image image, struct place place)
{
    struct mapped_image mapped;
    enum status status = image_map(place, image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    if (frame_allocate(frame, &mapped.frame.shape))
        frame_copy(frame, &mapped.frame);
    else
        status = fail_memory(place);
    return first_failure(status, image_unmap(place, &mapped));
}

enum status snapshot_take(struct snapshot *snapshot, vx_reference ref, struct place place)
{
    *snapshot = (struct snapshot){.ref = ref, .type = type_of(ref)};
    if (snapshot->type == VX_TYPE_IMAGE)
        return take_image(&snapshot->frame, (vx_image)ref, place);
    if (snapshot->type == VX_TYPE_TENSOR)
        return tensor_fetch(&snapshot->tensor, ref, place);
    enum status status = open_as_items(&snapshot->list, ref, place);
    return status == STATUS_OK ? item_object_fetch(&snapshot->list) : status;
}

void snapshot_free(struct snapshot *snapshot)
{
    frame_free(&snapshot->frame);
    free(snapshot->tensor.bytes);
    item_object_close(&snapshot->list);
    *snapshot = (struct snapshot){0};
}

enum status snapshot_restore(struct snapshot *snapshot, struct place place)
{
    if (snapshot->type == VX_TYPE_TENSOR)
        return tensor_store(&snapshot->tensor, snapshot->ref, place);
    if (snapshot->type != VX_TYPE_IMAGE)
        return item_object_store(&snapshot->list);

    struct mapped_image mapped;
    enum status status = image_map(place, (vx_image)snapshot->ref, VX_WRITE_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    frame_copy(&mapped.frame, &snapshot->frame);
    return image_unmap(place, &mapped);
}

static void hash_frame(XXH3_state_t *state, const struct frame *frame)
{
    /* The rest of the last byte of a row of bits is padding, or a neighbour's pixels. */
    int odd_bits = frame->shape.format->sample_bits == 1 ? frame->shape.width % 8 : 0;
    for (int p = 0; p < frame_plane_count(frame->shape.format); p++) {
        struct plane_shape plane = frame_plane(&frame->shape, p);
        for (int y = 0; y < plane.height; y++) {
            const uint8_t *row = frame_row(frame, p, y);
            XXH3_64bits_update(state, row, plane.row_bytes - (odd_bits > 0));
            if (odd_bits > 0) {
                uint8_t last = row[plane.row_bytes - 1] & ((1 << odd_bits) - 1);
                XXH3_64bits_update(state, &last, 1);
            }
        }
    }
}

static void hash_items(XXH3_state_t *state, const struct items *items)
{
    if (items->layout.has_scale)
        XXH3_64bits_update(state, &items->scale, sizeof items->scale);
    XXH3_64bits_update(state, items->bytes, items->count * items->layout.item_size);
}

/* The sides of any object, as if it were a tensor. */
static struct tensor_layout measure(const struct snapshot *snapshot)
{
    const struct frame_shape *image = &snapshot->frame.shape;
    size_t count = snapshot->list.items.count, columns = snapshot->list.items.layout.columns;
    if (snapshot->type == VX_TYPE_TENSOR)
        return snapshot->tensor.layout;
    if (snapshot->type == VX_TYPE_IMAGE)
        return (struct tensor_layout){.rank = 2, .dims = {image->width, image->height}};
    if (columns > 0)
        return (struct tensor_layout){.rank = 2, .dims = {columns, count / columns}};
    return (struct tensor_layout){.rank = 1, .dims = {count}};
}

static void print_shape(char *shape, size_t size, const struct snapshot *snapshot)
{
    struct tensor_layout sides = measure(snapshot);
    size_t length = snprintf(shape, size, "%s", name_of(snapshot->type).text);
    for (char *blank = shape; (blank = strchr(blank, ' '));)
        *blank = '-'; /* blanks separate a trace's fields */

    for (vx_size i = 0; i < sides.rank && length < size; i++)
        length += snprintf(shape + length, size - length, "%c%zu", i ? 'x' : ':', sides.dims[i]);
    if (snapshot->type == VX_TYPE_IMAGE && length < size)
        (void)snprintf(shape + length, size - length, ":%s", snapshot->frame.shape.format->name);
}

struct digest snapshot_digest(const struct snapshot *snapshot)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    if (snapshot->type == VX_TYPE_IMAGE)
        hash_frame(&state, &snapshot->frame);
    else if (snapshot->type == VX_TYPE_TENSOR)
        XXH3_64bits_update(&state, snapshot->tensor.bytes, tensor_bytes(&snapshot->tensor.layout));
    else
        hash_items(&state, &snapshot->list.items);

    struct digest digest;
    print_shape(digest.shape, sizeof digest.shape, snapshot);
    (void)snprintf(digest.hash, sizeof digest.hash, "%016" PRIx64, XXH3_64bits_digest(&state));
    return digest;
}

static enum status image_digest(vx_image image, struct place place, struct digest *digest)
{
    struct mapped_image mapped;
    enum status status = image_map(place, image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    *digest = snapshot_digest(&(struct snapshot){.type = VX_TYPE_IMAGE, .frame = mapped.frame});
    return image_unmap(place, &mapped);
}

enum status object_digest(vx_reference ref, struct place place, struct digest *digest)
{
    if (type_of(ref) == VX_TYPE_IMAGE)
        return image_digest((vx_image)ref, place, digest);
    struct snapshot snapshot;
    enum status status = snapshot_take(&snapshot, ref, place);
    if (status == STATUS_OK)
        *digest = snapshot_digest(&snapshot);
    snapshot_free(&snapshot);
    return status;
}

static bool frames_differ(const struct frame *expected, const struct frame *actual,
                          struct finding *finding, struct text *detail)
{
    const struct frame_format *format = actual->shape.format;
    const struct tolerance exact = {0};
    struct frame_difference difference =
        frames_compare(expected, actual, frame_whole(&actual->shape), &exact);
    if (difference.failures == 0)
        return false;

    *finding = frames_finding(&difference, format);
    frames_describe(detail, &difference, format, &exact);
    return true;
}

/* A view, so that a tensor too is compared bit for bit. */
static struct items items_of(const struct snapshot *snapshot)
{
    const struct tensor *tensor = &snapshot->tensor;
    if (snapshot->type != VX_TYPE_TENSOR)
        return snapshot->list.items;
    return (struct items){
        .layout = {.fields = {{.type = tensor->layout.type}},
                   .item_size = value_size(tensor->layout.type)},
        .count = tensor_elements(&tensor->layout),
        .bytes = tensor->bytes,
    };
}

static void point_at_item(const struct snapshot *expected, const struct snapshot *actual,
                          struct item_cursor at, struct finding *finding, struct text *detail)
{
    struct items golden = items_of(expected), items = items_of(actual);
    struct value wanted = items_get(&golden, at), found = items_get(&items, at);
    finding->has_position = finding->has_items = true;
    finding->x = (int64_t)at.item;
    finding->channel = at.field;
    finding->expected = (double)value_number(&wanted);
    finding->actual = (double)value_number(&found);

    text_printf(detail, "first at ");
    if (actual->type == VX_TYPE_TENSOR)
        print_tensor_index(detail, &actual->tensor.layout, at.item);
    else
        print_item_place(detail, &items.layout, at);
    text_printf(detail, ": expected ");
    value_print(detail, &wanted);
    text_printf(detail, ", actual ");
    value_print(detail, &found);
    text_printf(detail, "; ");
}

static bool lists_differ(const struct snapshot *expected, const struct snapshot *actual,
                         struct finding *finding, struct text *detail)
{
    struct items wanted = items_of(expected), found = items_of(actual);
    struct item_difference difference = compare_items(&found, &wanted, NULL);
    if (difference.count == 0 && wanted.scale == found.scale)
        return false;

    *finding = (struct finding){
        .count = (int64_t)difference.count,
        .total = (int64_t)difference.total,
        .largest_error = difference.largest_error,
    };
    if (wanted.scale != found.scale)
        text_printf(detail, "expected scale %u, actual %u; ", wanted.scale, found.scale);
    if (wanted.count != found.count)
        text_printf(detail, "expected %zu item(s), actual %zu; ", wanted.count, found.count);
    if (difference.has_first)
        point_at_item(expected, actual, difference.first, finding, detail);
    text_printf(detail, "%zu of %zu item(s) differ", difference.count, difference.total);
    return true;
}

bool snapshots_differ(const struct snapshot *expected, const struct snapshot *actual,
                      struct finding *finding, struct text *detail)
{
    return actual->type == VX_TYPE_IMAGE
               ? frames_differ(&expected->frame, &actual->frame, finding, detail)
               : lists_differ(expected, actual, finding, detail);
}
