INLINE f32v layer_affine(f32v x, float a, float b)
{
    return x * F32(a) + F32(b);
}

/* Adding 2^23 rounds to an integer, and leaves it in the lowest bits. */
INLINE u8v layer_pixel(f32v x, float a, float b)
{
    f32v y = layer_affine(x, a, b);
    y = BOUND(y, F32(0), F32(255));
    return wrap_u8(bits_of(y + F32(0x1p23f)));
}
