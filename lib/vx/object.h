/* Data objects, as the graph sees them: images, scalars, arrays, pyramids and the rest. */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "base/vec.h"
#include "op/op.h"
#include "vx/reference.h"

/* Some of a tensor's elements. */
struct box {
    vx_size start[TENSOR_MAX_DIMS], end[TENSOR_MAX_DIMS];
};

static inline bool box_meets(const struct box *a, const struct box *b)
{
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        if (a->start[i] >= b->end[i] || b->start[i] >= a->end[i])
            return false;
    }
    return true;
}

/* Stands for a graph. Its address would not do: a virtual object can outlive it. */
typedef uint64_t scope_id;
#define NO_SCOPE 0

/* Every data object's struct begins with this. */
struct object {
    struct _vx_reference reference;
    struct meta meta;

    bool is_virtual;
    scope_id scope;       /* a virtual object's graph */
    struct meta declared; /* what it was created with, before inference */
    unsigned reshapes;    /* how often inference has given it new storage */

    struct object *container; /* the pyramid, object array or delay that it is in, or NULL */
    int index;                /* in its container */
    struct object **items;    /* a container's meta.count items; an open pyramid's are open too */

    const struct object_class *class;
    struct buffer *buffers[FORMAT_MAX_PLANES]; /* none in a view, or while the meta is open */
    struct object *root;                       /* what a view looks into, held; otherwise NULL */
    unsigned writes; /* to the whole of a root; a view has the count that its valid region is of */
    struct box box;  /* what it covers of its root, if that is a tensor */
    atomic_int views, maps; /* a root counts its views' mappings too */
    atomic_int openings;    /* running user kernels, which may reach into it though it is virtual */
    atomic_int writers;     /* those of them that have it as an output */
    atomic_int loans;       /* to graphs' queues: how many inputs have it, or -1 for an output */
    bool is_read_only;      /* a uniform image or a view of one, or a matrix from a pattern */
    bool awaits_root;       /* an open view that has yet to be fitted to its root */
    VEC(struct mapping) mappings; /* under the context's lock */

    atomic_int readers; /* these two are handle.c's */
    pthread_mutex_t transfer_lock;

    struct erosion *erosion;       /* of an image's valid region; owned by erosion.c */
    LIST_HEAD(, object) view_list; /* a root's views, under the context's lock */
    LIST_ENTRY(object) view_link;
};

/* NULL unless `reference` is a data object. */
struct object *object_from(vx_reference reference);

/* A new real object, held once by the caller. */
vx_status object_create(vx_context context, const struct meta *meta, struct diag *diag,
                        struct object **out);

/*
 * Gives an output the meta that verification settled. A virtual object takes all of it, and gets
 * new storage or items if it differs from the last; a real image takes only the valid region.
 * Fails if an open view of it does not fit.
 */
vx_status object_adopt(struct object *object, const struct meta *meta, struct diag *diag);

/* Where the contents are: a buffer for each plane. None for a container or an incomplete meta. */
void object_storage(const struct object *object, struct op_storage storage[FORMAT_MAX_PLANES]);

/* The image or tensor that a view looks into, at the top; any other object is its own root. */
static inline struct object *object_root(const struct object *object)
{
    return object->root ? object->root : (struct object *)object;
}

/* The `loans` of it or, if it has none, of what it is a part of. */
int object_loans(const struct object *object);

/* If it is a view of an image that a node has since written whole, updates its valid region. */
void object_follow_root(struct object *object);

/* The rest is in view.c. */

/*
 * Whether writing one can change the other: the same object, an item, an ROI or a channel. Nodes
 * are ordered before inference, so an open view counts as all of its root, here and below.
 */
bool object_overlaps(const struct object *a, const struct object *b);

/* A box round all that it covers of its root. Two views can overlap only if theirs meet. */
struct box object_bounds(const struct object *object);

/* Puts a finished view on its root's list, which it leaves when it ends. */
void object_list_view(struct object *view);

/*
 * Whether it is a virtual object whose size or format is left to inference, or a view of one. Such
 * an open view takes them from its root whenever that is written, and cannot be written itself.
 */
bool object_has_open_root(const struct object *object);

/* Its meta, without what the next verification may change. */
const struct meta *object_known_meta(const struct object *object);

/* Fits an open view to its root as that is now. Does nothing while the root is incomplete. */
vx_status object_fit_view(struct object *view, struct diag *diag);

/* Whether it is an ROI or channel, or has one. */
bool object_has_views(const struct object *object);
