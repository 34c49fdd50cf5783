#include "harness/channels.h"

#include <sys/param.h>

#include "harness/image.h"

static int channels_in(const struct value *value)
{
    bool is_picture = value && (value->type == VX_TYPE_IMAGE || value->type == VX_TYPE_PYRAMID);
    return is_picture ? layout_find(value->format)->channel_count : 1;
}

static int most_channels(const struct call *call)
{
    int most = 1;
    for (int i = 0; i < MAX_ARGS; i++)
        most = MAX(most, channels_in(call->args[i]));
    return most;
}

bool has_colour(const struct call *call)
{
    return most_channels(call) > 1;
}

static struct value channel_of(const struct value *colour, int channel)
{
    struct value grey = *colour;
    grey.format = colour->format == F332 ? F032 : colour->format == RGB4 ? U16 : U8;
    if (colour->levels) {
        grey.levels = scratch_alloc(colour->count * sizeof *grey.levels);
        for (int i = 0; i < colour->count; i++)
            grey.levels[i] = channel_of(&colour->levels[i], channel);
        return grey;
    }
    grey.width = channel_width(colour, channel);
    grey.height = channel_height(colour, channel);
    image_allocate(&grey);
    if (grey.width == colour->width)
        grey.valid = colour->valid;
    for (int y = 0; y < grey.height; y++)
        for (int x = 0; x < grey.width; x++)
            set_pixel(&grey, x, y, sample(colour, channel, x, y));
    return grey;
}

/* The first channel gives the valid region. */
static void put_back(struct value *colour, const struct value *grey, int channel)
{
    for (int i = 0; colour->levels && i < colour->count; i++)
        put_back(&colour->levels[i], &grey->levels[i], channel);
    for (int y = 0; !colour->levels && y < grey->height; y++)
        for (int x = 0; x < grey->width; x++)
            set_sample(colour, channel, x, y, pixel(grey, x, y));
    if (channel == 0)
        colour->valid = grey->valid;
}

static bool is_yuv(vx_enum format)
{
    return format != RGB && format != RGBX && format != RGB4 && format != F332;
}

void call_for_each_channel(struct call *call)
{
    uint32_t outputs = operation_outputs(call->operation);
    for (int channel = 0; channel < most_channels(call); channel++) {
        struct call one = *call;
        struct value greys[MAX_ARGS];
        one.channel = channel;
        one.border_constant = call->border_constants[channel];
        for (int i = 0; i < MAX_ARGS; i++) {
            if (channels_in(call->args[i]) == 1)
                continue;
            greys[i] = channel_of(call->args[i], channel);
            one.args[i] = &greys[i];
            one.x_shift = layout_find(call->args[i]->format)->channels[channel].x_shift;
            one.y_shift = layout_find(call->args[i]->format)->channels[channel].y_shift;
            one.is_chroma = channel > 0 && is_yuv(call->args[i]->format);
        }
        call_reference(&one);
        for (int i = 0; i < MAX_ARGS; i++)
            if (outputs >> i & 1 && channels_in(call->args[i]) > 1)
                put_back(call->args[i], &greys[i], channel);
    }
}
