/* What a U1 image stores, and what marks are made of. */
INLINE u8v nonzero_to_255(u8v value)
{
    return SELECT(value != U8(0), U8(255), U8(0));
}
