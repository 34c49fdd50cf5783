/*
 * Following a line through the points that remain. In a large image nearly every vote leads to
 * that, so vectors take 32 places at a time, from copies of the image that have a bit a pixel.
 */
#include "feature/hough_sizes.h"
#include "list/bits.cl"

/* A point that has yet to vote is 255. */
enum {
    HOUGH_GONE,
    HOUGH_VOTED
};

/* Row n of `bits[is_flat]` has places 32 n to 32 n + 31, in a word for each pixel across. */
struct remains {
    struct plane states, bits[2];
};

/* A line through `origin`. Places along it are x if `is_flat`, and otherwise y. */
struct corridor {
    int2 origin;
    int slope;
    bool is_flat;
};

struct segment {
    int first, last;
};

INLINE struct corridor corridor_through(int2 point, int2 normal)
{
    bool is_flat = abs(normal.y) > abs(normal.x);
    normal = is_flat ? normal : normal.yx;
    struct corridor corridor = {is_flat ? point : point.yx, -normal.x * 32768 / normal.y, is_flat};
    return corridor;
}

/* From its origin, with 15 fraction bits, and a half to round it. */
INLINE int corridor_rise(struct corridor corridor, int place)
{
    return (place - corridor.origin.x) * corridor.slope + 16384;
}

INLINE int2 corridor_pixel(struct corridor corridor, int place)
{
    int across = corridor.origin.y + (corridor_rise(corridor, place) >> 15);
    return corridor.is_flat ? (int2)(place, across) : (int2)(across, place);
}

INLINE int hough_state(struct plane states, int2 at)
{
    bool is_inside = (uint)at.x < (uint)states.width && (uint)at.y < (uint)states.height;
    return is_inside ? ROW(uchar, states, at.y)[at.x] : HOUGH_GONE;
}

#if VECTOR_LANES

INLINE void flip_bits(const struct remains *remains, int2 point)
{
    ROW(uint, remains->bits[0], point.y / 32)[BITS_MARGIN + point.x] ^= 1u << point.y % 32;
    ROW(uint, remains->bits[1], point.x / 32)[BITS_MARGIN + point.y] ^= 1u << point.x % 32;
}

OUT_OF_LINE void fill_bits(const struct remains *remains, struct plane points)
{
    for (int i = 0; i < 2; i++) {
        struct plane bits = remains->bits[i];
        for (int y = 0; y < bits.height; y++) {
            for (int x = 0; x < bits.width; x++)
                ROW(uint, bits, y)[x] = 0;
        }
    }
    for (uint i = 0, count = ARRAY_LENGTH(points); i < count; i++)
        flip_bits(remains, ARRAY_ITEMS(int2, points)[i]);
}

/* How 32 places rise from a whole pixel. A fraction at the first may lift each by one more. */
struct stairs {
    u32v steps; /* for each pixel across, from `lowest` on, the places that lie there */
    u16v fractions;
    int lowest;
};

INLINE struct stairs stairs_of(int slope)
{
    struct stairs stairs = {U32(0), to_u16(LANE_INDICES * S32(slope) & S32(32767)),
                            min(31 * slope >> 15, 0)};
    for (int i = 0; i < 32; i++)
        ((uint *)&stairs.steps)[(i * slope >> 15) - stairs.lowest] |= 1u << i;
    return stairs;
}

INLINE uint remaining_from(const struct remains *remains, struct corridor corridor,
                           const struct stairs *stairs, int place)
{
    struct plane bits = remains->bits[corridor.is_flat];
    int rise = corridor_rise(corridor, place);
    int first = BITS_MARGIN + corridor.origin.y + (rise >> 15) + stairs->lowest;
    if (first < 0 || first + 32 >= bits.width)
        return 0;
    global const uchar *words = (global const uchar *)(ROW(uint, bits, place / 32) + first);
    u32v lifted = U32(lanes_where(stairs->fractions > U16(~rise & 32767)));
    u32v found = stairs->steps & ((load_u32(words) & ~lifted) | (load_u32(words + 4) & lifted));
    uint16 sixteen = found.lo | found.hi;
    uint8 eight = sixteen.lo | sixteen.hi;
    uint4 four = eight.lo | eight.hi;
    return four.x | four.y | four.z | four.w;
}

#else

#define flip_bits(remains, point) (void)0
#define fill_bits(remains, points)
#define remaining_from(remains, corridor, stairs, place) \
    (hough_state((remains)->states, corridor_pixel(corridor, place)) != HOUGH_GONE)

#endif

OUT_OF_LINE struct segment longest_segment(const struct remains *remains, struct corridor corridor,
                                           int gap)
{
#if VECTOR_LANES
    struct stairs stairs = stairs_of(corridor.slope);
#endif
    struct segment longest = {0, -1}, current = {0, -1};
    int end = corridor.is_flat ? remains->states.width : remains->states.height;
    for (int start = 0; start < end; start += LANES) {
        for (uint bits = remaining_from(remains, corridor, &stairs, start); bits;
             bits &= bits - 1) {
            int place = start + lowest_bit(bits);
            if (current.last < 0 || place - current.last - 1 > gap)
                current.first = place;
            current.last = place;
            if (current.last - current.first > longest.last - longest.first)
                longest = current;
        }
    }
    return longest;
}

/* Erases a segment, and returns its ends. */
OUT_OF_LINE float4 take_segment(const struct remains *remains, struct corridor corridor,
                                struct segment segment)
{
    for (int place = segment.first; place <= segment.last; place++) {
        int2 point = corridor_pixel(corridor, place);
        global uchar *state = ROW(uchar, remains->states, point.y) + point.x;
        if (LANES > 1 && *state != HOUGH_GONE)
            flip_bits(remains, point);
        *state = HOUGH_GONE;
    }
    int2 a = corridor_pixel(corridor, segment.first), b = corridor_pixel(corridor, segment.last);
    return convert_float4(a.x <= b.x ? (int4)(a, b) : (int4)(b, a));
}
