#include "statistics/equalize_entries.cl"

kernel void equalize_table(PLANE_ARG(counts), PLANE_ARG(table))
{
    local struct equalizer shared;
    make_table(&shared, ROW(uint, PLANE(counts), 0));
    for (int entry = GROUP_ITEM; entry < 256; entry += GROUP_ITEMS)
        ROW(uchar, PLANE(table), 0)[entry] = shared.table[entry];
}
