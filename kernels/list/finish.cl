/* Records that `count` items were found: in the array, as many as fit; in a UINT32 or SIZE, all. */
INLINE void finish_list(struct plane array, uint capacity, struct plane total, uint count)
{
    ARRAY_LENGTH(array) = min(count, capacity);
    ROW(uint, total, 0)[0] = count;
    if (total.width > 1) /* the upper half of a SIZE */
        ROW(uint, total, 0)[1] = 0;
}
