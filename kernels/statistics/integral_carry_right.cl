/* Each of `lefts` is the sum for its own column of tiles and all those before it. */
kernel void integral_carry_right(PLANE_ARG(rows), PLANE_ARG(lefts))
{
    const struct plane rows = PLANE(rows), lefts = PLANE(lefts);
    int i = get_global_id(0);
    if (i >= rows.width)
        return;

    uint sum = 0;
#pragma unroll 16
    for (int column = 0; column < rows.height; column++) {
        sum += ROW(uint, rows, column)[i];
        ROW(uint, lefts, column)[i] = sum;
    }
}
