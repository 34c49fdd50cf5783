#include "compare/tensors.h"

#include <string.h>

static enum sample_verdict add_element(struct tally *tally, const struct tolerance *tolerance,
                                       const struct value *expected, const struct value *actual)
{
    long double golden = value_number(expected), found = value_number(actual);
    /* As doubles, large integers that differ could be equal. */
    if (expected->type == VX_TYPE_INT64 && tolerance->relative == 0)
        return tally_add(tally, tolerance, 0, (double)(found - golden));
    return tally_add(tally, tolerance, (double)golden, (double)found);
}

struct tensor_difference tensors_compare(const struct tensor *expected, const struct tensor *actual,
                                         const struct tolerance *tolerance)
{
    const struct tensor_layout *layout = &actual->layout;
    size_t count = tensor_elements(layout);
    struct tensor_difference difference = {.tally.samples = count};
    if (tolerance_judge(tolerance, 0, 0) == SAMPLE_HOLDS &&
        memcmp(expected->bytes, actual->bytes, tensor_bytes(layout)) == 0)
        return difference;

    enum sample_verdict worst = SAMPLE_HOLDS;
    for (size_t i = 0; i < count; i++) {
        struct value golden, found;
        tensor_get(expected, i, &golden);
        tensor_get(actual, i, &found);
        bool all_equal = worst == SAMPLE_HOLDS && difference.tally.largest == 0;
        enum sample_verdict verdict = add_element(&difference.tally, tolerance, &golden, &found);
        if (verdict > worst || all_equal) {
            worst = verdict;
            difference.first = i;
        }
    }
    return difference;
}
