#include "filter/morphology3x3.cl"

PAIRWISE u8v middle_of_3(const u8v p[3])
{
#if SCHEDULE_GPU
    /* A GPU has more units that add than that compare, and a row's extremes are wanted anyway. */
    return p[0] + p[1] + p[2] - least_of_3(p) - greatest_of_3(p);
#else
    return MAX(MIN(p[0], p[1]), MIN(MAX(p[0], p[1]), p[2]));
#endif
}

/* With each row sorted, only three of the nine can be the median. */
PAIRWISE u8v median3x3(const u8v least[3], const u8v middle[3], const u8v greatest[3])
{
    const u8v candidates[] = {greatest_of_3(least), middle_of_3(middle), least_of_3(greatest)};
    return middle_of_3(candidates);
}
