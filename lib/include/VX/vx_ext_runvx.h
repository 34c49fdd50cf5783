/* What this library adds to OpenVX 1.3. */
#ifndef VX_EXT_RUNVX_H
#define VX_EXT_RUNVX_H

#include <VX/vx.h>
#include <VX/vx_ext_runvx_images.h>
#include <VX/vx_ext_runvx_networks.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RVX_VERSION "0.1.0"

/*
 * Limits. A size beyond one is VX_ERROR_INVALID_DIMENSION, when the object is created or, if it is
 * virtual, inferred. Too many nodes are VX_ERROR_NO_RESOURCES.
 */

/* Of an image, a pyramid's level, a remap or a matrix. */
#define RVX_MAX_SIDE   262144
#define RVX_MAX_PIXELS 1073741824

/* Of a tensor, array, matrix, user data object or struct: 2,047 MiB. It bounds extents too. */
#define RVX_MAX_DATA_BYTES 2146435072

#define RVX_MAX_TENSOR_DIMS       6
#define RVX_MAX_LUT_ENTRIES       1073217536 /* at 16 bits each, RVX_MAX_DATA_BYTES */
#define RVX_MAX_DISTRIBUTION_BINS 1048576
#define RVX_MAX_PYRAMID_LEVELS    256

/* Of a pyramid, object array or delay, counted through the containers in it. */
#define RVX_MAX_CONTAINER_ITEMS 65536
#define RVX_MAX_CONTAINER_BYTES 68719476736 /* 64 GiB */

/* A replicated node counts once for each replica. */
#define RVX_MAX_GRAPH_NODES 65536

/* More image formats, under the codes that AMD's OpenVX gives those that it has. */
enum rvx_df_image_e {
    RVX_DF_IMAGE_F16 = VX_DF_IMAGE('F', '0', '1', '6'),
    RVX_DF_IMAGE_F32 = VX_DF_IMAGE('F', '0', '3', '2'),
    RVX_DF_IMAGE_F64 = VX_DF_IMAGE('F', '0', '6', '4'),
    RVX_DF_IMAGE_F32X3 = VX_DF_IMAGE('F', '3', '3', '2'), /* R, G and B, interleaved floats */
    RVX_DF_IMAGE_RGB48 = VX_DF_IMAGE('R', 'G', 'B', '4'), /* R, G and B, interleaved vx_uint16 */
    RVX_DF_IMAGE_P010 = VX_DF_IMAGE('P', '0', '1', '0'),  /* NV12 in the top 10 bits of vx_uint16 */
};

typedef struct {
    vx_df_image code;    /* its four characters are its name */
    vx_enum sample_type; /* VX_TYPE_BOOL for one bit; bit 0 of a byte is its leftmost pixel */
    vx_uint32 sample_bits;
    vx_char channels[5];        /* "L", "RGB", "RGBA" or "YUV" */
    vx_char planes[3][5];       /* the samples that repeat along a row: "YUYV"; "" for no plane */
    vx_uint32 x_shift, y_shift; /* how often U and V are halved */
} rvx_format_info_t;

/* There is an image format for each index from 0, until the status is not VX_SUCCESS. */
VX_API_ENTRY vx_status VX_API_CALL rvxDescribeFormat(vx_size index, rvx_format_info_t *info);

/* One more value of VX_IMAGE_SPACE: the matrix of BT.2020, with non-constant luminance. */
enum rvx_color_space_e {
    RVX_COLOR_SPACE_BT2020 = VX_ENUM_BASE(RVX_ID, VX_ENUM_COLOR_SPACE) + 0x0,
};

/* Devices. A fault of the device or the system is VX_ERROR_NO_RESOURCES or VX_ERROR_NO_MEMORY. */

typedef struct {
    vx_uint32 index;
    vx_char name[256];
    vx_char platform[256];
    vx_char driver[256];
    vx_bool is_gpu;
    vx_uint32 compute_units;
    vx_uint64 memory;         /* in bytes */
    vx_bool keeps_denormals;  /* if not, nodes whose results that could change are refused */
    vx_bool rounds_correctly; /* division and square root; if not, they are done in integers */
} rvx_device_info_t;

/* Lists every usable device. The library owns the list, which lasts as long as the process. */
VX_API_ENTRY vx_status VX_API_CALL rvxListDevices(vx_context context,
                                                  const rvx_device_info_t **devices,
                                                  vx_size *count);

/*
 * Chooses the device for a context's graphs: an index, "cpu", "gpu" or part of a name. If none
 * matches, the status is VX_ERROR_INVALID_VALUE. A context that is never told takes $RUNVX_DEVICE,
 * or else a GPU if there is one.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxSelectDevice(vx_context context, const vx_char *selector);

/*
 * Lets the library start copies of this program, to compile side by side on idle processors. Call
 * it first in main(), and return at once if it is true: the process was such a copy, and is done.
 */
VX_API_ENTRY vx_bool VX_API_CALL rvxServeAsCompiler(int argc, char **argv);

/*
 * Names the process's one listener, or NULL. The thread that compiles for a graph tells it how many
 * programs are left to compile, as that falls, and at last 0. It hears nothing of cached programs,
 * and must not call the library. A graph may be compiled in several such series.
 */
typedef void(VX_CALLBACK *rvx_compiling_f)(vx_uint32 programs_left);
VX_API_ENTRY void VX_API_CALL rvxWatchCompiling(rvx_compiling_f listener);

enum rvx_context_attribute_e {
    /* rvx_device_info_t, read-only. Asking opens the device. */
    RVX_CONTEXT_DEVICE = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_CONTEXT) + 0x0,
    /* vx_bool, true at first. Turning fusion off changes no result. */
    RVX_CONTEXT_FUSION = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_CONTEXT) + 0x1,
    /*
     * vx_bool, false at first. While it is true, graphs store their virtual objects, and the
     * program may read and write those of a verified graph. That changes no result either.
     */
    RVX_CONTEXT_KEEP_VIRTUALS = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_CONTEXT) + 0x2,
    /* const vx_char *, read-only: lines on why a device or a driver is not listed, or "". */
    RVX_CONTEXT_MISSING_DEVICES = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_CONTEXT) + 0x3,
};

/* Graphs. Faults are described through the log, with the node at fault as the reference. */

/* Where the latest run's time went, in nanoseconds. */
typedef struct {
    vx_uint64 upload, enqueue, wait, download; /* on the host's clock */
    /* In kernels and clears, on the device's clock. 0 until VX_DIRECTIVE_ENABLE_PERFORMANCE. */
    vx_uint64 device;
} rvx_graph_times_t;

enum rvx_graph_attribute_e {
    /* vx_uint32, read-only: how many kernels one run of a verified graph launches. */
    RVX_GRAPH_LAUNCHES = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_GRAPH) + 0x0,
    /* rvx_graph_times_t, read-only. */
    RVX_GRAPH_TIMES = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_GRAPH) + 0x1,
};

enum rvx_node_attribute_e {
    /* vx_int32, read-only: the parameter that verification rejected, or -1. Set before logging. */
    RVX_NODE_FAILED_PARAMETER = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_NODE) + 0x0,
    /* vx_int32, read-only: the last launch, from 0, that works for the node, or -1 if none does. */
    RVX_NODE_LAUNCH = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_NODE) + 0x1,
    /* vx_uint32, read-only: its place, from 0, in the order in which a verified graph runs. */
    RVX_NODE_TURN = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_NODE) + 0x2,
};

/* One of the nodes, or layers of a network, that a launch works for. */
typedef struct {
    vx_node node;
    const vx_char *layer; /* its name, or NULL for the node itself */
    vx_uint64 time;       /* of the whole launch, as `device` in rvx_graph_times_t */
} rvx_launch_info_t;

/* In a verified graph, a launch has a part for each index from 0, until this fails. */
VX_API_ENTRY vx_status VX_API_CALL rvxDescribeLaunch(vx_graph graph, vx_uint32 launch,
                                                     vx_size index, rvx_launch_info_t *info);

/*
 * Everything in vxVerifyGraph that needs no device. It infers virtual objects, logs every fault
 * that does not follow from an earlier one, and returns the status of the first.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxCheckGraph(vx_graph graph);

/*
 * A new graph with the same nodes over the same objects, virtual ones included, so the two must not
 * run at once. Callbacks, graph parameters, auto-ageing and kernels' local data are not copied.
 */
VX_API_ENTRY vx_graph VX_API_CALL rvxCopyGraph(vx_graph original);

/*
 * Runs in flight. rvxSubmitRun() starts a run on its objects as they are now, ages its delays, and
 * returns once only the device has work left. The graph and its objects may then be used and
 * changed as if the run had ended: whatever needs its results waits for them. If the status is not
 * VX_SUCCESS, there is no run to finish.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxSubmitRun(vx_graph graph);

/*
 * Waits for the graph's oldest submitted run, and returns its status. Its results, and those of
 * later runs, can be trusted only after this has succeeded.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxFinishRun(vx_graph graph);

/* Beside vx_map_flag_e, with VX_WRITE_ONLY: every element will be written, so await no run. */
enum rvx_map_flag_e {
    RVX_MAP_DISCARD = 1 << 16,
};

/*
 * The contents, valid regions and colour spaces of some objects, as the runs submitted so far leave
 * them. Later writes go to other memory. A view stands for all that it looks into, and a delay for
 * its items but not their order. Release it before its context.
 */
typedef struct _rvx_snapshot *rvx_snapshot;

/* Waits for nothing. No object may be virtual, mapped or from a handle. */
VX_API_ENTRY vx_status VX_API_CALL rvxTakeSnapshot(const vx_reference objects[], vx_size count,
                                                   rvx_snapshot *snapshot);

/* Exchanges what it holds with what its objects hold, and copies nothing. None may be mapped. */
VX_API_ENTRY vx_status VX_API_CALL rvxSwapSnapshot(rvx_snapshot snapshot);
VX_API_ENTRY void VX_API_CALL rvxReleaseSnapshot(rvx_snapshot *snapshot);

enum rvx_explain_e {
    RVX_EXPLAIN_PLAN,   /* groups, schedule and buffers */
    RVX_EXPLAIN_SOURCE, /* the generated OpenCL C */
};

/* Describes what a graph becomes on the context's device. The caller frees `*text` with free(). */
VX_API_ENTRY vx_status VX_API_CALL rvxExplainGraph(vx_graph graph, vx_enum what, vx_char **text);

/* Kernels. Strings and lists belong to the library. */

typedef struct {
    const vx_char *name; /* NULL in a user kernel */
    vx_enum direction;
    vx_enum type;
    vx_bool is_optional;
    const vx_enum *formats; /* the image formats or element types that it takes; none means any */
    vx_size format_count;
    const vx_enum *choices; /* the values that it takes; none means any */
    vx_size choice_count;
} rvx_parameter_info_t;

VX_API_ENTRY vx_status VX_API_CALL rvxDescribeParameter(vx_kernel kernel, vx_uint32 index,
                                                        rvx_parameter_info_t *info);

/* What `runvx kernels` says of a kernel. The texts last as long as the library is loaded. */
typedef struct {
    const vx_char *family;   /* the heading that it is listed under */
    vx_uint32 family_order;  /* families are listed from the lowest; releases may renumber them */
    const vx_char *summary;  /* one line */
    const vx_char *keywords; /* more words to find it by, between blanks */
    const vx_char *example;  /* a script */
} rvx_kernel_help_t;

enum rvx_kernel_attribute_e {
    /* const vx_char *, read-only: exactly what the kernel computes; NULL for a user kernel. */
    RVX_KERNEL_ARITHMETIC = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_KERNEL) + 0x0,
    /* rvx_kernel_help_t, read-only; all zeros for a user kernel or a network. */
    RVX_KERNEL_HELP = VX_ATTRIBUTE_BASE(RVX_ID, VX_TYPE_KERNEL) + 0x1,
};

/* Expressions, in the language that gdf(5) describes. */

/* The id of the kernel that each such node has to itself. No kernel can be looked up by it. */
enum rvx_expression_kernel_e {
    RVX_KERNEL_EXPRESSION = VX_KERNEL_BASE(RVX_ID, 0x12) + 0x0,
};

typedef struct {
    const vx_char *name;
    vx_reference object;
} rvx_binding_t;

/*
 * Adds what computes `expression` into `output`, and gives the node that writes it. The names in it
 * are those of `bindings`, whose sizes and formats must be known by now. Faults are logged.
 */
VX_API_ENTRY vx_node VX_API_CALL rvxExpressionNode(vx_graph graph, const vx_char *expression,
                                                   const rvx_binding_t bindings[], vx_size count,
                                                   vx_reference output);

/* For a program that reads statements: the names and functions that those have defined so far. */
typedef struct _rvx_scope *rvx_scope;

/* A byte of a statement, which is known by the `origin` that came with its text. */
typedef struct {
    const void *origin;
    vx_size offset;
} rvx_place_t;

/*
 * What a scope asks of its program. Any may be NULL. References are borrowed, in both directions.
 */
typedef struct {
    void *user;
    /* The program's own object of this name, or NULL. `frame` is asked for like any other. */
    vx_reference (*find)(void *user, const vx_char *name);
    /* Its names, for suggestions: one for each index from 0, and then NULL. */
    const vx_char *(*list)(void *user, vx_size index);
    /*
     * The object for read("file") or, if `format` is not NULL, read("file", FORMAT). It may be
     * asked more than once for one place. It gives NULL after it has reported why there is none.
     */
    vx_reference (*read)(void *user, rvx_place_t place, const vx_char *file, const vx_char *format);
    /* An error, or a note on the error before it. Without this, errors are logged. */
    void (*report)(void *user, rvx_place_t place, vx_bool is_note, const vx_char *message);
    /*
     * Each node that has been added to the graph, in order, once its statement has succeeded. That
     * of a kernel is named after it, and one that keeps a value for a frame is named "previous".
     */
    void (*added)(void *user, rvx_place_t place, vx_node node);
    /*
     * After `added`, the scalars of an `expect`, with their parts of its text. The first is a UINT8
     * that is 1 in a frame where it holds. The others are the numbers that it was judged by.
     */
    void (*expects)(void *user, const vx_char *text, vx_scalar value);
    /* The kernel for onnx("file", ..., "name"...), as `read` gives an object: see
     * rvxImportNetwork(). */
    vx_kernel (*network)(void *user, rvx_place_t place, const vx_char *file,
                         const vx_char *const names[], vx_size count);
} rvx_scope_host_t;

/* Copies `host`. NULL if out of memory. Release it before its context. */
VX_API_ENTRY rvx_scope VX_API_CALL rvxCreateScope(vx_context context, const rvx_scope_host_t *host);
VX_API_ENTRY void VX_API_CALL rvxReleaseScope(rvx_scope *scope);

/*
 * Carries out one whole `let`, `def` or `expect`, and copies the text. After a fault the graph is
 * as it was, the statement's names may be defined again, and a statement that uses them fails
 * without a report. With no graph, it only calls `read` or `network` for each file that the
 * statement names.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxAddStatement(rvx_scope scope, vx_graph graph,
                                                   const vx_char *text, const void *origin);

/* Whether a `let` has made this name, or has failed to. */
VX_API_ENTRY vx_bool VX_API_CALL rvxScopeHasName(rvx_scope scope, const vx_char *name);

/*
 * The object behind such a name, for use in `graph`; it may add a node for that. The value needs a
 * stated format. If `is_kept`, the object stops being virtual. Faults are reported at `place`.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxGetNamedObject(rvx_scope scope, vx_graph graph,
                                                     const vx_char *name, rvx_place_t place,
                                                     vx_bool is_kept, vx_reference *object);

/* Reductions along an axis of a tensor. AMD's layers have no node functions. */

enum rvx_reduction_kernel_e {
    RVX_KERNEL_REDUCE = VX_KERNEL_BASE(RVX_ID, 0x10) + 0x0,
    RVX_KERNEL_ARGMAX_LAYER = VX_KERNEL_BASE(RVX_ID, 0x10) + 0x1,
    RVX_KERNEL_REDUCE_MIN_LAYER = VX_KERNEL_BASE(RVX_ID, 0x10) + 0x2,
    RVX_KERNEL_TOPK_LAYER = VX_KERNEL_BASE(RVX_ID, 0x10) + 0x3,
};

enum rvx_reduce_e {
    RVX_REDUCE_SUM = VX_ENUM_BASE(RVX_ID, 0x10) + 0x0,
    RVX_REDUCE_SUM_SQUARE = VX_ENUM_BASE(RVX_ID, 0x10) + 0x1,
    RVX_REDUCE_MEAN = VX_ENUM_BASE(RVX_ID, 0x10) + 0x2,
    RVX_REDUCE_PROD = VX_ENUM_BASE(RVX_ID, 0x10) + 0x3,
    RVX_REDUCE_MIN = VX_ENUM_BASE(RVX_ID, 0x10) + 0x4,
    RVX_REDUCE_MAX = VX_ENUM_BASE(RVX_ID, 0x10) + 0x5,
    RVX_REDUCE_ARG_MIN = VX_ENUM_BASE(RVX_ID, 0x10) + 0x6,
    RVX_REDUCE_ARG_MAX = VX_ENUM_BASE(RVX_ID, 0x10) + 0x7,
};

/* `output` has the shape of `input`, with an extent of 1 on `axis`; 0 is the fastest dimension. */
VX_API_ENTRY vx_node VX_API_CALL rvxReduceNode(vx_graph graph, vx_tensor input, vx_enum operation,
                                               vx_int32 axis, vx_tensor output);

/* User kernels that run on the device. docs/user-kernels.md has the calling conventions. */

/*
 * Says what a node computes, by one call of rvxEmitKernel() or rvxEmitFunction(). It is called
 * whenever the graph is verified: after the validator, with virtual outputs already inferred.
 */
typedef vx_status(VX_CALLBACK *rvx_generate_f)(vx_node node, const vx_reference parameters[],
                                               vx_uint32 count);

/* As vxAddUserKernel(), for at most 16 parameters. Add those, and finalize it, as usual. */
VX_API_ENTRY vx_kernel VX_API_CALL rvxAddDeviceKernel(vx_context context, const vx_char *name,
                                                      vx_enum id, rvx_generate_f generate,
                                                      vx_uint32 num_params,
                                                      vx_kernel_validate_f validate);

/* A whole OpenCL kernel: one launch, on the graph's own buffers. */
typedef struct {
    const vx_char *source;
    const vx_char *name;    /* of the `kernel void` in `source` */
    const vx_char *options; /* for the OpenCL compiler, or NULL */
    vx_size work_items[2];  /* rounded up to whole work-groups; a second size of 0 means 1 */
    vx_size group_size[2];  /* halved until the device takes it; zeros leave the choice to us */
} rvx_kernel_code_t;

/* A function that gives one pixel of the output image, and fuses with its neighbours. */
typedef struct {
    const vx_char *source;
    const vx_char *name;                   /* of the function in `source` */
    vx_uint32 window_width, window_height; /* odd and at most 9; zeros for a point function */
} rvx_function_code_t;

/* Only for a generator, on its own node. Both copy the strings. */
VX_API_ENTRY vx_status VX_API_CALL rvxEmitKernel(vx_node node, const rvx_kernel_code_t *code);
VX_API_ENTRY vx_status VX_API_CALL rvxEmitFunction(vx_node node, const rvx_function_code_t *code);

/* The rest of AMD's tensor kernels, com.amd.nn_extension.*: use vxCreateGenericNode(). */

enum rvx_layer_kernel_e {
    RVX_KERNEL_CONVERT_IMAGE_TO_TENSOR = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x0,
    RVX_KERNEL_CONVERT_TENSOR_TO_IMAGE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x1,
    RVX_KERNEL_TENSOR_MIN = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x2,
    RVX_KERNEL_TENSOR_MAX = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x3,
    RVX_KERNEL_TENSOR_COMPARE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x4,
    RVX_KERNEL_TENSOR_EXP = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x5,
    RVX_KERNEL_TENSOR_LOG = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x6,
    RVX_KERNEL_CAST_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x7,
    RVX_KERNEL_CONCAT_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x8,
    RVX_KERNEL_SLICE_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x9,
    RVX_KERNEL_CROP_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xA,
    RVX_KERNEL_PERMUTE_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xB,
    RVX_KERNEL_RESHAPE_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xC,
    RVX_KERNEL_TILE_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xD,
    RVX_KERNEL_GATHER_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xE,
    RVX_KERNEL_UPSAMPLE_NEAREST_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0xF,
    RVX_KERNEL_SCALE_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10,
    RVX_KERNEL_BATCH_NORMALIZATION_LAYER = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x11,
};

#ifdef __cplusplus
}
#endif

#endif
