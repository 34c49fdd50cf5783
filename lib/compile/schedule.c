#include "compile/schedule.h"

#include "base/text.h"

static const struct schedule strips = {
    .unrolled_cost = 256,
    .turn_cost = 192,
    .fetch_cost = 24,
    .stage_cost = 320,
    .launch_cost = 640,
    .launch_stages = 64,
    .byte_cost = 4,
    .gather_cost = 12,
    .max_depth = 8,
    .lanes = 32,
    .local_bytes = 28 << 10, /* every device has 32 KiB, and this fits a first-level cache */
    .histogram_bytes = 8704,
    .cached_bytes = 20 << 20,
    .line_margin = 64, /* the widest reach, rounded up to a vector, and a window beyond that */
    .min_strip_width = 128,
    .max_strip_width = 4096,
    .min_strip_height = 16,
    .max_strip_height = 512,
    .repeated_strip_height = 64,
    .strips_per_unit = 4,
    .light_cost = 128,
};

static const struct schedule tiles = {
    .unrolled_cost = 192,
    .turn_cost = 640,
    .fetch_cost = 8,
    .stage_cost = 256,
    .launch_cost = 400,
    .launch_stages = 64,
    .byte_cost = 16,
    .gather_cost = 6,
    .max_depth = 3,
    .lanes = 1,
    .local_bytes = 28 << 10,
    .histogram_bytes = 1088,
    .min_strip_height = 4,
    .max_strip_height = 64,
    .strips_per_unit = 32,
    .column_cost = 1024,
    .column_depth = 8,
    .light_cost = 32,
    .tile_cost = 2560,
    .group_items = 128,
    .reducing_items = 256, /* each work-group ends in atomics on the same few words */
    .busy_items = 256,
};

const struct schedule *schedule_for(const struct target *target)
{
    return target->schedule == SCHEDULE_GPU ? &tiles : &strips;
}

char *schedule_describe(const struct schedule *schedule)
{
    struct text text = {0};
    text_printf(&text,
                "storing a byte is worth %d operations; at most %d in a launch, %d in an unrolled "
                "loop, and windows %d deep",
                schedule->byte_cost, schedule->launch_cost, schedule->unrolled_cost,
                schedule->max_depth);
    return text_take(&text);
}
