#include "golden/kinds.h"

#include <string.h>

#include "base/names.h"

struct phrase {
    char text[sizeof(struct name) + 16]; /* empty if the file does not say */
};

/* Samples of a few bits, as in a bitmap, scale to 8 bits exactly. */
static struct phrase depth_of(const struct frame_source *source)
{
    struct sample_kind kind = source_kind(source);
    struct phrase phrase = {""};
    if (kind.type) {
        (void)snprintf(phrase.text, sizeof phrase.text, "%s samples", name_of(kind.type).text);
    } else if (kind.max) {
        (void)snprintf(phrase.text, sizeof phrase.text, "samples up to %d",
                       UINT8_MAX % kind.max ? kind.max : UINT8_MAX);
    }
    return phrase;
}

static const char *range_of(const struct frame_source *source)
{
    struct sample_kind kind = source_kind(source);
    return kind.has_colour ? colour_range_name(kind.colour.is_restricted) : "";
}

/* ffmpeg leaves the matrix out of a Y4M file, so one that states none may have any. */
static const char *matrix_of(const struct frame_source *source)
{
    struct sample_kind kind = source_kind(source);
    bool is_stated = kind.is_yuv && source_clip(source)->stated.has_matrix;
    return is_stated ? colour_matrix_name(kind.colour.matrix) : "";
}

/* Only an image of 8 bits or fewer scales what it reads. */
int kind_max(const struct frame_source *source, const struct frame_format *format)
{
    struct sample_kind kind = source_kind(source);
    return format->sample_bits > 8 && !kind.type ? kind.max : 0;
}

bool kinds_agree(struct text *text, const struct frame_source *a, const struct frame_source *b,
                 const struct frame_format *format, bool minds_depth)
{
    struct phrase depths[] = {depth_of(a), depth_of(b)};
    const struct {
        bool counts; /* converting to RGB has taken range and matrix into account */
        const char *a, *b;
    } aspects[] = {
        {minds_depth, depths[0].text, depths[1].text},
        {format->channels[0] != 'R', range_of(a), range_of(b)},
        {frame_is_yuv(format), matrix_of(a), matrix_of(b)},
    };
    for (size_t i = 0; i < ARRAY_COUNT(aspects); i++) {
        if (aspects[i].counts && *aspects[i].a && *aspects[i].b &&
            strcmp(aspects[i].a, aspects[i].b) != 0) {
            text_printf(text, "'%s' has %s, but '%s' has %s", source_file(a), aspects[i].a,
                        source_file(b), aspects[i].b);
            return false;
        }
    }
    return true;
}
