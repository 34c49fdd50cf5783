/* The table of image formats, as programs see it. */
#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "base/arith.h"
#include "base/format.h"

/* A plane's samples repeat with the period of its sparsest channel: Y, U, Y, V. */
static void spell_plane(rvx_format_info_t *info, const struct format *format, int plane)
{
    int period = 1;
    for (int c = 0; c < format->channel_count; c++) {
        if (format->channels[c].plane == plane)
            period = max_of(period, format->channels[c].step);
    }
    for (int c = 0; c < format->channel_count; c++) {
        const struct format_channel *channel = &format->channels[c];
        for (int at = channel->first; channel->plane == plane && at < period; at += channel->step)
            info->planes[plane][at] = info->channels[c];
    }
}

vx_status rvxDescribeFormat(vx_size index, rvx_format_info_t *info)
{
    const struct format *format = format_at(index);
    if (!format || !info)
        return VX_ERROR_INVALID_PARAMETERS;

    const struct format_channel *last = &format->channels[format->channel_count - 1];
    *info = (rvx_format_info_t){
        .code = format->code,
        .sample_type = format->sample_type,
        .sample_bits = format->planes[0].bits / format->channels[0].step,
        .x_shift = last->x_shift,
        .y_shift = last->y_shift,
    };
    const char *letters = format->is_yuv ? "YUV" : format->channel_count == 1 ? "L" : "RGBA";
    memcpy(info->channels, letters, format->channel_count);
    for (int plane = 0; plane < format->plane_count; plane++)
        spell_plane(info, format, plane);
    return VX_SUCCESS;
}
