/* A plan, for people. */
#include "compile/compile.h"

static void print_buffer_name(const struct plan *plan, const struct ir *ir, int buffer,
                              struct text *out)
{
    if (plan->buffers.at[buffer].is_temporary) {
        text_printf(out, "(%s %d)", plan->buffers.at[buffer].contents ? "constant" : "temporary",
                    plan->buffers.at[buffer].number);
    } else if (ir->bindings.at[buffer].name && *ir->bindings.at[buffer].name) {
        text_printf(out, "%s", ir->bindings.at[buffer].name);
    } else {
        text_printf(out, "(object %d)", buffer);
    }
}

static void print_buffers_of(const struct plan *plan, const struct ir *ir,
                             const struct plan_launch *launch, bool is_written, struct text *out)
{
    const char *lead = is_written ? "  writes: " : "  reads:  ";
    int count = 0;
    VEC_EACH(arg, launch->args) {
        if (arg->kind != PLAN_ARG_BUFFER || arg->is_written != is_written)
            continue;
        text_printf(out, "%s", count++ ? ", " : lead);
        print_buffer_name(plan, ir, arg->index, out);
    }
    if (count > 0)
        text_printf(out, "\n");
}

void plan_explain(const struct plan *plan, const struct ir *ir, int first_launch, struct text *out)
{
    const char *schedule = plan->target.schedule == SCHEDULE_GPU ? "gpu" : "cpu";
    VEC_EACH(launch, plan->launches) {
        text_printf(out, "launch %d: ", first_launch++);
        VEC_EACH(node, launch->nodes)
            text_printf(out, "%s%s", node == launch->nodes.at ? "" : ", ",
                        ir->node_names.at[*node]);
        text_printf(out, "\n  %s schedule: %s%s\n", schedule, launch->summary,
                    launch->is_lasting ? ", only when its input has changed" : "");
        print_buffers_of(plan, ir, launch, false, out);
        print_buffers_of(plan, ir, launch, true, out);
    }
    for (int i = 0; i < plan->buffers.count; i++) {
        if (plan->buffers.at[i].size == 0)
            continue;
        text_printf(out, "buffer ");
        print_buffer_name(plan, ir, i, out);
        text_printf(out, ": %zu bytes\n", plan->buffers.at[i].size);
    }
    text_printf(out, "%s schedule: %s\n", schedule, plan->schedule);
}

void plan_print_source(const struct plan *plan, int first_launch, struct text *out)
{
    VEC_EACH(launch, plan->launches)
        text_printf(out, "/* launch %d: %s */\n%s\n", first_launch++, launch->summary,
                    launch->source);
}
