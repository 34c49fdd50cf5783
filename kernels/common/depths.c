#include "common/depths.h"

#include "base/names.h"
#include "op/check.h"

_Static_assert(LANE_U8 == 0 && LANE_U16 == 1 && LANE_S16 == 2 && LANE_S32 == 3 && LANE_S64 == 5 &&
                   LANE_F32 == 6,
               "samples.cl has these numbers");

static const vx_enum depths[] = {VX_TYPE_UINT8, VX_TYPE_INT16, VX_TYPE_UINT16, VX_TYPE_FLOAT32};

static bool holds(vx_enum wide, vx_enum narrow)
{
    return wide == narrow || narrow == VX_TYPE_UINT8 || wide == VX_TYPE_FLOAT32;
}

/* Of the formats with this many channels, it allows those that hold both depths. */
static vx_status require_among(struct op_call *call, int output, int channels, vx_enum usual,
                               vx_enum first, vx_enum second)
{
    vx_enum allowed[OP_MAX_CHOICES] = {0}, format = op_format(call, output);
    int count = 0;
    for (size_t i = 0; i < ARRAY_COUNT(depths); i++) {
        vx_enum candidate = (vx_enum)format_with(depths[i], channels);
        if (!candidate || !holds(depths[i], first) || !holds(depths[i], second))
            continue;
        if (candidate == format || (format_is_open(format) && depths[i] == usual))
            return op_require_format(call, output, candidate);
        allowed[count++] = candidate;
    }
    if (format_is_open(format))
        return op_require_format(call, output, allowed[0]);

    struct text list = {0};
    op_print_list(&list, allowed, true);
    vx_status status = op_reject(call, output, VX_ERROR_INVALID_FORMAT, "is %s, expected %s",
                                 name_of(format).text, text_string(&list));
    text_free(&list);
    return status;
}

vx_status require_channels_of(struct op_call *call, int output, int input, vx_enum usual)
{
    return require_among(call, output, format_of(call, input)->channel_count, usual, VX_TYPE_UINT8,
                         VX_TYPE_UINT8);
}

vx_status require_room_for_both(struct op_call *call, int output, int first, int second)
{
    const struct format *a = format_of(call, first), *b = format_of(call, second);
    const struct format *colour = a->channel_count > 1 ? a : b, *other = colour == a ? b : a;
    bool has_room = colour->channel_count < 4 || other->sample_type == VX_TYPE_UINT8;
    if (!has_room || (other->channel_count > 1 && other->channel_count != colour->channel_count))
        return op_reject(call, colour == a ? second : first, VX_ERROR_INVALID_FORMAT,
                         "is %s, which does not go with %s; expected that format or U008",
                         name_of((vx_enum)other->code).text, name_of((vx_enum)colour->code).text);
    return require_among(call, output, colour->channel_count, VX_TYPE_INT16, a->sample_type,
                         b->sample_type);
}
