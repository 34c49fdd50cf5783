/* Random calls of a script's own functions, and of kernels. */
#include "expressions/grower.h"

/* The function is called once, so its parameter can stand for that very argument. */
const struct expr *grow_call(struct grower *grower, struct site site)
{
    const struct expr *argument = grow(grower, in_grey(site));
    site.parameter = BUILD(PARAMETER, argument);
    site.parameter_domain = site.domain;
    site.variable_count = 0;
    site.turns = MAX(site.turns, 1) * 4; /* the evaluator works out the argument at each use */
    const struct expr *body = grow(grower, site);

    struct script *script = grower->script;
    if (script->function_count == MAX_FUNCTIONS)
        return NULL;
    script->functions[script->function_count] = body;
    return build((struct expr){
        .op = CALL, .operands = {body, argument}, .function = script->function_count++});
}

/* One kernel is a formula, and the other a function in OpenCL C. */
const struct expr *grow_kernel_call(struct grower *grower, struct site site)
{
    if (!has_pixels(site) || site.turns > 4 || grower->defining)
        return NULL;
    site.turns = MAX(site.turns, 1) * 9;
    const struct expr *image =
        converted(WRAP_AROUND, DEPTH_U8, grow_sized(grower, shallow(in_grey(site), 1)));
    if (one_in(grower, 3)) {
        const struct expr *fill = literal(between(grower, 0, UINT8_MAX));
        image = build((struct expr){.op = BORDER, .operands = {image, fill}, .border = FILL});
    }
    return BUILD(one_in(grower, 2) ? BOX_3X3 : MEDIAN_3X3, image);
}
