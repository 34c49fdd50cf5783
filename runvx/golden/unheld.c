#include "golden/unheld.h"

#include <math.h>
#include <string.h>

#include "io/numbers.h"

/* What one channel of the picture is compared with. */
struct counterpart {
    const char *what; /* NULL if the ordinary comparison has seen all there is to see */
    int channel;      /* of the frame, or -1 */
    double value;     /* then this, on the picture's scale */
};

static struct counterpart counterpart_of(const struct picture *picture, int channel,
                                         const struct frame_format *format)
{
    int channels = strlen(format->channels);
    bool is_alpha = picture->channels % 2 == 0 && channel == picture->channels - 1;
    if (is_alpha)
        return (struct counterpart){"transparency", channels == 4 ? 3 : -1,
                                    picture_opaque(picture)};
    if (channels == 1 && picture->is_yuv && channel > 0)
        return (struct counterpart){"colour", -1, picture_neutral_chroma(picture)};
    if (channels == 1 && picture->channels >= 3 && !picture->is_yuv)
        return (struct counterpart){"colour", 0, 0};
    if (picture->is_yuv || frame_is_yuv(format))
        return (struct counterpart){0};
    return (struct counterpart){"depth", channel, 0};
}

/* From the picture's samples to the image's. */
static double scale_of(const struct picture *picture, const struct frame_format *format)
{
    if (picture->type || format->sample_bits > 8)
        return 1;
    return (format->sample_bits == 1 ? 1.0 : 255.0) / picture->max;
}

static struct tally tally_channel(const struct picture *picture, int channel,
                                  struct counterpart other, const struct frame *actual,
                                  vx_rectangle_t area, const struct tolerance *tolerance)
{
    const struct frame_format *format = actual->shape.format;
    size_t step = strlen(format->channels);
    double scale = scale_of(picture, format);
    struct tally tally = {0};
    for (size_t y = area.start_y; y < area.end_y; y++) {
        for (size_t x = area.start_x; x < area.end_x; x++, tally.samples++) {
            size_t at = (y * picture->width + x) * picture->channels + channel;
            double expected = picture_number(picture, at) * scale;
            double found = other.channel < 0 ? other.value * scale
                                             : frame_sample(format, frame_row(actual, 0, y),
                                                            x * step + other.channel);
            /* Scaling must not turn an error that is just allowed into one that is not. */
            if (scale != 1 && fabs(expected - found - rint(expected - found)) < 1e-9)
                expected = found + rint(expected - found);
            tally_add(&tally, tolerance, expected, found);
        }
    }
    return tally;
}

enum status unheld_check(struct place place, const struct frame_source *source,
                         const struct frame *actual, vx_rectangle_t area,
                         const struct tolerance *tolerance)
{
    const struct picture *picture = source_unheld(source);
    const struct frame_format *format = actual->shape.format;
    for (int channel = picture ? picture->channels - 1 : -1; channel >= 0; channel--) {
        struct counterpart other = counterpart_of(picture, channel, format);
        if (!other.what)
            continue;
        struct tally tally = tally_channel(picture, channel, other, actual, area, tolerance);
        if (tally.samples > 0 && !tally_holds(&tally, tolerance)) {
            return fail_with(place, STATUS_MISMATCH,
                             "the golden '%s' has %s, which a %s image cannot match within the "
                             "tolerance: largest error %.9g",
                             source_file(source), other.what, format->name, tally.largest);
        }
    }
    return STATUS_OK;
}
