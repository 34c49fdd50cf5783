/* For both non_linear.c and non_linear.cl. A mask is a bit for each cell, in three ints. */
enum {
    MASK_SIDE = 9,
    MASK_ROWS_PER_WORD = 3
};
