/* Which nodes use which objects, sorted so that those that might share memory are neighbours. */
#pragma once

#include "vx/node.h"

struct use {
    struct object *object; /* see node_extent() */
    struct object *root;   /* the image that it is a view of, or itself */
    struct object *top;    /* the outermost container of `root`, or `root` */
    vx_node node;
    int param;
    bool is_write;
};

/* Sorted by top, then by root, with writers first. Everything in it is borrowed. */
typedef VEC(struct use) use_list;

/* False if out of memory. The caller frees the list either way. */
bool uses_collect(use_list *uses, vx_graph graph);

/* The first use with this root, which must be `near->root` or a container of it; or NULL. */
const struct use *uses_find(const use_list *uses, const struct use *near,
                            const struct object *root);

/* Where the uses with this top begin, or would. */
const struct use *uses_from(const use_list *uses, const struct object *top);
