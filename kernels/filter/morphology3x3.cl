PAIRWISE u8v least_of_3(const u8v p[3])
{
    return min_of_bytes(min_of_bytes(p[0], p[1]), p[2]);
}

PAIRWISE u8v greatest_of_3(const u8v p[3])
{
    return max_of_bytes(max_of_bytes(p[0], p[1]), p[2]);
}
