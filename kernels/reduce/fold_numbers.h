/* For both fold.c and its OpenCL C. These are macros, since term.cl tests them with #if. */

/* Operations */
#define FOLD_SUM          0
#define FOLD_SQUARES      1
#define FOLD_PRODUCT      2
#define FOLD_LIMBS        3 /* these two sum 32 bits of each term: see exact.c */
#define FOLD_SQUARE_LIMBS 4
#define FOLD_PRODUCT_SIZE 5 /* without its sign, and saturated at 2^64 - 1 */
#define FOLD_SIZES        6 /* a later pass of that, over unsigned numbers */
#define FOLD_REAL_SQUARES 7 /* these two work in floats, on integers or fixed-point numbers */
#define FOLD_REAL_PRODUCT 8
#define FOLD_SEARCH       9  /* the index of an extreme */
#define FOLD_WINNERS      10 /* a later pass of that, over keys with their indices */

#define FOLD_DEPTH 64  /* the most rows in a strip */
#define FOLD_TILE  128 /* the most chunks that a work-group has */

/* A chunk is what one load brings: four floats on a GPU, and a cache line of them on a CPU. */
#define FOLD_GPU_CHUNK 4
#define FOLD_CPU_CHUNK 16
