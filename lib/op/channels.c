/*
 * Each image of several channels is replaced by a stand-in that has the format and the size of one
 * of them. What is written to the stand-ins is kept, and interleaved after the last channel.
 */
#include "op/channels.h"

#include <string.h>

#include "base/arith.h"
#include "op/expand_memory.h"

/* What an argument of several channels needs, for its image or for each level of its pyramid. */
struct split {
    const struct op_arg *images;
    int count;
    struct op_arg *stand_ins;
    struct operand (*written)[FORMAT_MAX_CHANNELS];
};

static int channels_of(const struct op_arg *arg)
{
    bool is_picture = arg->meta.type == VX_TYPE_IMAGE || arg->meta.type == VX_TYPE_PYRAMID;
    return is_picture ? format_find(arg->meta.format)->channel_count : 1;
}

/* False if memory ran out. */
static bool open_split(struct split *split, const struct op_arg *arg)
{
    if (channels_of(arg) == 1)
        return true;
    split->images = arg->items ? arg->items : arg;
    split->count = arg->items ? (int)arg->meta.count : 1;
    split->stand_ins = calloc(split->count, sizeof *split->stand_ins);
    split->written = calloc(split->count, sizeof *split->written);
    return split->stand_ins && split->written;
}

static struct op_arg stand_in_for(const struct op_arg *image, int channel)
{
    const struct format *format = format_find(image->meta.format);
    int across = format->channels[channel].x_shift, down = format->channels[channel].y_shift;
    struct op_arg arg = {.meta = image->meta, .name = image->name, .colour = image};
    arg.meta.format = format_with(format->sample_type, 1);
    arg.meta.width >>= across;
    arg.meta.height >>= down;

    vx_rectangle_t valid = image->meta.image.valid;
    arg.meta.image.valid =
        rectangle_clip(meta_whole_image(&arg.meta), (valid.start_x + across) >> across,
                       (valid.start_y + down) >> down, valid.end_x >> across, valid.end_y >> down);
    return arg;
}

static struct op_arg narrow(const struct split *split, const struct op_arg *arg, int channel)
{
    for (int i = 0; i < split->count; i++) {
        split->stand_ins[i] = stand_in_for(&split->images[i], channel);
        split->stand_ins[i].written = &split->written[i][channel];
    }
    if (!arg->items)
        return *split->stand_ins;
    struct op_arg pyramid = stand_in_for(arg, channel);
    pyramid.items = split->stand_ins;
    return pyramid;
}

static void expand_channel(const struct op_call *call, const struct split *splits, int channel,
                           void (*expand)(struct op_call *call))
{
    struct op_call one = *call;
    one.channel = channel;
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (splits[i].count)
            one.args[i] = narrow(&splits[i], &call->args[i], channel);
    }

    const struct op_arg *first = op_first_picture(call);
    size_t size = lane_size(memory_lane(format_find(first->meta.format)->sample_type));
    if (channels_of(first) > 1)
        memcpy(one.border.constant_value.reserved,
               call->border.constant_value.reserved + channel * size, size);
    expand(&one);
}

static void expand_channels(struct op_call *call, void (*expand)(struct op_call *call))
{
    int channels = 1;
    for (int i = 0; i < OP_MAX_PARAMS; i++)
        channels = (int)max_of(channels, channels_of(&call->args[i]));
    if (channels == 1) {
        expand(call);
        return;
    }

    struct split splits[OP_MAX_PARAMS] = {0};
    for (int i = 0; i < OP_MAX_PARAMS; i++)
        call->ir->failed |= !open_split(&splits[i], &call->args[i]);
    for (int c = 0; c < channels && !call->ir->failed; c++)
        expand_channel(call, splits, c, expand);
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        for (int k = 0; k < splits[i].count && !call->ir->failed; k++) {
            if (splits[i].written[k]->kind)
                op_write(call, &splits[i].images[k], splits[i].written[k]);
        }
        free(splits[i].stand_ins);
        free(splits[i].written);
    }
}

void expand_each_channel(struct op_call *call, void (*expand)(struct op_call *call))
{
    struct operand kept[OP_MAX_KEPT] = {0};
    call->kept = kept;
    expand_channels(call, expand);
    call->kept = NULL;
}
