/*
 * What a kernel that begins with a contraction is written with: see lib/ir/contraction.h. A
 * work-group takes one patch of the results, and its other stages then work on those in place.
 *
 * The generator defines FACTOR as f32 or s32, and CONTRACTION as the kind. Each kind has
 *
 *   CONTRACT(...)         once, before the rows
 *   CONTRACT_ROW(j)       before each row
 *   CONTRACTED(i)         the results from column i of that row on, a lane each
 */

#define JOINED(a, b)      a##b
#define FACTOR_NAME(a, b) JOINED(a, b)

typedef FACTOR factor;
typedef FACTOR_NAME(FACTOR, v) factorv;

#if FACTOR_IS_FLOAT
#define FACTORS(count)        FACTOR_NAME(float, count)
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#else
#define FACTORS(count)        FACTOR_NAME(int, count)
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

/* A product of 0 can only turn -0 into +0. So once zeros have no sign, padding cannot show. */
#define UNSIGNED_ZERO(sum) ((sum) + (factor)0)

struct contraction_axis {
    int length, stride, results, taps, step, dilation, padding;
};

struct contraction {
    int kind;
    struct contraction_axis x, y, z;
    int image_stride, channels, group_columns, block_rows;
};

/* It lies within one group of columns and one block of rows. */
struct patch {
    int left, top, right, bottom;
    int group;
    int first_panel; /* of its weights */
};

INLINE struct patch find_patch(struct contraction c, int width, int columns, int rows, uint index)
{
    uint across = (c.group_columns + columns - 1) / columns, groups = width / c.group_columns;
    uint down = (c.block_rows + rows - 1) / rows;
    int x = index % across * columns, group = index / across % groups;
    int y = index / across / groups % down * rows, block = index / across / groups / down;
    int panels = (c.group_columns + PANEL_COLUMNS - 1) / PANEL_COLUMNS;
    struct patch patch = {group * c.group_columns + x,
                          block * c.block_rows + y,
                          group * c.group_columns + min(x + columns, c.group_columns),
                          block * c.block_rows + min(y + rows, c.block_rows),
                          group,
                          (block * groups + group) * panels + x / PANEL_COLUMNS};
    return patch;
}

/* A row of the results as (x, y, z, image). */
INLINE int4 pixel_of_row(struct contraction c, uint row)
{
    uint line = row / c.x.results, slice = line / c.y.results, image = slice / c.z.results;
    return (int4)(row - line * c.x.results, line - slice * c.y.results, slice - image * c.z.results,
                  image);
}

INLINE int4 next_pixel(struct contraction c, int4 pixel)
{
    if (++pixel.x < c.x.results)
        return pixel;
    pixel.x = 0;
    if (++pixel.y < c.y.results)
        return pixel;
    pixel.y = 0;
    if (++pixel.z < c.z.results)
        return pixel;
    return (int4)(0, 0, 0, pixel.w + 1);
}

/* Outside the input it may wrap round. */
INLINE uint offset_of(struct contraction c, int x, int y, int z)
{
    return (uint)x * c.x.stride + (uint)y * c.y.stride + (uint)z * c.z.stride;
}

/* Where a result's window begins in the input, as (x, y, z, offset). */
INLINE int4 window_of(struct contraction c, int4 pixel)
{
    int x = pixel.x * c.x.step - c.x.padding, y = pixel.y * c.y.step - c.y.padding;
    int z = pixel.z * c.z.step - c.z.padding;
    return (int4)(x, y, z, offset_of(c, x, y, z) + (uint)pixel.w * c.image_stride);
}

/* A link of the chain: a tap's distance from the start of its window, and a channel. */
struct link {
    int x, y, z, channel;
};

INLINE struct link next_tap(struct contraction c, struct link link)
{
    link.x += c.x.dilation;
    if (link.x == c.x.taps * c.x.dilation) {
        link.x = 0;
        link.y += c.y.dilation;
    }
    if (link.y == c.y.taps * c.y.dilation) {
        link.y = 0;
        link.z += c.z.dilation;
    }
    return link;
}

INLINE int chain_length(struct contraction c)
{
    return c.x.taps * c.y.taps * c.z.taps * c.channels;
}

#if SCHEDULE_GPU
#define BEGIN_PATCH()                                                                    \
    const struct patch patch = find_patch(contraction, width, GROUP_ACROSS * TILE_WIDTH, \
                                          GROUP_DOWN * TILE_HEIGHT, get_group_id(0));    \
    const int x0 = patch.left + get_local_id(0) * TILE_WIDTH;                            \
    const int y0 = patch.top + get_local_id(1) * TILE_HEIGHT;                            \
    width = patch.right;                                                                 \
    height = patch.bottom
#else
#define BEGIN_PATCH()                                                                            \
    const struct patch patch = find_patch(contraction, width, tile_width, tile_height, ITEM(0)); \
    const int x0 = patch.left, y0 = patch.top;                                                   \
    width = patch.right;                                                                         \
    height = patch.bottom
#endif
