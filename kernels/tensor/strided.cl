/* Reading a view or a broadcast as a value: see describe_offsets() in lib/op/gather.c. */

/* The reciprocal is 2^(31 + shift) / divisor, rounded up: exact for any index below 2^31. */
#define QUOTIENT_ARG(d) int reciprocal##d, int shift##d, int weight##d
#define ADD_QUOTIENT(d) \
    if (weight##d != 0) \
    offset += (MUL_HIGH(index + index, U32(reciprocal##d)) >> U32(shift##d)) * U32(weight##d)

/* Each gather finds its own offsets: lanes that came through memory could point anywhere. */
#define PLACE_ARGS                                                                                 \
    s32v x, s32v y, int start, int width, int last, int weight0, QUOTIENT_ARG(1), QUOTIENT_ARG(2), \
        QUOTIENT_ARG(3), QUOTIENT_ARG(4), QUOTIENT_ARG(5)
#define QUOTIENT(d) reciprocal##d, shift##d, weight##d
#define PLACE                                                                              \
    x, y, start, width, last, weight0, QUOTIENT(1), QUOTIENT(2), QUOTIENT(3), QUOTIENT(4), \
        QUOTIENT(5)

INLINE u32v tensor_offset(PLACE_ARGS)
{
    u32v index = MIN(to_u32(y) * U32(width) + to_u32(x) + U32(start), U32(last));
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
        global const uchar *start = (base) + (offset)[0];                                          \
        s32v distance = to_s32(offset) - S32((offset)[0]);                                         \
        !any_lane(distance != S32(0))                          ? (T##v)(*(global const T *)start)  \
        : !any_lane(distance != LANE_INDICES * S32(sizeof(T))) ? load_##T(start)                   \
                                                               : gather_##T(base, to_s32(offset)); \
    })
#else
#define GATHER_ELEMENTS(T, base, offset) (*(global const T *)((base) + (offset)))
#endif

/* If `step` is 0 or 1, offsets are those of whole rows, along which elements repeat or follow. */
#define READ_ELEMENTS(T, base)                                                           \
    if (step < 0) {                                                                      \
        u32v offset = tensor_offset(PLACE);                                              \
        return GATHER_ELEMENTS(T, base, offset);                                         \
    }                                                                                    \
    int column = first_lane(x);                                                          \
    x = S32(0);                                                                          \
    global const T *row = (global const T *)((base) + first_lane(tensor_offset(PLACE))); \
    return step ? load_##T((global const uchar *)(row + column)) : (T##v)(*row)

INLINE u8v tensor_gather_u8(struct plane plane, int skip, int step, PLACE_ARGS)
{
    READ_ELEMENTS(u8, plane.data + skip);
}

INLINE u16v tensor_gather_u16(struct plane plane, int skip, int step, PLACE_ARGS)
{
    READ_ELEMENTS(u16, plane.data + skip);
}

INLINE u32v tensor_gather_u32(struct plane plane, int skip, int step, PLACE_ARGS)
{
    READ_ELEMENTS(u32, plane.data + skip);
}

INLINE f32v tensor_gather_f32(struct plane plane, int skip, int step, PLACE_ARGS)
{
    return float_from_bits(tensor_gather_u32(plane, skip, step, PLACE));
}
