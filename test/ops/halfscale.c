#include "ops/sampling.h"

enum {
    INPUT,
    OUTPUT,
    KERNEL_SIZE
};

static int radius(const struct call *call)
{
    return (int)integer_arg(call, KERNEL_SIZE) / 2;
}

static int64_t halve(const struct call *call, int x, int y)
{
    const struct value *output = call->args[OUTPUT];
    float mean = binomial_level(call, call->args[INPUT], 2 * x, 2 * y, radius(call));
    return output->format == U1 ? 255 * mean >= 128 : rounded_down(output, mean);
}

static struct span needs(const struct call *call, int index, int from, int to)
{
    assert_int_equal(to, (from + 1) / 2);
    return (struct span){2 * index - radius(call), 2 * index + radius(call)};
}

static void halve_valid(struct call *call)
{
    find_valid(call, call->args[INPUT], call->args[OUTPUT], needs);
}

static void half_size(struct call *call)
{
    call->args[OUTPUT]->width = (call->args[INPUT]->width + 1) / 2;
    call->args[OUTPUT]->height = (call->args[INPUT]->height + 1) / 2;
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), FIXED(VX_TYPE_INT32, 5)}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), FIXED(VX_TYPE_INT32, 3)}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8), FIXED(VX_TYPE_INT32, 1)}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1), FIXED(VX_TYPE_INT32, 3)}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1), INT(5)}, BRIEF, .border = VX_BORDER_CONSTANT},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1), INT(1)}, BRIEF},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16), INT(3)}, BRIEF, .border = VX_BORDER_CONSTANT},
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB), INT(5)}, BRIEF, .border = RVX_BORDER_MIRROR},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(U16), INT(5)}, BRIEF, .border = RVX_BORDER_MIRROR},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), INT(5)},
     BRIEF,
     .border = VX_BORDER_CONSTANT},
};

OPERATION(halfscale_gaussian, cases, .kernel = VX_KERNEL_HALFSCALE_GAUSSIAN, .pixel = halve,
          .reference = halve_valid, PER_CHANNEL, .undefined_border = VX_BORDER_REPLICATE,
          .shape = half_size)
