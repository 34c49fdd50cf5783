/*
 * With s0 and s1 for the sums of the two classes, the criterion is gap^2 / (n0 * n1), where
 * gap = s1 * n0 - s0 * n1. Floats decide between two levels unless they are close, and then
 * integers of 256 bits do.
 */

#define MAX_ITEMS CONSTANT_0
#define DIGITS    8

struct pixels {
    ulong count, sum;
};

struct split {
    ulong gap_high, gap_low, pairs;
    float score; /* within a few ulp; 0 if a class is empty */
    int level;
};

struct wide {
    uint digits[DIGITS]; /* the lowest first */
};

INLINE struct wide wide_product(struct wide a, struct wide b)
{
    struct wide product = {{0}};
    for (int i = 0; i < DIGITS; i++) {
        ulong carry = 0;
        for (int k = i; k < DIGITS; k++, carry >>= 32) {
            carry += (ulong)a.digits[i] * b.digits[k - i] + product.digits[k];
            product.digits[k] = carry;
        }
    }
    return product;
}

INLINE struct wide cross_product(struct split split, ulong pairs)
{
    struct wide gap = {{split.gap_low, split.gap_low >> 32, split.gap_high}};
    struct wide factor = {{pairs, pairs >> 32}};
    return wide_product(wide_product(gap, gap), factor);
}

INLINE bool is_better(struct split a, struct split b)
{
    if (fabs(a.score - b.score) >= b.score * 0x1p-18f)
        return a.score > b.score;
    struct wide ours = cross_product(a, b.pairs), theirs = cross_product(b, a.pairs);
    int i = DIGITS - 1;
    while (i > 0 && ours.digits[i] == theirs.digits[i])
        i--;
    return ours.digits[i] > theirs.digits[i];
}

INLINE struct split split_at(int level, struct pixels dark, struct pixels all)
{
    ulong plus = all.sum * dark.count, minus = dark.sum * all.count;
    ulong high = mul_hi(all.sum, dark.count) - mul_hi(dark.sum, all.count) - (plus < minus);
    ulong pairs = dark.count * (all.count - dark.count);
    float gap = (float)high * 0x1p64f + (float)(plus - minus);
    struct split split = {high, plus - minus, pairs, gap / (float)pairs * gap, level};
    return split;
}

INLINE uint count_of(struct plane counts, int level)
{
    uint count = 0;
    for (int row = 0; row < counts.height; row++)
        count += ROW(uint, counts, row)[level];
    return count;
}

INLINE struct pixels with_pixels(struct pixels pixels, ulong count, ulong sum)
{
    struct pixels more = {pixels.count + count, pixels.sum + sum};
    return more;
}

/* One work-group, whose work-items each search a stretch of the levels. */
kernel void otsu_search(PLANE_ARG(counts), int lowest, PLANE_ARG(result), int result_size)
{
    local struct pixels stretches[MAX_ITEMS];
    local struct split bests[MAX_ITEMS];
    const struct plane counts = PLANE(counts);
    int first = GROUP_ITEM * counts.width / GROUP_ITEMS;
    int end = (GROUP_ITEM + 1) * counts.width / GROUP_ITEMS;

    struct pixels own = {0, 0}, dark = {0, 0}, all = {0, 0};
    for (int level = first; level < end; level++) {
        ulong count = count_of(counts, level);
        own = with_pixels(own, count, count * level);
    }
    stretches[GROUP_ITEM] = own;
    GROUP_BARRIER();
    for (int i = 0; i < GROUP_ITEMS; i++) {
        if (i == GROUP_ITEM)
            dark = all;
        all = with_pixels(all, stretches[i].count, stretches[i].sum);
    }

    struct split best = {0, 0, 0, 0, 0};
    for (int level = first; level < end; level++) {
        ulong count = count_of(counts, level);
        dark = with_pixels(dark, count, count * level);
        if (count == 0 || dark.count == all.count)
            continue;
        struct split split = split_at(level, dark, all);
        if (is_better(split, best))
            best = split;
    }
    bests[GROUP_ITEM] = best;
    GROUP_BARRIER();
    if (GROUP_ITEM > 0)
        return;

    for (int i = 1; i < GROUP_ITEMS; i++) {
        if (is_better(bests[i], best))
            best = bests[i];
    }
    for (int i = 0; i < result_size; i++)
        ROW(uchar, PLANE(result), 0)[i] = (best.level + lowest) >> 8 * i;
}
