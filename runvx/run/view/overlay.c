#include "run/view/overlay.h"

#include <VX/vx_ext_runvx.h>
#include <math.h>

#include "base/arith.h"
#include "run/view/font.h"
#include "transfer/item_object.h"
#include "transfer/scalar.h"

/* In units, which grow with the canvas. */
enum {
    HEIGHT_PER_UNIT = 540,
    FONT_DOT = 2,
    MARK_RADIUS = 3,
    MARGIN = 4,
    CHART_WIDTH = 256,
    CHART_HEIGHT = 96,
};

enum {
    KEYPOINT_STATUS_FIELD = 5,
    BLOB_BOX_FIELD = 1,
};

static int unit_of(const struct overlays *overlays)
{
    return (int)max_of(1, overlays->canvas->shape.height / HEIGHT_PER_UNIT);
}

static rgb colour_of(int overlay)
{
    static const rgb palette[] = {0x00FF00, 0xFFFF00, 0x00FFFF, 0xFF60FF, 0xFF8000, 0x80A0FF};
    return palette[overlay % ARRAY_COUNT(palette)];
}

/* Clamped far enough out to be off any canvas, which is also where NaN goes. */
static int64_t coordinate(const struct items *items, size_t item, int field)
{
    return (int64_t)fmin(fmax(round(items_number(items, item, field)), INT32_MIN), INT32_MAX);
}

/* False for an item that has no place in the image. Most with named fields start with x and y. */
static bool mark_of(const struct item_object *array, size_t item, int radius, struct box *mark)
{
    const struct items *items = &array->items;
    if (!items->layout.fields[0].name || (array->item_type == VX_TYPE_KEYPOINT &&
                                          items_number(items, item, KEYPOINT_STATUS_FIELD) == 0))
        return false;

    int first = array->item_type == RVX_TYPE_BLOB ? BLOB_BOX_FIELD : 0;
    int64_t x = coordinate(items, item, first), y = coordinate(items, item, first + 1);
    if (array->item_type == RVX_TYPE_BLOB)
        *mark = (struct box){x, y, coordinate(items, item, first + 2),
                             coordinate(items, item, first + 3)};
    else if (array->item_type == VX_TYPE_RECTANGLE || array->item_type == RVX_TYPE_BOX)
        *mark = (struct box){x, y, coordinate(items, item, 2) - x, coordinate(items, item, 3) - y};
    else
        *mark = (struct box){x - radius, y - radius, 2 * radius + 1, 2 * radius + 1};
    return true;
}

static void draw_marks(struct overlays *overlays, const struct item_object *array,
                       struct text *caption)
{
    int unit = unit_of(overlays);
    size_t marked = 0;
    for (size_t item = 0; item < array->items.count; item++) {
        struct box mark;
        if (mark_of(array, item, MARK_RADIUS * unit, &mark)) {
            canvas_outline(overlays->canvas, mark, unit, colour_of(overlays->captions.count));
            marked++;
        }
    }
    if (array->item_type == VX_TYPE_KEYPOINT && marked < array->items.count)
        text_printf(caption, "%zu of ", marked);
    text_printf(caption, "%zu item(s)", array->items.count);
}

/* Where several items share a column of pixels, it shows them all, so that no peak is lost. */
static void draw_chart(struct overlays *overlays, const struct items *items, struct text *caption)
{
    double low = 0, high = 0;
    for (size_t item = 0; item < items->count; item++) {
        low = fmin(low, items_number(items, item, 0));
        high = fmax(high, items_number(items, item, 0));
    }
    text_printf(caption, "%.0f to %.0f", low, high);

    const struct frame_shape *shape = &overlays->canvas->shape;
    int unit = unit_of(overlays), margin = MARGIN * unit;
    struct box chart = {.x = overlays->next_chart + margin,
                        .width = min_of(CHART_WIDTH * unit, shape->width / 3 - margin),
                        .height = min_of(CHART_HEIGHT * unit, shape->height / 4)};
    chart.y = shape->height - margin - chart.height;
    overlays->next_chart = chart.x + chart.width;
    canvas_shade(overlays->canvas, chart);

    int64_t count = (int64_t)items->count;
    double pixels_per_value = (double)chart.height / fmax(high - low, 1);
    int64_t zero = chart.y + chart.height + llround(low * pixels_per_value);
    for (int64_t item = 0; item < count; item++) {
        int64_t left = item * chart.width / count, right = (item + 1) * chart.width / count;
        int64_t height = llround(items_number(items, item, 0) * pixels_per_value);
        struct box bar = {chart.x + left, zero - max_of(height, 0), max_of(right - left, 1),
                          llabs(height)};
        canvas_fill(overlays->canvas, bar, colour_of(overlays->captions.count));
    }
}

static enum status draw_items(struct overlays *overlays, vx_reference ref, struct place place,
                              struct text *caption)
{
    struct item_object object;
    enum status status = item_object_open(&object, ref, place);
    if (status == STATUS_OK)
        status = item_object_fetch(&object);
    if (status == STATUS_OK && object.item_type)
        draw_marks(overlays, &object, caption);
    else if (status == STATUS_OK)
        draw_chart(overlays, &object.items, caption);
    item_object_close(&object);
    return status;
}

static enum status print_scalar(vx_scalar scalar, struct place place, struct text *caption)
{
    struct value value;
    vx_status status = scalar_fetch(scalar, &value);

    if (status == VX_SUCCESS)
        value_print(caption, &value);
    return check_vx(place, status, "read the scalar");
}

enum status overlay_draw(struct overlays *overlays, vx_reference object, const char *name,
                         struct place place)
{
    struct text caption = {0};
    text_printf(&caption, "%s: ", name);
    enum status status = type_of(object) == VX_TYPE_SCALAR
                             ? print_scalar((vx_scalar)object, place, &caption)
                             : draw_items(overlays, object, place, &caption);
    char *line = text_take(&caption);
    if (line && VEC_PUSH(overlays->captions, line))
        return status;
    free(line);
    return fail_memory(place);
}

void overlays_finish(struct overlays *overlays)
{
    for (int i = 0, y = 0; i < overlays->captions.count; i++) {
        char *caption = overlays->captions.at[i];
        int dot = FONT_DOT * unit_of(overlays);
        struct box box = text_box(caption, 0, y, dot);
        canvas_shade(overlays->canvas, box);
        draw_text(overlays->canvas, caption, box.x, box.y, dot, colour_of(i));
        y += (int)box.height;
        free(caption);
    }
    VEC_FREE(overlays->captions);
}
