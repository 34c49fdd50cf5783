/*
 * A program for the mock driver, which a process can load only as it starts to use OpenCL. It sends
 * frames through the queues of a `not`, and prints a letter for each: Good, Failed or Wrong.
 */
#include <VX/vx_khr_pipelining.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 512, /* large enough to be pinned */
    BUFFERS = 4,
    FRAMES = 12,
};

static vx_uint8 pixels[SIDE * SIDE];

static vx_status copy(vx_reference image, vx_enum usage)
{
    vx_imagepatch_addressing_t layout = {.stride_x = 1, .stride_y = SIDE};
    return vxCopyImagePatch((vx_image)image, &(vx_rectangle_t){0, 0, SIDE, SIDE}, 0, &layout,
                            pixels, usage, VX_MEMORY_TYPE_HOST);
}

static void send(vx_graph graph, vx_reference input, vx_reference output, int frame)
{
    memset(pixels, frame + 1, sizeof pixels);
    if (copy(input, VX_WRITE_ONLY) || vxGraphParameterEnqueueReadyRef(graph, 0, &input, 1) ||
        vxGraphParameterEnqueueReadyRef(graph, 1, &output, 1))
        abort();
}

/* The statuses of both queues and the node's event must agree. */
static char receive(vx_graph graph, int frame)
{
    vx_reference input, output;
    vx_uint32 count;
    vx_event_t event;
    vx_status status = vxGraphParameterDequeueDoneRef(graph, 0, &input, 1, &count);
    if (vxGraphParameterDequeueDoneRef(graph, 1, &output, 1, &count) != status || count != 1 ||
        vxWaitEvent(vxGetContext(output), &event, vx_true_e) != VX_SUCCESS ||
        (event.type == VX_EVENT_NODE_ERROR) != (status != VX_SUCCESS))
        return 'W';
    if (status != VX_SUCCESS)
        return 'F';
    bool is_right = copy(output, VX_READ_ONLY) == VX_SUCCESS && pixels[0] == 254 - frame &&
                    memcmp(pixels, pixels + 1, sizeof pixels - 1) == 0;
    return is_right ? 'G' : 'W';
}

int main(void)
{
    vx_context context = vxCreateContext();
    vx_graph graph = vxCreateGraph(context);
    vx_reference inputs[BUFFERS], outputs[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        inputs[i] = (vx_reference)vxCreateImage(context, SIDE, SIDE, VX_DF_IMAGE_U8);
        outputs[i] = (vx_reference)vxCreateImage(context, SIDE, SIDE, VX_DF_IMAGE_U8);
    }
    vx_node node = vxNotNode(graph, (vx_image)inputs[0], (vx_image)outputs[0]);
    vxRegisterEvent((vx_reference)node, VX_EVENT_NODE_COMPLETED, 0, 0);
    vxRegisterEvent((vx_reference)node, VX_EVENT_NODE_ERROR, 0, 0);
    vx_graph_parameter_queue_params_t lists[] = {{0, BUFFERS, inputs}, {1, BUFFERS, outputs}};
    vxSetGraphScheduleConfig(graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 2, lists);

    vx_status status = vxVerifyGraph(graph);
    for (int frame = 0; status == VX_SUCCESS && frame < FRAMES + BUFFERS; frame++) {
        if (frame >= BUFFERS)
            putchar(receive(graph, frame - BUFFERS));
        if (frame < FRAMES)
            send(graph, inputs[frame % BUFFERS], outputs[frame % BUFFERS], frame);
    }
    if (status == VX_SUCCESS)
        status = vxWaitGraph(graph);
    vxReleaseContext(&context);
    return status != VX_SUCCESS;
}
