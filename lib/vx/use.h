/* Which nodes use which objects, sorted so that those that might share memory are neighbours. */
#pragma once

#include "vx/node.h"

/* The nodes that write an object or any of its memory. Its readers, maybe thousands, share this. */
struct supply {
    VEC(vx_node) writers; /* in the order of creation; graph_order() finds them */
    int placed, settled;  /* how many of the first are known to be so */
};

struct use {
    struct object *object; /* see node_extent() */
    struct object *root;   /* the image that it is a view of, or itself */
    struct object *top;    /* the outermost container of `root`, or `root` */
    vx_node node;
    int param;
    bool is_write;
    bool shares_supply; /* it reads the same object as the use before it */
    struct supply supply;
};

/* Sorted by top, then by root, with writers first and readers by object. */
typedef VEC(struct use) use_list;

/* False if out of memory. The caller frees the list either way. */
bool uses_collect(use_list *uses, vx_graph graph);
void uses_free(use_list *uses);

/* The first use with this root, which must be `near->root` or a container of it; or NULL. */
const struct use *uses_find(const use_list *uses, const struct use *near,
                            const struct object *root);
