#include "geometry/fetch.cl"

/* Pixels x and x + 1 of row y + `below`, in the low byte and the high one. */
INLINE u16v linear_pair(struct plane source, s32v x, s32v y, int below)
{
    int row = clamp(first_lane(y), 0, source.height - 1);
    return gather_along(source, CLAMP(x, S32(0), S32(source.width - 1)),
                        min(row + below, source.height - 1));
}
