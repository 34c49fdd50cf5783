#include "geometry/fetch.cl"

/* The source's pixel at (x, y), or the one below that, and above it the byte of the next along. */
INLINE u16v linear_pair(struct plane source, s32v x, s32v y, int below)
{
    int row = clamp(first_lane(y), 0, source.height - 1);
    return gather_along(source, CLAMP(x, S32(0), S32(source.width - 1)),
                        min(row + below, source.height - 1));
}
