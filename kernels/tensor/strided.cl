/* Reading a view or a broadcast as a value: see find_offsets() in lib/op/expand_tensor.c. */

/* The reciprocal is 2^(31 + shift) / divisor, rounded up: exact for any index below 2^31. */
#define QUOTIENT_ARG(d) int reciprocal##d, int shift##d, int weight##d
#define ADD_QUOTIENT(d) \
    if (weight##d != 0) \
    offset += (MUL_HIGH(index + index, U32(reciprocal##d)) >> U32(shift##d)) * U32(weight##d)

INLINE u32v tensor_offset(s32v x, s32v y, int width, int last, int weight0, QUOTIENT_ARG(1),
                          QUOTIENT_ARG(2), QUOTIENT_ARG(3), QUOTIENT_ARG(4), QUOTIENT_ARG(5))
{
    u32v index = MIN(to_u32(y) * U32(width) + to_u32(x), U32(last));
    u32v offset = index * U32(weight0);
    ADD_QUOTIENT(1);
    ADD_QUOTIENT(2);
    ADD_QUOTIENT(3);
    ADD_QUOTIENT(4);
    ADD_QUOTIENT(5);
    return offset;
}

/* Most vectors lie within one row, of a view or of a repeated element, and need no gather. */
#if VECTOR_LANES
#define GATHER_ELEMENTS(T, base, offset)                                                           \
    ({                                                                                             \
        global const T *start = (global const T *)((base) + (offset)[0]);                          \
        s32v distance = to_s32(offset) - S32((offset)[0]);                                         \
        !any_lane(distance != S32(0))                          ? (T##v)(*start)                    \
        : !any_lane(distance != LANE_INDICES * S32(sizeof(T))) ? load_elements(start)              \
                                                               : gather_##T(base, to_s32(offset)); \
    })

#define DEFINE_LOAD_ELEMENTS(T)                             \
    OVERLOAD T##v load_elements(global const T *start)      \
    {                                                       \
        typedef T##v unaligned __attribute__((aligned(1))); \
        return *(global const unaligned *)start;            \
    }

DEFINE_LOAD_ELEMENTS(u8)
DEFINE_LOAD_ELEMENTS(u16)
DEFINE_LOAD_ELEMENTS(u32)
#else
#define GATHER_ELEMENTS(T, base, offset) (*(global const T *)((base) + (offset)))
#endif

INLINE u8v tensor_gather_u8(struct plane plane, u32v offset, int skip)
{
    return GATHER_ELEMENTS(u8, plane.data + skip, offset);
}

INLINE u16v tensor_gather_u16(struct plane plane, u32v offset, int skip)
{
    return GATHER_ELEMENTS(u16, plane.data + skip, offset);
}

INLINE u32v tensor_gather_u32(struct plane plane, u32v offset, int skip)
{
    return GATHER_ELEMENTS(u32, plane.data + skip, offset);
}

INLINE f32v tensor_gather_f32(struct plane plane, u32v offset, int skip)
{
    return float_from_bits(tensor_gather_u32(plane, offset, skip));
}
