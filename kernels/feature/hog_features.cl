/* Places and sizes are in cells. A cell has `depth` elements, and cells are in raster order. */
INLINE global const short *hog_cell(struct plane cells, int depth, int index)
{
    return ROW(short, cells, 0) + index * depth;
}

INLINE long hog_squares(global const short *values, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}

INLINE float hog_norm(long squares)
{
    return float_root((float)squares + 1e-14f);
}

INLINE short hog_fixed(float value)
{
    return (int)fmin(fmax(value * 256, (float)SHRT_MIN), (float)SHRT_MAX);
}

/* A work-item for each block of each window. `lengths` is the magnitudes, or the bins again. */
kernel void hog_features(PLANE_ARG(lengths), int length_depth, PLANE_ARG(bins), int bin_count,
                         int columns, int block_width, int block_height, int block_step_x,
                         int block_step_y, int blocks_x, int blocks, int window_step_x,
                         int window_step_y, int windows_x, int windows, float threshold,
                         PLANE_ARG(features))
{
    int index = get_global_id(0), window = index / blocks, place = index % blocks;
    if (window >= windows)
        return;
    int x = window % windows_x * window_step_x + place % blocks_x * block_step_x;
    int y = window / windows_x * window_step_y + place / blocks_x * block_step_y;

    long squares = 0;
    for (int row = 0; row < block_height; row++)
        squares += hog_squares(hog_cell(PLANE(lengths), length_depth, (y + row) * columns + x),
                               block_width * length_depth);
    /* By its bits, since a device may take a denormal for 0. */
    bool clips = as_int(threshold) > 0 && !isnan(threshold);
    float norm = hog_norm(squares), limit = clips ? threshold : INFINITY;

    int row_size = block_width * bin_count, size = row_size * block_height;
    global short *features = ROW(short, PLANE(features), 0) + index * size;
    for (int row = 0; row < block_height; row++) {
        global const short *bins = hog_cell(PLANE(bins), bin_count, (y + row) * columns + x);
        for (int i = 0; i < row_size; i++)
            features[row * row_size + i] =
                hog_fixed(fmin(float_divide((float)bins[i], norm), limit));
    }
    if (clips) {
        norm = hog_norm(hog_squares(features, size));
        for (int i = 0; i < size; i++)
            features[i] = hog_fixed(float_divide((float)features[i], norm));
    }
}
