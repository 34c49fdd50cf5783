#include <math.h>
#include <sys/param.h>

#include "harness/operation.h"

enum {
    INPUT,
    TEMPLATE,
    METHOD,
    OUTPUT
};

static int64_t term(int64_t method, int64_t t, int64_t i)
{
    switch (method) {
    case VX_COMPARE_HAMMING:
        return t ^ i;
    case VX_COMPARE_L1:
        return llabs(t - i);
    case VX_COMPARE_L2:
    case VX_COMPARE_L2_NORM:
        return (t - i) * (t - i);
    default:
        return t * i;
    }
}

static int64_t score(const struct call *call, int x, int y)
{
    const struct value *pattern = call->args[TEMPLATE];
    int64_t method = integer_arg(call, METHOD), sum = 0, t_squares = 0, i_squares = 0;
    for (int v = 0; v < pattern->height; v++) {
        for (int u = 0; u < pattern->width; u++) {
            int64_t t = pixel(pattern, u, v), i = pixel(call->args[INPUT], x + u, y + v);
            sum += term(method, t, i);
            t_squares += t * t;
            i_squares += i * i;
        }
    }
    if (method != VX_COMPARE_L2_NORM && method != VX_COMPARE_CCORR_NORM)
        return saturate(S16, sum / pattern->width / pattern->height);
    float norm = fmaxf(sqrtf((float)t_squares * (float)i_squares), 1);
    return saturate(S16, (int64_t)(32768 * (float)sum / norm));
}

/* The places where the template lies wholly on valid pixels. */
static void find_valid(struct call *call)
{
    vx_rectangle_t valid = call->args[INPUT]->valid;
    valid.end_x = MAX((int)valid.end_x - call->args[TEMPLATE]->width + 1, 0);
    valid.end_y = MAX((int)valid.end_y - call->args[TEMPLATE]->height + 1, 0);
    call->args[OUTPUT]->valid = valid;
}

static void set_sizes(struct call *call, int width, int height)
{
    call->args[TEMPLATE]->width = width;
    call->args[TEMPLATE]->height = height;
    call->args[OUTPUT]->width = call->args[INPUT]->width - width + 1;
    call->args[OUTPUT]->height = call->args[INPUT]->height - height + 1;
}

static void pick_template(struct call *call)
{
    int width = (int)rng_int(call->rng, 1, MIN(call->args[INPUT]->width, 9));
    set_sizes(call, width, (int)rng_int(call->rng, 1, MIN(call->args[INPUT]->height, 6)));
}

static void largest_template(struct call *call)
{
    set_sizes(call, 257, 255);
}

#define BY(method, ...)                                                               \
    .args = {IMAGE_IN(__VA_ARGS__), IMAGE_IN(__VA_ARGS__), ENUM(VX_COMPARE_##method), \
             IMAGE_OUT(S16)}

static const struct op_case cases[] = {
    {BY(HAMMING, U8)},
    {BY(L1, U8)},
    {BY(L2, U8)},
    {BY(CCORR, U8)},
    {BY(L2_NORM, U8)},
    {BY(CCORR_NORM, U8, .low = 250, .high = 255), .width = 259, .height = 256,
     .shape = largest_template},
};

OPERATION(match_template, cases, .kernel = VX_KERNEL_MATCH_TEMPLATE, .pixel = score,
          .reference = find_valid, .shape = pick_template)
