/* For both integral_image.c and its OpenCL C. */
enum {
    TILE_SIDE = 16,

    /* What integral_sum_bands() takes at a time. */
    SUMMED_ROWS = 8,
    PART_COLUMNS = 1024,
};
