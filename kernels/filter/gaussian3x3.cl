#include "common/unordered.cl"

PAIRWISE u16v gaussian3x3_row(const u8v p[3])
{
    return weigh_row(p, 2);
}

PAIRWISE u8v gaussian3x3_column(const u16v rows[3])
{
    return narrow_rows(rows[0] + rows[1] * U16(2) + rows[2], 4);
}
