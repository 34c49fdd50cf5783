#include <sys/param.h>

#include "harness/operation.h"

enum {
    INPUT,
    CONNECTIVITY,
    LABELS,
    BLOBS
};

static bool is_unlabelled(const struct call *call, int x, int y)
{
    const struct value *input = call->args[INPUT];
    return is_inside(input->valid, x, y) && pixel(input, x, y) && !pixel(call->args[LABELS], x, y);
}

/* `queue` has room for every pixel. */
static rvx_blob_t flood(struct call *call, vx_coordinates2d_t *queue, int x, int y, int label)
{
    bool has_corners = integer_arg(call, CONNECTIVITY) == 8;
    int area = 1, left = x, top = y, right = x, bottom = y;
    long double sum_x = 0, sum_y = 0;
    queue[0] = (vx_coordinates2d_t){x, y};
    set_pixel(call->args[LABELS], x, y, label);
    for (int i = 0; i < area; i++) {
        x = (int)queue[i].x, y = (int)queue[i].y;
        left = MIN(left, x), right = MAX(right, x), bottom = MAX(bottom, y);
        sum_x += x, sum_y += y;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                if ((dx && dy && !has_corners) || !is_unlabelled(call, x + dx, y + dy))
                    continue;
                set_pixel(call->args[LABELS], x + dx, y + dy, label);
                queue[area++] = (vx_coordinates2d_t){x + dx, y + dy};
            }
        }
    }
    rvx_blob_t blob = {area, left, top, right - left + 1, bottom - top + 1, 0, 0};
    blob.x = (float)(sum_x / area);
    blob.y = (float)(sum_y / area);
    return blob;
}

static void components(struct call *call)
{
    struct value *labels = call->args[LABELS], *blobs = call->args[BLOBS];
    vx_coordinates2d_t *queue = calloc((size_t)labels->width * labels->height, sizeof *queue);
    for (int y = 0; y < labels->height; y++)
        for (int x = 0; x < labels->width; x++)
            set_pixel(labels, x, y, 0);
    for (int y = 0, count = 0; y < labels->height; y++) {
        for (int x = 0; x < labels->width; x++) {
            if (!is_unlabelled(call, x, y))
                continue;
            rvx_blob_t blob = flood(call, queue, x, y, ++count);
            if (blobs)
                ((rvx_blob_t *)blobs->data)[blobs->count++] = blob;
        }
    }
    free(queue);
}

static void make_room(struct call *call)
{
    if (call->args[BLOBS])
        call->args[BLOBS]->width = (call->args[INPUT]->width * call->args[INPUT]->height + 1) / 2;
}

/* Rings, each of which is cut below its top left corner and led into the next. */
static bool is_on_spiral(const struct value *image, int x, int y)
{
    int ring = MIN(MIN(x, image->width - 1 - x), MIN(y, image->height - 1 - y));
    return (ring % 2 == 0) != (x == ring && y == ring + 1);
}

static void fill_with_spiral_or_checks(struct value *image, struct call *call)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, call->frame % 2 ? is_on_spiral(image, x, y) : (x + y + 1) % 2);
}

/* Only the upper byte is set. */
static void fill_nearly_all(struct value *image, struct call *call)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, rng_next(call->rng) % 64 ? 256 : 0);
}

#define RESULTS IMAGE_OUT(S32), ARRAY_OUT(RVX_TYPE_BLOB, 1)
#define WINDING IMAGE_IN(U8, .fill = fill_with_spiral_or_checks)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8, .high = 1), INT(8), RESULTS}},
    {.args = {IMAGE_IN(U8, .high = 1), INT(4), RESULTS}, BRIEF},
    {.args = {IMAGE_IN(U1), INT(4), IMAGE_OUT(S32), ABSENT}, BRIEF},
    {.args = {WINDING, INT(8), RESULTS}, BRIEF},
    {.args = {WINDING, INT(4), RESULTS}, BRIEF},
    /* Tall enough for a GPU's bands to have two rows. */
    {.args = {IMAGE_IN(U8, .high = 1), INT(8), RESULTS}, .width = 9, .height = 4100, BRIEF},
    /* The sum of x passes 32 bits. */
    {.args = {IMAGE_IN(U16, .fill = fill_nearly_all), INT(4), RESULTS}, 0, 40001, 11, BRIEF},
};

OPERATION(connected_components, cases, .kernel = RVX_KERNEL_CONNECTED_COMPONENTS,
          .reference = components, .shape = make_room)
