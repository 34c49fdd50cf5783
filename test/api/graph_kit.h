/* Small U8 images and a user kernel, for the tests of graphs. All are in the test's context. */
#pragma once

#include <VX/vx_ext_runvx.h>
#include <VX/vxu.h>

#include "support/openvx.h"

enum {
    KIT_WIDTH = 40,
    KIT_HEIGHT = 12,
};

vx_graph kit_graph(void);
vx_image kit_virtual(vx_graph graph);
vx_image kit_roi(vx_image image, vx_uint32 left, vx_uint32 right);

/* A KIT_WIDTH by KIT_HEIGHT image: a U8 one of one value, or one of any format with a name. */
vx_image kit_image(vx_uint8 value);
vx_image kit_named(const char *name, vx_df_image format);

/* These two assert nothing, so that other threads and kernels may call them. */
vx_status kit_fill(vx_image image, vx_uint8 value);
/* The value that all of an image's pixels have, or -1. */
int kit_value(vx_image image);

vx_uint32 kit_launches(vx_graph graph);

/* Makes a parameter of the node the graph's next. */
void kit_expose(vx_graph graph, vx_node node, vx_uint32 index);

/* A node with the given arguments, one for each of the kernel's parameters. */
#define KIT_NODE(graph, kernel, ...) kit_node(graph, kernel, (void *[]){__VA_ARGS__})
vx_node kit_node(vx_graph graph, vx_kernel kernel, void *const *arguments);

/* The two halves of a user kernel that adds 1 to an image of one value. */
vx_status kit_increment(vx_node node, const vx_reference *parameters, vx_uint32 count);
vx_status kit_like_input(vx_node node, const vx_reference parameters[], vx_uint32 count,
                         vx_meta_format metas[]);

/* Two more validators. The first drops the left column of the input's valid region. */
vx_status kit_like_input_less_a_column(vx_node node, const vx_reference parameters[],
                                       vx_uint32 count, vx_meta_format metas[]);
vx_status kit_accept_all(vx_node node, const vx_reference parameters[], vx_uint32 count,
                         vx_meta_format metas[]);

/* Gives a new kernel an input image and an output of type `output`, and finalizes it. */
vx_kernel kit_finish_kernel(vx_kernel kernel, vx_enum output);

/* Adds the two halves as "test.increment". */
vx_kernel kit_increment_kernel(void);
