/* Lane types as scalars: see lanes.cl. Narrow ones are held in an int, as in a GPU's registers. */
#if !VECTOR_LANES

#define LANES 1

typedef int u8v;
typedef int u16v;
typedef int s16v;
typedef uint u32v;
typedef int s32v;
typedef float f32v;

#define to_u8(x)  ((u8v)(x))
#define to_u16(x) ((u16v)(x))
#define to_s16(x) ((s16v)(x))
#define to_u32(x) ((u32v)(x))
#define to_s32(x) ((s32v)(x))
#define to_f32(x) ((f32v)(x))

#define wrap_u8(x)  ((u8v)(uchar)(x))
#define wrap_u16(x) ((u16v)(ushort)(x))
#define wrap_s16(x) ((s16v)(short)(x))

#define sat_u8(x)  max(min((int)(x), UCHAR_MAX), 0)
#define sat_s16(x) clamp((int)(x), SHRT_MIN, SHRT_MAX)

#define SELECT(condition, a, b) ((condition) ? (a) : (b))

#define MIN(a, b)                 min(a, b)
#define MAX(a, b)                 max(a, b)
#define CLAMP(x, lowest, highest) min(max(x, lowest), highest)
#define MUL_HIGH(a, b)            mul_hi(a, b)
#define DIVIDE_F32(a, b)          float_divide(a, b)
#define SQRT(x)                   float_root(x)
#define FLOOR(x)                  floor(x)
#define RINT(x)                   rint(x)

#define LANE_INDICES 0

#define bits_of(x)         as_int(x)
#define float_from_bits(x) as_float(x)

INLINE f32v rough_sqrt(f32v x)
{
#ifdef __NV_CL_C_VERSION
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(x));
    return x;
#else
    return x * rsqrt(fmax(x, 0x1p-100f));
#endif
}

INLINE u8v gather_u8(global const uchar *base, s32v offset)
{
    return base[offset];
}

INLINE u16v gather_u16(global const uchar *base, s32v offset)
{
    return base[offset] | base[offset + 1] << 8;
}

INLINE u32v gather_u32(global const uchar *base, s32v offset)
{
    return *(global const uint *)(base + offset);
}

#define first_lane(x)     (x)
#define load_u8(address)  gather_u8(address, 0)
#define load_u16(address) gather_u16(address, 0)
#define load_u32(address) gather_u32(address, 0)

#define any_lane(condition) (condition)

#endif
