/* A work-item copies `run` bytes of a row. An array has an `item_size`, and ends with its items. */
INLINE void copy_run(struct plane from, struct plane to, int size, int item_size, int run)
{
    long first = get_global_id(0) * run, y = get_global_id(1);
    if (item_size > 0)
        size = min((long)size, 16 + (long)ARRAY_LENGTH(from) * item_size);
    if (y >= to.height)
        return;
    for (long i = first; i < min(first + run, (long)size); i++)
        ROW(uchar, to, y)[i] = ROW(uchar, from, y)[i];
}
