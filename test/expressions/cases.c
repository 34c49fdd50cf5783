/* Expressions that chance seldom makes, each against plain C. */
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "expressions/plain.h"

static int64_t wrapped_constants(int x, int y)
{
    return (int32_t)(UINT64_C(0x123456789abcdef1) * 1000003 + a(x, y));
}

TEST(a_wrapped_product_of_constants_need_not_fit_64_bits)
{
    check("cpu", wrapped_constants, "let out = wrap_s32(0x123456789abcdef1 * 1000003 + a)", NULL);
}

static int64_t shifted_and_scaled(int x, int y)
{
    return (uint8_t)(a(x, y) * 4);
}

TEST(a_long_shift_that_fits_may_meet_a_float_in_a_wrap)
{
    check("cpu", shifted_and_scaled, "let out = wrap_u8((a << 40) * 0x1p-38)", NULL);
}

static int64_t loop_then_window(int x, int y)
{
    int64_t sum = 0;
    for (int i = 0; i <= 299; i++)
        sum += a(x, y) ^ i;
    return MIN((sum + a(x - 1, y) * a(x + 1, y)) >> 9, 255) * 1000;
}

TEST(a_window_serves_within_a_loop_and_after_it)
{
    check("cpu", loop_then_window,
          "let byte = u8(sum(i = 0..299, a ^ i) + a[-1, 0] * a[1, 0] >> 9)",
          "let out = byte * 1000", NULL);
}

static int64_t two_loops_with_fills(int x, int y)
{
    int64_t most = 0, sum = 0;
    for (int i = 0; i <= 199; i++)
        most = MAX(most, (x > 0 ? a(x - 1, y) : i) ^ i);
    for (int i = 0; i <= 199; i++)
        sum += (x > 0 ? a(x - 1, y) : i) & most;
    return sum;
}

TEST(two_loops_have_a_window_whose_fill_is_their_variable)
{
    check("cpu", two_loops_with_fills, "def left(i) = border(a, CONSTANT, i)[-1, 0]",
          "def masked(mask) = sum(i = 0..199, left(i) & mask)",
          "let out = masked(max(i = 0..199, left(i) ^ i))", NULL);
}

static int64_t filled_mask(int x, int y)
{
    int64_t sum = 0;
    for (int j = y - 1; j <= y + 1; j++) {
        for (int i = x - 1; i <= x + 1; i++)
            sum += is_inside(whole_image(input), i, j) ? a(i, j) > 99 : 100;
    }
    return sum;
}

/* A row of fills is 300, but no row of the image reaches 256. */
TEST(both_halves_of_a_separable_window_have_room_for_the_fill)
{
    check("cpu", filled_mask, "let mask = border(a > 99, CONSTANT, 100)",
          "let out = sum(j = -1..1, i = -1..1, mask[i, j])", NULL);
}

static int64_t unsigned_remainder(int x, int y)
{
    return a(x, y) ? UINT32_MAX % a(x, y) * 1000 : 0;
}

TEST(a_number_of_32_bits_is_divided_by_bytes)
{
    check("cpu", unsigned_remainder, "let rest = u8(0xffffffff % a)", "let out = rest * 1000",
          NULL);
}

static int64_t long_chain(int x, int y)
{
    int64_t number = a(0, 0);
    for (int i = 0; i < 1000; i++)
        number = ((number + a(1, 0)) & 0xfff) ^ 5;
    return number + a(x, y);
}

/* A number is never cut into stages, so its 3,000 operations are written as one. */
TEST(a_deep_expression_does_not_exhaust_the_stack)
{
    check("cpu", long_chain, "def once(n) = n + a.at(1, 0) & 0xfff ^ 5",
          "def five(n) = once(once(once(once(once(n)))))",
          "def forty(n) = five(five(five(five(five(five(five(five(n))))))))",
          "def many(n) = forty(forty(forty(forty(forty(n)))))",
          "let out = many(many(many(many(many(a.at(0, 0)))))) + a", NULL);
}

static int64_t three_loops(int x, int y)
{
    int64_t sum = a(x - 1, y) + a(x, y) + a(x + 1, y), least = INT64_MAX, best = 0;
    for (int i = 0; i <= 299; i++)
        sum += a(x + i, y - 1);
    for (int d = 0; d <= 130; d++) {
        int64_t cost = 0;
        for (int j = -1; j <= 1; j++) {
            int row = MIN(MAX(y + j, 0), input->height - 1);
            cost += llabs(a(x, row) - a(x - d, row + 1));
        }
        best = cost < least ? d : best;
        least = MIN(least, cost);
    }
    return sum * 256 + best;
}

TEST(loops_are_written_out_kept_in_a_kernel_or_split_over_launches)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        const char *source =
            check(schedules[i], three_loops, "let small = sum(i = -1..1, a[i, 0])",
                  "let large = sum(i = 0..299, a[i, -1])",
                  "let best = argmin(d = 0..130, sum(j = -1..1, abs(a - a[-d, 1])[0, j]))",
                  "let out = (small + large) * 256 + best", NULL);
        assert_null(strstr(source, "<= 2; t"));
        assert_contains(source, "<= 299; t");
        assert_contains(source, "int first_turn");
    }
}

static int64_t greatest_of_wide_copy(int x, int y)
{
    int64_t slope = 0, most = 0;
    for (int j = -1; j <= 1; j++)
        slope += (2 - abs(j)) * (a(x + 1, y + j) - a(x - 1, y + j));
    for (int i = 0; i <= 199; i++)
        most = MAX(most, llabs(slope) + 200 * a(x + i, y));
    return most;
}

/* Separating the window loses sight of abs() being positive, so the body has a wider range. */
TEST(a_loop_starts_from_a_value_that_its_state_can_hold)
{
    check("cpu", greatest_of_wide_copy,
          "def slope() = a[1, -1] + 2 * a[1, 0] + a[1, 1] - a[-1, -1] - 2 * a[-1, 0] - a[-1, 1]",
          "let out = max(i = 0..199, abs(slope()) + 200 * a[i, 0])", NULL);
}

static int64_t widely_masked(int x, int y)
{
    return (a(x + 1, y) & 0x10f0f) + (a(x - 1, y) & 15);
}

TEST(a_wide_mask_leaves_the_other_pixel_of_a_pair_alone)
{
    check("gpu", widely_masked, "let byte = u8((a[1, 0] & 0x10f0f) + (a[-1, 0] & 15))",
          "let out = byte.at(x, y) + 0 * a", NULL);
}

static int64_t two_nests(int x, int y)
{
    int64_t sum = 0;
    for (int i = 0; i <= 149; i++) {
        for (int j = 0; j <= 139; j++)
            sum += a(x + i, y + j) + (i <= 129 ? a(x - i, y - j) : 0);
    }
    return sum;
}

TEST(inner_loops_of_the_same_length_stay_in_their_own_outer_ones)
{
    check("cpu", two_nests,
          "let out = (sum(i = 0..149, sum(j = 0..139, a[i, j])) +\n"
          "           sum(i = 0..129, sum(j = 0..139, a[-i, -j])))",
          NULL);
}

static int64_t thirteen_neighbours(int x, int y)
{
    int64_t sum = 0;
    for (int i = 0; i <= 999; i++) {
        for (int k = 1; k <= 13; k++)
            sum += a(x + k, y) ^ i;
    }
    return sum;
}

TEST(the_neighbours_in_one_image_do_not_drive_a_loop_out_of_its_kernel)
{
    const char *source = check(
        "cpu", thirteen_neighbours,
        "def four(k, i) = (a[k, 0] ^ i) + (a[k + 1, 0] ^ i) + (a[k + 2, 0] ^ i) + (a[k + 3, 0] ^ i)",
        "let out = sum(i = 0..999, four(1, i) + four(5, i) + four(9, i) + (a[13, 0] ^ i))", NULL);
    assert_null(strstr(source, "launch 1:"));
}

static int64_t table_in_table(int x, int y)
{
    return a(x, y) * (255 * 256 / 2) + 255 - a(x, y);
}

TEST(a_table_within_a_table_has_an_index_of_its_own)
{
    check("cpu", table_in_table,
          "let t = table(256, i, i * sum(table(256, j, j)) + table(256, j, 255 - j)[i])",
          "let out = t[a]", NULL);
}

static int64_t least_of_negations(int x, int y)
{
    int64_t least = INT64_MAX;
    for (int i = 0; i <= 5; i++)
        least = MIN(least, -2 * (a(x + i, y) - 99));
    return least * 1000 + MAX(MAX(a(x, y) - 200, -a(x, y + 1)), a(x, y - 1) - 300);
}

/* NVIDIA's assembler gets these wrong if it is left to itself. */
TEST(a_negation_survives_a_row_of_min_or_max)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++)
        check(schedules[i], least_of_negations, "let d = s16(a - 99)",
              "let out = (min(i = 0..5, -2 * d.at(x + i, y)) * 1000 +\n"
              "           max(a - 200, -a[0, 1], a[0, -1] - 300))",
              NULL);
}

static int64_t wrapped_then_scaled(int x, int y)
{
    return (uint8_t)(2 * (uint8_t)(a(x, y) * UINT64_C(0x123456789abcdef1)));
}

TEST(what_an_inner_wrap_has_cut_may_meet_a_float_in_an_outer_one)
{
    check("cpu", wrapped_then_scaled, "let out = wrap_u8(wrap_u8(a * 0x123456789abcdef1) * 2.0)",
          NULL);
}

static int64_t far_apart(int x, int y)
{
    int64_t high = (int32_t)(a(x, y) * 0x1010101), low = (int32_t)(a(x + 1, y) * 0x1010101);
    return (high - low) * (999 * 1000 / 2 + 1000) >> 24;
}

/* NVIDIA's compiler gets this wrong if it is left to itself. */
TEST(a_difference_of_33_bits_is_summed_in_a_loop)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++)
        check(schedules[i], far_apart,
              "let d = wrap_s32(a * 0x1010101) - wrap_s32(a[1, 0] * 0x1010101)",
              "let out = sum(i = 0..999, d * i) + sum(i = 0..999, d) >> 24", NULL);
}

static int64_t toned(int x, int y)
{
    x = MIN(MAX(x, 0), input->width - 1);
    y = MIN(MAX(y, 0), input->height - 1);
    int64_t entry = MIN(MAX(20 * a(x, y) - a(x + 1, y), 0), 4095);
    return entry * entry % 1009;
}

static int64_t toned_twice(int x, int y)
{
    int64_t entry = MIN(toned(x - 1, y - 1) + toned(x + 1, y + 1), 999);
    return 3 * entry - 7 + a(x, y) * a(x, y) % 1009;
}

/* Indices fall off both ends, come through a window and another table, or are `a` itself. */
TEST(indices_into_a_table_wait_in_memory_on_a_cpu)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        const char *source =
            check(schedules[i], toned_twice, "let curve = table(4096, i, i * i % 1009)",
                  "let line = table(1000, i, 3 * i - 7)", "let toned = curve[20 * a - a[1, 0]]",
                  "let out = line[toned[-1, -1] + toned[1, 1]] + curve[a]", NULL);
        assert_null(strstr(source, "launch 1:"));
        if (strcmp(schedules[i], "cpu") == 0)
            assert_null(strstr(source, "= GATHER("));
    }
}
