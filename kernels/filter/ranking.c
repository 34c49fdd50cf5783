/* Small masks are windows, which fuse. The others take a whole kernel, over a padded copy. */
#include "filter/ranking.h"

#include "base/arith.h"
#include "filter/rank_keys.h"
#include "filter/rank_sizes.h"
#include "filter/square.h"

enum {
    HISTOGRAM_TILE = 128,      /* its side on a CPU, unless the mask is large */
    MIN_HISTOGRAM_CELLS = 100, /* below this, counting is quicker */
};

struct ranking {
    struct mask mask;
    int rank; /* from 0, in rising order */
    enum nan_rank nan;
    struct operand pixels;
};

struct mask square_mask(int size)
{
    return (struct mask){size, size, .left = size / 2, .top = size / 2, .count = size * size};
}

static bool is_full(struct mask mask)
{
    return mask.count == mask.columns * mask.rows;
}

static bool is_centred_square(struct mask mask)
{
    return is_full(mask) && mask.columns == mask.rows && mask.columns == 2 * mask.left + 1 &&
           mask.top == mask.left;
}

static bool is_extreme(const struct ranking *ranking)
{
    return ranking->rank == 0 || ranking->rank == ranking->mask.count - 1;
}

/* Windows */

/* With each row sorted, only three of the nine can be the median. */
static struct operand median_of_9(struct op_call *call, struct operand a)
{
    struct operand on_gpu = op_constant(call->target->schedule == SCHEDULE_GPU);
    return OP_FORMULA(
        call,
        "let least = _with_border_of(a, min(a[-1, 0], a, a[1, 0]))\n"
        "let greatest = _with_border_of(a, max(a[-1, 0], a, a[1, 0]))\n"
        "let middle = _with_border_of(a, _middle(a[-1, 0], a, a[1, 0], on_gpu))\n"
        "return _middle(max(j = -1..1, least[0, j]), min(j = -1..1, greatest[0, j]),\n"
        "               _middle(middle[0, -1], middle, middle[0, 1], on_gpu), on_gpu)",
        a, on_gpu);
}

/* With the rows and then the columns sorted, it is on one of the three longest rising diagonals. */
static struct operand median_of_25(struct op_call *call, struct operand a)
{
    return OP_FORMULA(
        call,
        "let low = max(_sorted(a, 0, 3), _sorted(a, 1, 2), _sorted(a, 2, 1), _sorted(a, 3, 0))\n"
        "let high = min(_sorted(a, 1, 4), _sorted(a, 2, 3), _sorted(a, 3, 2), _sorted(a, 4, 1))\n"
        "let middle = _rank_of_5(2, _sorted(a, 0, 4), _sorted(a, 1, 3), _sorted(a, 2, 2),\n"
        "                        _sorted(a, 3, 1), _sorted(a, 4, 0))\n"
        "return _middle(low, middle, high, 0)",
        a);
}

static bool fits_window(const struct ranking *ranking)
{
    struct mask mask = ranking->mask;
    return mask.columns <= MASK_SIDE && mask.rows <= MASK_SIDE &&
           (ranking->pixels.lane == LANE_U8 || mask.count <= MAX_SORTED || is_extreme(ranking));
}

static struct operand rank_in_window(struct op_call *call, const struct ranking *ranking)
{
    static const struct cl_function *const functions[] = {
        [LANE_U8] = &cl_masked_rank_u8,
        [LANE_U16] = &cl_masked_rank_u16,
        [LANE_S16] = &cl_masked_rank_s16,
        [LANE_S32] = &cl_masked_rank_s32,
    };
    struct mask mask = ranking->mask;
    const vx_uint8 *cells = is_full(mask) ? NULL : call->args[mask.matrix].contents;
    int words[MASK_SIDE / MASK_ROWS_PER_WORD] = {0};
    for (int y = 0; y < mask.rows; y++) {
        for (int x = 0; x < mask.columns; x++) {
            if (!cells || cells[y * mask.columns + x])
                words[y / MASK_ROWS_PER_WORD] |= 1 << (y % MASK_ROWS_PER_WORD * MASK_SIDE + x);
        }
    }

    int radius_x = max_of(mask.left, mask.columns - 1 - mask.left);
    int radius_y = max_of(mask.top, mask.rows - 1 - mask.top);
    int pitch = 2 * radius_x + 1, first = (radius_y - mask.top) * pitch + radius_x - mask.left;
    struct operand taps = op_window_with(call, rank_keys(call, ranking->pixels, ranking->nan),
                                         pitch, 2 * radius_y + 1, op_border(call),
                                         rank_border_key(call, ranking->pixels.lane, ranking->nan));
    return OP_MAP(call, functions[taps.lane], taps, op_constant(first), op_constant(pitch),
                  op_constant(words[0]), op_constant(words[1]), op_constant(words[2]),
                  op_constant(mask.count), op_constant(ranking->rank));
}

/* Whole kernels */

static struct operand padded_keys(struct op_call *call, const struct ranking *ranking)
{
    struct mask mask = ranking->mask;
    struct operand a = op_source(rank_keys_bordered(call, ranking->pixels, ranking->nan));
    int width = a.width + mask.columns - 1, height = a.height + mask.rows - 1;
    struct operand column = op_x(width, height), row = op_y(width, height);
    struct operand left = op_int(call, mask.left), top = op_int(call, mask.top);
    return op_plane(call, OP_FORMULA(call, "a.at(column - (left & 255), row - (top & 255))", a,
                                     column, row, left, top));
}

static void rank_by_counting(struct op_call *call, const struct ranking *ranking,
                             struct operand padded, struct operand output)
{
    struct mask mask = ranking->mask;
    int runs = divide_up(output.width, RANK_RUN_BYTES / lane_size(padded.lane));
    struct launch_shape shape = call->target->schedule == SCHEDULE_GPU
                                    ? launch_by_rows(output.width, output.height, 128)
                                    : (struct launch_shape){.items = {runs, output.height}};
    OP_LAUNCH(call, &cl_rank_counting, shape, op_constant(padded.lane), op_constant(!is_full(mask)),
              padded, is_full(mask) ? padded : op_data(call, mask.matrix), op_int(call, mask.count),
              op_int(call, ranking->rank), output);
}

static void rank_by_histograms(struct op_call *call, const struct ranking *ranking,
                               struct operand padded, struct operand output)
{
    struct mask mask = ranking->mask;
    struct operand rank = op_int(call, ranking->rank);
    if (call->target->schedule == SCHEDULE_GPU) {
        int height = max_of(2 * mask.rows, output.height / 1024);
        struct launch_shape shape = {.items = {output.width, divide_up(output.height, height)},
                                     .group_size = {RANK_GROUP}};
        OP_LAUNCH(call, &cl_rank_sliding, shape, padded, rank, op_int(call, height), output);
        return;
    }
    /* Each tile has histograms of its own, so there are few bands. */
    int width = max_of(HISTOGRAM_TILE, 2 * mask.columns);
    int height = divide_up(output.height, call->target->compute_units);
    struct launch_shape shape = {
        .items = {divide_up(output.width, width), divide_up(output.height, height)}};
    struct operand histograms = op_scratch(call, LANE_U8, (width + mask.columns) * BYTE_LEVELS,
                                           shape.items[0] * shape.items[1]);
    OP_LAUNCH(call, &cl_rank_histograms, shape, padded, rank, op_int(call, width),
              op_int(call, height), histograms, output);
}

static void rank_in_kernel(struct op_call *call, const struct ranking *ranking, int output)
{
    struct operand pixels = ranking->pixels, padded = padded_keys(call, ranking);
    bool holds_keys = pixels.lane != LANE_F32 && op_format(call, output) != VX_DF_IMAGE_U1;
    struct operand keys = holds_keys ? op_data(call, output)
                                     : op_scratch(call, padded.lane, pixels.width, pixels.height);
    if (padded.lane == LANE_U8 && is_full(ranking->mask) && !is_extreme(ranking) &&
        ranking->mask.count >= MIN_HISTOGRAM_CELLS)
        rank_by_histograms(call, ranking, padded, keys);
    else
        rank_by_counting(call, ranking, padded, keys);
    if (!holds_keys)
        op_output(call, output, rank_pixels(call, op_load(call, keys), pixels.lane));
}

void rank_under_mask(struct op_call *call, vx_enum function, int input, struct mask mask,
                     int output)
{
    bool is_least = function == VX_NONLINEAR_FILTER_MIN;
    bool is_median = function == VX_NONLINEAR_FILTER_MEDIAN;
    int side = is_centred_square(mask) ? mask.columns : 0;
    if (side && !is_median) {
        square_fold(call, is_least ? FOLD_MIN : FOLD_MAX, input, side, output);
        return;
    }

    const struct ranking ranking = {
        .mask = mask,
        .rank = is_median  ? mask.count / 2
                : is_least ? 0
                           : mask.count - 1,
        .nan = is_least ? NAN_IS_LEAST : NAN_IS_GREATEST,
        .pixels = op_input(call, input),
    };
    if (!fits_window(&ranking)) {
        rank_in_kernel(call, &ranking, output);
        return;
    }
    struct operand keys;
    if (side == 3)
        keys = median_of_9(call, rank_keys_bordered(call, ranking.pixels, ranking.nan));
    else if (side == 5 && !call->args[input].colour) /* more channels would not fit one launch */
        keys = median_of_25(call, rank_keys_bordered(call, ranking.pixels, ranking.nan));
    else
        keys = rank_in_window(call, &ranking);
    op_output(call, output, rank_pixels(call, keys, ranking.pixels.lane));
}
