/* User kernels that emit whatever code a test gives them, and images to run them on. */
#pragma once

#include "api/graph_kit.h"

enum {
    PIXELS = KIT_WIDTH * KIT_HEIGHT,
};

/* What each kernel of the running test emits: the member that has a source. */
extern struct code {
    rvx_kernel_code_t kernel;
    rvx_function_code_t function;
    vx_node node;
} codes[4];

vx_status generate(vx_node node, const vx_reference parameters[], vx_uint32 count);

/* A node of a new kernel. `directions` has an 'i', 'o' or 'b' (both) for each argument. */
#define ADD_NODE(graph, slot, directions, ...) \
    add_node(graph, slot, directions, (void *[]){__VA_ARGS__})
void add_node(vx_graph graph, int slot, const char *directions, void *const *arguments);

#define ADD_SOURCE(amount)                                                  \
    "kernel void add(PLANE_ARG(in), PLANE_ARG(out)) {\n"                    \
    "    const struct plane in = PLANE(in), out = PLANE(out);\n"            \
    "    int x = get_global_id(0), y = get_global_id(1);\n"                 \
    "    if (x < out.width && y < out.height)\n"                            \
    "        ROW(uchar, out, y)[x] = ROW(uchar, in, y)[x] + " #amount ";\n" \
    "}\n"

/* A whole kernel that adds 1. */
extern const rvx_kernel_code_t add_step;

/* A virtual U8 image that has its size already. */
vx_image between(vx_graph graph);

/* Fills a plane of `size`-byte pixels, and gives what it now holds. */
const uint8_t *scramble(vx_image image, int plane, int size);
const void *pixels_of(vx_image image, int size);
