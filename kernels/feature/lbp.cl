/* Neighbour k, clockwise from the top left. The diagonal ones are `corner` pixels out each way. */
INLINE u8v lbp_neighbour(const u8v *taps, int radius, int corner, int k)
{
    int dx = (k >= 2 && k <= 4) - (k >= 6 || k == 0), dy = (k >= 4 && k <= 6) - (k <= 2);
    int reach = k % 2 ? radius : corner;
    return taps[(radius + dy * reach) * (2 * radius + 1) + radius + dx * reach];
}

INLINE u8v lbp_plain(const u8v *taps, int radius)
{
    u8v centre = taps[2 * radius * (radius + 1)], pattern = U8(0);
    UNROLLED_FOR(int k = 0; k < 8; k++)
        pattern |= SELECT(lbp_neighbour(taps, radius, 1, k) >= centre, U8(1 << k), U8(0));
    return pattern;
}

INLINE u8v lbp_modified(const u8v taps[25])
{
    u16v sum = U16(1);
    UNROLLED_FOR(int k = 0; k < 8; k++)
        sum += to_u16(lbp_neighbour(taps, 2, 2, k));
    u8v mean = to_u8(sum >> U16(3)), pattern = U8(0);
    UNROLLED_FOR(int k = 0; k < 8; k++)
        pattern |= SELECT(lbp_neighbour(taps, 2, 2, k) > mean, U8(1 << k), U8(0));
    return pattern;
}

INLINE u8v lbp_uniform(u8v pattern)
{
    u8v changes = pattern ^ wrap_u8(pattern << U8(1) | pattern >> U8(7));
    changes &= wrap_u8(changes - U8(1)); /* each of these clears the lowest bit */
    changes &= wrap_u8(changes - U8(1));
    return SELECT(changes == U8(0), pattern, U8(9));
}
