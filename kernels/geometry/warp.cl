/* The terms of y come first, so that a row computes them once. */
INLINE f32v warp_coordinate(s32v x, s32v y, int is_halved, float per_x, float per_y, float offset)
{
    f32v column = F32(first_lane(x)) + to_f32(LANE_INDICES), row = to_f32(y);
    if (is_halved) {
        column = column * F32(2) + F32(0.5f);
        row = row * F32(2) + F32(0.5f);
    }
    return column * F32(per_x) + (row * F32(per_y) + F32(offset));
}

INLINE f32v warp_project(f32v coordinate, f32v depth)
{
    return DIVIDE_F32(coordinate, depth);
}
