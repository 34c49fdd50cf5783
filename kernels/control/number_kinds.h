/* For both scalar_operation.c and number.cl: the type of a scalar, apart from its size. */
enum number_kind {
    NUMBER_UNSIGNED,
    NUMBER_SIGNED,
    NUMBER_FLOAT,
    NUMBER_BOOL
};
