#include "statistics/equalize_entries.cl"

INLINE uint look_up_four(local const uchar *table, uint word)
{
    uchar4 pixels = as_uchar4(word);
    return as_uint((uchar4)(table[pixels.x], table[pixels.y], table[pixels.z], table[pixels.w]));
}

/* Each work-group makes the table for itself. A work-item then looks up 16 pixels of a row. */
kernel void equalize_pixels(PLANE_ARG(counts), PLANE_ARG(input), PLANE_ARG(output))
{
    local struct equalizer shared;
    const struct plane input = PLANE(input), output = PLANE(output);
    int x = get_global_id(0) * 16, y = get_global_id(1);
    int count = y < input.height ? min(input.width - x, 16) : 0;
    global const uchar *from = ROW(uchar, input, y) + x;
    global uchar *to = ROW(uchar, output, y) + x;

    /* The pixels are on their way while the table is made. */
    bool is_whole = count == 16 && ((size_t)from | (size_t)to) % 16 == 0;
    uint4 words = is_whole ? *(global const uint4 *)from : 0;
    make_table(&shared, ROW(uint, PLANE(counts), 0));

    local const uchar *table = shared.table;
    if (is_whole) {
        *(global uint4 *)to = (uint4)(look_up_four(table, words.x), look_up_four(table, words.y),
                                      look_up_four(table, words.z), look_up_four(table, words.w));
        return;
    }
    for (int i = 0; i < count; i++)
        to[i] = table[from[i]];
}
