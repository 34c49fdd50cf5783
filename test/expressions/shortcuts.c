/* Where the compiler does less than a script says: that it does, and that no pixel shows it. */
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "expressions/plain.h"

static int count_launches(const char *source)
{
    int count = 0;
    for (; (source = strstr(source, "/* launch ")); source++)
        count++;
    return count;
}

/* The part of the first program that is not the prelude. */
static const char *generated(const char *source)
{
    return strstr(source, "#line 1 \"generated\"");
}

static int64_t wide_row(int x, int y)
{
    if (y < 0 || y >= input->height)
        return -70000;
    return 1001 * a(x - 1, y) - 3003 * a(x, y) + 999 * a(x + 1, y);
}

static int64_t wrapped_column(int x, int y)
{
    return (int16_t)(wide_row(x, y - 1) * 5 - wide_row(x, y) + wide_row(x, y + 1) * 7);
}

TEST(a_wrapped_sum_keeps_only_the_low_bits_of_its_neighbours)
{
    const char *source =
        check("cpu", wrapped_column,
              "def rows() = border(1001 * a[-1, 0] - 3003 * a + 999 * a[1, 0], CONSTANT, -70000)",
              "let out = wrap_s16(rows()[0, -1] * 5 - rows() + rows()[0, 1] * 7)", NULL);
    assert_contains(generated(source), "LINES(s16");
    assert_null(strstr(generated(source), "LINES(s32"));
}

static int64_t compared_magnitudes(int x, int y)
{
    int64_t slope = lrint(hypot((double)(a(x + 1, y) - a(x, y)), (double)(a(x, y + 1) - a(x, y))));
    int64_t shifted = MIN(MAX(slope >> (a(0, 0) & 1), 9), 140), sum = 0;
    for (int64_t limit = -2; limit <= 400; limit++)
        sum += (slope > limit) + 2 * (slope >= limit) + 4 * (shifted < limit) +
               8 * (shifted <= limit) * (limit & 3);
    return sum;
}

/* Every limit is tried, from below the least magnitude to above the greatest. */
TEST(a_magnitude_that_is_only_compared_needs_no_root)
{
    const char *source = check(
        "cpu", compared_magnitudes, "let slope = magnitude(s16(a[1, 0] - a), s16(a[0, 1] - a))",
        "let shifted = min(max(slope >> (a.at(0, 0) & 1), 9), 140)",
        "let out = sum(limit = -2..400, (slope > limit) + 2 * (slope >= limit) + "
        "4 * (shifted < limit) + 8 * (shifted <= limit) * (limit & 3))",
        NULL);
    assert_null(strstr(generated(source), "root("));
}

/* Of the nearest pixel, as a window over it is cut off at the image's edge. */
static int64_t difference(int x, int y, int dx, int dy)
{
    x = MIN(MAX(x, 0), input->width - 1);
    y = MIN(MAX(y, 0), input->height - 1);
    return llabs(a(x, y) - a(x + dx, y + dy));
}

static int64_t weighted_neighbours(int x, int y)
{
    int64_t total = 0, weights = 0;
    for (int turn = 0; turn < 3 * 32; turn++) {
        int dx = turn % 32 - 20, dy = turn / 32 - 1;
        int64_t weight = 0;
        for (int k = 0; k < 9; k++)
            weight += difference(x + k % 3 - 1, y + k / 3 - 1, dx, dy);
        total += weight * a(x + dx, y + dy);
        weights += weight;
    }
    return total - weights;
}

/* The image has several strips each way under either schedule. */
TEST(a_strip_takes_all_the_turns_of_two_loops_in_one_launch)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        const char *source =
            check_sized(261, 37, schedules[i], weighted_neighbours,
                        "def weight(i, j) = sum(l = -1..1, k = -1..1, abs(a - a[i, j])[k, l])",
                        "let total = sum(j = -1..1, i = -20..11, weight(i, j) * a[i, j])",
                        "let weights = sum(j = -1..1, i = -20..11, weight(i, j))",
                        "let out = total - weights", NULL);
        assert_int_equal(count_launches(source), 2);
    }
}

static int64_t beyond_any_root(int x, int y)
{
    int64_t slope = lrint(hypot((double)a(x, y), (double)a(x + 1, y)));
    int64_t bound = (int64_t)(a(0, 0) | 64) << 14;
    return (MAX(slope, bound) >> 18 > 17) + 2 * (MIN(slope, -bound) >> 18 < -17) +
           4 * (MAX(slope, bound) >> 18 > 3);
}

TEST(a_magnitude_may_be_bounded_by_a_far_greater_number)
{
    check("cpu", beyond_any_root, "let slope = magnitude(s16(a), s16(a[1, 0]))",
          "let bound = (a.at(0, 0) | 64) << 14",
          "let out = ((max(slope, bound) >> 18) > 17) + 2 * ((min(slope, -bound) >> 18) < -17) + "
          "4 * ((max(slope, bound) >> 18) > 3)",
          NULL);
}

static int64_t signed_sample(int x, int y, int d)
{
    return x + d < input->width ? a(x + d, y) - 200 : -7;
}

/* Each of three windows is cut off at the image's edge. */
static int64_t nested_window(int depth, int x, int y, int d)
{
    x = MIN(MAX(x, 0), input->width - 1);
    y = MIN(MAX(y, 0), input->height - 1);
    if (depth == 0)
        return 3 * signed_sample(x, y, d);
    int64_t first = nested_window(depth - 1, x + 1, y - (depth == 1), d);
    return depth == 2 ? first + nested_window(0, x, y - 1, d)
                      : first + nested_window(depth - 1, x - 1, y + (depth == 1), d);
}

static int64_t nested_windows(int x, int y)
{
    int64_t sum = 0;
    for (int d = 0; d <= 66; d++)
        sum += nested_window(3, x, y, d);
    return sum;
}

TEST(columns_keep_signs_and_wait_for_each_other_between_windows)
{
    check("gpu", nested_windows, "let signed = border(s16(a - 200), CONSTANT, -7)",
          "def first(d) = 3 * signed[d, 0]", "def second(d) = first(d)[-1, 1] + first(d)[1, -1]",
          "def third(d) = second(d)[1, 0] + first(d)[0, -1]",
          "let out = sum(d = 0..66, third(d)[-1, 0] + third(d)[1, 0])", NULL);
}
