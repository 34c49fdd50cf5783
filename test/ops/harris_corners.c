#include <math.h>
#include <stdlib.h>

#include "ops/feature.h"

enum {
    INPUT,
    STRENGTH,
    MIN_DISTANCE,
    SENSITIVITY,
    GRADIENT_SIZE,
    BLOCK_SIZE,
    CORNERS,
    COUNT
};

struct moments {
    float xx, xy, yy;
};

static struct moments block_moments(const struct gradient *centre, int width, int radius)
{
    struct moments block = {0};
    for (int y = -radius; y <= radius; y++) {
        struct moments row = {0};
        for (int x = -radius; x <= radius; x++) {
            struct gradient g = centre[y * width + x];
            row.xx += (float)(g.x * g.x);
            row.xy += (float)(g.x * g.y);
            row.yy += (float)(g.y * g.y);
        }
        block = (struct moments){block.xx + row.xx, block.xy + row.xy, block.yy + row.yy};
    }
    return block;
}

/* 0 where the block needs an invalid pixel. */
static float *all_scores(const struct call *call)
{
    const struct value *image = call->args[INPUT];
    int width = image->width, area = width * image->height;
    int size = (int)integer_arg(call, GRADIENT_SIZE), block = (int)integer_arg(call, BLOCK_SIZE);
    float k = (float)element(call->args[SENSITIVITY], 0);
    float normalisation = (float)pow(pow(2, size - 1) * 255 * block, -4);

    struct gradient *gradients = scratch_alloc(area * sizeof *gradients);
    for (int i = 0; i < area; i++)
        gradients[i] = sobel_gradient(call, size, i % width, i / width);

    float *scores = scratch_alloc(area * sizeof *scores);
    for (int i = 0; i < area; i++) {
        if (!is_well_inside(image, size / 2 + block / 2, i % width, i / width))
            continue;
        struct moments m = block_moments(gradients + i, width, block / 2);
        float product = m.xx * m.yy, cross = m.xy * m.xy, trace = m.xx + m.yy;
        float penalty = k * (trace * trace);
        scores[i] = (product - cross - penalty) * normalisation;
    }
    return scores;
}

static int by_rank(const void *first, const void *second)
{
    const vx_keypoint_t *a = first, *b = second;
    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static int rank_candidates(const struct call *call, vx_keypoint_t *candidates)
{
    const struct value *image = call->args[INPUT];
    int margin =
        (int)(integer_arg(call, GRADIENT_SIZE) / 2 + integer_arg(call, BLOCK_SIZE) / 2) + 1;
    const float *score = all_scores(call);
    int count = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, score++) {
            if (*score > 0 && *score > element(call->args[STRENGTH], 0) &&
                is_well_inside(image, margin, x, y) && is_local_maximum(score, image->width))
                candidates[count++] = (vx_keypoint_t){.x = x, .y = y, .strength = *score};
        }
    }
    qsort(candidates, count, sizeof *candidates, by_rank);
    return count;
}

static bool is_near(vx_keypoint_t a, vx_keypoint_t b, float distance)
{
    double dx = a.x - b.x, dy = a.y - b.y;
    return distance > 0 && dx * dx + dy * dy < distance * distance;
}

static void harris_corners(struct call *call)
{
    const struct value *image = call->args[INPUT];
    vx_keypoint_t *points = scratch_alloc(sizeof *points * image->width * image->height);
    float distance = (float)element(call->args[MIN_DISTANCE], 0);
    int count = rank_candidates(call, points), kept = 0;
    for (int i = 0; i < count; i++) {
        int rival = 0;
        while (rival < kept && !is_near(points[i], points[rival], distance))
            rival++;
        if (rival < kept)
            continue;
        points[kept++] = points[i];
        add_corner(call->args[CORNERS], points[i].x, points[i].y, points[i].strength);
    }
    if (call->args[COUNT])
        set_element(call->args[COUNT], 0, kept);
}

/* Repeats one small tile, so that many corners are equally strong. */
static void tile(struct value *image, struct call *call)
{
    int side = (int)rng_int(call->rng, 4, 7);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, pixel(image, x % side, y % side));
}

#define SIZES(gradient, block) FIXED(VX_TYPE_INT32, gradient), FIXED(VX_TYPE_INT32, block)
#define EXACTLY(number)        FIXED(VX_TYPE_FLOAT32, number)
#define USUAL_K                BETWEEN(0.04, 0.15)
#define COUNTED                SCALAR_OUT(VX_TYPE_SIZE)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), BETWEEN(0, 0.003), BETWEEN(-1, 12), USUAL_K, SIZES(3, 3), ROOM_FOR(900),
              COUNTED}},
    {.args = {IMAGE_IN(U8), EXACTLY(-1), BETWEEN(0, 30), USUAL_K, SIZES(5, 7), ROOM_FOR(9),
              ABSENT}},
    {.args = {IMAGE_IN(U8, .fill = tile), EXACTLY(0), EXACTLY(10), USUAL_K, SIZES(3, 3),
              ROOM_FOR(900), COUNTED}},
    {.args = {IMAGE_IN(U8), EXACTLY(0), BETWEEN(0, 8), USUAL_K, SIZES(7, 5), ROOM_FOR(9),
              SCALAR_OUT(VX_TYPE_UINT32)}},
    /* More candidates than a work-group has items. */
    {.args = {IMAGE_IN(U8), EXACTLY(0), EXACTLY(5), USUAL_K, SIZES(3, 3), ROOM_FOR(9000), COUNTED},
     .width = 1100,
     .height = 130},
    {.args = {IMAGE_IN(U8), EXACTLY(0), EXACTLY(INFINITY), USUAL_K, SIZES(5, 7), ROOM_FOR(9),
              COUNTED}},
    {.args = {IMAGE_IN(U8), EXACTLY(0), EXACTLY(NAN), USUAL_K, SIZES(3, 3), ROOM_FOR(9), COUNTED}},
};

OPERATION(harris_corners, cases, .kernel = VX_KERNEL_HARRIS_CORNERS, .reference = harris_corners,
          .undefined_border = VX_BORDER_REPLICATE, .is_slow = true)
