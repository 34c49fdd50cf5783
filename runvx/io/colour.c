/* Pictures between RGB and YUV, by the equations of BT.601, BT.709 and BT.2020 in fixed point. */
#include <math.h>

#include "base/arith.h"
#include "io/picture.h"

enum {
    FRACTION_BITS = 20
};

/* out = matrix * (in - in_zero) + out_zero, with zeros given as for 8-bit samples. */
struct transform {
    double matrix[3][3];
    int in_zero[3], out_zero[3];
    int zero_scale; /* what a zero of 255 would be in the picture's samples */
};

struct standard {
    double red, green, blue; /* their shares of luma */
    double luma_span, chroma_span;
    int black;
};

static const struct {
    const char *name;
    struct standard in_full_range;
} matrices[MATRIX_COUNT] = {
    [MATRIX_BT709] = {"BT709", {0.2126, 0.7152, 0.0722, 1, 1, 0}},
    [MATRIX_BT601] = {"BT601", {0.299, 0.587, 0.114, 1, 1, 0}},
    [MATRIX_BT2020] = {"BT2020", {0.2627, 0.678, 0.0593, 1, 1, 0}},
};

bool colour_is_same(struct frame_colour a, struct frame_colour b)
{
    return a.matrix == b.matrix && a.is_restricted == b.is_restricted;
}

const char *colour_matrix_name(enum colour_matrix matrix)
{
    return matrices[matrix].name;
}

const char *colour_range_name(bool is_restricted)
{
    return is_restricted ? "restricted range" : "full range";
}

struct frame_colour colour_with(struct frame_colour colour, struct colour_claim claim)
{
    if (claim.has_matrix)
        colour.matrix = claim.colour.matrix;
    if (claim.has_range)
        colour.is_restricted = claim.colour.is_restricted;
    return colour;
}

static struct standard standard_of(struct frame_colour colour)
{
    struct standard standard = matrices[colour.matrix].in_full_range;
    if (colour.is_restricted) {
        standard.luma_span = 219.0 / 255;
        standard.chroma_span = 224.0 / 255;
        standard.black = 16;
    }
    return standard;
}

static void apply(struct picture *picture, const struct transform *transform)
{
    int64_t matrix[3][3], offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = (int64_t)transform->out_zero[i] << FRACTION_BITS;
        for (int j = 0; j < 3; j++) {
            matrix[i][j] = llround(ldexp(transform->matrix[i][j], FRACTION_BITS));
            offset[i] -= matrix[i][j] * transform->in_zero[j];
        }
        offset[i] = offset[i] * transform->zero_scale / 255 + (1 << (FRACTION_BITS - 1));
    }

    struct picture local = *picture; /* so that stores cannot be taken to change its fields */
    size_t end = picture_row_samples(&local) * local.height;
    for (size_t at = 0; at < end; at += local.channels) {
        int a = picture_get(&local, at), b = picture_get(&local, at + 1);
        int c = picture_get(&local, at + 2);
        for (int i = 0; i < 3; i++) {
            int64_t sum = matrix[i][0] * a + matrix[i][1] * b + matrix[i][2] * c + offset[i];
            picture_set(&local, at + i, min_of(max_of(sum, 0) >> FRACTION_BITS, local.max));
        }
    }
}

/* What 255 becomes in deep video, which has its levels shifted up: 1020 at 10 bits. */
static int shifted_white(const struct picture *picture)
{
    return 255 * picture_neutral_chroma(picture) / 128;
}

void picture_rgb_to_yuv(struct picture *picture, struct frame_colour colour, bool stays_deep)
{
    struct standard s = standard_of(colour);
    double y = s.luma_span;
    double u = s.chroma_span / (2 * (1 - s.blue)), v = s.chroma_span / (2 * (1 - s.red));
    struct transform transform = {
        .matrix = {{y * s.red, y * s.green, y * s.blue},
                   {-u * s.red, -u * s.green, u * (1 - s.blue)},
                   {v * (1 - s.red), -v * s.green, -v * s.blue}},
        .out_zero = {s.black, 128, 128},
        .zero_scale = stays_deep ? shifted_white(picture) : picture->max,
    };
    apply(picture, &transform);
    picture->is_yuv = true;
    picture->colour = colour;
}

void picture_yuv_to_rgb(struct picture *picture)
{
    struct standard s = standard_of(picture->colour);
    double gain = picture->colour.is_restricted ? (double)picture->max / shifted_white(picture) : 1;
    double y = gain / s.luma_span;
    double u = gain * 2 * (1 - s.blue) / s.chroma_span, v = gain * 2 * (1 - s.red) / s.chroma_span;
    struct transform transform = {
        .matrix = {{y, 0, v}, {y, -u * s.blue / s.green, -v * s.red / s.green}, {y, u, 0}},
        .in_zero = {s.black, 128, 128},
        .zero_scale = shifted_white(picture),
    };
    apply(picture, &transform);
    picture->is_yuv = false;
}
