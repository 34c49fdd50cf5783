INLINE f32v tensor_multiply_float(f32v a, f32v b, float scale)
{
    return a * b * F32(scale);
}
