#include "golden/unheld.h"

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

/* What the picture's white becomes in the image; 0 if its samples are not scaled. */
static int white_of(const struct picture *picture, const struct frame_format *format)
{
    return picture->type || format->sample_bits > 8 ? 0 : (1 << format->sample_bits) - 1;
}

struct trial {
    const struct picture *picture;
    const struct frame *frame;
    vx_rectangle_t area;
    const struct tolerance *tolerance;
    bool is_actual;
};

static struct tally tally_channel(const struct trial *trial, int channel, struct counterpart other)
{
    const struct picture *picture = trial->picture;
    const struct frame_format *format = trial->frame->shape.format;
    size_t step = strlen(format->channels);
    double white = white_of(picture, format), max = white ? picture->max : 1;
    white = white ? white : 1;
    struct tally tally = {0};
    for (size_t y = trial->area.start_y; y < trial->area.end_y; y++) {
        const uint8_t *row = frame_row(trial->frame, 0, y);
        for (size_t x = trial->area.start_x; x < trial->area.end_x; x++, tally.samples++) {
            size_t at = (y * picture->width + x) * picture->channels + channel;
            double own = picture_number(picture, at) * white / max;
            double held = other.channel < 0 ? other.value * white / max
                                            : frame_sample(format, row, x * step + other.channel);
            tally_add(&tally, trial->tolerance, trial->is_actual ? held : own,
                      trial->is_actual ? own : held);
        }
    }
    return tally;
}

bool unheld_holds(struct text *text, const struct frame_source *source, const struct frame *frame,
                  vx_rectangle_t area, const struct tolerance *tolerance, bool is_actual)
{
    struct trial trial = {source_unheld(source), frame, area, tolerance, is_actual};
    const struct frame_format *format = frame->shape.format;
    for (int channel = trial.picture ? trial.picture->channels - 1 : -1; channel >= 0; channel--) {
        struct counterpart other = counterpart_of(trial.picture, channel, format);
        struct tally tally = other.what ? tally_channel(&trial, channel, other) : (struct tally){0};
        if (tally.samples > 0 && !tally_holds(&tally, tolerance)) {
            text_printf(text,
                        "'%s' has %s, which a %s image cannot match within the tolerance; "
                        "largest error %.9g",
                        source_file(source), other.what, format->name, tally.largest);
            return false;
        }
    }
    return true;
}
