#include "geometry/valid.h"

#include "base/arith.h"

/* The first x at which `start + x * step` reaches `bound`, or `limit`. */
static vx_uint32 first_reaching(int64_t start, int64_t step, int64_t bound, vx_uint32 limit)
{
    return min_of(divide_up(max_of(bound - start, 0), step), limit);
}

static void resample_span(vx_uint32 *start, vx_uint32 *end, vx_uint32 from, vx_uint32 to,
                          struct footprint needs, bool has_border)
{
    *start = has_border && *start == 0
                 ? 0
                 : first_reaching(needs.first, needs.step, *start * needs.unit, to);
    *end = has_border && *end == from
               ? to
               : first_reaching(needs.last, needs.step, *end * needs.unit + 1, to);
}

void resample_valid(const struct meta *input, struct meta *output, struct footprint across,
                    struct footprint down, vx_enum border_mode)
{
    bool has_border = border_mode != VX_BORDER_UNDEFINED;
    vx_rectangle_t valid = input->image.valid;
    resample_span(&valid.start_x, &valid.end_x, input->width, output->width, across, has_border);
    resample_span(&valid.start_y, &valid.end_y, input->height, output->height, down, has_border);
    bool is_empty = valid.start_x >= valid.end_x || valid.start_y >= valid.end_y;
    output->image.valid = is_empty ? (vx_rectangle_t){0} : valid;
}

struct footprint scaling_footprint(int64_t from, int64_t to, vx_enum interpolation, int radius)
{
    /* In these units, the centre of output 0 is at `from`. */
    int64_t unit = 2 * to, before = 0, after = 1;
    if (interpolation != VX_INTERPOLATION_NEAREST_NEIGHBOR)
        before = after = interpolation == VX_INTERPOLATION_AREA ? from : to;
    return (struct footprint){from - before - radius * unit, from + after + radius * unit, 2 * from,
                              unit};
}

struct footprint halving_footprint(int radius)
{
    return (struct footprint){-radius, radius + 1, 2, 1};
}
