/* What follows a detector: suppression, and cutting out and drawing a list of boxes. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "harness/operation.h"

/* Suppression */

enum {
    BOXES,
    SCORES,
    OVERLAP,
    LEAST_SCORE,
    MOST,
    FORMAT,
    KEPT
};

/* Number `i` of those that a box has in a tensor. */
static float number_of(const struct call *call, int arg, int count, int box, int i)
{
    const struct value *tensor = call->args[arg];
    bool is_transposed =
        extent(call->args[BOXES], 0) != 4 || (count == 4 && extent(call->args[SCORES], 0) == 4);
    int each = element_count(tensor) / count;
    return (float)element(tensor, is_transposed ? i * count + box : box * each + i);
}

static rvx_box_t candidate(const struct call *call, int count, int index)
{
    int64_t format = call->args[FORMAT] ? integer_arg(call, FORMAT) : RVX_BOX_XYXY;
    float low[2], high[2];
    for (int i = 0; i < 2; i++) {
        float a = number_of(call, BOXES, count, index, i);
        float b = number_of(call, BOXES, count, index, 2 + i);
        float start = format == RVX_BOX_CXCYWH ? a - b / 2 : a;
        float end = format == RVX_BOX_CXCYWH ? a + b / 2 : format == RVX_BOX_XYWH ? a + b : b;
        low[i] = end < start ? end : start, high[i] = end < start ? start : end;
    }
    rvx_box_t box = {low[0], low[1], high[0], high[1], -INFINITY, 0, index};
    for (int label = 0; label < element_count(call->args[SCORES]) / count; label++)
        if (number_of(call, SCORES, count, index, label) > box.score)
            box.score = number_of(call, SCORES, count, index, label), box.label = label;
    return box;
}

static int by_falling_score(const void *first, const void *second)
{
    const rvx_box_t *a = first, *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                                : (int)a->index - (int)b->index;
}

static float overlap_of(rvx_box_t a, rvx_box_t b)
{
    float shared = fmaxf(fminf(a.right, b.right) - fmaxf(a.left, b.left), 0) *
                   fmaxf(fminf(a.bottom, b.bottom) - fmaxf(a.top, b.top), 0);
    return shared / ((a.right - a.left) * (a.bottom - a.top) +
                     (b.right - b.left) * (b.bottom - b.top) - shared);
}

static void suppress(struct call *call)
{
    int count = element_count(call->args[BOXES]) / 4, ranked_count = 0;
    double least = call->args[LEAST_SCORE] ? element(call->args[LEAST_SCORE], 0) : -INFINITY;
    rvx_box_t *ranked = scratch_alloc(count * sizeof *ranked);
    for (int i = 0; i < count; i++) {
        rvx_box_t box = candidate(call, count, i);
        if (box.score > least && !isunordered(box.left, box.right) &&
            !isunordered(box.top, box.bottom))
            ranked[ranked_count++] = box;
    }
    qsort(ranked, ranked_count, sizeof *ranked, by_falling_score);

    struct value *output = call->args[KEPT];
    rvx_box_t *kept = output->data;
    int64_t most = call->args[MOST] ? integer_arg(call, MOST) : count;
    for (int i = 0; i < ranked_count && output->count < most; i++) {
        bool is_dropped = false;
        for (int k = 0; k < output->count; k++)
            is_dropped |= kept[k].label == ranked[i].label &&
                          overlap_of(kept[k], ranked[i]) > element(call->args[OVERLAP], 0);
        if (!is_dropped)
            kept[output->count++] = ranked[i];
    }
}

/* So that scores tie, and overlaps fall on the limit. */
static void round_elements(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor) && call->frame % 2; i++)
        set_element(tensor, i, round(element(tensor, i)));
}

#define NUMBERS(...) \
    TENSOR_IN(F32, .low = -2, .high = 9, SPECIALS, .fill = round_elements, .dims = {__VA_ARGS__})
#define REAL(number) FIXED(F32, number)
#define ROOM(count)  ARRAY_OUT(RVX_TYPE_BOX, count)

static const struct op_case nms_cases[] = {
    {.args = {NUMBERS(4, 700), NUMBERS(700), REAL(0.5), ABSENT, ABSENT, ABSENT, ROOM(700)},
     ONE_SIZE},
    {.args = {NUMBERS(300, 4, 1), NUMBERS(300, 3, 1), REAL(0.25), REAL(5), INT(40),
              ENUM(RVX_BOX_CXCYWH), ROOM(40)},
     ONE_SIZE},
    {.args = {NUMBERS(4, 50), NUMBERS(5, 50), REAL(0), REAL(0), ABSENT, ENUM(RVX_BOX_XYWH),
              ROOM(60)},
     ONE_SIZE},
    {.args = {NUMBERS(4, 4), NUMBERS(4, 1), REAL(1), ABSENT, ABSENT, ABSENT, ROOM(4)}, ONE_SIZE},
    {.args = {NUMBERS(4, 4), NUMBERS(2, 4), REAL(1), ABSENT, ABSENT, ABSENT, ROOM(4)}, ONE_SIZE},
    {.args = {NUMBERS(4, 1), NUMBERS(1), REAL(1), REAL(INFINITY), ABSENT, ABSENT, ROOM(1)},
     ONE_SIZE},
};

OPERATION(nms, nms_cases, .kernel = RVX_KERNEL_NMS, .reference = suppress)

/* Lists of boxes. The image is argument 0, and the list is argument 1. */

static int list_length(const struct value *list)
{
    return list->type == VX_TYPE_ARRAY ? list->count : element_count(list) / 4;
}

static rvx_box_t listed_box(const struct value *list, int i)
{
    if (list->format == RVX_TYPE_BOX)
        return ((const rvx_box_t *)list->data)[i];
    if (list->format == RVX_TYPE_BLOB) {
        rvx_blob_t blob = ((const rvx_blob_t *)list->data)[i];
        return (rvx_box_t){(float)blob.left, (float)blob.top, (float)(blob.left + blob.width),
                           (float)(blob.top + blob.height), .label = 0};
    }
    if (list->format == VX_TYPE_RECTANGLE) {
        vx_rectangle_t area = ((const vx_rectangle_t *)list->data)[i];
        return (rvx_box_t){(float)area.start_x, (float)area.start_y, (float)area.end_x,
                           (float)area.end_y, .label = 0};
    }
    const float *edges = (const float *)list->data + 4 * (ptrdiff_t)i;
    return (rvx_box_t){edges[0], edges[1], edges[2], edges[3], .label = 0};
}

/* Edges on halves and quarters, in and around the image. Some boxes are inside out. */
static void scatter_boxes(struct value *list, struct call *call)
{
    static const float absurd[] = {NAN, INFINITY, -INFINITY, 3e9F};
    const struct value *image = call->args[0];
    for (int i = 0; i < list_length(list); i++) {
        float edges[4];
        uint32_t whole[4];
        for (int k = 0; k < 4; k++) {
            int side = k % 2 ? image->height : image->width;
            edges[k] = k < 2 ? (float)rng_int(call->rng, -12, 4L * side) / 4
                             : edges[k - 2] + (float)rng_int(call->rng, -4, 4L * side + 8) / 4;
            whole[k] = (uint32_t)fabsf(edges[k]);
        }
        if (rng_next(call->rng) % 4 == 0)
            edges[rng_next(call->rng) % 4] = absurd[rng_next(call->rng) % ARRAY_COUNT(absurd)];

        if (list->format == RVX_TYPE_BOX)
            ((rvx_box_t *)list->data)[i] =
                (rvx_box_t){edges[0], edges[1], edges[2], edges[3], 1, rng_next(call->rng) % 30, i};
        else if (list->format == RVX_TYPE_BLOB)
            ((rvx_blob_t *)list->data)[i] =
                (rvx_blob_t){1, whole[0], whole[1], whole[2] / 2, whole[3] / 2, 0, 0};
        else if (list->format == VX_TYPE_RECTANGLE)
            ((vx_rectangle_t *)list->data)[i] =
                (vx_rectangle_t){whole[0], whole[1], whole[2], whole[3]};
        for (int k = 0; k < 4 && list->type == VX_TYPE_TENSOR; k++)
            set_element(list, 4 * i + k, edges[k]);
    }
}

#define LIST(type) ARRAY_IN(type, 9, .fill = scatter_boxes)
#define EDGES      TENSOR_IN(F32, .dims = {4, 9}, .fill = scatter_boxes)

/* Cutting out */

static float crop_place(float start, float end, int index, int count)
{
    float place = start + ((float)index + 0.5F) * ((end - start) / (float)count) - 0.5F;
    return isnan(place) ? -0x1p24F : fminf(fmaxf(place, -0x1p24F), 0x1p24F);
}

static float clamped_level(const struct value *image, int channel, int x, int y)
{
    x = MAX(0, MIN(x, image->width - 1)), y = MAX(0, MIN(y, image->height - 1));
    return (float)level_from_bits(image, sample(image, channel, x, y));
}

static double cropped(const struct call *call, int index)
{
    const struct value *image = call->args[0], *output = call->args[4];
    const struct indices position = position_of(output, index);
    if (position.at[3] >= list_length(call->args[1]))
        return 0;
    rvx_box_t box = listed_box(call->args[1], position.at[3]);
    float u = crop_place(box.left, box.right, position.at[0], extent(output, 0));
    float v = crop_place(box.top, box.bottom, position.at[1], extent(output, 1)), rows[2];
    for (int j = 0; j < 2; j++) {
        float left = clamped_level(image, position.at[2], (int)floorf(u), (int)floorf(v) + j);
        float right = clamped_level(image, position.at[2], (int)floorf(u) + 1, (int)floorf(v) + j);
        rows[j] = left + (u - floorf(u)) * (right - left);
    }
    return rows[0] + (v - floorf(v)) * (rows[1] - rows[0]);
}

#define CROPS(width, height, channels) \
    INT(width), INT(height), TENSOR_OUT(F32, .dims = {width, height, channels, 9})

static const struct op_case crop_cases[] = {
    {.args = {IMAGE_IN(RGB), LIST(RVX_TYPE_BOX), CROPS(37, 5, 3)}, BRIEF},
    {.args = {IMAGE_IN(U16), LIST(RVX_TYPE_BLOB), CROPS(1, 3, 1)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), EDGES, CROPS(8, 8, 1)}, BRIEF},
};

OPERATION(crop_and_resize, crop_cases, .kernel = RVX_KERNEL_CROP_AND_RESIZE, .element = cropped)

/* Drawing */

static bool is_on_outline(rvx_box_t box, int thickness, int x, int y)
{
    double inward[] = {x - rint(box.left), y - rint(box.top), rint(box.right) - 1 - x,
                       rint(box.bottom) - 1 - y};
    bool is_near_edge = false;
    for (size_t i = 0; i < ARRAY_COUNT(inward); i++) {
        if (!(inward[i] >= 0))
            return false;
        is_near_edge |= inward[i] < thickness;
    }
    return is_near_edge;
}

static int64_t drawn_sample(const struct call *call, int channel, int x, int y)
{
    static const uint8_t colours[][4] = {
        {0, 224, 64, 255},   {255, 64, 48, 255},   {48, 160, 255, 255}, {255, 208, 0, 255},
        {255, 80, 224, 255}, {0, 224, 224, 255},   {255, 140, 0, 255},  {160, 112, 255, 255},
        {176, 255, 96, 255}, {255, 255, 255, 255},
    };
    for (int i = 0; i < list_length(call->args[1]); i++) {
        rvx_box_t box = listed_box(call->args[1], i);
        if (is_on_outline(box, call->args[2] ? (int)integer_arg(call, 2) : 2, x, y))
            return call->args[0]->format == U8 ? 255 : colours[box.label % 10][channel];
    }
    return sample(call->args[0], channel, x, y);
}

static void draw(struct call *call)
{
    struct value *output = call->args[3];
    for (int channel = 0; channel < channel_count(output); channel++)
        for (int y = 0; y < output->height; y++)
            for (int x = 0; x < output->width; x++)
                set_sample(output, channel, x, y, drawn_sample(call, channel, x, y));
}

static const struct op_case draw_cases[] = {
    {.args = {IMAGE_IN(RGB), LIST(RVX_TYPE_BOX), ABSENT, IMAGE_OUT(RGB)}},
    {.args = {IMAGE_IN(RGB), EDGES, INT(1), IMAGE_OUT(RGB)}},
    {.args = {IMAGE_IN(RGBX), LIST(VX_TYPE_RECTANGLE), INT(5), IMAGE_OUT(RGBX)}, BRIEF},
    {.args = {IMAGE_IN(U8), LIST(RVX_TYPE_BLOB), INT(3), IMAGE_OUT(U8)}, BRIEF},
};

OPERATION(draw_boxes, draw_cases, .kernel = RVX_KERNEL_DRAW_BOXES, .reference = draw)
