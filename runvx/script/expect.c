#include "script/expect.h"

#include "script/let_nodes.h"
#include "script/objects.h"

enum status add_expected(struct session *session, const struct site *site, const char *text,
                         vx_scalar scalar, struct expectation **expectation)
{
    struct text line = {0};
    print_squeezed(&line, text);
    struct operand operand = {arena_keep(&session->arena, text_take(&line)), scalar};
    enum status status =
        operand.text
            ? check_vx(site->place, vxRetainReference((vx_reference)scalar), "hold the value")
            : fail_memory(site->place);
    if (status != STATUS_OK)
        return status;
    struct object *object = object_of(session, (vx_reference)scalar);
    if (object)
        note_use(session, object, true);
    if (*expectation)
        return VEC_PUSH((*expectation)->operands, operand) ? STATUS_OK : fail_memory(site->place);

    *expectation = arena_allocate(&session->arena, sizeof **expectation);
    if (!*expectation || !VEC_PUSH(session->expectations, *expectation))
        return fail_memory(site->place);
    **expectation = (struct expectation){.site = site, .verdict = operand};
    site->graph->has_expectations = true;
    return spend(session, site->place, RESOURCE_TRANSFERS, 1);
}

enum status check_all_expected(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->expectations) {
        if (!(*each)->launched)
            status =
                fail_input((*each)->site->place,
                           "this expect never runs, because no launch of its graph follows it");
    }
    return status;
}
