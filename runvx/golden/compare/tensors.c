#include "golden/compare/tensors.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"
#include "golden/compare/samples.h"

struct block {
    const struct tensor *expected, *actual;
    size_t start, count;
};

/* `first` follows the elements while all are equal, and then moves only to a worse one. */
static void add_element(struct tensor_difference *difference, enum sample_verdict *worst,
                        const struct tolerance *tolerance, size_t index, double expected,
                        double actual)
{
    bool all_equal = *worst == SAMPLE_HOLDS && difference->tally.largest == 0;
    enum sample_verdict verdict = tally_add(&difference->tally, tolerance, expected, actual);
    if (verdict > *worst || all_equal) {
        *worst = verdict;
        difference->first = index;
    }
}

/* As doubles, large integers that differ could be equal, so their difference is compared with 0. */
static void compare_wide(const struct block *block, const struct tolerance *tolerance,
                         struct tensor_difference *difference, enum sample_verdict *worst)
{
    for (size_t i = block->start; i < block->start + block->count; i++) {
        struct value golden, found;
        tensor_get(block->expected, i, &golden);
        tensor_get(block->actual, i, &found);
        struct tolerance own = *tolerance;
        double slack = tolerance->relative * fabs((double)golden.as.i64);
        own.min -= slack;
        own.max += slack;
        add_element(difference, worst, &own, i, 0,
                    (double)(value_number(&found) - value_number(&golden)));
    }
}

static void compare_block(const struct block *block, const struct tolerance *tolerance,
                          struct tensor_difference *difference, enum sample_verdict *worst)
{
    double expected[SAMPLE_BLOCK], actual[SAMPLE_BLOCK];
    vx_enum type = block->actual->layout.type;
    samples_load(expected, type, block->expected->bytes, block->start, block->count);
    samples_load(actual, type, block->actual->bytes, block->start, block->count);

    struct tally *tally = &difference->tally;
    for (size_t i = 0; i < block->count; i++) {
        if (*worst != SAMPLE_HOLDS || tally->largest != 0)
            i += tally_add_holding(tally, tolerance, expected + i, actual + i, block->count - i);
        if (i < block->count)
            add_element(difference, worst, tolerance, block->start + i, expected[i], actual[i]);
    }
}

struct tensor_difference tensors_compare(const struct tensor *expected, const struct tensor *actual,
                                         const struct tolerance *tolerance)
{
    const struct tensor_layout *layout = &actual->layout;
    size_t count = tensor_elements(layout), size = value_size(layout->type);
    struct tensor_difference difference = {.tally.samples = count};
    bool equal_holds = tolerance_judge(tolerance, 0, 0) == SAMPLE_HOLDS;
    enum sample_verdict worst = SAMPLE_HOLDS;
    struct block block = {.expected = expected, .actual = actual};
    for (block.start = 0; block.start < count; block.start += SAMPLE_BLOCK) {
        block.count = min_of(count - block.start, SAMPLE_BLOCK);
        size_t offset = block.start * size;
        if (equal_holds &&
            memcmp(expected->bytes + offset, actual->bytes + offset, block.count * size) == 0)
            continue;
        if (layout->type == VX_TYPE_INT64)
            compare_wide(&block, tolerance, &difference, &worst);
        else
            compare_block(&block, tolerance, &difference, &worst);
    }
    return difference;
}
