/* For both list.c and its OpenCL C. runs.cl describes runs and tiers. */
enum {
    GPU_RUN_PIXELS = 64, /* on a CPU, a run is a whole row */
    TIER_SIZE = 64,
};

enum list_item {
    ITEM_COORDINATES,
    ITEM_KEYPOINT_U8,
    ITEM_KEYPOINT_F32,
};
