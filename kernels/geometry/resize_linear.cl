#include "geometry/fetch.cl"

/* The source's pixel for (x, y), or the one below that, and above it the byte of the next along. */
INLINE u16v linear_pair(struct plane source, struct plane columns, struct plane rows, s32v x,
                        s32v y, int below)
{
    s32v column = fetch_row_s32(columns, first_lane(x), 0, BORDER_REPLICATE, 0);
    int row = fetch_one_s32(rows, first_lane(y), 0, BORDER_REPLICATE) + below;
    return gather_along(source, column, min(row, source.height - 1));
}
