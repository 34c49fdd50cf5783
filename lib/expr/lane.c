#include "expr/lane.h"

static const struct {
    const char *name;
    int size;
    struct range range;
} lanes[] = {
    [LANE_U8] = {"u8", 1, {0, UINT8_MAX}},
    [LANE_U16] = {"u16", 2, {0, UINT16_MAX}},
    [LANE_S16] = {"s16", 2, {INT16_MIN, INT16_MAX}},
    [LANE_S32] = {"s32", 4, {INT32_MIN, INT32_MAX}},
    [LANE_U32] = {"u32", 4, {0, UINT32_MAX}},
    [LANE_S64] = {"s64", 8, {INT64_MIN, INT64_MAX}},
    [LANE_F32] = {"f32", 4, {0, 0}},
};

int lane_size(enum lane lane)
{
    return lanes[lane].size;
}

const char *lane_name(enum lane lane)
{
    return lanes[lane].name;
}

struct range lane_range(enum lane lane)
{
    return lanes[lane].range;
}

enum lane lane_for(struct range range)
{
    enum lane lane = LANE_U8;
    while (!range_within(range, lanes[lane].range))
        lane++;
    return lane;
}
