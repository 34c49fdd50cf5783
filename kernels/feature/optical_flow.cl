/*
 * One pyramid level of Lucas-Kanade tracking, with a work-group for each point. A window's rows are
 * cut into runs of eight pixels, which the work-items share out. Sums are integers, so the sharing
 * cannot show. Positions count 256ths of a pixel, and samples 16ths of a grey level.
 */
#include "common/vectors.cl"
#include "list/keypoint.cl"

#define MAX_WINDOW     CONSTANT_0
#define MAX_GROUP_SIZE CONSTANT_1
#define MAX_RUNS       (MAX_WINDOW * ((MAX_WINDOW + 7) / 8))
#define MAX_ITERATIONS 1000u

/* A window and a rim of one pixel, in whole runs. */
#define PATCH_STRIDE ((MAX_WINDOW + 2 + 7) / 8 * 8)

/* What a work-group knows of the window in the old image. */
struct flow_patch {
    int samples[(MAX_WINDOW + 2) * PATCH_STRIDE];
    int8 dx[MAX_RUNS], dy[MAX_RUNS]; /* 0 beyond the window's last column */
    long partial_sums[MAX_GROUP_SIZE][3];
};

struct level {
    struct plane old_image, new_image;
    int2 first, last; /* the corners of the valid region */
    int window;
    uint iterations;
    float epsilon; /* in 256ths of a pixel; negative for none */
};

#define LOAD_PIXELS(address) CONVERT_VECTOR(int, 8, LOAD_VECTOR(uchar, 8, address))

/* As LOAD_VECTOR(), from local memory. */
#if NATIVE_CPU
typedef int8 unaligned_int8 __attribute__((aligned(4)));
#define LOAD_SAMPLES(address) (*(local unaligned_int8 *)(address))
#else
#define LOAD_SAMPLES(address) vload8(0, address)
#endif

/* Eight pixels of a row, interpolated horizontally; each is the nearest valid one. */
INLINE int8 blend_row(const struct level *level, struct plane image, int x, int y, int fraction)
{
    global uchar *row = ROW(uchar, image, min(max(y, level->first.y), level->last.y));
    int8 left, right;
    if (x >= level->first.x && x + 8 <= level->last.x) {
        left = LOAD_PIXELS(row + x);
        right = LOAD_PIXELS(row + x + 1);
    } else {
        int p[9];
        UNROLLED_FOR(int i = 0; i < 9; i++)
            p[i] = row[min(max(x + i, level->first.x), level->last.x)];
        left = (int8)(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]);
        right = (int8)(p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8]);
    }
    return (left << 8) + (right - left) * fraction;
}

/* The run that starts (column, row) pixels from `corner`. */
INLINE int8 sample_run(const struct level *level, struct plane image, int2 corner, int column,
                       int row)
{
    int x = (corner.x >> 8) + column, y = (corner.y >> 8) + row;
    int8 upper = blend_row(level, image, x, y, corner.x & 255);
    int8 lower = blend_row(level, image, x, y + 1, corner.x & 255);
    return ((upper << 8) + (lower - upper) * (corner.y & 255) + 2048) >> 12;
}

INLINE int2 window_corner(const struct level *level, int2 centre)
{
    return centre - (level->window - 1) * 128;
}

INLINE long sum_of_lanes(int8 lanes)
{
    return (long)lanes.s0 + lanes.s1 + lanes.s2 + lanes.s3 + lanes.s4 + lanes.s5 + lanes.s6 +
           lanes.s7;
}

/* Three sums over the work-group. A lane cannot overflow: MAX_RUNS * 4080 * 4080 < 2^31. */
INLINE float3 group_sums(local struct flow_patch *patch, int8 a, int8 b, int8 c)
{
    long sums[3] = {sum_of_lanes(a), sum_of_lanes(b), sum_of_lanes(c)};
#if SCHEDULE_GPU
    GROUP_BARRIER();
    for (int k = 0; k < 3; k++) {
        patch->partial_sums[GROUP_ITEM][k] = sums[k];
        sums[k] = 0;
    }
    GROUP_BARRIER();
    for (int item = 0; item < GROUP_ITEMS; item++) {
        for (int k = 0; k < 3; k++)
            sums[k] += patch->partial_sums[item][k];
    }
#endif
    return (float3)((float)sums[0], (float)sums[1], (float)sums[2]) * 0x1p-20f;
}

/* The runs of a square go down each column of runs in turn. Steps to the work-item's next one. */
INLINE int2 next_run(int2 run, int step, int side)
{
    for (run.y += step; run.y >= side; run.y -= side)
        run.x += 8;
    return run;
}

#define FOR_EACH_RUN(run, side)                                          \
    for (int2 run = next_run((int2)0, GROUP_ITEM, side); run.x < (side); \
         run = next_run(run, GROUP_ITEMS, side))

INLINE int run_index(int2 run)
{
    return run.x / 8 * MAX_WINDOW + run.y;
}

/* The patch's samples, `dx` right of a run of the window and `dy` below it. */
INLINE int8 patch_run(local struct flow_patch *patch, int2 run, int dx, int dy)
{
    return LOAD_SAMPLES(patch->samples + (run.y + 1 + dy) * PATCH_STRIDE + run.x + 1 + dx);
}

/* The Scharr gradient along (dx, dy), in 32nds of a grey level per pixel. */
INLINE int8 scharr(local struct flow_patch *patch, int2 run, int dx, int dy)
{
    int8 middle = patch_run(patch, run, dx, dy) - patch_run(patch, run, -dx, -dy);
    int8 sides = patch_run(patch, run, dx + dy, dy + dx) + patch_run(patch, run, dx - dy, dy - dx) -
                 patch_run(patch, run, dy - dx, dx - dy) -
                 patch_run(patch, run, -dx - dy, -dy - dx);
    return (middle * 10 + sides * 3 + 8) >> 4;
}

/* Fills the patch, and returns the sums of dx * dx, dx * dy and dy * dy. */
INLINE float3 make_patch(const struct level *level, local struct flow_patch *patch, int2 centre)
{
    int2 corner = window_corner(level, centre);
    FOR_EACH_RUN(run, level->window + 2)
    {
        *(local int8 *)(patch->samples + run.y * PATCH_STRIDE + run.x) =
            sample_run(level, level->old_image, corner, run.x - 1, run.y - 1);
    }
    GROUP_BARRIER();

    int8 xx = 0, xy = 0, yy = 0;
    FOR_EACH_RUN(run, level->window)
    {
        int8 is_inside = (int8)(0, 1, 2, 3, 4, 5, 6, 7) < level->window - run.x;
        int8 dx = scharr(patch, run, 1, 0) & is_inside;
        int8 dy = scharr(patch, run, 0, 1) & is_inside;
        patch->dx[run_index(run)] = dx;
        patch->dy[run_index(run)] = dy;
        xx += dx * dx;
        xy += dx * dy;
        yy += dy * dy;
    }
    return group_sums(patch, xx, xy, yy);
}

INLINE float determinant(float3 matrix)
{
    return matrix.x * matrix.z - matrix.y * matrix.y;
}

INLINE bool is_trackable(float3 matrix, int window)
{
    float difference = matrix.x - matrix.z;
    float spread = float_root(difference * difference + 4 * matrix.y * matrix.y);
    float eigenvalue = (matrix.x + matrix.z - spread) * 0.5f;
    return determinant(matrix) >= 1e-7f && eigenvalue >= 1e-4f * (window * window);
}

/* The nearest position. The bound is far outside any image, and keeps sums from overflowing. */
INLINE int2 to_position(float2 position)
{
    position = rint(clamp(position, -0x1p29f, 0x1p29f));
    return (int2)((int)position.x, (int)position.y);
}

INLINE float2 to_float2(int2 pair)
{
    return (float2)(pair.x, pair.y);
}

INLINE float2 divide_both(float2 pair, float divisor)
{
    return (float2)(float_divide(pair.x, divisor), float_divide(pair.y, divisor));
}

INLINE int2 newton_step(const struct level *level, local struct flow_patch *patch, float3 matrix,
                        int2 centre)
{
    int2 corner = window_corner(level, centre);
    int8 along_x = 0, along_y = 0;
    FOR_EACH_RUN(run, level->window)
    {
        int8 change =
            patch_run(patch, run, 0, 0) - sample_run(level, level->new_image, corner, run.x, run.y);
        along_x += change * patch->dx[run_index(run)];
        along_y += change * patch->dy[run_index(run)];
    }
    float3 b = group_sums(patch, along_x, along_y, 0);
    float2 step = (float2)(matrix.z * b.x - matrix.y * b.y, matrix.x * b.y - matrix.y * b.x);
    return to_position(divide_both(step, determinant(matrix)) * 512);
}

INLINE int2 rounded_pixel(int2 position)
{
    return (position + 128) >> 8;
}

INLINE bool is_valid(const struct level *level, int2 position)
{
    int2 pixel = rounded_pixel(position);
    return all(pixel >= level->first && pixel <= level->last);
}

/* Improves `flow`, or leaves it and returns false. A whole work-group takes the same path. */
INLINE bool track(const struct level *level, local struct flow_patch *patch, int2 start, int2 *flow)
{
    float3 matrix = make_patch(level, patch, start);
    int2 at = start + *flow, previous = 0;
    bool is_found = is_trackable(matrix, level->window) && is_valid(level, at);
    bool has_settled = false;
    for (uint i = 0; i < level->iterations && is_found && !has_settled; i++) {
        int2 step = newton_step(level, patch, matrix, at);
        at += step;
        is_found = is_valid(level, at);

        float2 length = to_float2(step);
        has_settled = all(step == 0) || all(step == -previous) ||
                      float_root(length.x * length.x + length.y * length.y) <= level->epsilon;
        previous = step;
    }
    if (is_found)
        *flow = at - start;
    return is_found;
}

INLINE float2 place_of(struct keypoint point)
{
    return (float2)(point.x, point.y);
}

INLINE float2 estimated_flow(struct plane estimates, uint capacity, uint index,
                             struct keypoint point)
{
    if (index >= min(ARRAY_LENGTH(estimates), capacity))
        return 0;
    return place_of(ARRAY_ITEMS(struct keypoint, estimates)[index]) - place_of(point);
}

INLINE void finish(global struct keypoint *result, struct keypoint point, bool is_found, int2 flow)
{
    if (is_found) {
        point.x += rounded_pixel(flow).x;
        point.y += rounded_pixel(flow).y;
    } else {
        point.tracking_status = 0;
    }
    *result = point;
}

/*
 * `flows` carries each point's motion from one level to the next. `zoom` is this level's size
 * against level 0, and `scale` its size against the level before.
 */
kernel void optical_flow_level(PLANE_ARG(old_image), PLANE_ARG(new_image), int left, int top,
                               int right, int bottom, PLANE_ARG(old_points), PLANE_ARG(estimates),
                               int estimates_capacity, PLANE_ARG(new_points), PLANE_ARG(flows),
                               PLANE_ARG(use_estimates), int window, int has_epsilon,
                               PLANE_ARG(epsilon), int has_iterations, PLANE_ARG(iterations),
                               float zoom, float scale, int is_coarsest, int is_finest)
{
    local struct flow_patch patch;
    const struct plane old_points = PLANE(old_points), new_points = PLANE(new_points);
    const struct level level = {
        PLANE(old_image),
        PLANE(new_image),
        (int2)(left, top),
        (int2)(right - 1, bottom - 1),
        window,
        has_iterations ? min(SCALAR(uint, iterations), MAX_ITERATIONS) : MAX_ITERATIONS,
        has_epsilon ? SCALAR(float, epsilon) * 256 : -1,
    };
    global int2 *flows = ROW(int2, PLANE(flows), 0);

    uint count = min(ARRAY_LENGTH(old_points), (uint)PLANE(flows).width / 2);
    if (get_global_id(0) == 0)
        ARRAY_LENGTH(new_points) = count;

    for (uint i = get_group_id(0); i < count; i += get_num_groups(0)) {
        struct keypoint point = ARRAY_ITEMS(struct keypoint, old_points)[i];
        int2 start = to_position(place_of(point) * zoom * 256), flow = 0;
        if (!is_coarsest)
            flow = to_position(divide_both(to_float2(flows[i]), scale));
        else if (SCALAR(int, use_estimates))
            flow = to_position(estimated_flow(PLANE(estimates), estimates_capacity, i, point) *
                               zoom * 256);

        bool is_found = point.tracking_status != 0 && is_valid(&level, start) &&
                        track(&level, &patch, start, &flow);
#if SCHEDULE_GPU
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
        if (GROUP_ITEM == 0 && is_finest)
            finish(ARRAY_ITEMS(struct keypoint, new_points) + i, point, is_found, flow);
        else if (GROUP_ITEM == 0)
            flows[i] = flow;
    }
}
