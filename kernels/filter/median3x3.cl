#include "filter/morphology3x3.cl"

PAIRWISE u8v middle_of_3(const u8v p[3])
{
    /* A GPU has more units that add than that compare, and a row's extremes are wanted anyway. */
#if defined(PAIRS) && defined(__NV_CL_C_VERSION)
    /* Small integers are denormal halves too, and those are added by units that would be idle. */
    u8v middle;
    asm("{ .reg .b32 sum; add.f16x2 sum, %1, %2; add.f16x2 sum, sum, %3;"
        "sub.f16x2 sum, sum, %4; sub.f16x2 %0, sum, %5; }"
        : "=r"(middle)
        : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(least_of_3(p)), "r"(greatest_of_3(p)));
    return middle;
#elif SCHEDULE_GPU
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
