INLINE f32v layer_product(f32v x, f32v factor)
{
    return x * factor;
}

INLINE f32v layer_sum(f32v x, f32v bias)
{
    return x + bias;
}

INLINE f32v layer_standardize(f32v x, f32v mean, f32v variance, float epsilon)
{
    return DIVIDE_F32(x - mean, SQRT(variance + F32(epsilon)));
}
