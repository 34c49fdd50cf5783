/* How a work-group makes the table of an equalization, from the count of each pixel value. */

struct equalizer {
    uint up_to[256];         /* each value's count, with those of the lower values among its 16 */
    uint sixteens[16];       /* the sum of each 16 counts */
    uint darkest_counts[16]; /* the first of each 16 that is not 0 */
    uchar table[256];
};

/* 255 * rank / ranks, rounded half up. A GPU divides 64 bits slowly, so this corrects a guess. */
INLINE uint equalized(ulong rank, ulong ranks)
{
    ulong dividend = rank * 255 + ranks / 2;
    uint guess = (float)(uint)rank * 255 / (float)(uint)ranks;
    return guess + ((guess + 1) * ranks <= dividend);
}

INLINE uchar table_entry(local const struct equalizer *shared, int entry)
{
    uint darkest = 0, total = 0, up_to_entry = 0;
    UNROLLED_FOR(int i = 0; i < 16; i++) {
        darkest = darkest ? darkest : shared->darkest_counts[i];
        total += shared->sixteens[i];
        up_to_entry += i < entry / 16 ? shared->sixteens[i] : 0;
    }
    up_to_entry += shared->up_to[entry];
    return total > darkest ? equalized(sub_sat(up_to_entry, darkest), total - darkest) : entry;
}

INLINE void make_table(local struct equalizer *shared, global const uint *counts)
{
    for (int i = GROUP_ITEM; i < 16; i += GROUP_ITEMS) {
        uint darkest = 0, sum = 0;
        UNROLLED_FOR(int k = 0; k < 16; k++) {
            uint count = counts[16 * i + k];
            darkest = darkest ? darkest : count;
            shared->up_to[16 * i + k] = sum += count;
        }
        shared->sixteens[i] = sum;
        shared->darkest_counts[i] = darkest;
    }
    GROUP_BARRIER();
    for (int entry = GROUP_ITEM; entry < 256; entry += GROUP_ITEMS)
        shared->table[entry] = table_entry(shared, entry);
    GROUP_BARRIER();
}
