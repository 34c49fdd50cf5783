/* For both square.c and the kernels that it launches: how two samples become one. */
enum folding {
    FOLD_SUM,
    FOLD_MIN,
    FOLD_MAX,
};

enum {
    FOLD_LINE_BYTES = 10240, /* fold_rows() has three lines in local memory */
    FOLD_CHUNK = 1024,       /* the samples of a row that a work-item takes down, on a CPU */
};
