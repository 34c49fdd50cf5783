#include "common/product_high.cl"
#include "common/unordered.cl"

PAIRWISE u16v box3x3_row(const u8v p[3])
{
    return weigh_row(p, 1);
}

INLINE u8v box3x3_column(const u16v rows[3])
{
    /* Multiplying by 7282 / 65536 divides by 9 exactly, for every sum up to 9 * 255. */
    return narrow_rows(product_high(rows[0] + rows[1] + rows[2], U16(7282)), 0);
}
