/* Tarjan's search for strong components, with its stacks in the vertices: a path may be long. */
#include "vx/cycles.h"

#include "base/arith.h"

struct vertex {
    struct arc *untried;
    int found;  /* when the search reached it, from 1 */
    int oldest; /* the least `found` of an unlabelled vertex that it is known to lead to */
    struct vertex *caller, *earlier_unlabelled;
};

struct arc {
    struct vertex *to;
    struct arc *next;
};

struct search {
    struct vertex *vertices, *unlabelled;
    int *labels;
    int time;
};

static struct vertex *enter(struct search *search, struct vertex *vertex, struct vertex *caller)
{
    vertex->found = vertex->oldest = ++search->time;
    vertex->caller = caller;
    vertex->earlier_unlabelled = search->unlabelled;
    return search->unlabelled = vertex;
}

/* A vertex that leads to no older one is the first of its cycle, and all after it are the rest. */
static struct vertex *leave(struct search *search, const struct vertex *vertex)
{
    if (vertex->caller && vertex->oldest < vertex->found) {
        vertex->caller->oldest = min_of(vertex->caller->oldest, vertex->oldest);
        return vertex->caller;
    }
    while (search->unlabelled != vertex->earlier_unlabelled) {
        search->labels[search->unlabelled - search->vertices] = vertex->found;
        search->unlabelled = search->unlabelled->earlier_unlabelled;
    }
    return vertex->caller;
}

static struct vertex *step(struct search *search, struct vertex *vertex)
{
    if (!vertex->untried)
        return leave(search, vertex);
    struct vertex *next = vertex->untried->to;
    vertex->untried = vertex->untried->next;
    if (!next->found)
        return enter(search, next, vertex);
    if (!search->labels[next - search->vertices])
        vertex->oldest = min_of(vertex->oldest, next->found);
    return vertex;
}

int *label_cycles(const link_list *links, int count)
{
    struct vertex *vertices = calloc(count + 1, sizeof *vertices);
    struct arc *arcs = calloc(links->count + 1, sizeof *arcs);
    int *labels = vertices && arcs ? calloc(count + 1, sizeof *labels) : NULL;
    for (int i = 0; labels && i < links->count; i++) {
        struct vertex *from = &vertices[links->at[i].from];
        arcs[i] = (struct arc){&vertices[links->at[i].to], from->untried};
        from->untried = &arcs[i];
    }
    struct search search = {.vertices = vertices, .labels = labels};
    for (int i = 0; labels && i < count; i++) {
        struct vertex *vertex = labels[i] ? NULL : enter(&search, &vertices[i], NULL);
        while (vertex)
            vertex = step(&search, vertex);
    }
    free(vertices);
    free(arcs);
    return labels;
}
