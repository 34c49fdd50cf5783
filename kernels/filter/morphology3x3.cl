INLINE u8v least_of_3(const u8v p[3])
{
    return MIN(MIN(p[0], p[1]), p[2]);
}

INLINE u8v greatest_of_3(const u8v p[3])
{
    return MAX(MAX(p[0], p[1]), p[2]);
}
