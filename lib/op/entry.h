/* What an operation's vx...Node and vxu... entry points are made of. */
#pragma once

#include <VX/vx.h>
#include <VX/vxu.h>

#include "op/op.h"

/* An argument: an object, which may be NULL, or a value to be wrapped in a new scalar. */
struct entry_arg {
    void *object;
    vx_enum value_type;
    void *value;
    const vx_size *size; /* of the value, if the caller states one */
};

#define BY_OBJECT(reference)     ((struct entry_arg){.object = (reference)})
#define BY_VALUE(type, variable) ((struct entry_arg){.value_type = (type), .value = &(variable)})
/* A struct; or, for vxu only, a scalar output that is copied back. Absent if `pointer` is NULL. */
#define BY_POINTER(type, pointer) \
    ((struct entry_arg){.value_type = (type), .value = (void *)(pointer)})
#define BY_SIZED_POINTER(type, pointer, bytes) \
    ((struct entry_arg){.value_type = (type), .value = (void *)(pointer), .size = &(bytes)})

/* Each takes one entry_arg for every parameter of the operation. */
#define ENTRY_NODE(graph, op, ...) entry_node(graph, op, (struct entry_arg[]){__VA_ARGS__})
#define ENTRY_IMMEDIATE(context, op, ...) \
    entry_immediate(context, op, (struct entry_arg[]){__VA_ARGS__})

vx_node entry_node(vx_graph graph, const struct op *op, const struct entry_arg *args);

/* Runs one node at once, under the context's immediate border. */
vx_status entry_immediate(vx_context context, const struct op *op, const struct entry_arg *args);
