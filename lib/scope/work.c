/* The beginning and end of a statement, which either joins the graph whole or leaves no trace. */
#include "scope/scope.h"

#include "vx/context.h"

bool fail_with_diag(struct work *work, const struct syntax *at, struct diag *diag)
{
    eval_fail(&work->ev, at, "%s", text_string(&diag->message));
    if (diag->status == VX_ERROR_NO_MEMORY)
        work->fault.diag.status = diag->status;
    diag_free(diag);
    return false;
}

static rvx_place_t public_place(struct text_place place)
{
    return (rvx_place_t){place.passage->origin, place.offset};
}

/* A fault with no message has been reported before. */
static void report(const struct work *work, const struct passage *passage)
{
    const rvx_scope_host_t *host = &work->scope->host;
    const struct expr_fault *fault = &work->fault;
    const char *message = text_string(&fault->diag.message);
    struct text_place first =
        fault->place_count ? fault->places[0] : (struct text_place){passage, 0};
    if (!*message)
        return;
    if (!host->report) {
        reference_fail(work->graph ? (void *)work->graph : work->scope->context, fault->diag.status,
                       "expression, column %d: %s", first.offset + 1, message);
        return;
    }
    host->report(host->user, public_place(first), vx_false_e, message);
    for (int i = 1; i < fault->place_count; i++)
        host->report(host->user, public_place(fault->places[i]), vx_true_e, "called from here");
}

bool begin_work(struct work *work, rvx_scope scope, vx_graph graph)
{
    *work = (struct work){.scope = scope, .graph = graph, .first_source = scope->sources.count};
    work->ev =
        (struct evaluator){.terms = &scope->terms, .fault = &work->fault, .host = &scope_host};
    scope->terms.has_overflowed = false;
    if (!graph || (scope->graphs.count > 0 && scope->graphs.at[scope->graphs.count - 1] == graph))
        return true;
    return VEC_PUSH(scope->graphs, graph) ? reference_hold(graph) != NULL : fail_for_memory(work);
}

void undo_work(struct work *work)
{
    while (work->nodes.count > 0)
        vxRemoveNode(&work->nodes.at[--work->nodes.count].node);
    work->stored.count = work->called.count = 0;
    work->own_delay = NULL;
}

void commit_work(struct work *work)
{
    const rvx_scope_host_t *host = &work->scope->host;
    VEC_EACH(stored, work->stored) {
        if (stored->object->meta.type == VX_TYPE_DELAY &&
            vxRegisterAutoAging(work->graph, (vx_delay)stored->object) != VX_SUCCESS)
            fail_for_memory(work);
    }
    for (int i = 0; i < work->nodes.count && work->fault.diag.status == VX_SUCCESS; i++) {
        if (host->added)
            host->added(host->user, public_place(work->nodes.at[i].place), work->nodes.at[i].node);
    }
}

vx_status end_work(struct work *work, const struct passage *passage)
{
    vx_status status = work->fault.diag.status;
    if (status != VX_SUCCESS) {
        undo_work(work);
        report(work, passage);
    }
    VEC_EACH(added, work->nodes)
        vxReleaseNode(&added->node);
    VEC_EACH(object, work->objects)
        reference_drop(*object);
    VEC_FREE(work->nodes);
    VEC_FREE(work->objects);
    VEC_FREE(work->stored);
    VEC_FREE(work->called);
    evaluator_free(&work->ev);
    diag_free(&work->fault.diag);
    return status;
}
