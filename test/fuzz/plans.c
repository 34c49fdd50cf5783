#include "fuzz/plans.h"

#include "compile/compile.h"
#include "vx/device_node.h"
#include "vx/graph.h"

static void plan_segment(const struct segment *segment, const struct target *target)
{
    struct ir ir = {0};
    struct diag diag = {0};
    struct plan *plan = NULL;
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = device_node_lower(segment->nodes[i], &ir, target);
    if (status == VX_SUCCESS)
        (void)plan_build(&ir, target, &diag, &plan);
    plan_free(&plan);
    diag_free(&diag);
    ir_free(&ir);
}

void plan_without_device(vx_graph graph, size_t variety)
{
    struct target target = {.schedule = variety % 2 ? SCHEDULE_GPU : SCHEDULE_CPU,
                            .compute_units = 2,
                            .fuse = variety % 5 != 0};
    if (rvxCheckGraph(graph) == VX_SUCCESS) {
        VEC_EACH(segment, graph->segments) {
            if (!segment_is_host(segment))
                plan_segment(segment, &target);
        }
    }
}
