#include "ops/ranks.h"

enum {
    INPUT,
    SIZE,
    OUTPUT
};

static void median(struct call *call)
{
    struct value *input = call->args[INPUT], *output = call->args[OUTPUT];
    int size = (int)integer_arg(call, SIZE), radius = size / 2, count = size * size;
    int64_t *pixels = scratch_alloc(count * sizeof *pixels);
    for (int y = 0; y < output->height; y++)
        for (int x = 0; x < output->width; x++) {
            for (int i = 0; i < count; i++)
                pixels[i] = bordered(call, input, x + i % size - radius, y + i / size - radius);
            set_pixel(output, x, y, pixel_of_rank(input, pixels, count, count / 2));
        }
    shrink_valid(call, output, radius, radius);
}

/* A simulator takes minutes over these, and 11 is the least size that has histograms. */
static void spare_simulator(struct call *call)
{
    static const double eleven[] = {11};
    if (!is_simulated())
        return;
    call->args[INPUT]->width = call->args[OUTPUT]->width = 3;
    call->args[INPUT]->height = call->args[OUTPUT]->height = 2;
    if (integer_arg(call, SIZE) > 11)
        call->args[SIZE]->values = eleven;
}

#define SQUARE(pixels, size) .args = {IMAGE_IN(pixels), INT(size), IMAGE_OUT(pixels)}

static const struct op_case cases[] = {
    {SQUARE(U8, 13), .width = 141, .height = 29},
    {SQUARE(U8, 255), .width = 3, .height = 2},
    {SQUARE(U1, 11), .width = 133, .height = 9, BRIEF},
    {SQUARE(S16, 5), .width = 70, .height = 20, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), INT(7), IMAGE_OUT(F032)},
     .width = 37,
     .height = 19,
     BRIEF},
};

OPERATION(median, cases, .kernel = RVX_KERNEL_MEDIAN, .reference = median, .shape = spare_simulator,
          PER_CHANNEL, WINDOW(0))
