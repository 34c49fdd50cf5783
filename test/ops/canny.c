#include <stdlib.h>
#include <sys/param.h>

#include "harness/pipeline.h"
#include "ops/feature.h"

enum {
    INPUT,
    HYSTERESIS,
    SIZE,
    NORM,
    OUTPUT
};

struct point {
    int x, y;
};

static float magnitude_at(const struct call *call, int x, int y)
{
    const struct value *input = call->args[INPUT];
    if (x < 0 || y < 0 || x >= input->width || y >= input->height)
        return 0;
    struct gradient g = sobel_gradient(call, (int)integer_arg(call, SIZE), x, y);
    if (integer_arg(call, NORM) == VX_NORM_L1)
        return (float)(llabs(g.x) + llabs(g.y));
    return (float)(g.x * g.x) + (float)(g.y * g.y);
}

static bool exceeds(const struct call *call, float magnitude, int which)
{
    double limit = element(call->args[HYSTERESIS], which);
    if (integer_arg(call, NORM) == VX_NORM_L2 && limit > 0)
        limit *= limit;
    return magnitude > (float)limit;
}

static bool is_peak(const struct call *call, int x, int y, float magnitude)
{
    struct gradient g = sobel_gradient(call, (int)integer_arg(call, SIZE), x, y);
    float across = (float)llabs(g.x), down = (float)llabs(g.y);
    if (down < across * 0.41421356F)
        return magnitude > magnitude_at(call, x - 1, y) &&
               magnitude >= magnitude_at(call, x + 1, y);
    if (across < down * 0.41421356F)
        return magnitude > magnitude_at(call, x, y - 1) &&
               magnitude >= magnitude_at(call, x, y + 1);
    int lean = g.x * g.y < 0 ? -1 : 1;
    return magnitude > magnitude_at(call, x - lean, y - 1) &&
           magnitude > magnitude_at(call, x + lean, y + 1);
}

/* A defined border extends the valid region wherever that reaches the edge of the image. */
static vx_rectangle_t edge_region(const struct call *call)
{
    const struct value *input = call->args[INPUT];
    int margin = (int)integer_arg(call, SIZE) / 2 + 1;
    int border = call->border == VX_BORDER_UNDEFINED ? 0 : margin;
    vx_rectangle_t valid = input->valid;
    int left = (int)valid.start_x + margin - (valid.start_x == 0 ? border : 0);
    int top = (int)valid.start_y + margin - (valid.start_y == 0 ? border : 0);
    int right = (int)valid.end_x - margin + ((int)valid.end_x == input->width ? border : 0);
    int bottom = (int)valid.end_y - margin + ((int)valid.end_y == input->height ? border : 0);
    return left < right && top < bottom ? (vx_rectangle_t){left, top, right, bottom}
                                        : (vx_rectangle_t){0};
}

/* Turns the `count` pixels in `queue` into edges, and every weak pixel that they lead to. */
static void trace(struct value *output, struct value *is_weak, struct point *queue, int count)
{
    for (int i = 0; i < count; i++) {
        struct point at = queue[i];
        set_pixel(output, at.x, at.y, 255);
        for (int y = MAX(at.y - 1, 0); y <= MIN(at.y + 1, output->height - 1); y++) {
            for (int x = MAX(at.x - 1, 0); x <= MIN(at.x + 1, output->width - 1); x++) {
                if (pixel(is_weak, x, y))
                    queue[count++] = (struct point){x, y};
                set_pixel(is_weak, x, y, 0);
            }
        }
    }
}

static void canny(struct call *call)
{
    struct value *output = call->args[OUTPUT];
    struct value *is_weak = new_image(U8, output->width, output->height);
    struct point *queue = scratch_alloc(sizeof *queue * output->width * output->height);
    int count = 0;

    output->valid = edge_region(call);
    for (int y = 0; y < output->height; y++) {
        for (int x = 0; x < output->width; x++) {
            set_pixel(output, x, y, 0);
            float magnitude = magnitude_at(call, x, y);
            if (!is_well_inside(output, 0, x, y) || !exceeds(call, magnitude, THRESHOLD_LOWER) ||
                !is_peak(call, x, y, magnitude))
                continue;
            if (exceeds(call, magnitude, THRESHOLD_UPPER))
                queue[count++] = (struct point){x, y};
            else
                set_pixel(is_weak, x, y, 1);
        }
    }
    trace(output, is_weak, queue, count);
}

#define CANNY(size, norm, output, brightest, ...)                               \
    {                                                                           \
        IMAGE_IN(U8, .high = (brightest)), THRESHOLD(RANGE, __VA_ARGS__),       \
            FIXED(VX_TYPE_INT32, size), ENUM(VX_NORM_##norm), IMAGE_OUT(output) \
    }

/* The ranges put thresholds among the magnitudes, and the faint images are full of ties. */
static const struct op_case cases[] = {
    {.args = CANNY(3, L1, U8, 50, U8, U8)},
    {.args = CANNY(5, L2, U1, 255, S16, U8, .low = -500, .high = 9000)},
    {.args = CANNY(7, L1, U8, 40, S16, U8, .low = 0, .high = 25000)},
    {.args = CANNY(3, L2, U8, 2, U8, U1, .low = 0, .high = 8)},
    {.args = CANNY(3, L1, U8, 255, S16, U8, .low = -100, .high = 1500)},
};

OPERATION(canny, cases, .kernel = VX_KERNEL_CANNY_EDGE_DETECTOR, .reference = canny,
          .undefined_border = VX_BORDER_REPLICATE, .is_slow = true)

enum {
    SIDE = 600, /* several tiles and strips each way */
    FAINT = 20
};

/* A band that winds inwards, three pixels wide, with gaps of three. */
static void draw_spiral(struct value *image)
{
    struct point at = {6, 6}, step = {1, 0};
    for (int turn = 0, length = SIDE - 18; length > 0; turn++) {
        for (int i = 0; i < length; i++, at.x += step.x, at.y += step.y)
            for (int k = 0; k < 9; k++)
                set_pixel(image, at.x + k % 3, at.y + k / 3, FAINT);
        step = (struct point){-step.y, step.x};
        length -= turn > 0 && turn % 2 == 0 ? 6 : 0;
    }
}

static int count_edges(const struct value *image)
{
    int count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            count += pixel(image, x, y) != 0;
    return count;
}

static struct pipeline *large_canny(const char *schedule, struct size size,
                                    struct value *args[MAX_ARGS], int lower, int upper)
{
    struct pipeline *pipeline = pipeline_new(schedule, false, size, 1);
    for (int k = INPUT; k <= OUTPUT; k++)
        args[k] = pipeline_object(pipeline, cases[0].args[k], REAL);
    pipeline_node(pipeline, &operation_canny, VX_BORDER_UNDEFINED, args);
    set_element(args[HYSTERESIS], THRESHOLD_LOWER, lower);
    set_element(args[HYSTERESIS], THRESHOLD_UPPER, upper);
    set_element(args[SIZE], 0, 3);
    set_element(args[NORM], 0, VX_NORM_L1);
    return pipeline;
}

LARGE_TEST(one_strong_spot_lights_a_whole_spiral)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        struct value *args[MAX_ARGS] = {0};
        struct pipeline *pipeline =
            large_canny(schedules[i], (struct size){SIDE, SIDE}, args, FAINT, 6 * FAINT);

        draw_spiral(args[INPUT]);
        pipeline_run(pipeline);
        assert_int_equal(count_edges(args[OUTPUT]), 0);

        for (int y = 6; y < 9; y++)
            set_pixel(args[INPUT], 6, y, 2 * FAINT);
        pipeline_run(pipeline);
        assert_in_range(count_edges(args[OUTPUT]), SIDE * SIDE / 8, INT32_MAX);
        pipeline_release(pipeline);
    }
}

/* The peaks of noise make a maze, which crosses every seam in every direction. */
TEST(a_few_strong_pixels_light_their_parts_of_a_maze)
{
    struct size two_tiles_each_way = {264, 136};
    struct size size = is_simulated() ? two_tiles_each_way : (struct size){SIDE, SIDE};
    int area = size.width * size.height;
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        struct value *args[MAX_ARGS] = {0};
        struct pipeline *pipeline = large_canny(schedules[i], size, args, FAINT, 9 * FAINT);
        for (int y = 0; y < size.height; y++)
            for (int x = 0; x < size.width; x++)
                set_pixel(args[INPUT], x, y, rng_int(&pipeline->rng, 0, 2 * FAINT));
        pipeline_run(pipeline);
        assert_in_range(count_edges(args[OUTPUT]), area / 100, area / 4);
        pipeline_release(pipeline);
    }
}
