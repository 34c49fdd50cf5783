#include <math.h>
#include <sys/param.h>

#include "harness/operation.h"

enum {
    INPUT,
    PARAMS,
    LINES,
    NUM_LINES
};

enum {
    GONE,
    WAITING,
    VOTED
};

struct point {
    int x, y;
};

struct search {
    vx_hough_lines_p_t params;
    struct value *states;
    int angles, reach;
    struct point *normals;
    int *votes;
};

static void prepare(struct search *search)
{
    vx_hough_lines_p_t params = search->params;
    bool is_limited = params.theta_min != 0 || params.theta_max != 0;
    search->normals = scratch_alloc(4096 * sizeof *search->normals);
    for (int i = 0; i < lround(M_PI / params.theta); i++) {
        double angle = params.theta_min + (double)i * params.theta;
        if (!is_limited || angle <= params.theta_max + params.theta / 1000)
            search->normals[search->angles++] =
                (struct point){(int)lround(cos(angle) * 32768), (int)lround(sin(angle) * 32768)};
    }
    search->reach =
        (int)((search->states->width + search->states->height) / (double)params.rho) + 2;
    search->votes = scratch_alloc(sizeof(int) * search->angles * 2 * search->reach);
}

/* Returns the first angle with the most votes, if they reach the threshold; or else -1. */
static int vote(const struct search *search, struct point point, int change)
{
    int best = -1, most = search->params.threshold - 1;
    for (int i = 0; i < search->angles; i++) {
        double distance =
            (point.x * search->normals[i].x + point.y * search->normals[i].y) / 32768.0;
        int bin = (int)floor(distance * round(65536.0 / search->params.rho) / 65536 + 0.5);
        int *votes = &search->votes[(2 * i + 1) * search->reach + bin];
        *votes += change;
        if (*votes > most)
            best = i, most = *votes;
    }
    return best;
}

static int follow(int steps, int rise, int run)
{
    return (int)floor(steps * trunc(32768.0 * rise / run) / 32768 + 0.5);
}

/* Lists what remains on the line, and returns how many. `places` gets their columns or rows. */
static int walk(const struct value *states, struct point from, struct point normal,
                struct point *found, int *places)
{
    bool by_columns = abs(normal.y) > abs(normal.x);
    int count = 0;
    for (int t = 0; t < (by_columns ? states->width : states->height); t++) {
        struct point at = by_columns
                              ? (struct point){t, from.y + follow(t - from.x, -normal.x, normal.y)}
                              : (struct point){from.x + follow(t - from.y, -normal.y, normal.x), t};
        if (at.x >= 0 && at.x < states->width && at.y >= 0 && at.y < states->height &&
            pixel(states, at.x, at.y) != GONE)
            found[count] = at, places[count++] = t;
    }
    return count;
}

/* Returns whether the segment was long enough. */
static bool take_segment(const struct search *search, struct point from, int angle,
                         vx_line2d_t *line)
{
    struct point found[128] = {0};
    int places[128] = {0};
    int count = walk(search->states, from, search->normals[angle], found, places), first = 0,
        last = 0;
    for (int start = 0, end = 0; start < count; start = ++end) {
        while (end + 1 < count && places[end + 1] - places[end] - 1 <= search->params.line_gap)
            end++;
        if (places[end] - places[start] > places[last] - places[first])
            first = start, last = end;
    }
    for (int i = first; i <= last; i++) {
        if (pixel(search->states, found[i].x, found[i].y) == VOTED)
            vote(search, found[i], -1);
        set_pixel(search->states, found[i].x, found[i].y, GONE);
    }
    bool is_leftwards = found[last].x < found[first].x;
    struct point a = found[is_leftwards ? last : first], b = found[is_leftwards ? first : last];
    *line = (vx_line2d_t){(float)a.x, (float)a.y, (float)b.x, (float)b.y};
    return places[last] - places[first] + 1 >= search->params.line_length;
}

static void find_lines(struct call *call)
{
    const struct value *input = call->args[INPUT];
    struct search search = {*(const vx_hough_lines_p_t *)call->args[PARAMS]->data,
                            .states = new_image(U8, input->width, input->height)};
    prepare(&search);
    struct point *points = scratch_alloc(sizeof *points * input->width * input->height);
    int count = 0, total = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            if (pixel(input, x, y)) {
                points[count++] = (struct point){x, y};
                set_pixel(search.states, x, y, WAITING);
            }
        }
    }

    int64_t stride = (int64_t)(count * (3 - sqrt(5)) / 2);
    while (common_divisor(stride, count) != 1)
        stride++;
    struct value *lines = call->args[LINES];
    for (int turn = 0; turn < count; turn++) {
        struct point point = points[turn * stride % count];
        if (pixel(search.states, point.x, point.y) == GONE)
            continue;
        set_pixel(search.states, point.x, point.y, VOTED);
        int angle = vote(&search, point, 1);
        vx_line2d_t line;
        if (angle >= 0 && take_segment(&search, point, angle, &line) && total++ < lines->width)
            ((vx_line2d_t *)lines->data)[lines->count++] = line;
    }
    if (call->args[NUM_LINES])
        set_element(call->args[NUM_LINES], 0, total);
}

/* A few broken lines, and specks. */
static void draw_lines(struct value *image, struct call *call)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, rng_next(call->rng) % 200 == 0);
    for (int line = 0; line < 6; line++) {
        int64_t x0 = rng_int(call->rng, 0, image->width - 1),
                y0 = rng_int(call->rng, 0, image->height - 1);
        int64_t dx = rng_int(call->rng, 0, image->width - 1) - x0,
                dy = rng_int(call->rng, 0, image->height - 1) - y0;
        int64_t steps = MAX(llabs(dx), llabs(dy)) + 1;
        for (int i = 0; i < steps; i++)
            if (rng_next(call->rng) % 5)
                set_pixel(image, (int)(x0 + dx * i / steps), (int)(y0 + dy * i / steps),
                          1 + 2 * (i % 128));
    }
}

/* Under the GPU schedule every work-item walks every line, which a CPU does one after another. */
static void keep_small(struct call *call)
{
    call->args[INPUT]->width = MIN(call->args[INPUT]->width, 70);
    call->args[INPUT]->height = MIN(call->args[INPUT]->height, 50);
}

#define SETTINGS(...) STRUCT_IN(VX_TYPE_HOUGH_LINES_PARAMS, vx_hough_lines_p_t, __VA_ARGS__)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8, .fill = draw_lines), SETTINGS(1, M_PI / 180, 8, 6, 2, M_PI, 0),
              ARRAY_OUT(VX_TYPE_LINE_2D, 500), SCALAR_OUT(VX_TYPE_SIZE)}},
    {.args = {IMAGE_IN(U1, .fill = draw_lines), SETTINGS(2.5F, 0.1F, 4, 3, 0, 2, -0.7F),
              ARRAY_OUT(VX_TYPE_LINE_2D, 3), SCALAR_OUT(VX_TYPE_UINT32)}},
    {.args = {IMAGE_IN(U8, .fill = draw_lines), SETTINGS(0.5F, 0.01F, 1, 0, 9, 0, 0),
              ARRAY_OUT(VX_TYPE_LINE_2D, 500)},
     .width = 40,
     .height = 30},
};

OPERATION(hough_lines_p, cases, .kernel = VX_KERNEL_HOUGH_LINES_P, .reference = find_lines,
          .shape = keep_small, .is_slow = true)
