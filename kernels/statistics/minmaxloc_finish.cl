INLINE void store_extreme(struct plane scalar, short value, int is_byte)
{
    if (is_byte)
        *ROW(uchar, scalar, 0) = convert_uchar_sat(value);
    else
        *ROW(short, scalar, 0) = value;
}

kernel void minmax_finish(PLANE_ARG(low_rank), PLANE_ARG(high_rank), int is_byte,
                          PLANE_ARG(minimum), PLANE_ARG(maximum))
{
    store_extreme(PLANE(minimum), *ROW(uint, PLANE(low_rank), 0) ^ 0x7fff, is_byte);
    store_extreme(PLANE(maximum), *ROW(uint, PLANE(high_rank), 0) ^ 0x8000, is_byte);
}
