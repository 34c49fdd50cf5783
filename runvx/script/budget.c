#include "script/budget.h"

#include <VX/vx_ext_runvx.h>

#include "script/session.h"

static const struct {
    int limit;
    const char *what;
} budgets[RESOURCE_COUNT] = {
    [RESOURCE_BYTES] = {RUN_MAX_BYTES, "bytes, with all that it includes"},
    [RESOURCE_PHRASE_BYTES] = {RUN_MAX_PHRASE_BYTES, "bytes of let, def, expect and param"},
    [RESOURCE_WORDS] = {RUN_MAX_WORDS, "words, with all that it includes"},
    [RESOURCE_INCLUDES] = {RUN_MAX_INCLUDES, "includes, with those that they make"},
    [RESOURCE_OBJECTS] = {RUN_MAX_OBJECTS, "objects, counting each level and slot"},
    [RESOURCE_NODES] = {RVX_MAX_GRAPH_NODES, "nodes"},
    [RESOURCE_TRANSFERS] = {RUN_MAX_TRANSFERS, "transfers, counting each level"},
    [RESOURCE_GRAPHS] = {RUN_MAX_GRAPHS, "graphs that are saved or reset"},
};

enum status spend(struct session *session, struct place place, enum resource resource,
                  int64_t amount)
{
    session->spent[resource] += amount;
    if (session->spent[resource] <= budgets[resource].limit)
        return STATUS_OK;
    session->abandoned = true;
    return fail_input(place, "the script has more than %d %s", budgets[resource].limit,
                      budgets[resource].what);
}
