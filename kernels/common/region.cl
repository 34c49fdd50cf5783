INLINE u8v region_mask(u8v value, s32v x, s32v y, int left, int top, int right, int bottom)
{
    return SELECT(x >= S32(left) && x < S32(right) && y >= S32(top) && y < S32(bottom), value,
                  U8(0));
}
