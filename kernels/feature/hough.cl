/*
 * Points take turns, in one work-group. Each work-item has its own angles, and it alone touches
 * their votes. All follow a corridor together, and then the first erases what they found.
 */
#include "feature/hough_corridor.cl"
#include "feature/hough_sizes.h"
#include "list/finish.cl"

#if SCHEDULE_GPU
#define HOUGH_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define HOUGH_BARRIER()
#endif

/* A peak is its votes, and below them its angle, inverted so that the first wins. */
#define LAST_ANGLE ((1 << ANGLE_BITS) - 1)
#define MOST_VOTES (INT_MAX >> ANGLE_BITS)

struct hough {
    struct plane states, votes;
    global const int2 *normals;
    int inverse_rho;
};

/* sin(pi/2 * part / 2^30) * 2^15, rounded, by its series. */
INLINE int quarter_sine(long part)
{
    long angle = part * 1686629713 >> 30, square = angle * angle >> 30, series = 1 << 30;
    for (int n = 14; n > 0; n -= 2)
        series = (1 << 30) - (series * square >> 30) / (n * (n + 1));
    return (angle * series + (1L << 44)) >> 45;
}

/* Of an angle in 2^-32 turns. */
INLINE int hough_sine(uint angle)
{
    uint within = angle & INT_MAX;
    int size = quarter_sine(min(within, 0x80000000 - within));
    return angle > INT_MAX ? -size : size;
}

INLINE global int *hough_cell(struct hough hough, int angle, int2 point)
{
    int2 normal = hough.normals[angle];
    long distance = point.x * normal.x + point.y * normal.y;
    int bin = (distance * hough.inverse_rho + (1 << 30)) >> 31;
    return ROW(int, hough.votes, angle) + hough.votes.width / 2 + bin;
}

/* The highest peak among this work-item's angles. */
OUT_OF_LINE int hough_vote(struct hough hough, int2 point)
{
    int peak = 0;
    for (int angle = GROUP_ITEM; angle < hough.votes.height; angle += GROUP_ITEMS) {
        int votes = ++*hough_cell(hough, angle, point);
        peak = max(peak, min(votes, MOST_VOTES) << ANGLE_BITS | (LAST_ANGLE - angle));
    }
    return peak;
}

OUT_OF_LINE void hough_unvote(struct hough hough, struct corridor corridor, struct segment segment)
{
    for (int place = segment.first; place <= segment.last; place++) {
        int2 point = corridor_pixel(corridor, place);
        if (hough_state(hough.states, point) != HOUGH_VOTED)
            continue;
        for (int angle = GROUP_ITEM; angle < hough.votes.height; angle += GROUP_ITEMS)
            --*hough_cell(hough, angle, point);
    }
}

/* Strides of about 0.382 of a list spread evenly over it; coprime ones reach every item. */
INLINE uint scattering_stride(uint count)
{
    for (uint stride = mul_hi(count, 0x61c88647u);; stride++) {
        uint a = stride, b = count;
        while (b != 0) {
            uint rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1)
            return stride;
    }
}

kernel void hough_lines(PLANE_ARG(points), PLANE_ARG(states), PLANE_ARG(steep_bits),
                        PLANE_ARG(flat_bits), PLANE_ARG(votes), PLANE_ARG(normals), int first_angle,
                        int angle_step, int inverse_rho, int threshold, int length, int gap,
                        int capacity, PLANE_ARG(lines), PLANE_ARG(total))
{
    const struct plane points = PLANE(points), states = PLANE(states), lines = PLANE(lines);
    global int2 *normals = ROW(int2, PLANE(normals), 0);
    struct hough hough = {states, PLANE(votes), normals, inverse_rho};
    const struct remains remains = {states, {PLANE(steep_bits), PLANE(flat_bits)}};
    local int highest;

    for (int i = GROUP_ITEM; i < hough.votes.height; i += GROUP_ITEMS) {
        uint angle = first_angle + (uint)i * angle_step;
        normals[i] = (int2)(hough_sine(angle + (1 << 30)), hough_sine(angle));
        for (int bin = 0; bin < hough.votes.width; bin++)
            ROW(int, hough.votes, i)[bin] = 0;
    }
    if (GROUP_ITEM == 0)
        highest = 0;
    fill_bits(&remains, points);

    uint count = ARRAY_LENGTH(points), stride = scattering_stride(count), found = 0;
    for (uint turn = 0, index = 0; turn < count; turn++, index = (index + stride) % count) {
        HOUGH_BARRIER();
        int2 point = ARRAY_ITEMS(int2, points)[index];
        bool is_there = hough_state(states, point) != HOUGH_GONE;
        int peak = is_there ? hough_vote(hough, point) : 0;
        if (peak >> ANGLE_BITS >= threshold)
            atomic_max(&highest, peak);
        HOUGH_BARRIER();
        peak = highest;
        if (is_there && GROUP_ITEM == 0)
            ROW(uchar, states, point.y)[point.x] = HOUGH_VOTED;
        HOUGH_BARRIER();

        struct corridor corridor = {point, 0, false};
        struct segment segment = {0, -1};
        if (peak != 0) {
            corridor = corridor_through(point, normals[~peak & LAST_ANGLE]);
            segment = longest_segment(&remains, corridor, gap);
            hough_unvote(hough, corridor, segment);
        }
        HOUGH_BARRIER();
        if (peak != 0 && GROUP_ITEM == 0) {
            float4 line = take_segment(&remains, corridor, segment);
            if (segment.last - segment.first + 1 >= length && found++ < capacity)
                ARRAY_ITEMS(float4, lines)[found - 1] = line;
            highest = 0;
        }
    }
    if (GROUP_ITEM == 0)
        finish_list(lines, capacity, PLANE(total), found);
}
