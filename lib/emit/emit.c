/* A launch for each group, with its program: the prelude that it needs, and then its kernel. */
#include "emit/emit.h"

#include <string.h>
#include <xxhash.h>

extern const char cl_source_prelude_base[], cl_source_prelude_rounding[],
    cl_source_prelude_lanes_scalar[], cl_source_prelude_lanes_vector[], cl_source_prelude_lanes[],
    cl_source_prelude_border[], cl_source_prelude_interleave[], cl_source_prelude_strips[],
    cl_source_prelude_tiles[], cl_source_prelude_pairs[], cl_source_prelude_reduce[],
    cl_source_prelude_formula[], cl_source_prelude_dealt[], cl_source_prelude_fetch[],
    cl_source_prelude_columns[], cl_source_prelude_samples[];

void emit_line(struct emitter *emitter, const char *format, ...)
{
    emitter->indent -= format[0] == '}';
    text_printf(&emitter->body, "%*s", 4 * emitter->indent, "");
    va_list args;
    va_start(args, format);
    text_vprintf(&emitter->body, format, args);
    va_end(args);
    text_printf(&emitter->body, "%s\n", emitter->is_in_macro ? " \\" : "");
    emitter->indent += format[strlen(format) - 1] == '{';
}

static void print_lanes(const struct emitter *emitter, struct text *source)
{
    if (emitter->compiler->target.rounds_loosely)
        text_printf(source, "#define LOOSE_ROUNDING\n");
    text_printf(source, "#define DEVICE_CPU %d\n#define SCHEDULE_GPU %d\n%s%s%s%s%s",
                emitter->compiler->target.is_cpu, emit_is_gpu(emitter), cl_source_prelude_base,
                cl_source_prelude_rounding, cl_source_prelude_lanes_scalar,
                cl_source_prelude_lanes_vector, cl_source_prelude_lanes);
}

static void emit_whole_kernel(struct emitter *emitter, struct text *source, struct text *summary)
{
    const struct stage *stage = group_first(emitter->compiler, emitter->group);
    emit_whole_args(emitter, source);
    emitter->launch->kernel = stage->function->name;
    emitter->launch->user_options = stage->function->user_options;
    print_lanes(emitter, source);
    text_printf(source, "%s", stage->function->source);
    text_printf(summary, "whole kernel %s", stage->function->name);
}

static void print_schedule(const struct emitter *emitter, struct text *source)
{
    const struct group *group = emitter->group;
    if (group->has_columns)
        text_printf(source, "#define COLUMNS %d\n#define LINE_MARGIN %d\n%s%s", STRIP_COLUMNS,
                    group->margin, cl_source_prelude_samples, cl_source_prelude_columns);
    else if (emit_is_gpu(emitter))
        text_printf(source,
                    "#define TILE_WIDTH %d\n#define TILE_HEIGHT %d\n#define LINE_MARGIN %d\n%s%s",
                    group->tile_width, group->tile_height, group->reach_x, cl_source_prelude_tiles,
                    group->has_pairs ? cl_source_prelude_pairs : "");
    else
        text_printf(source, "#define MAX_TILE_WIDTH %d\n#define LINE_MARGIN %d\n%s%s%s",
                    group->max_tile_width, emitter->compiler->schedule->line_margin,
                    cl_source_prelude_interleave, cl_source_prelude_samples,
                    cl_source_prelude_strips);
}

static void print_kernel(const struct emitter *emitter, bool has_fixed_groups, struct text *source)
{
    const char *parameters = text_string(&emitter->parameters);
    const int *size = emitter->group->shape.group_size;
    text_printf(source, "#line 1 \"generated\"\n");
    if (!emit_is_gpu(emitter))
        text_printf(
            source,
            "#if VECTOR_LANES\nOUT_OF_LINE void run_strip(int2 item,%s);\nHAS_VECTORS\n#endif\n",
            parameters);
    if (has_fixed_groups)
        text_printf(source, "__attribute__((reqd_work_group_size(%d, %d, 1)))\n", size[0], size[1]);
    text_printf(source, "kernel void fused(%s)\n", parameters);
    if (!emit_is_gpu(emitter)) {
        text_printf(source,
                    "#if VECTOR_LANES\n{\n    run_strip(GLOBAL_ITEM%s);\n}\n\n"
                    "OUT_OF_LINE void run_strip(int2 item,%s)\n#endif\n",
                    text_string(&emitter->arguments), parameters);
    }
    text_printf(source, "{\n%s%s}\n", text_string(&emitter->declarations),
                text_string(&emitter->body));
}

static void emit_fused_kernel(struct emitter *emitter, struct text *source, struct text *summary)
{
    const struct group *group = emitter->group;
    bool has_tiles = emit_has_tiles(emitter);
    emit_grid_args(emitter);
    emit_loops(emitter);

    if (group->has_pairs)
        text_printf(source, "#define PAIRS\n");
    if (group_contraction(emitter->compiler, group))
        text_printf(source, "#define SHORT_ROWS\n");
    print_lanes(emitter, source);
    text_printf(source, "%s", cl_source_prelude_formula);
    print_schedule(emitter, source);
    text_printf(
        source,
        "#define BORDER_REPLICATE %d\n#define BORDER_CONSTANT %d\n#define BORDER_MIRROR %d\n",
        BORDER_REPLICATE, BORDER_CONSTANT, BORDER_MIRROR);
    text_printf(source, "%s%s%s%s%s", cl_source_prelude_border, cl_source_prelude_dealt,
                cl_source_prelude_fetch, cl_source_prelude_reduce,
                text_string(&emitter->functions));

    const struct stage *first = group_first(emitter->compiler, group);
    bool contracts = first->kind == STAGE_CONTRACT;
    if (contracts)
        print_contraction(emitter, source);

    emitter->launch->kernel = "fused";
    print_kernel(emitter, !has_tiles || contracts, source);

    if (contracts)
        summarise_contraction(emitter, summary);
    else
        text_printf(summary, "%dx%d in %s of %dx%d", first->width, first->height,
                    has_tiles            ? "tiles"
                    : group->has_columns ? "columns"
                                         : "strips",
                    group->tile_width, group->tile_height);
    if (group->has_pairs)
        text_printf(summary, ", two pixels to a register");
    if (group_has_windows(group))
        text_printf(summary, ", reading %dx%d beyond each", group->reach_x, group->reach_y);
}

static void list_nodes(struct emitter *emitter)
{
    struct plan_launch *launch = emitter->launch;
    VEC_EACH(index, emitter->group->stages) {
        int node = emitter->compiler->ir.stages.at[*index].node;
        if (launch->nodes.count == 0 || launch->nodes.at[launch->nodes.count - 1] < node)
            emitter->failed |= !VEC_PUSH(launch->nodes, node);
    }
}

/* Takes the text. NULL if out of memory. */
static const char *keep_source(struct plan *plan, char *text)
{
    if (!text)
        return NULL;
    struct plan_source source = {XXH3_64bits(text, strlen(text)), text};
    VEC_EACH(known, plan->sources) {
        if (known->hash == source.hash && strcmp(known->text, text) == 0) {
            free(text);
            return known->text;
        }
    }
    if (VEC_PUSH(plan->sources, source))
        return text;
    free(text);
    return NULL;
}

static bool emit_launch(const struct compiler *compiler, const struct group *group,
                        struct plan *plan, struct plan_launch *launch)
{
    struct emitter emitter = {.compiler = compiler, .group = group, .launch = launch, .indent = 1};
    struct text source = {0}, summary = {0};
    if (group_first(compiler, group)->kind == STAGE_KERNEL)
        emit_whole_kernel(&emitter, &source, &summary);
    else
        emit_fused_kernel(&emitter, &source, &summary);
    list_nodes(&emitter);
    launch->shape = group->shape;
    launch->source = keep_source(plan, text_take(&source));
    launch->summary = text_take(&summary);

    struct text *parts[] = {&emitter.functions, &emitter.parameters, &emitter.arguments,
                            &emitter.declarations, &emitter.body};
    for (size_t i = 0; i < ARRAY_COUNT(parts); i++) {
        emitter.failed |= parts[i]->failed;
        text_free(parts[i]);
    }
    VEC_FREE(emitter.sources);
    VEC_FREE(emitter.planes);
    VEC_FREE(emitter.words);
    VEC_FREE(emitter.numbers);
    VEC_FREE(emitter.elements);
    return !emitter.failed && launch->source && launch->summary;
}

void emit_launches(struct compiler *compiler, struct plan *plan)
{
    for (int i = 0; i < compiler->groups.count && !compiler->ir.failed; i++) {
        compiler->ir.failed =
            !VEC_PUSH(plan->launches, (struct plan_launch){0}) ||
            !emit_launch(compiler, &compiler->groups.at[i], plan, &plan->launches.at[i]);
    }
}
