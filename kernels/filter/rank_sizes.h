/* For both ranking.c and its OpenCL C. */
enum {
    /* The mask of a fused window is a bit for each cell, in three ints. */
    MASK_SIDE = 9,
    MASK_ROWS_PER_WORD = 3,
    MAX_SORTED = 32,

    RANK_RUN_BYTES = 128, /* of a work-item of rank_counting() under the CPU schedule */
    RANK_GROUP = 32,      /* the most work-items in a group of rank_sliding() */
    BYTE_LEVELS = 256,
};
