/* Unlike a formula, this keeps the bits of a NaN. */
INLINE f32v select_floats(int condition, f32v a, f32v b)
{
    return condition ? a : b;
}
