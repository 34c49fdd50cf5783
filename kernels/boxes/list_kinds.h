/* For both list.c and list.cl. */
enum list_kind {
    LIST_OF_BOXES,
    LIST_OF_RECTANGLES,
    LIST_OF_BLOBS,
    LIST_OF_EDGES,
    NO_LIST,
};
