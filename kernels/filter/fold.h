/* For both square.c and the kernels that it launches: how two samples become one. */
enum fold {
    FOLD_SUM,
    FOLD_MIN,
    FOLD_MAX,
};

enum {
    FOLD_LINE = 2560,  /* the samples of a row that fold_rows() holds at once */
    FOLD_CHUNK = 1024, /* the columns of a work-item under the CPU schedule */
};
