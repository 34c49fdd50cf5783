/* `gaps` has each pixel's distance to the nearest 0 in its column. */
#include "common/vectors.cl"

#if VECTOR_LANES
#define GAPS_AT(gaps, x, y) UNALIGNED(s32, v, ROW(int, gaps, y) + (x))
#else
#define GAPS_AT(gaps, x, y) ROW(int, gaps, y)[x]
#endif

/* No distance in an image is this long, so it and any more stand for "no 0 at all". */
#define FAR (1 << 20)

/* A work-item for each strip of columns goes down, and then up. */
kernel void distance_in_columns(PLANE_ARG(marks), int strip, PLANE_ARG(gaps))
{
    const struct plane marks = PLANE(marks), gaps = PLANE(gaps);
    int left = get_global_id(0) * strip;
    for (int x = left; x < min(left + strip, marks.width); x += LANES) {
        s32v gap = S32(FAR);
        for (int y = 0; y < marks.height; y++) {
            gap = SELECT(load_u8(ROW(uchar, marks, y) + x) != U8(0), gap + S32(1), S32(0));
            GAPS_AT(gaps, x, y) = gap;
        }
        for (int y = marks.height - 2; y >= 0; y--) {
            gap = MIN(gap + S32(1), GAPS_AT(gaps, x, y));
            GAPS_AT(gaps, x, y) = gap;
        }
    }
}

/* In both norms, the work-items take rows in turn. */
kernel void distance_l1_in_rows(PLANE_ARG(gaps), PLANE_ARG(output))
{
    const struct plane output = PLANE(output);
    for (int y = get_global_id(0); y < output.height; y += get_global_size(0)) {
        global int *gaps = ROW(int, PLANE(gaps), y);
        /* With x taken out, each step waits only for a minimum. */
        for (int x = 0, least = FAR; x < output.width; x++) {
            least = min(least, gaps[x] - x);
            gaps[x] = least + x;
        }
        for (int x = output.width - 1, least = INT_MAX; x >= 0; x--) {
            least = min(least, gaps[x] + x);
            ROW(float, output, y)[x] = least - x < FAR ? (float)(least - x) : INFINITY;
        }
    }
}

/* The nearest 0 in column x. Its squared distance from column u is height - 2 * u * x + u^2. */
struct site {
    long x, height;
};

INLINE long square_from(struct site site, long u)
{
    return site.height + u * (u - 2 * site.x);
}

/* The sites that are nearest to any point are their lower convex hull, so nothing is divided. */
INLINE int find_hull(global struct site *hull, global const int *gaps, int first, int last)
{
    int count = 0;
    for (int x = first; x <= last; x++) {
        if (gaps[x] >= FAR)
            continue;
        struct site next = {x, (long)x * x + (long)gaps[x] * gaps[x]};
        for (; count > 1; count--) {
            struct site a = hull[count - 2], b = hull[count - 1];
            if ((b.height - a.height) * (next.x - b.x) < (next.height - b.height) * (b.x - a.x))
                break;
        }
        hull[count++] = next;
    }
    return count;
}

INLINE void write_distances(global float *row, global const struct site *hull, int count, int first,
                            int end)
{
    for (int x = first, k = 0; x < end; x++) {
        while (k + 1 < count && square_from(hull[k + 1], x) <= square_from(hull[k], x))
            k++;
        row[x] = count ? float_root((float)square_from(hull[k], x)) : INFINITY;
    }
}

kernel void distance_l2_in_rows(PLANE_ARG(gaps), PLANE_ARG(hulls), PLANE_ARG(output))
{
    const struct plane hulls = PLANE(hulls), output = PLANE(output);
    if (get_global_id(0) >= hulls.height)
        return;
    global struct site *hull = ROW(struct site, hulls, get_global_id(0));
    for (int y = get_global_id(0); y < output.height; y += hulls.height) {
        global const int *gaps = ROW(int, PLANE(gaps), y);
        global float *row = ROW(float, output, y);
        for (int x = 0; x < output.width;) {
            for (; x < output.width && gaps[x] == 0; x++)
                row[x] = 0;
            /* Nothing beyond a 0 is nearer than it. A GPU does better with its loops in step. */
            int first = x;
            while (x < output.width && (SCHEDULE_GPU || gaps[x] > 0))
                x++;
            int count = find_hull(hull, gaps, max(first - 1, 0), min(x, output.width - 1));
            write_distances(row, hull, count, first, x);
        }
    }
}
