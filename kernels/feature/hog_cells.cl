/* A work-item for each cell. No sum can pass 360, the length of the steepest gradient. */
kernel void hog_cells(PLANE_ARG(votes), int cell_width, int cell_height, int bin_count,
                      PLANE_ARG(magnitudes), PLANE_ARG(bins))
{
    const struct plane votes = PLANE(votes);
    int x = get_global_id(0), y = get_global_id(1), columns = votes.width / cell_width;
    if (x >= columns || y >= votes.height / cell_height)
        return;

    int cell = y * columns + x, total = 0;
    global short *bins = ROW(short, PLANE(bins), 0) + cell * bin_count;
    for (int i = 0; i < bin_count; i++)
        bins[i] = 0;
    for (int row = 0; row < cell_height; row++) {
        global const uint *ballots = ROW(uint, votes, y * cell_height + row) + x * cell_width;
        for (int i = 0; i < cell_width; i++) {
            if (ballots[i] > 255)
                bins[ballots[i] & 255] += ballots[i] >> 8;
            total += ballots[i] >> 8;
        }
    }
    ROW(short, PLANE(magnitudes), 0)[cell] = total;
}
