#include "golden/compare/tensors.h"

#include <string.h>

#include "base/arith.h"
#include "golden/compare/samples.h"

struct block {
    size_t start, count;
    double expected[SAMPLE_BLOCK], actual[SAMPLE_BLOCK];
};

/* As doubles, large integers that differ could be equal, so their difference is compared with 0. */
static void load_differences(struct block *block, const struct tensor *expected,
                             const struct tensor *actual)
{
    for (size_t i = 0; i < block->count; i++) {
        struct value golden, found;
        tensor_get(expected, block->start + i, &golden);
        tensor_get(actual, block->start + i, &found);
        block->expected[i] = 0;
        block->actual[i] = (double)(value_number(&found) - value_number(&golden));
    }
}

static void load_block(struct block *block, const struct tensor *expected,
                       const struct tensor *actual, const struct tolerance *tolerance)
{
    vx_enum type = actual->layout.type;
    if (type == VX_TYPE_INT64 && tolerance->relative == 0) {
        load_differences(block, expected, actual);
        return;
    }
    samples_load(block->expected, type, expected->bytes, block->start, block->count);
    samples_load(block->actual, type, actual->bytes, block->start, block->count);
}

/* `first` follows the elements while all are equal, and then moves only to a worse one. */
static void compare_block(const struct block *block, const struct tolerance *tolerance,
                          struct tensor_difference *difference, enum sample_verdict *worst)
{
    struct tally *tally = &difference->tally;
    for (size_t i = 0; i < block->count; i++) {
        bool all_equal = *worst == SAMPLE_HOLDS && tally->largest == 0;
        if (!all_equal)
            i += tally_add_holding(tally, tolerance, block->expected + i, block->actual + i,
                                   block->count - i);
        if (i == block->count)
            return;
        enum sample_verdict verdict =
            tally_add(tally, tolerance, block->expected[i], block->actual[i]);
        if (verdict > *worst || all_equal) {
            *worst = verdict;
            difference->first = block->start + i;
        }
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
    struct block block;
    for (block.start = 0; block.start < count; block.start += SAMPLE_BLOCK) {
        block.count = min_of(count - block.start, SAMPLE_BLOCK);
        size_t offset = block.start * size;
        if (equal_holds &&
            memcmp(expected->bytes + offset, actual->bytes + offset, block.count * size) == 0)
            continue;
        load_block(&block, expected, actual, tolerance);
        compare_block(&block, tolerance, &difference, &worst);
    }
    return difference;
}
