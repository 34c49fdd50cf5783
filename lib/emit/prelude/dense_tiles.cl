/*
 * A dense contraction under the GPU schedule. A work-group brings STRETCH_LINKS of the chain into
 * local memory at a time, and loads the next stretch into registers while it works on that one.
 */
#if CONTRACTION == CONTRACT_DENSE && SCHEDULE_GPU

#define ITEMS        (GROUP_ACROSS * GROUP_DOWN)
#define PATCH_WIDTH  (GROUP_ACROSS * TILE_WIDTH)
#define PATCH_HEIGHT (GROUP_DOWN * TILE_HEIGHT)

/* A work-item loads the same INPUT_RUN links of several rows, and weights by fours. */
#define INPUT_RUN     (HAS_ALIGNED_INPUT ? 4 : 1)
#define ROWS_AT_ONCE  (ITEMS * INPUT_RUN / STRETCH_LINKS)
#define INPUT_LOADS   (PATCH_HEIGHT / ROWS_AT_ONCE)
#define LINKS_AT_ONCE (ITEMS * 4 / PATCH_WIDTH)
#define WEIGHT_LOADS  (STRETCH_LINKS / LINKS_AT_ONCE)

typedef FACTORS(4) quad;

/* Neighbouring work-items read neighbouring quads, and write to different banks. */
struct staging {
    quad inputs[STRETCH_LINKS][PATCH_HEIGHT / 4 + 1];
    quad weights[STRETCH_LINKS][TILE_WIDTH / 4][GROUP_ACROSS];
    int4 windows[PATCH_HEIGHT];
};

struct loaded {
    quad inputs[INPUT_LOADS], weights[WEIGHT_LOADS];
};

INLINE struct link skip_links(struct contraction c, struct link link, int count)
{
    for (link.channel += count; link.channel >= c.channels; link.channel -= c.channels)
        link = next_tap(c, link);
    return link;
}

INLINE void load_inputs(struct loaded *loaded, local const struct staging *staging,
                        struct contraction c, global const factor *input, struct link link)
{
    uint distance = offset_of(c, link.x, link.y, link.z) + link.channel;
    bool is_in_chain = link.z < c.z.taps * c.z.dilation;
    UNROLLED_FOR(int i = 0; i < INPUT_LOADS; i++) {
        int4 window = staging->windows[GROUP_ITEM * INPUT_RUN / STRETCH_LINKS + i * ROWS_AT_ONCE];
        bool is_inside = is_in_chain && (uint)(window.x + link.x) < c.x.length &&
                         (uint)(window.y + link.y) < c.y.length &&
                         (uint)(window.z + link.z) < c.z.length;
        global const factor *address = input + (window.w + distance);
        loaded->inputs[i] = 0;
        if (is_inside && HAS_ALIGNED_INPUT)
            loaded->inputs[i] = *(global const quad *)address;
        else if (is_inside)
            loaded->inputs[i].x = *address;
    }
}

/* `weights` is this work-item's first quad of the stretch, after which there are `links` more. */
INLINE void load_weights(struct loaded *loaded, global const quad *weights, int links)
{
    UNROLLED_FOR(int i = 0; i < WEIGHT_LOADS; i++) {
        loaded->weights[i] = 0;
        if (i * LINKS_AT_ONCE < links)
            loaded->weights[i] = weights[i * LINKS_AT_ONCE * PANEL_COLUMNS / 4];
    }
}

INLINE void stage_stretch(local struct staging *staging, const struct loaded *loaded)
{
    int link = GROUP_ITEM * INPUT_RUN % STRETCH_LINKS, row = GROUP_ITEM * INPUT_RUN / STRETCH_LINKS;
    UNROLLED_FOR(int i = 0; i < INPUT_LOADS; i++) {
        const factor run[] = {loaded->inputs[i].x, loaded->inputs[i].y, loaded->inputs[i].z,
                              loaded->inputs[i].w};
        UNROLLED_FOR(int k = 0; k < INPUT_RUN; k++)
            ((local factor *)staging->inputs[link + k])[row + i * ROWS_AT_ONCE] = run[k];
    }
    int column = GROUP_ITEM % (PATCH_WIDTH / 4);
    UNROLLED_FOR(int i = 0; i < WEIGHT_LOADS; i++)
        staging->weights[GROUP_ITEM / (PATCH_WIDTH / 4) + i * LINKS_AT_ONCE]
                        [column % (TILE_WIDTH / 4)][column / (TILE_WIDTH / 4)] = loaded->weights[i];
}

INLINE void run_stretch(quad sums[TILE_HEIGHT][TILE_WIDTH / 4], local const struct staging *staging)
{
    UNROLLED_FOR(int k = 0; k < STRETCH_LINKS; k++) {
        local const factor *inputs =
            (local const factor *)staging->inputs[k] + get_local_id(1) * TILE_HEIGHT;
        UNROLLED_FOR(int j = 0; j < TILE_HEIGHT; j++) {
            UNROLLED_FOR(int i = 0; i < TILE_WIDTH / 4; i++)
                sums[j][i] = MULTIPLY_ADD((quad)inputs[j], staging->weights[k][i][get_local_id(0)],
                                          sums[j][i]);
        }
    }
}

INLINE void contract(quad sums[TILE_HEIGHT][TILE_WIDTH / 4], local struct staging *staging,
                     struct contraction c, struct patch patch, struct plane input_plane,
                     struct plane weight_plane)
{
    for (int row = GROUP_ITEM; row < PATCH_HEIGHT; row += ITEMS)
        staging->windows[row] =
            window_of(c, pixel_of_row(c, min(patch.top + row, patch.bottom - 1)));
    UNROLLED_FOR(int j = 0; j < TILE_HEIGHT; j++) {
        UNROLLED_FOR(int i = 0; i < TILE_WIDTH / 4; i++)
            sums[j][i] = 0;
    }
    GROUP_BARRIER();

    /* Columns beyond the patch repeat its last panel. */
    int length = chain_length(c), own_link = GROUP_ITEM / (PATCH_WIDTH / 4);
    int column = GROUP_ITEM % (PATCH_WIDTH / 4) * 4;
    int panel = patch.first_panel + min(column, patch.right - patch.left - 1) / PANEL_COLUMNS;
    global const quad *weights =
        ROW(quad, weight_plane, 0) +
        ((panel * length + own_link) * PANEL_COLUMNS + column % PANEL_COLUMNS) / 4;
    global const factor *input = ROW(factor, input_plane, 0) + patch.group * c.channels;
    struct link link = {0, 0, 0, 0};
    link = skip_links(c, link, GROUP_ITEM * INPUT_RUN % STRETCH_LINKS);

    struct loaded loaded;
    load_inputs(&loaded, staging, c, input, link);
    load_weights(&loaded, weights, length - own_link);
    for (int rest = length; rest > 0;) {
        stage_stretch(staging, &loaded);
        GROUP_BARRIER();
        rest -= STRETCH_LINKS;
        weights += STRETCH_LINKS * PANEL_COLUMNS / 4;
        link = skip_links(c, link, STRETCH_LINKS);
        load_inputs(&loaded, staging, c, input, link);
        load_weights(&loaded, weights, rest - own_link);
        run_stretch(sums, staging);
        GROUP_BARRIER();
    }
}

INLINE factor part_of_quad(quad four, int i)
{
    return i == 0 ? four.x : i == 1 ? four.y : i == 2 ? four.z : four.w;
}

#define CONTRACT(input, weights, zeros)     \
    local struct staging staging;           \
    quad sums[TILE_HEIGHT][TILE_WIDTH / 4]; \
    BEGIN_PATCH();                          \
    contract(sums, &staging, contraction, patch, input, weights)

#define CONTRACT_ROW(j)
#define CONTRACTED(i) UNSIGNED_ZERO(part_of_quad(sums[j][(i) / 4], (i) % 4))

#endif
