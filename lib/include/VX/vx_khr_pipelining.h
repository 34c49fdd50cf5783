/* The OpenVX Pipelining, Streaming and Batch Processing extension, version 2.0. */
#ifndef OPENVX_PIPELINING_H
#define OPENVX_PIPELINING_H

#include <VX/vx.h>

#define OPENVX_KHR_PIPELINING               "vx_khr_pipelining"
#define VX_LIBRARY_KHR_PIPELINING_EXTENSION 0x1

/* What every timeout is at first. All others are in milliseconds. */
#define VX_TIMEOUT_WAIT_FOREVER ((vx_uint32)0xFFFFFFFFU)

#ifdef __cplusplus
extern "C" {
#endif

/* Queues */

enum vx_graph_schedule_mode_enum_e {
    VX_ENUM_GRAPH_SCHEDULE_MODE_TYPE = 0x21,
};

enum vx_graph_schedule_mode_type_e {
    VX_GRAPH_SCHEDULE_MODE_NORMAL = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_GRAPH_SCHEDULE_MODE_TYPE),
    VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO,   /* a frame starts once each queue has a reference */
    VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL, /* vxScheduleGraph() starts all such frames */
};

enum vx_graph_attribute_pipelining_e {
    /* vx_enum; read-only */
    VX_GRAPH_SCHEDULE_MODE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_GRAPH) + 0x5,
    VX_GRAPH_TIMEOUT,        /* vx_uint32: for processing, waiting, dequeuing and stopping */
    VX_GRAPH_EVENT_TIMEOUT,  /* vx_uint32: for vxWaitGraphEvent() */
    VX_GRAPH_PIPELINE_DEPTH, /* vx_uint32: the most frames under way; set before verification */
};

enum vx_reference_attribute_pipelining_e {
    /* vx_uint32, read-only: how often it has been enqueued and not yet dequeued */
    VX_REFERENCE_ENQUEUE_COUNT = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_REFERENCE) + 0x3,
};

/* The references that may be enqueued at one graph parameter. The graph holds them. */
typedef struct _vx_graph_parameter_queue_params_t {
    vx_uint32 graph_parameter_index;
    vx_uint32 refs_list_size;
    vx_reference *refs_list;
} vx_graph_parameter_queue_params_t;

typedef struct _vx_graph_parameter_config_t {
    vx_uint32 index;
    vx_enum type;
    vx_enum direction;
    vx_enum state;
    vx_uint32 refs_list_size; /* 0 if it has no queue */
} vx_graph_parameter_config_t;

typedef struct _vx_kernel_parameter_config_t {
    vx_uint32 index;
    vx_enum type;
    vx_enum direction;
    vx_enum state;
    vx_meta_format meta; /* the caller's to release; NULL unless the kernel is imported */
} vx_kernel_parameter_config_t;

/*
 * Comes before verification. A list's first reference, which some node must have, makes the graph
 * parameter. Or else the parameters were added with vxAddParameterToGraph(), as in version 1.
 */
VX_API_ENTRY vx_status VX_API_CALL vxSetGraphScheduleConfig(
    vx_graph graph, vx_enum mode, vx_uint32 count, const vx_graph_parameter_queue_params_t lists[]);

/* These three need a verified graph. The caller releases what it gets from the last. */
VX_API_ENTRY vx_status VX_API_CALL vxAddReferencesToGraphParameterList(vx_graph graph,
                                                                       vx_uint32 index,
                                                                       vx_uint32 count,
                                                                       const vx_reference refs[]);
VX_API_ENTRY vx_status VX_API_CALL vxGetGraphParameterConfig(vx_graph graph, vx_uint32 count,
                                                             vx_graph_parameter_config_t configs[]);
VX_API_ENTRY vx_status VX_API_CALL vxGetGraphParameterRefsList(vx_graph graph, vx_uint32 index,
                                                               vx_uint32 count,
                                                               vx_reference refs[]);

VX_API_ENTRY vx_status VX_API_CALL vxGetKernelParameterConfig(
    vx_kernel kernel, vx_uint32 count, vx_kernel_parameter_config_t configs[]);

/* Lends listed references to the graph, until they are dequeued: all of them, or none. */
VX_API_ENTRY vx_status VX_API_CALL vxGraphParameterEnqueueReadyRef(vx_graph graph, vx_uint32 index,
                                                                   const vx_reference *refs,
                                                                   vx_uint32 count);

/*
 * Waits until at least one reference is done with, and takes them back, oldest first. That of a
 * failed frame comes alone, with VX_ERROR_GRAPH_ABANDONED.
 */
VX_API_ENTRY vx_status VX_API_CALL vxGraphParameterDequeueDoneRef(vx_graph graph, vx_uint32 index,
                                                                  vx_reference *refs,
                                                                  vx_uint32 capacity,
                                                                  vx_uint32 *count);
VX_API_ENTRY vx_status VX_API_CALL vxGraphParameterCheckDoneRef(vx_graph graph, vx_uint32 index,
                                                                vx_uint32 *count);

/* Events */

enum vx_event_enum_e {
    VX_ENUM_EVENT_TYPE = 0x22,
};

enum vx_context_attribute_event_e {
    /* vx_uint32: for vxWaitEvent() */
    VX_CONTEXT_EVENT_TIMEOUT = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_CONTEXT) + 0x10,
};

enum vx_event_type_e {
    VX_EVENT_GRAPH_PARAMETER_CONSUMED = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_EVENT_TYPE),
    VX_EVENT_GRAPH_COMPLETED, /* also for a run that failed */
    VX_EVENT_NODE_COMPLETED,
    VX_EVENT_NODE_ERROR,
    VX_EVENT_USER,
};

/* An event does not hold the graph or the node that it names. */

typedef struct _vx_event_graph_parameter_consumed {
    vx_graph graph;
    vx_uint32 graph_parameter_index;
} vx_event_graph_parameter_consumed;

typedef struct _vx_event_graph_completed {
    vx_graph graph;
} vx_event_graph_completed;

typedef struct _vx_event_node_completed {
    vx_graph graph;
    vx_node node;
} vx_event_node_completed;

typedef struct _vx_event_node_error {
    vx_graph graph;
    vx_node node;
    vx_status status;
} vx_event_node_error;

typedef struct _vx_event_user_event {
    void *user_event_parameter;
} vx_event_user_event;

typedef union _vx_event_info_t {
    vx_event_graph_parameter_consumed graph_parameter_consumed;
    vx_event_graph_completed graph_completed;
    vx_event_node_completed node_completed;
    vx_event_node_error node_error;
    vx_event_user_event user_event;
} vx_event_info_t;

typedef struct _vx_event {
    vx_enum type;
    vx_uint64 timestamp; /* in nanoseconds, on the clock of vx_perf_t */
    vx_uint32 app_value;
    vx_event_info_t event_info;
} vx_event_t;

/*
 * The context's queue of events, which is enabled at first. Registering comes before verification.
 * `param` is the graph parameter's index, for an event that has one.
 */
VX_API_ENTRY vx_status VX_API_CALL vxRegisterEvent(vx_reference graph_or_node,
                                                   enum vx_event_type_e type, vx_uint32 param,
                                                   vx_uint32 app_value);
VX_API_ENTRY vx_status VX_API_CALL vxEnableEvents(vx_context context);
VX_API_ENTRY vx_status VX_API_CALL vxDisableEvents(vx_context context);
VX_API_ENTRY vx_status VX_API_CALL vxSendUserEvent(vx_context context, vx_uint32 app_value,
                                                   const void *parameter);
VX_API_ENTRY vx_status VX_API_CALL vxWaitEvent(vx_context context, vx_event_t *event,
                                               vx_bool do_not_block);

/* The same for a graph's own queue, which is disabled at first. */
VX_API_ENTRY vx_status VX_API_CALL vxRegisterGraphEvent(vx_reference graph_or_node,
                                                        enum vx_event_type_e type, vx_uint32 param,
                                                        vx_uint32 app_value);
VX_API_ENTRY vx_status VX_API_CALL vxEnableGraphEvents(vx_graph graph);
VX_API_ENTRY vx_status VX_API_CALL vxDisableGraphEvents(vx_graph graph);
VX_API_ENTRY vx_status VX_API_CALL vxSendUserGraphEvent(vx_graph graph, vx_uint32 app_value,
                                                        const void *parameter);
VX_API_ENTRY vx_status VX_API_CALL vxWaitGraphEvent(vx_graph graph, vx_event_t *event,
                                                    vx_bool do_not_block);

/* Streaming */

enum vx_node_state_enum_e {
    VX_ENUM_NODE_STATE_TYPE = 0x23,
};

enum vx_node_state_e {
    VX_NODE_STATE_STEADY = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NODE_STATE_TYPE),
    VX_NODE_STATE_PIPEUP,
};

enum vx_node_attribute_streaming_e {
    /* vx_enum; read-only */
    VX_NODE_STATE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_NODE) + 0x9,
};

/* Each is a vx_uint32, at first 1, that can be set until the kernel is finalized. */
enum vx_kernel_attribute_streaming_e {
    VX_KERNEL_PIPEUP_OUTPUT_DEPTH = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_KERNEL) + 0x4,
    VX_KERNEL_PIPEUP_INPUT_DEPTH,
};

/* Comes before verification. `trigger` may be NULL. */
VX_API_ENTRY vx_status VX_API_CALL vxEnableGraphStreaming(vx_graph graph, vx_node trigger);

/* The graph runs again and again, until it is stopped or fails. Stopping returns that fault. */
VX_API_ENTRY vx_status VX_API_CALL vxStartGraphStreaming(vx_graph graph);
VX_API_ENTRY vx_status VX_API_CALL vxStopGraphStreaming(vx_graph graph);

#ifdef __cplusplus
}
#endif

#endif
