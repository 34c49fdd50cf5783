/* Between a tensor's stored elements and numbers: first over lanes, then one at a time. */

/* Devices differ in which NaN an operation gives. */
INLINE f32v canonical(f32v x)
{
    s32v bits = bits_of(x);
    return float_from_bits(SELECT((bits & S32(INT_MAX)) > S32(0x7f800000), S32(0x7fc00000), bits));
}

INLINE f32v from_f16(u16v half_bits)
{
    s32v size = to_s32(half_bits) & S32(0x7fff);
    s32v bits = (size << S32(13)) + SELECT(size >= S32(0x7c00), S32(224 << 23), S32(112 << 23));
    bits = SELECT(size < S32(0x400), bits_of(to_f32(size) * F32(0x1p-24f)), bits);
    return float_from_bits(bits | SELECT(to_s32(half_bits) == size, S32(0), S32(INT_MIN)));
}

/* To nearest even. Adding a half leaves a small number's units of 2^-24 in the lowest bits. */
INLINE u16v to_f16(f32v x)
{
    s32v size = bits_of(x) & S32(INT_MAX), sign = bits_of(x) >> S32(16) & S32(0x8000);
    s32v normal = (size - S32((112 << 23) - 0xfff) + (size >> S32(13) & S32(1))) >> S32(13);
    s32v small = bits_of(float_from_bits(size) + F32(0.5f)) - S32(0x3f000000);
    s32v bits = SELECT(size < S32(113 << 23), small, MIN(normal, S32(0x7c00)));
    return to_u16(SELECT(size > S32(0x7f800000), S32(0x7e00), bits | sign));
}

/* The values of vx_type_e. */
#define TYPE_S8  0x02
#define TYPE_U8  0x03
#define TYPE_S16 0x04
#define TYPE_U16 0x05
#define TYPE_S32 0x06
#define TYPE_U32 0x07
#define TYPE_S64 0x08
#define TYPE_F32 0x0a
#define TYPE_F16 0x0f

INLINE bool is_float_type(int type)
{
    return type == TYPE_F32 || type == TYPE_F16;
}

INLINE float load_float(global const uchar *data, int type, int index)
{
    if (type == TYPE_F16)
        return first_lane(from_f16(U16(((global const ushort *)data)[index])));
    return ((global const float *)data)[index];
}

INLINE void store_float(global uchar *data, int type, int index, float x)
{
    if (type == TYPE_F16)
        ((global ushort *)data)[index] = first_lane(to_f16(F32(x)));
    else
        ((global float *)data)[index] = first_lane(canonical(F32(x)));
}

INLINE long load_integer(global const uchar *data, int type, int index)
{
    switch (type) {
    case TYPE_S8:
        return ((global const char *)data)[index];
    case TYPE_U8:
        return data[index];
    case TYPE_S16:
        return ((global const short *)data)[index];
    case TYPE_U16:
        return ((global const ushort *)data)[index];
    case TYPE_S32:
        return ((global const int *)data)[index];
    case TYPE_U32:
        return ((global const uint *)data)[index];
    default:
        return ((global const long *)data)[index];
    }
}

/* Keeps the low bits. */
INLINE void store_integer(global uchar *data, int type, int index, long x)
{
    if (type == TYPE_S8 || type == TYPE_U8)
        data[index] = x;
    else if (type == TYPE_S16 || type == TYPE_U16)
        ((global ushort *)data)[index] = x;
    else if (type == TYPE_S32 || type == TYPE_U32)
        ((global uint *)data)[index] = x;
    else
        ((global long *)data)[index] = x;
}
