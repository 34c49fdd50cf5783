/* A blob is gathered from its runs with sums, minima and maxima, whose order cannot show. */

/* rvx_blob_t. Until it is finished, `width` and `height` hold where the box ends. */
struct blob {
    uint area, left, top, width, height;
    float x, y;
};

struct blob_list {
    global struct blob *blobs;
    global ulong2 *sums; /* of x and of y */
    int capacity;
};

/* What one work-item has seen of a blob, and has yet to add to the list. */
struct tally {
    int label; /* or 0 */
    uint area, left, right, bottom;
    ulong sum_x, sum_y;
};

INLINE struct blob_list blob_list(struct plane array, struct plane sums, int capacity)
{
    struct blob_list list = {ARRAY_ITEMS(struct blob, array), ROW(ulong2, sums, 0), capacity};
    return list;
}

INLINE void begin_blob(struct blob_list list, int label, int top)
{
    if (label > list.capacity)
        return;
    struct blob blob = {0, UINT_MAX, top, 0, 0, 0, 0};
    list.blobs[label - 1] = blob;
    list.sums[label - 1] = 0;
}

/* Atomics of 64 bits are optional, so whoever wraps the low word carries into the high one. */
INLINE void add_to_sum(global uint *words, ulong term)
{
    uint high = (atomic_add(words, (uint)term) + term) >> 32;
    if (high > 0)
        atomic_add(words + 1, high);
}

INLINE void hand_in(struct blob_list list, const struct tally *tally)
{
    if (tally->label == 0)
        return;
    global struct blob *blob = list.blobs + tally->label - 1;
    global uint *sums = (global uint *)(list.sums + tally->label - 1);
    atomic_add(&blob->area, tally->area);
    atomic_min(&blob->left, tally->left);
    atomic_max(&blob->width, tally->right);
    atomic_max(&blob->height, tally->bottom);
    add_to_sum(sums, tally->sum_x);
    add_to_sum(sums + 2, tally->sum_y);
}

/* Rows must come from the top down. */
INLINE void tally_pixels(struct blob_list list, struct tally *tally, int label, uint x, uint y,
                         uint length)
{
    if (tally->label != label) {
        hand_in(list, tally);
        struct tally empty = {label, 0, UINT_MAX, 0, 0, 0, 0};
        *tally = empty;
    }
    tally->area += length;
    tally->left = min(tally->left, x);
    tally->right = max(tally->right, x + length);
    tally->bottom = y + 1;
    tally->sum_x += (2 * x + length - 1) * length / 2;
    tally->sum_y += y * length;
}

/* The quotient has over 32 bits, so its lowest can stand for the remainder when it is rounded. */
INLINE float mean_coordinate(ulong sum, uint count)
{
    int shift = clz(sum | 1);
    ulong scaled = sum << shift;
    return (float)(scaled / count | (scaled % count != 0)) * as_float((127 - shift) << 23);
}

INLINE void finish_blob(struct blob_list list, int index)
{
    global struct blob *blob = list.blobs + index;
    blob->width -= blob->left;
    blob->height -= blob->top;
    blob->x = mean_coordinate(list.sums[index].x, blob->area);
    blob->y = mean_coordinate(list.sums[index].y, blob->area);
}
