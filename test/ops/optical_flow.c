#include <math.h>
#include <sys/param.h>

#include "harness/pipeline.h"
#include "ops/feature.h"

enum {
    OLD_IMAGES,
    NEW_IMAGES,
    OLD_POINTS,
    ESTIMATES,
    NEW_POINTS,
    TERMINATION,
    EPSILON,
    ITERATIONS,
    USE_ESTIMATES,
    WINDOW_SIDE
};

/* In 256ths of a pixel. */
struct position {
    int64_t x, y;
};

struct level {
    const struct value *old_image, *new_image;
    vx_rectangle_t valid;
    int window;
};

/* Over a window: products of the gradient with itself, and with the change between the images. */
struct sums {
    float xx, xy, yy, xt, yt;
};

static int64_t divide_down(int64_t number, int divisor)
{
    return (int64_t)floor((double)number / divisor);
}

static int64_t divide_nearest(int64_t number, int divisor)
{
    return divide_down(number + divisor / 2, divisor);
}

static struct position nearest_position(float x, float y)
{
    return (struct position){llrintf(fminf(fmaxf(x, -0x1p29F), 0x1p29F)),
                             llrintf(fminf(fmaxf(y, -0x1p29F), 0x1p29F))};
}

static bool is_valid(const struct level *level, struct position at)
{
    return is_inside(level->valid, divide_nearest(at.x, 256), divide_nearest(at.y, 256));
}

/* Sample (column, row) of the window round `centre`, in 16ths of a grey level. */
static int64_t window_sample(const struct level *level, const struct value *image,
                             struct position centre, int column, int row)
{
    int64_t x = centre.x + 256 * column - 128 * (level->window - 1);
    int64_t y = centre.y + 256 * row - 128 * (level->window - 1), sum = 0;
    for (int k = 0; k < 4; k++) {
        int64_t tap_x = divide_down(x, 256) + k % 2, tap_y = divide_down(y, 256) + k / 2;
        int64_t weight = (256 - llabs(256 * tap_x - x)) * (256 - llabs(256 * tap_y - y));
        tap_x = MIN(MAX(tap_x, level->valid.start_x), level->valid.end_x - 1);
        tap_y = MIN(MAX(tap_y, level->valid.start_y), level->valid.end_y - 1);
        sum += weight * pixel(image, (int)tap_x, (int)tap_y);
    }
    return divide_nearest(sum, 4096);
}

static struct gradient scharr(const struct level *level, struct position centre, int column,
                              int row)
{
    struct gradient sum = {0};
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int64_t value = window_sample(level, level->old_image, centre, column + x, row + y);
            sum.x += value * x * (y ? 3 : 10);
            sum.y += value * y * (x ? 3 : 10);
        }
    }
    return (struct gradient){divide_nearest(sum.x, 16), divide_nearest(sum.y, 16)};
}

static struct sums window_sums(const struct level *level, struct position from, struct position to)
{
    int64_t xx = 0, xy = 0, yy = 0, xt = 0, yt = 0;
    for (int row = 0; row < level->window; row++) {
        for (int column = 0; column < level->window; column++) {
            struct gradient g = scharr(level, from, column, row);
            int64_t change = window_sample(level, level->old_image, from, column, row) -
                             window_sample(level, level->new_image, to, column, row);
            xx += g.x * g.x, xy += g.x * g.y, yy += g.y * g.y;
            xt += g.x * change, yt += g.y * change;
        }
    }
    return (struct sums){(float)xx * 0x1p-20F, (float)xy * 0x1p-20F, (float)yy * 0x1p-20F,
                         (float)xt * 0x1p-20F, (float)yt * 0x1p-20F};
}

static bool is_trackable(const struct level *level, struct sums s)
{
    float root = sqrtf((s.xx - s.yy) * (s.xx - s.yy) + 4 * s.xy * s.xy);
    return s.xx * s.yy - s.xy * s.xy >= 1e-7F &&
           (s.xx + s.yy - root) / 2 >= 1e-4F * (float)(level->window * level->window);
}

/* Gradients count 32nds and changes 16ths, so the solution is half the motion in pixels. */
static struct position solve(struct sums s)
{
    float determinant = s.xx * s.yy - s.xy * s.xy;
    return nearest_position((s.yy * s.xt - s.xy * s.yt) / determinant * 2 * 256,
                            (s.xx * s.yt - s.xy * s.xt) / determinant * 2 * 256);
}

static bool is_last_step(const struct call *call, struct position step, struct position previous)
{
    float length = sqrtf((float)(step.x * step.x) + (float)(step.y * step.y)) / 256;
    return length == 0 || (step.x == -previous.x && step.y == -previous.y) ||
           (integer_arg(call, TERMINATION) != VX_TERM_CRITERIA_ITERATIONS &&
            length <= element(call->args[EPSILON], 0));
}

static bool track(const struct call *call, const struct level *level, struct position from,
                  struct position *flow)
{
    struct position to = {from.x + flow->x, from.y + flow->y}, previous = {0};
    if (!is_valid(level, from) || !is_valid(level, to) ||
        !is_trackable(level, window_sums(level, from, to)))
        return false;

    bool is_limited = integer_arg(call, TERMINATION) != VX_TERM_CRITERIA_EPSILON;
    for (int i = 0; i < 1000 && !(is_limited && i >= integer_arg(call, ITERATIONS)); i++) {
        struct position step = solve(window_sums(level, from, to));
        to = (struct position){to.x + step.x, to.y + step.y};
        if (!is_valid(level, to))
            return false;
        if (is_last_step(call, step, previous))
            break;
        previous = step;
    }
    *flow = (struct position){to.x - from.x, to.y - from.y};
    return true;
}

static struct level level_of(const struct call *call, int index)
{
    struct level level = {&call->args[OLD_IMAGES]->levels[index],
                          &call->args[NEW_IMAGES]->levels[index],
                          .window = (int)integer_arg(call, WINDOW_SIDE)};
    vx_rectangle_t a = level.old_image->valid, b = level.new_image->valid;
    level.valid = (vx_rectangle_t){MAX(a.start_x, b.start_x), MAX(a.start_y, b.start_y),
                                   MIN(a.end_x, b.end_x), MIN(a.end_y, b.end_y)};
    return level;
}

static struct position at_level(const struct call *call, int level, float x, float y)
{
    float zoom = 1;
    while (level-- > 0)
        zoom *= (float)call->args[OLD_IMAGES]->scale;
    return nearest_position(x * zoom * 256, y * zoom * 256);
}

static vx_keypoint_t follow(const struct call *call, vx_keypoint_t point, vx_keypoint_t estimate)
{
    float scale = (float)call->args[OLD_IMAGES]->scale, x = (float)point.x, y = (float)point.y;
    int top = call->args[OLD_IMAGES]->count - 1;
    struct position flow = at_level(call, top, (float)estimate.x - x, (float)estimate.y - y);
    bool is_found = false;
    for (int i = top; i >= 0; i--) {
        struct level level = level_of(call, i);
        is_found = track(call, &level, at_level(call, i, x, y), &flow);
        if (i > 0)
            flow = nearest_position((float)flow.x / scale, (float)flow.y / scale);
    }
    if (is_found) {
        point.x += (int)divide_nearest(flow.x, 256);
        point.y += (int)divide_nearest(flow.y, 256);
    } else {
        point.tracking_status = 0;
    }
    return point;
}

static void optical_flow(struct call *call)
{
    const vx_keypoint_t *points = call->args[OLD_POINTS]->data;
    const vx_keypoint_t *estimates = call->args[ESTIMATES]->data;
    vx_keypoint_t *results = call->args[NEW_POINTS]->data;
    call->args[NEW_POINTS]->count = call->args[OLD_POINTS]->count;
    for (int i = 0; i < call->args[OLD_POINTS]->count; i++) {
        bool has_estimate = integer_arg(call, USE_ESTIMATES) && i < call->args[ESTIMATES]->count;
        results[i] = points[i].tracking_status
                         ? follow(call, points[i], has_estimate ? estimates[i] : points[i])
                         : points[i];
    }
}

/* Waves of several lengths, moved by (dx, dy), that fade to a flat grey left of x = 12. */
static void draw_waves(struct value *pyramid, double dx, double dy)
{
    for (int i = 0; i < pyramid->count; i++) {
        struct value *image = &pyramid->levels[i];
        double zoom = pow(pyramid->scale, i);
        for (int y = 0; y < image->height; y++) {
            for (int x = 0; x < image->width; x++) {
                double u = x / zoom - dx, v = y / zoom - dy;
                double wave = sin(u / 5) + sin(v / 6) + sin((u + 2 * v) / 17);
                set_pixel(image, x, y, lround(128 + 40 * wave * fmin(fmax(u / 4 - 3, 0), 1)));
            }
        }
    }
}

static void move_waves(struct value *new_images, struct call *call)
{
    draw_waves(call->args[OLD_IMAGES], 0, 0);
    draw_waves(new_images, rng_real(call->rng, -5, 5), rng_real(call->rng, -5, 5));
}

/* Most points are in or near the image; the rest keep their random bytes, or are already lost. */
static void scatter(struct value *estimates, struct call *call)
{
    vx_keypoint_t *points = call->args[OLD_POINTS]->data, *guesses = estimates->data;
    for (int i = 0; i < call->args[OLD_POINTS]->count; i++) {
        if (i % 16 == 15)
            continue;
        points[i].x = (int)rng_extreme(call->rng, -1, call->args[OLD_IMAGES]->width);
        points[i].y = (int)rng_extreme(call->rng, -1, call->args[OLD_IMAGES]->height);
        points[i].tracking_status = i % 16 == 14 ? 0 : 1 + i % 2;
        if (i % 16 != 13) {
            guesses[i].x = points[i].x + (int)rng_int(call->rng, -3, 3);
            guesses[i].y = points[i].y + (int)rng_int(call->rng, -3, 3);
        }
    }
}

#define NOISE(levels, scale) PYRAMID_IN(U8, levels, scale), PYRAMID_IN(U8, levels, scale)
#define WAVES(levels, scale) \
    PYRAMID_IN(U8, levels, scale), PYRAMID_IN(U8, levels, scale, .fill = move_waves)
#define POINTS(count)                                                                      \
    ARRAY_IN(VX_TYPE_KEYPOINT, count), ARRAY_IN(VX_TYPE_KEYPOINT, count, .fill = scatter), \
        ROOM_FOR(count)
#define UNTIL(criteria, window)                                                                \
    ENUM(VX_TERM_CRITERIA_##criteria), BETWEEN(0, 0.2), SCALAR_IN(VX_TYPE_UINT32, .high = 12), \
        SCALAR_IN(VX_TYPE_BOOL, .high = 1), FIXED(VX_TYPE_SIZE, window)

static const struct op_case cases[] = {
    {.args = {WAVES(3, VX_SCALE_PYRAMID_HALF), POINTS(40), UNTIL(BOTH, 9)}},
    {.args = {WAVES(4, VX_SCALE_PYRAMID_ORB), POINTS(200), UNTIL(EPSILON, 6)},
     .width = 150,
     .height = 90},
    {.args = {NOISE(2, VX_SCALE_PYRAMID_HALF), POINTS(40), UNTIL(ITERATIONS, 3)}},
    {.args = {NOISE(1, VX_SCALE_PYRAMID_HALF), POINTS(20), UNTIL(BOTH, 31)},
     .width = 70,
     .height = 50},
};

OPERATION(optical_flow, cases, .kernel = VX_KERNEL_OPTICAL_FLOW_PYR_LK, .reference = optical_flow,
          .is_slow = true)

/* The reference shares the kernel's rules, so this checks the rules against a known motion. */
LARGE_TEST(points_follow_a_known_motion)
{
    struct pipeline *pipeline = pipeline_new("cpu", false, (struct size){200, 150}, 1);
    struct value *args[MAX_ARGS] = {0};
    for (int k = OLD_IMAGES; k <= WINDOW_SIDE; k++)
        args[k] = pipeline_object(pipeline, cases[0].args[k], REAL);
    pipeline_node(pipeline, &operation_optical_flow, VX_BORDER_UNDEFINED, args);
    pipeline_randomize(pipeline);
    draw_waves(args[NEW_IMAGES], 7, -5);
    set_element(args[EPSILON], 0, 0.01);
    set_element(args[ITERATIONS], 0, 20);
    set_element(args[USE_ESTIMATES], 0, false);

    vx_keypoint_t *points = args[OLD_POINTS]->data, *results = args[NEW_POINTS]->data;
    args[OLD_POINTS]->count = 21;
    for (int i = 0; i < 20; i++)
        points[i] = (vx_keypoint_t){50 + i % 5 * 25, 30 + i / 5 * 25, .tracking_status = 1};
    points[20] = (vx_keypoint_t){3, 70, .tracking_status = 1};
    pipeline_run(pipeline);

    for (int i = 0; i < 20; i++) {
        assert_int_equal(results[i].tracking_status, 1);
        assert_int_equal(results[i].x, points[i].x + 7);
        assert_int_equal(results[i].y, points[i].y - 5);
    }
    assert_int_equal(results[20].tracking_status, 0); /* on flat grey */
    pipeline_release(pipeline);
}
