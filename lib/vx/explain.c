/* What a graph becomes, in words or as OpenCL C. */
#include "compile/compile.h"
#include "vx/graph.h"
#include "vx/verify.h"

static vx_status explain_segments(vx_graph graph, vx_enum what, struct text *out)
{
    int launches = 0;
    VEC_EACH(segment, graph->segments) {
        if (segment_is_host(segment)) {
            if (what == RVX_EXPLAIN_PLAN)
                text_printf(out, "on the host: %s\n", segment->nodes[0]->kernel->short_name);
            continue;
        }
        vx_status status = segment_plan(segment);
        if (status != VX_SUCCESS)
            return status;
        if (what == RVX_EXPLAIN_PLAN)
            plan_explain(segment->plan, &segment->ir, launches, out);
        else
            plan_print_source(segment->plan, launches, out);
        launches += segment_launches(segment);
    }
    return VX_SUCCESS;
}

vx_status rvxExplainGraph(vx_graph graph, vx_enum what, vx_char **text)
{
    if (!text || (what != RVX_EXPLAIN_PLAN && what != RVX_EXPLAIN_SOURCE))
        return VX_ERROR_INVALID_PARAMETERS;
    *text = NULL;
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;

    struct text out = {0};
    status = vxIsGraphVerified(graph) ? graph_prepare(graph) : graph_check(graph);
    if (status == VX_SUCCESS)
        status = explain_segments(graph, what, &out);
    graph_settle_given_valid(graph, false);
    graph_unclaim(graph);

    if (status == VX_SUCCESS)
        *text = text_take(&out);
    if (status == VX_SUCCESS && !*text)
        status = reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    text_free(&out);
    return status;
}
