/* The histogram of 16-bit pixels, from the level `lowest` on. */

#define GPU_ROW_PIXELS CONSTANT_0

kernel void otsu_count(PLANE_ARG(input), int left, int top, int right, int bottom, int lowest,
                       PLANE_ARG(counts))
{
    const struct plane input = PLANE(input), counts = PLANE(counts);
#if SCHEDULE_GPU
    int first = left + get_global_id(0) * GPU_ROW_PIXELS, y = top + get_global_id(1);
    int end = y < bottom ? min(first + GPU_ROW_PIXELS, right) : first;
    /* Equal neighbours are added together, or a flat image would queue at one counter. */
    for (int x = first; x < end; x++) {
        global const ushort *row = ROW(ushort, input, y);
        if (x + 1 == end || row[x + 1] != row[x]) {
            atomic_add(ROW(uint, counts, 0) + (ushort)(row[x] - lowest), x + 1 - first);
            first = x + 1;
        }
    }
#else
    int band = get_global_id(0), rows = (bottom - top + counts.height - 1) / counts.height;
    global uint *own = ROW(uint, counts, band);
    for (int level = 0; level < counts.width; level++)
        own[level] = 0;
    for (int y = top + band * rows; y < min(top + (band + 1) * rows, bottom); y++) {
        for (int x = left; x < right; x++)
            own[(ushort)(ROW(ushort, input, y)[x] - lowest)]++;
    }
#endif
}
