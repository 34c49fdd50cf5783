/* The lowest pixel value that belongs to this bin or a later one, from 0 to 256. */
INLINE int bin_start(ulong bin, ulong bins, int offset, uint range)
{
    return clamp(offset + (long)((bin * range + bins - 1) / bins), 0L, 256L);
}

kernel void histogram_rebin(PLANE_ARG(counts), int bins, int offset, int range,
                            PLANE_ARG(distribution))
{
    int bin = get_global_id(0);
    if (bin >= bins)
        return;

    uint sum = 0;
    int end = bin_start(bin + 1, bins, offset, range);
    for (int value = bin_start(bin, bins, offset, range); value < end; value++)
        sum += ROW(uint, PLANE(counts), 0)[value];
    ROW(uint, PLANE(distribution), 0)[bin] = sum;
}
