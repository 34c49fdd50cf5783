/* The terms of y come first, so that a row computes them once. */
INLINE f32v warp_coordinate(s32v x, s32v y, float per_x, float per_y, float offset)
{
    f32v column = F32(first_lane(x)) + to_f32(LANE_INDICES);
    return column * F32(per_x) + (to_f32(y) * F32(per_y) + F32(offset));
}

INLINE f32v warp_project(f32v coordinate, f32v depth)
{
    return DIVIDE_F32(coordinate, depth);
}
