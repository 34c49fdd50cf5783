/* How samples are held, and what lies beyond their edge. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The type of one sample. In a kernel, u8v and its like hold as many as the schedule wants. */
enum lane {
    LANE_U8,
    LANE_U16,
    LANE_S16,
    LANE_S32,
    LANE_U32,
    LANE_S64,
    LANE_F32,
};

enum border {
    BORDER_REPLICATE,
    BORDER_CONSTANT,
    BORDER_MIRROR, /* without repeating the edge */
};

/* Of integers, with both ends in it. */
struct range {
    int64_t low, high;
};

int lane_size(enum lane lane);
const char *lane_name(enum lane lane);
struct range lane_range(enum lane lane);

/* The narrowest that holds a range. */
enum lane lane_for(struct range range);

static inline bool range_within(struct range inner, struct range outer)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline struct range range_union(struct range a, struct range b)
{
    return (struct range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
