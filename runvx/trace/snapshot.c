#include "trace/snapshot.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "compare/frames.h"
#include "compare/items.h"
#include "names.h"
#include "trace/item_classes.h"
#include "transfer/image_access.h"

static bool is_image(const struct snapshot *snapshot)
{
    return snapshot->frame.shape.format != NULL;
}

static void copy_rows(const struct frame *to, const struct frame *from)
{
    for (int p = 0; p < frame_plane_count(from->shape.format); p++) {
        struct plane_shape plane = frame_plane(&from->shape, p);
        for (int y = 0; y < plane.height; y++)
            memcpy(frame_row(to, p, y), frame_row(from, p, y), plane.row_bytes);
    }
}

static enum status take_image(struct frame *frame, vx_image image, struct place place)
{
    struct mapped_image mapped;
    enum status status = image_map(place, image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    if (frame_allocate(frame, &mapped.frame.shape))
        copy_rows(frame, &mapped.frame);
    else
        status = fail_memory(place);
    return first_failure(status, image_unmap(place, &mapped));
}

enum status snapshot_take(struct snapshot *snapshot, vx_reference ref, struct place place)
{
    *snapshot = (struct snapshot){.ref = ref};
    if (type_of(ref) == VX_TYPE_IMAGE)
        return take_image(&snapshot->frame, (vx_image)ref, place);
    enum status status = open_as_items(&snapshot->list, ref, place);
    return status == STATUS_OK ? item_object_fetch(&snapshot->list) : status;
}

void snapshot_free(struct snapshot *snapshot)
{
    frame_free(&snapshot->frame);
    item_object_close(&snapshot->list);
    *snapshot = (struct snapshot){0};
}

enum status snapshot_restore(struct snapshot *snapshot, struct place place)
{
    if (!is_image(snapshot))
        return item_object_store(&snapshot->list);

    struct mapped_image mapped;
    enum status status = image_map(place, (vx_image)snapshot->ref, VX_WRITE_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    copy_rows(&mapped.frame, &snapshot->frame);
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

/* Fills in as many sides as the object has, the fastest first. */
static vx_size measure(const struct snapshot *snapshot, vx_size sides[MAX_SIDES])
{
    const struct items *items = &snapshot->list.items;
    if (is_image(snapshot)) {
        sides[0] = snapshot->frame.shape.width;
        sides[1] = snapshot->frame.shape.height;
        return 2;
    }
    if (type_of(snapshot->ref) == VX_TYPE_TENSOR)
        return tensor_sides(snapshot->ref, sides);
    size_t columns = items->layout.columns;
    sides[0] = columns ? columns : items->count;
    sides[1] = columns ? items->count / columns : 1;
    return columns ? 2 : 1;
}

static void print_shape(char *shape, size_t size, const struct snapshot *snapshot)
{
    vx_size sides[MAX_SIDES], count = measure(snapshot, sides);
    size_t length = snprintf(shape, size, "%s", constant_name(type_of(snapshot->ref)).text);
    for (vx_size i = 0; i < count && length < size; i++)
        length += snprintf(shape + length, size - length, "%c%zu", i ? 'x' : ':', sides[i]);
    if (is_image(snapshot) && length < size)
        (void)snprintf(shape + length, size - length, ":%s", snapshot->frame.shape.format->name);
}

struct digest snapshot_digest(const struct snapshot *snapshot)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    if (is_image(snapshot))
        hash_frame(&state, &snapshot->frame);
    else
        hash_items(&state, &snapshot->list.items);

    struct digest digest;
    print_shape(digest.shape, sizeof digest.shape, snapshot);
    (void)snprintf(digest.hash, sizeof digest.hash, "%016" PRIx64, XXH3_64bits_digest(&state));
    return digest;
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

    const struct sample_difference *first = &difference.first;
    *finding = (struct finding){
        .count = (int64_t)difference.failures,
        .total = (int64_t)difference.tally.samples,
        .largest_error = difference.tally.largest,
        .has_position = true,
        .plane = first->plane,
        .channel = (int)(strchr(format->channels, first->channel) - format->channels),
        .x = first->x,
        .y = first->y,
        .expected = first->expected,
        .actual = first->actual,
    };
    frames_describe(detail, &difference, format, &exact);
    return true;
}

static void print_place(struct text *text, const struct snapshot *snapshot, struct item_cursor at)
{
    if (type_of(snapshot->ref) != VX_TYPE_TENSOR) {
        print_item_place(text, &snapshot->list.items.layout, at);
        return;
    }
    vx_size sides[MAX_SIDES], count = tensor_sides(snapshot->ref, sides);
    for (vx_size i = 0, rest = at.item; i < count; rest /= sides[i++])
        text_printf(text, "%s%zu%s", i ? "," : "element {", rest % sides[i],
                    i + 1 == count ? "}" : "");
}

static void point_at_item(const struct snapshot *expected, const struct snapshot *actual,
                          struct item_cursor at, struct finding *finding, struct text *detail)
{
    struct value wanted = items_get(&expected->list.items, at);
    struct value found = items_get(&actual->list.items, at);
    finding->has_position = true;
    finding->x = (int64_t)at.item;
    finding->expected = (double)value_number(&wanted);
    finding->actual = (double)value_number(&found);

    text_printf(detail, "first at ");
    print_place(detail, actual, at);
    text_printf(detail, ": expected ");
    value_print(detail, &wanted);
    text_printf(detail, ", actual ");
    value_print(detail, &found);
    text_printf(detail, "; ");
}

static bool lists_differ(const struct snapshot *expected, const struct snapshot *actual,
                         struct finding *finding, struct text *detail)
{
    const struct items *wanted = &expected->list.items, *found = &actual->list.items;
    struct item_difference difference = compare_items(found, wanted, NULL);
    if (difference.count == 0 && wanted->scale == found->scale)
        return false;

    *finding = (struct finding){
        .count = (int64_t)difference.count,
        .total = (int64_t)difference.total,
        .largest_error = difference.largest_error,
    };
    if (wanted->scale != found->scale)
        text_printf(detail, "expected scale %u, actual %u; ", wanted->scale, found->scale);
    if (wanted->count != found->count)
        text_printf(detail, "expected %zu item(s), actual %zu; ", wanted->count, found->count);
    if (difference.has_first)
        point_at_item(expected, actual, difference.first, finding, detail);
    text_printf(detail, "%zu of %zu item(s) differ", difference.count, difference.total);
    return true;
}

bool snapshots_differ(const struct snapshot *expected, const struct snapshot *actual,
                      struct finding *finding, struct text *detail)
{
    return is_image(actual) ? frames_differ(&expected->frame, &actual->frame, finding, detail)
                            : lists_differ(expected, actual, finding, detail);
}
