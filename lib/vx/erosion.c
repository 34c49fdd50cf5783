#include "vx/erosion.h"

#include <pthread.h>
#include <string.h>
#include <xxhash.h>

enum {
    EDGES = 4,
    MAX_ERODERS = 1024, /* the oldest nodes stay, since those made for one frame never come back */
};

/* A node that is given another output is the next step of a chain, and no repeat. */
struct eroder {
    uint64_t node, output, replica;
};

/* A sorted set that never changes, so that images can share it. NULL is the empty one. */
struct erosion {
    int holders;
    int count;
    struct eroder by[];
};

/* Over `holders` and every image's pointer, since graphs that run at once may share an image. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_eroders(const void *first, const void *second)
{
    const struct eroder *a = first, *b = second;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return memcmp(a, b, sizeof *a);
}

static void assign(struct erosion **place, struct erosion *erosion)
{
    if (erosion)
        erosion->holders++;
    if (*place && --(*place)->holders == 0)
        free(*place);
    *place = erosion;
}

/* Adds a sorted list to a set. False if out of memory. */
static bool unite(struct erosion **set, const struct eroder *more, int count)
{
    const struct erosion *old = *set;
    int old_count = old ? old->count : 0, i = 0, j = 0;
    struct erosion *both = malloc(sizeof *both + (old_count + count) * sizeof *more);
    if (!both)
        return false;
    both->holders = both->count = 0;
    while ((i < old_count || j < count) && both->count < MAX_ERODERS) {
        int order = i == old_count ? 1 : j == count ? -1 : compare_eroders(&old->by[i], &more[j]);
        both->by[both->count++] = order <= 0 ? old->by[i] : more[j];
        i += order <= 0;
        j += order >= 0;
    }
    if (old && i == both->count)
        free(both);
    else
        assign(set, both);
    return true;
}

static vx_size item_count(const struct object *object)
{
    return object->items ? object->meta.count : 0;
}

static struct eroder eroder_of(vx_node node, int replica)
{
    struct eroder eroder = {.node = node->serial, .replica = replica};
    for (int i = 0; i < node->kernel->param_count && !eroder.output; i++) {
        const struct node_arg *arg = &node->args[i];
        if (arg->object && node_writes(node, i))
            eroder.output = (arg->place.delay ? arg->place.delay : arg->object)->reference.serial;
    }
    return eroder;
}

static bool was_eroded_by(const struct object *object, const struct eroder *eroder)
{
    for (vx_size i = 0; i < item_count(object); i++) {
        if (was_eroded_by(object->items[i], eroder))
            return true;
    }
    const struct erosion *set = object->erosion;
    return set && bsearch(eroder, set->by, set->count, sizeof *eroder, compare_eroders);
}

static bool closes_loop(vx_node node, int param, int replica)
{
    struct eroder eroder = eroder_of(node, replica);
    return node->args[param].is_feedback ||
           (!node_writes(node, param) && was_eroded_by(node_object(node, param, replica), &eroder));
}

bool erosion_closes_loop(vx_node node, int param, int replica)
{
    pthread_mutex_lock(&lock);
    bool is_loop = closes_loop(node, param, replica);
    pthread_mutex_unlock(&lock);
    return is_loop;
}

/* What a node's inputs hand on to its outputs. */
struct heritage {
    double margins[EDGES]; /* the widest */
    struct erosion *erosion;
    bool failed;
};

/* The share of an image that is invalid beyond each edge, which a change of size keeps. */
static void measure_margins(const struct meta *meta, double margins[EDGES])
{
    vx_rectangle_t valid = meta->image.valid;
    margins[0] = (double)valid.start_x / meta->width;
    margins[1] = (double)valid.start_y / meta->height;
    margins[2] = (double)(meta->width - valid.end_x) / meta->width;
    margins[3] = (double)(meta->height - valid.end_y) / meta->height;
}

static bool is_partly_valid(const struct object *object)
{
    vx_rectangle_t whole = meta_whole_image(&object->meta);
    return object->meta.type == VX_TYPE_IMAGE && !meta_lacks(&object->meta) &&
           memcmp(&object->meta.image.valid, &whole, sizeof whole) != 0;
}

static void collect(struct heritage *heritage, const struct object *input)
{
    for (vx_size i = 0; i < item_count(input); i++)
        collect(heritage, input->items[i]);
    if (!is_partly_valid(input))
        return;

    double margins[EDGES];
    measure_margins(&input->meta, margins);
    for (int edge = 0; edge < EDGES; edge++) {
        if (margins[edge] > heritage->margins[edge])
            heritage->margins[edge] = margins[edge];
    }
    if (!heritage->erosion)
        assign(&heritage->erosion, input->erosion);
    else if (input->erosion && input->erosion != heritage->erosion)
        heritage->failed |= !unite(&heritage->erosion, input->erosion->by, input->erosion->count);
}

static bool is_eroded(const struct heritage *heritage, const struct object *output)
{
    double margins[EDGES];
    measure_margins(&output->meta, margins);
    for (int edge = 0; edge < EDGES; edge++) {
        if (margins[edge] > heritage->margins[edge])
            return true;
    }
    return false;
}

static void hand_on(struct heritage *heritage, struct object *output, const struct eroder *eroder)
{
    for (vx_size i = 0; i < item_count(output); i++)
        hand_on(heritage, output->items[i], eroder);

    bool is_partial = is_partly_valid(output);
    assign(&output->erosion, is_partial ? heritage->erosion : NULL);
    if (is_partial && is_eroded(heritage, output))
        heritage->failed |= !unite(&output->erosion, eroder, 1);
    if (output->root)
        assign(&output->root->erosion, is_partly_valid(output->root) ? output->erosion : NULL);
}

bool erosion_record(vx_node node, int replica)
{
    struct heritage heritage = {0};
    struct eroder eroder = eroder_of(node, replica);
    pthread_mutex_lock(&lock);
    for (int i = 0; i < node->kernel->param_count; i++) {
        bool is_read = node->args[i].object && node->kernel->params[i].direction != VX_OUTPUT;
        if (is_read && !closes_loop(node, i, replica))
            collect(&heritage, node_object(node, i, replica));
    }
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (node->args[i].object && node_writes(node, i))
            hand_on(&heritage, node_object(node, i, replica), &eroder);
    }
    assign(&heritage.erosion, NULL);
    pthread_mutex_unlock(&lock);
    return !heritage.failed;
}

void erosion_inherit(struct object *image, const struct object *source)
{
    pthread_mutex_lock(&lock);
    assign(&image->erosion, source ? source->erosion : NULL);
    pthread_mutex_unlock(&lock);
}

uint64_t erosion_hash(const struct object *image)
{
    pthread_mutex_lock(&lock);
    const struct erosion *set = image->erosion;
    uint64_t hash = set ? XXH3_64bits(set->by, set->count * sizeof *set->by) : 0;
    pthread_mutex_unlock(&lock);
    return hash;
}
