#include "cl/ptx.h"

#include "base/vec.h"

typedef VEC(bool) register_set;

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool is_instruction(const char *line, const char *opcode)
{
    return starts_with(line + strspn(line, " \t"), opcode);
}

/* N of the next %rN in the line, which `*at` then follows; or -1. */
static long next_register(const char **at)
{
    for (; **at && **at != '\n'; ++*at) {
        if (starts_with(*at, "%r") && (*at)[2] >= '0' && (*at)[2] <= '9')
            return strtol(*at + 2, (char **)at, 10);
    }
    return -1;
}

/* The operands of min and max, and whatever is moved, since it may become one. */
static bool find_exposed(const char *ptx, register_set *exposed)
{
    for (const char *line = ptx, *at; *(at = line); line = next_line(line)) {
        if (!is_instruction(line, "min.s32") && !is_instruction(line, "max.s32") &&
            !is_instruction(line, "mov."))
            continue;
        next_register(&at);
        for (long number; (number = next_register(&at)) >= 0; exposed->at[number] = true) {
            while (exposed->count <= number) {
                if (!VEC_PUSH(*exposed, false))
                    return false;
            }
        }
    }
    return true;
}

bool ptx_shield_negations(const char *ptx, struct text *shielded)
{
    register_set exposed = {0};
    const char *copied = ptx;
    shielded->failed |= !find_exposed(ptx, &exposed);
    for (const char *line = ptx, *at; *(at = line); line = next_line(line)) {
        long number = is_instruction(line, "neg.s32") ? next_register(&at) : -1;
        if (number < 0 || number >= exposed.count || !exposed.at[number])
            continue;
        text_printf(shielded, "%.*s\tprmt.b32 %%r%ld, %%r%ld, 0, 0x3210;\n",
                    (int)(next_line(line) - copied), copied, number, number);
        copied = next_line(line);
    }
    VEC_FREE(exposed);
    if (copied > ptx)
        text_printf(shielded, "%s", copied);
    return copied > ptx || shielded->failed;
}
