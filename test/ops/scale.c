#include <math.h>

#include "ops/sampling.h"

enum {
    INPUT,
    OUTPUT,
    INTERPOLATION
};

static float edge(int index, int from, int to)
{
    return fminf(scaled((float)index, from, to), (float)from);
}

static float overlap(int index, float start, float end)
{
    return fminf((float)index + 1, end) - fmaxf((float)index, start);
}

static int64_t area_mean(const struct value *input, const struct value *output, int x, int y)
{
    float left = edge(x, input->width, output->width);
    float right = edge(x + 1, input->width, output->width);
    float top = edge(y, input->height, output->height);
    float bottom = edge(y + 1, input->height, output->height), sum = 0;
    for (int j = (int)top; (float)j < bottom; j++) {
        float row = 0;
        for (int i = (int)left; (float)i < right; i++)
            row += (float)(input->format == U1 ? 255 * level(input, i, j) : level(input, i, j)) *
                   overlap(i, left, right);
        sum += row * overlap(j, top, bottom);
    }
    float mean = sum / ((right - left) * (bottom - top));
    return is_deep(input) ? nearest_pixel(input, mean)
                          : from_level(input, (int64_t)floorf(mean + 0.5F));
}

static int64_t scale(const struct call *call, int x, int y)
{
    const struct value *input = call->args[INPUT], *output = call->args[OUTPUT];
    vx_enum interpolation = (vx_enum)integer_arg(call, INTERPOLATION);
    if (interpolation == VX_INTERPOLATION_AREA)
        return area_mean(input, output, x, y);
    return sample_at((struct source){call, input, .area = whole_image(input)}, interpolation,
                     scaled((float)x + 0.5F, input->width, output->width) - 0.5F,
                     scaled((float)y + 0.5F, input->height, output->height) - 0.5F);
}

static struct span scale_needs(const struct call *call, int index, int from, int to)
{
    double centre = (index + 0.5) * from / to;
    switch (integer_arg(call, INTERPOLATION)) {
    case VX_INTERPOLATION_AREA:
        return (struct span){(int64_t)index * from / to, ((index + 1LL) * from - 1) / to};
    case VX_INTERPOLATION_BILINEAR:
        return (struct span){(int64_t)floor(centre - 0.5), (int64_t)ceil(centre - 0.5)};
    default:
        return (struct span){(int64_t)centre, (int64_t)centre};
    }
}

static void scale_valid(struct call *call)
{
    find_valid(call, call->args[INPUT], call->args[OUTPUT], scale_needs);
}

/* Each side grows or shrinks on its own, and never by a whole factor. */
static void any_ratio(struct call *call)
{
    struct value *output = call->args[OUTPUT];
    output->width = (int)(output->width * rng_real(call->rng, 0.1, 1.7)) + 2;
    output->height = (int)(output->height * rng_real(call->rng, 0.1, 2.5)) + 2;
    if (call->args[INPUT]->width % output->width == 0)
        output->width = call->args[INPUT]->width + 1;
}

static void even_ratio(struct call *call)
{
    any_ratio(call);
    struct value *output = call->args[OUTPUT];
    output->width += output->width % 2;
    output->height += output->height % 2;
    if (call->args[INPUT]->width % output->width == 0)
        output->width = call->args[INPUT]->width + 2;
}

static void shrink_by(struct call *call, int factor)
{
    call->args[INPUT]->width *= factor;
    call->args[INPUT]->height *= factor;
}

static void by_two(struct call *call)
{
    shrink_by(call, 2);
}

static void by_three(struct call *call)
{
    shrink_by(call, 3);
}

static void by_four(struct call *call)
{
    shrink_by(call, 4);
}

static void enlarged(struct call *call)
{
    struct value *output = call->args[OUTPUT];
    output->width = (int)(output->width * rng_real(call->rng, 1, 3));
    output->height = (int)(output->height * rng_real(call->rng, 1, 9)) + 1;
}

#define AREA ENUM(VX_INTERPOLATION_AREA)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), BILINEAR}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), BILINEAR},
     .shape = enlarged,
     .border = VX_BORDER_REPLICATE},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), NEAREST}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), AREA}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1), BILINEAR}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), NEAREST}, .shape = by_two},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), AREA}, .shape = by_three},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), BILINEAR}, .shape = by_four},
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB), BILINEAR}, .border = RVX_BORDER_MIRROR, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), BILINEAR}, BRIEF},
    {.args = {IMAGE_IN(NV12), IMAGE_OUT(NV12), BILINEAR}, .shape = even_ratio, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), AREA}, BRIEF},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16), AREA}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(U16), BILINEAR}, BRIEF},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(RGB4), BILINEAR}, .shape = by_two, BRIEF},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16), AREA}, .shape = by_three, BRIEF},
    {.args = {IMAGE_IN(F032), IMAGE_OUT(F032), BILINEAR}, .shape = by_three, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), AREA}, .shape = by_two, BRIEF},
    {.args = {IMAGE_IN(F332), IMAGE_OUT(F332), NEAREST}, .shape = by_two, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), BILINEAR}, .shape = by_four, BRIEF},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(F332), BILINEAR},
     .border = VX_BORDER_REPLICATE},
};

OPERATION(scale_image, cases, .kernel = VX_KERNEL_SCALE_IMAGE, .pixel = scale,
          .reference = scale_valid, .undefined_border = VX_BORDER_REPLICATE, .shape = any_ratio,
          PER_CHANNEL)
