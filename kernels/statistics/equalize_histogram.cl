/* A work-item for each entry. Adding up the counts afresh is quicker than waiting at barriers. */
kernel void equalize_table(PLANE_ARG(counts), PLANE_ARG(table))
{
    int entry = get_global_id(0);
    uint darkest = 0, total = 0, up_to_entry = 0;
    for (int value = 0; value < 256; value++) {
        uint count = ROW(uint, PLANE(counts), 0)[value];
        darkest = darkest ? darkest : count;
        total += count;
        up_to_entry += value <= entry ? count : 0;
    }

    ulong rank = sub_sat(up_to_entry, darkest), ranks = total - darkest;
    ROW(uchar, PLANE(table), 0)[entry] = ranks ? (rank * 255 + ranks / 2) / ranks : entry;
}
