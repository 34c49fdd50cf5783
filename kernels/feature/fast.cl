/* Over every arc of 9 pixels of the ring, the greatest of their minima. */
INLINE u8v fast_brightest_arc(const u8v ring[16])
{
    /* The minima of 2 and then 4 pixels from each odd one. Two arcs share each run of 8. */
    u8v twos[8], fours[8], best = U8(0);
    UNROLLED_FOR(int i = 0; i < 8; i++)
        twos[i] = MIN(ring[2 * i + 1], ring[(2 * i + 2) % 16]);
    UNROLLED_FOR(int i = 0; i < 8; i++)
        fours[i] = MIN(twos[i], twos[(i + 1) % 8]);
    UNROLLED_FOR(int i = 0; i < 8; i++) {
        u8v ninth = MAX(ring[2 * i], ring[(2 * i + 9) % 16]);
        best = MAX(best, MIN(MIN(fours[i], fours[(i + 2) % 8]), ninth));
    }
    return best;
}

/* How far `centre` is below `bright` or above `dark`. */
INLINE u8v fast_contrast(u8v centre, u8v bright, u8v dark)
{
    return MAX(MAX(bright, centre) - centre, centre - MIN(dark, centre));
}

/* A corner's strength plus 1, or 0 for no corner. */
INLINE u8v fast_score(const u8v p[49], float threshold)
{
    const u8v ring[16] = {p[3],  p[4],  p[12], p[20], p[27], p[34], p[40], p[46],
                          p[45], p[44], p[36], p[28], p[21], p[14], p[8],  p[2]};
    u8v centre = p[24], limit = U8(threshold >= 255 ? 255 : threshold >= 1 ? (int)threshold : 0);

    /* Every arc has one pixel of each opposite pair. */
    u8v bright = MIN(MAX(ring[0], ring[8]), MAX(ring[4], ring[12]));
    u8v dark = MAX(MIN(ring[0], ring[8]), MIN(ring[4], ring[12]));
    if (!any_lane(fast_contrast(centre, bright, dark) > limit))
        return U8(0);

    u8v negative[16];
    UNROLLED_FOR(int i = 0; i < 16; i++)
        negative[i] = U8(255) - ring[i];
    u8v score =
        fast_contrast(centre, fast_brightest_arc(ring), U8(255) - fast_brightest_arc(negative));
    return SELECT(score > limit, score, U8(0));
}
