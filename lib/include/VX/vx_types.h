/* The types and constants of OpenVX 1.3. Every value and layout here is part of the ABI. */
#ifndef VX_TYPES_H
#define VX_TYPES_H

#include <stddef.h>
#include <stdint.h>

#include <VX/vx_vendors.h>

/* The standard fixes the struct tags, leading underscore and all. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */

/* ---- Linkage ---- */

#ifndef VX_API_ENTRY
#ifdef __GNUC__
#define VX_API_ENTRY __attribute__((visibility("default")))
#else
#define VX_API_ENTRY
#endif
#endif

/* Calling conventions, which programs spell out. Both are the platform's default. */
#ifndef VX_API_CALL
#define VX_API_CALL
#endif
#ifndef VX_CALLBACK
#define VX_CALLBACK
#endif

/* ---- Plain values ---- */

typedef char vx_char;
typedef int8_t vx_int8;
typedef int16_t vx_int16;
typedef int32_t vx_int32;
typedef int64_t vx_int64;
typedef uint8_t vx_uint8;
typedef uint16_t vx_uint16;
typedef uint32_t vx_uint32;
typedef uint64_t vx_uint64;
typedef float vx_float32;
typedef double vx_float64;
typedef size_t vx_size;
typedef uint32_t vx_bitfield;
typedef uintptr_t vx_map_id;  /* pairs a vxMap call with its vxUnmap */
typedef uint32_t vx_df_image; /* enum vx_df_image_e */
typedef int32_t vx_enum;      /* any other enumeration, at a fixed width */
typedef vx_enum vx_bool;
typedef vx_enum vx_status;
typedef vx_enum vx_action;

#if defined(EXPERIMENTAL_PLATFORM_SUPPORTS_16_FLOAT) && (defined(__arm__) || defined(__arm64__))
typedef __fp16 vx_float16;
#elif defined(EXPERIMENTAL_PLATFORM_SUPPORTS_16_FLOAT)
typedef uint16_t vx_float16;
#endif

enum vx_bool_e {
    vx_false_e,
    vx_true_e,
};

/* printf conversions */
#define VX_FMT_REF  "%p"
#define VX_FMT_SIZE "%zu"

/* Sizes of string buffers */
#define VX_MAX_IMPLEMENTATION_NAME 64
#define VX_MAX_REFERENCE_NAME      64
#define VX_MAX_KERNEL_NAME         256
#define VX_MAX_LOG_MESSAGE_LEN     1024

/* ---- Objects: counted handles, each of which can be cast to vx_reference ---- */

typedef struct _vx_reference *vx_reference;

typedef struct _vx_context *vx_context;
typedef struct _vx_graph *vx_graph;
typedef struct _vx_node *vx_node;
typedef struct _vx_kernel *vx_kernel;
typedef struct _vx_parameter *vx_parameter;
typedef struct _vx_meta_format *vx_meta_format;

typedef struct _vx_array *vx_array;
typedef struct _vx_convolution *vx_convolution;
typedef struct _vx_delay *vx_delay;
typedef struct _vx_distribution *vx_distribution;
typedef struct _vx_image *vx_image;
typedef struct _vx_lut *vx_lut;
typedef struct _vx_matrix *vx_matrix;
typedef struct _vx_object_array *vx_object_array;
typedef struct _vx_pyramid *vx_pyramid;
typedef struct _vx_remap *vx_remap;
typedef struct _vx_scalar *vx_scalar;
typedef struct _vx_tensor *vx_tensor;
typedef struct _vx_threshold *vx_threshold;

enum vx_type_e {
    VX_TYPE_INVALID = 0,

    /* Plain values */
    VX_TYPE_CHAR = 0x001,
    VX_TYPE_INT8,
    VX_TYPE_UINT8,
    VX_TYPE_INT16,
    VX_TYPE_UINT16,
    VX_TYPE_INT32,
    VX_TYPE_UINT32,
    VX_TYPE_INT64,
    VX_TYPE_UINT64,
    VX_TYPE_FLOAT32,
    VX_TYPE_FLOAT64,
    VX_TYPE_ENUM,
    VX_TYPE_SIZE,
    VX_TYPE_DF_IMAGE,
    VX_TYPE_FLOAT16,
    VX_TYPE_BOOL,

    /* Structs */
    VX_TYPE_RECTANGLE = 0x020,
    VX_TYPE_KEYPOINT,
    VX_TYPE_COORDINATES2D,
    VX_TYPE_COORDINATES3D,
    VX_TYPE_COORDINATES2DF,
    VX_TYPE_HOG_PARAMS = 0x028,
    VX_TYPE_HOUGH_LINES_PARAMS,
    VX_TYPE_LINE_2D,
    VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,

    /* Objects */
    VX_TYPE_REFERENCE = 0x800,
    VX_TYPE_CONTEXT,
    VX_TYPE_GRAPH,
    VX_TYPE_NODE,
    VX_TYPE_KERNEL,
    VX_TYPE_PARAMETER,
    VX_TYPE_DELAY,
    VX_TYPE_LUT,
    VX_TYPE_DISTRIBUTION,
    VX_TYPE_PYRAMID,
    VX_TYPE_THRESHOLD,
    VX_TYPE_MATRIX,
    VX_TYPE_CONVOLUTION,
    VX_TYPE_SCALAR,
    VX_TYPE_ARRAY,
    VX_TYPE_IMAGE,
    VX_TYPE_REMAP,
    VX_TYPE_ERROR,
    VX_TYPE_META_FORMAT,
    VX_TYPE_OBJECT_ARRAY,
    VX_TYPE_TENSOR = 0x815,

    /* Who may assign which numbers; the ends are inclusive */
    VX_TYPE_KHRONOS_STRUCT_MAX = 0x0FF,
    VX_TYPE_USER_STRUCT_START = 0x100,
    VX_TYPE_USER_STRUCT_END = 0x3FF,
    VX_TYPE_VENDOR_STRUCT_START = 0x400,
    VX_TYPE_VENDOR_STRUCT_END = 0x7FF,
    VX_TYPE_KHRONOS_OBJECT_START = 0x800,
    VX_TYPE_KHRONOS_OBJECT_END = 0xBFF,
    VX_TYPE_VENDOR_OBJECT_START = 0xC00,
    VX_TYPE_VENDOR_OBJECT_END = 0xFFF,
};

enum vx_status_e {
    VX_SUCCESS = 0,
    VX_FAILURE = -1,
    VX_ERROR_NOT_IMPLEMENTED = -2,
    VX_ERROR_NOT_SUPPORTED = -3,
    VX_ERROR_NOT_SUFFICIENT = -4, /* a required parameter is unset */
    VX_ERROR_NOT_ALLOCATED = -5,
    VX_ERROR_NOT_COMPATIBLE = -6,
    VX_ERROR_NO_RESOURCES = -7,
    VX_ERROR_NO_MEMORY = -8,
    VX_ERROR_OPTIMIZED_AWAY = -9, /* host access to a virtual object */
    VX_ERROR_INVALID_PARAMETERS = -10,
    VX_ERROR_INVALID_MODULE = -11,
    VX_ERROR_INVALID_REFERENCE = -12,
    VX_ERROR_INVALID_LINK = -13,
    VX_ERROR_INVALID_FORMAT = -14,
    VX_ERROR_INVALID_DIMENSION = -15,
    VX_ERROR_INVALID_VALUE = -16,
    VX_ERROR_INVALID_TYPE = -17,
    VX_ERROR_INVALID_GRAPH = -18,
    VX_ERROR_INVALID_NODE = -19,
    VX_ERROR_INVALID_SCOPE = -20, /* another graph's virtual object, say */
    VX_ERROR_GRAPH_SCHEDULED = -21,
    VX_ERROR_GRAPH_ABANDONED = -22,
    VX_ERROR_MULTIPLE_WRITERS = -23,
    VX_ERROR_REFERENCE_NONZERO = -24,
    VX_ERROR_TIMEOUT = -25,
    VX_ERROR_GRAPH_NOT_VERIFIED = -26,
    VX_STATUS_MIN = -27, /* below every status */
};

/* ---- How constants are packed ----
 *
 *   attribute    vendor:12  object type:12  number:8
 *   kernel       vendor:12  library:8       number:12
 *   enumeration  vendor:12  family:8        number:12
 */

#define VX_VENDOR_MASK       0xFFF00000U
#define VX_TYPE_MASK         0x000FFF00U
#define VX_ATTRIBUTE_ID_MASK 0x000000FFU
#define VX_LIBRARY_MASK      0x000FF000U
#define VX_KERNEL_MASK       0x00000FFFU
#define VX_ENUM_TYPE_MASK    0x000FF000U
#define VX_ENUM_MASK         0x00000FFFU

#define VX_VENDOR(id)    ((vx_uint32)(id) >> 20)
#define VX_TYPE(id)      ((VX_TYPE_MASK & (vx_uint32)(id)) >> 8)
#define VX_LIBRARY(id)   ((VX_LIBRARY_MASK & (vx_uint32)(id)) >> 12)
#define VX_ENUM_TYPE(id) ((VX_ENUM_TYPE_MASK & (vx_uint32)(id)) >> 12)

#define VX_ATTRIBUTE_BASE(vendor, type) \
    ((vx_enum)((vx_uint32)(vendor) << 20 | (vx_uint32)(type) << 8))
#define VX_ENUM_BASE(vendor, family) \
    ((vx_enum)((vx_uint32)(vendor) << 20 | (vx_uint32)(family) << 12))
#define VX_KERNEL_BASE(vendor, library) VX_ENUM_BASE(vendor, library)

/* The families */
enum vx_enum_e {
    VX_ENUM_DIRECTION = 0x00,
    VX_ENUM_ACTION,
    VX_ENUM_HINT,
    VX_ENUM_DIRECTIVE,
    VX_ENUM_INTERPOLATION,
    VX_ENUM_OVERFLOW,
    VX_ENUM_COLOR_SPACE,
    VX_ENUM_COLOR_RANGE,
    VX_ENUM_PARAMETER_STATE,
    VX_ENUM_CHANNEL,
    VX_ENUM_CONVERT_POLICY,
    VX_ENUM_THRESHOLD_TYPE,
    VX_ENUM_BORDER,
    VX_ENUM_COMPARISON,
    VX_ENUM_MEMORY_TYPE,
    VX_ENUM_TERM_CRITERIA,
    VX_ENUM_NORM_TYPE,
    VX_ENUM_ACCESSOR,
    VX_ENUM_ROUND_POLICY,
    VX_ENUM_TARGET,
    VX_ENUM_BORDER_POLICY,
    VX_ENUM_GRAPH_STATE,
    VX_ENUM_NONLINEAR,
    VX_ENUM_PATTERN,
    VX_ENUM_LBP_FORMAT,
    VX_ENUM_COMP_METRIC,
    VX_ENUM_SCALAR_OPERATION = 0x20,
};

/* ---- Running graphs ---- */

enum vx_direction_e {
    VX_INPUT = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_DIRECTION),
    VX_OUTPUT,
};

enum vx_parameter_state_e {
    VX_PARAMETER_STATE_REQUIRED = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_PARAMETER_STATE),
    VX_PARAMETER_STATE_OPTIONAL,
};

enum vx_graph_state_e {
    VX_GRAPH_STATE_UNVERIFIED = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_GRAPH_STATE),
    VX_GRAPH_STATE_VERIFIED,
    VX_GRAPH_STATE_RUNNING,
    VX_GRAPH_STATE_ABANDONED,
    VX_GRAPH_STATE_COMPLETED,
};

/* A node callback's verdict on the rest of the run */
enum vx_action_e {
    VX_ACTION_CONTINUE = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_ACTION),
    VX_ACTION_ABANDON,
};

enum vx_hint_e {
    VX_HINT_PERFORMANCE_DEFAULT = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_HINT) + 1,
    VX_HINT_PERFORMANCE_LOW_POWER,
    VX_HINT_PERFORMANCE_HIGH_SPEED,
};

enum vx_directive_e {
    VX_DIRECTIVE_DISABLE_LOGGING = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_DIRECTIVE),
    VX_DIRECTIVE_ENABLE_LOGGING,
    VX_DIRECTIVE_DISABLE_PERFORMANCE,
    VX_DIRECTIVE_ENABLE_PERFORMANCE,
};

enum vx_target_e {
    VX_TARGET_ANY = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_TARGET),
    VX_TARGET_STRING,
    VX_TARGET_VENDOR_BEGIN = VX_TARGET_ANY + 0x1000,
};

/* Times are in nanoseconds. */
typedef struct _vx_perf_t {
    vx_uint64 tmp; /* length of the latest run */
    vx_uint64 beg;
    vx_uint64 end;
    vx_uint64 sum;
    vx_uint64 avg;
    vx_uint64 min;
    vx_uint64 num; /* runs so far */
    vx_uint64 max;
} vx_perf_t;

typedef struct _vx_kernel_info_t {
    vx_enum enumeration;
    vx_char name[VX_MAX_KERNEL_NAME];
} vx_kernel_info_t;

/* ---- Pixels ---- */

/* A four-character code, first character in the low byte */
#define VX_DF_IMAGE(a, b, c, d)                                        \
    ((vx_uint32)(vx_uint8)(d) << 24 | (vx_uint32)(vx_uint8)(c) << 16 | \
     (vx_uint32)(vx_uint8)(b) << 8 | (vx_uint32)(vx_uint8)(a))

enum vx_df_image_e {
    VX_DF_IMAGE_VIRT = VX_DF_IMAGE('V', 'I', 'R', 'T'), /* settled at verification */

    VX_DF_IMAGE_U1 = VX_DF_IMAGE('U', '0', '0', '1'), /* leftmost pixel in a byte's low bit */
    VX_DF_IMAGE_U8 = VX_DF_IMAGE('U', '0', '0', '8'),
    VX_DF_IMAGE_U16 = VX_DF_IMAGE('U', '0', '1', '6'),
    VX_DF_IMAGE_U32 = VX_DF_IMAGE('U', '0', '3', '2'),
    VX_DF_IMAGE_S16 = VX_DF_IMAGE('S', '0', '1', '6'),
    VX_DF_IMAGE_S32 = VX_DF_IMAGE('S', '0', '3', '2'),

    VX_DF_IMAGE_RGB = VX_DF_IMAGE('R', 'G', 'B', '2'),
    VX_DF_IMAGE_RGBA = VX_DF_IMAGE('R', 'G', 'B', 'A'), /* VX_DF_IMAGE_RGBX before 1.3.2 */
    VX_DF_IMAGE_RGBX = VX_DF_IMAGE('R', 'G', 'B', 'X'), /* taken wherever that is, and alike */

    VX_DF_IMAGE_UYVY = VX_DF_IMAGE('U', 'Y', 'V', 'Y'), /* 4:2:2, packed */
    VX_DF_IMAGE_YUYV = VX_DF_IMAGE('Y', 'U', 'Y', 'V'), /* 4:2:2, packed */
    VX_DF_IMAGE_NV12 = VX_DF_IMAGE('N', 'V', '1', '2'), /* 4:2:0, planes Y and UV */
    VX_DF_IMAGE_NV21 = VX_DF_IMAGE('N', 'V', '2', '1'), /* 4:2:0, planes Y and VU */
    VX_DF_IMAGE_IYUV = VX_DF_IMAGE('I', 'Y', 'U', 'V'), /* 4:2:0, planes Y, U and V */
    VX_DF_IMAGE_YUV4 = VX_DF_IMAGE('Y', 'U', 'V', '4'), /* 4:4:4, planes Y, U and V */
};

enum vx_channel_e {
    VX_CHANNEL_0 = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_CHANNEL),
    VX_CHANNEL_1,
    VX_CHANNEL_2,
    VX_CHANNEL_3,
    VX_CHANNEL_R = VX_CHANNEL_0 + 0x10,
    VX_CHANNEL_G,
    VX_CHANNEL_B,
    VX_CHANNEL_A,
    VX_CHANNEL_Y,
    VX_CHANNEL_U,
    VX_CHANNEL_V,
};

enum vx_color_space_e {
    VX_COLOR_SPACE_NONE = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_COLOR_SPACE),
    VX_COLOR_SPACE_BT601_525,
    VX_COLOR_SPACE_BT601_625,
    VX_COLOR_SPACE_BT709,
    VX_COLOR_SPACE_DEFAULT = VX_COLOR_SPACE_BT709,
};

enum vx_channel_range_e {
    VX_CHANNEL_RANGE_FULL = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_COLOR_RANGE),
    VX_CHANNEL_RANGE_RESTRICTED,
};

/* The image's format picks the member. */
typedef union _vx_pixel_value_t {
    vx_uint8 RGB[3];
    vx_uint8 RGBA[4];
    vx_uint8 RGBX[4];
    vx_uint8 YUV[3];
    vx_bool U1;
    vx_uint8 U8;
    vx_uint16 U16;
    vx_int16 S16;
    vx_uint32 U32;
    vx_int32 S32;
    vx_uint8 reserved[16];
} vx_pixel_value_t;

enum vx_border_e {
    VX_BORDER_UNDEFINED = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_BORDER),
    VX_BORDER_CONSTANT,
    VX_BORDER_REPLICATE,
};

/* What a vxu function does when its kernel lacks the border mode asked for */
enum vx_border_policy_e {
    VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_BORDER_POLICY),
    VX_BORDER_POLICY_RETURN_ERROR,
};

typedef struct _vx_border_t {
    vx_enum mode; /* enum vx_border_e */
    vx_pixel_value_t constant_value;
} vx_border_t;

/* ---- Host access ---- */

enum vx_accessor_e {
    VX_READ_ONLY = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_ACCESSOR) + 1,
    VX_WRITE_ONLY,
    VX_READ_AND_WRITE,
};

enum vx_memory_type_e {
    VX_MEMORY_TYPE_NONE = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_MEMORY_TYPE),
    VX_MEMORY_TYPE_HOST,
};

enum vx_map_flag_e {
    VX_NOGAP_X = 1, /* no padding between the pixels of a row */
};

#define VX_SCALE_UNITY 1024U

/* Where the pixels of a rectangle of one plane lie in host memory */
typedef struct _vx_imagepatch_addressing_t {
    vx_uint32 dim_x;
    vx_uint32 dim_y;
    vx_int32 stride_x; /* bytes; 0 for U1 */
    vx_int32 stride_y; /* bytes */
    vx_uint32 scale_x; /* VX_SCALE_UNITY / subsampling */
    vx_uint32 scale_y;
    vx_uint32 step_x; /* subsampling */
    vx_uint16 step_y;
    vx_uint16 stride_x_bits; /* stands in for stride_x with U1 */
} vx_imagepatch_addressing_t;

/* clang-format off */
#define VX_IMAGEPATCH_ADDR_INIT {0, 0, 0, 0, 0, 0, 0, 0, 0}
#define VX_PERF_INIT            {0, 0, 0, 0, 0, 0, 0, 0}
/* clang-format on */

/* ---- Geometry ---- */

/* The start is inside the rectangle and the end is outside. */
typedef struct _vx_rectangle_t {
    vx_uint32 start_x;
    vx_uint32 start_y;
    vx_uint32 end_x;
    vx_uint32 end_y;
} vx_rectangle_t;

typedef struct _vx_coordinates2d_t {
    vx_uint32 x;
    vx_uint32 y;
} vx_coordinates2d_t;

typedef struct _vx_coordinates2df_t {
    vx_float32 x;
    vx_float32 y;
} vx_coordinates2df_t;

typedef struct _vx_coordinates3d_t {
    vx_uint32 x;
    vx_uint32 y;
    vx_uint32 z;
} vx_coordinates3d_t;

typedef struct _vx_line2d_t {
    vx_float32 start_x;
    vx_float32 start_y;
    vx_float32 end_x;
    vx_float32 end_y;
} vx_line2d_t;

typedef struct _vx_keypoint_t {
    vx_int32 x;
    vx_int32 y;
    vx_float32 strength;
    vx_float32 scale;
    vx_float32 orientation;
    vx_int32 tracking_status; /* 0 once the point is lost */
    vx_float32 error;
} vx_keypoint_t;

/* Size ratios between pyramid levels: a halving every level, or every four */
#define VX_SCALE_PYRAMID_HALF 0.5f
#define VX_SCALE_PYRAMID_ORB  0.8408964f

/* ---- Options of kernels ---- */

enum vx_convert_policy_e {
    VX_CONVERT_POLICY_WRAP = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_CONVERT_POLICY),
    VX_CONVERT_POLICY_SATURATE,
};

enum vx_round_policy_e {
    VX_ROUND_POLICY_TO_ZERO = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_ROUND_POLICY) + 1,
    VX_ROUND_POLICY_TO_NEAREST_EVEN,
};

enum vx_interpolation_type_e {
    VX_INTERPOLATION_NEAREST_NEIGHBOR = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_INTERPOLATION),
    VX_INTERPOLATION_BILINEAR,
    VX_INTERPOLATION_AREA,
};

enum vx_threshold_type_e {
    VX_THRESHOLD_TYPE_BINARY = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_THRESHOLD_TYPE),
    VX_THRESHOLD_TYPE_RANGE,
};

enum vx_non_linear_filter_e {
    VX_NONLINEAR_FILTER_MEDIAN = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NONLINEAR),
    VX_NONLINEAR_FILTER_MIN,
    VX_NONLINEAR_FILTER_MAX,
};

enum vx_pattern_e {
    VX_PATTERN_BOX = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_PATTERN),
    VX_PATTERN_CROSS,
    VX_PATTERN_DISK,
    VX_PATTERN_OTHER,
};

enum vx_norm_type_e {
    VX_NORM_L1 = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NORM_TYPE),
    VX_NORM_L2,
};

enum vx_termination_criteria_e {
    VX_TERM_CRITERIA_ITERATIONS = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_TERM_CRITERIA),
    VX_TERM_CRITERIA_EPSILON,
    VX_TERM_CRITERIA_BOTH,
};

/* Local binary patterns: plain, modified, uniform */
enum vx_lbp_format_e {
    VX_LBP = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_LBP_FORMAT),
    VX_MLBP,
    VX_ULBP,
};

/* Template matching */
enum vx_comp_metric_e {
    VX_COMPARE_HAMMING = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_COMP_METRIC),
    VX_COMPARE_L1,
    VX_COMPARE_L2,
    VX_COMPARE_CCORR,
    VX_COMPARE_L2_NORM,
    VX_COMPARE_CCORR_NORM,
};

enum vx_scalar_operation_e {
    VX_SCALAR_OP_AND = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_SCALAR_OPERATION),
    VX_SCALAR_OP_OR,
    VX_SCALAR_OP_XOR,
    VX_SCALAR_OP_NAND,
    VX_SCALAR_OP_EQUAL,
    VX_SCALAR_OP_NOTEQUAL,
    VX_SCALAR_OP_LESS,
    VX_SCALAR_OP_LESSEQ,
    VX_SCALAR_OP_GREATER,
    VX_SCALAR_OP_GREATEREQ,
    VX_SCALAR_OP_ADD,
    VX_SCALAR_OP_SUBTRACT,
    VX_SCALAR_OP_MULTIPLY,
    VX_SCALAR_OP_DIVIDE,
    VX_SCALAR_OP_MODULUS,
    VX_SCALAR_OP_MIN,
    VX_SCALAR_OP_MAX,
};

/* Lengths are in pixels and angles in radians. */
typedef struct _vx_hough_lines_p_t {
    vx_float32 rho;       /* distance step */
    vx_float32 theta;     /* angle step */
    vx_int32 threshold;   /* votes that a line needs */
    vx_int32 line_length; /* shortest line kept */
    vx_int32 line_gap;    /* longest gap bridged */
    vx_float32 theta_max;
    vx_float32 theta_min;
} vx_hough_lines_p_t;

typedef struct {
    vx_int32 cell_width;
    vx_int32 cell_height;
    vx_int32 block_width;
    vx_int32 block_height;
    vx_int32 block_stride;
    vx_int32 num_bins;
    vx_int32 window_width;
    vx_int32 window_height;
    vx_int32 window_stride;
    vx_float32 threshold; /* where L2-Hys normalisation clips */
} vx_hog_t;

typedef struct _vx_tensor_matrix_multiply_params_t {
    vx_bool transpose_input1;
    vx_bool transpose_input2;
    vx_bool transpose_input3;
} vx_tensor_matrix_multiply_params_t;

/* ---- Attributes, each with the type of its value ---- */

enum vx_reference_attribute_e {
    VX_REFERENCE_COUNT = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_REFERENCE), /* vx_uint32 */
    VX_REFERENCE_TYPE, /* vx_enum: vx_type_e */
    VX_REFERENCE_NAME, /* vx_char *, owned by the object */
};

enum vx_context_attribute_e {
    VX_CONTEXT_VENDOR_ID = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_CONTEXT), /* vx_uint16 */
    VX_CONTEXT_VERSION,                                                       /* vx_uint16 */
    VX_CONTEXT_UNIQUE_KERNELS,                                                /* vx_uint32 */
    VX_CONTEXT_MODULES,                                                       /* vx_uint32 */
    VX_CONTEXT_REFERENCES,                                                    /* vx_uint32 */
    VX_CONTEXT_IMPLEMENTATION,                    /* vx_char[VX_MAX_IMPLEMENTATION_NAME] */
    VX_CONTEXT_EXTENSIONS_SIZE,                   /* vx_size */
    VX_CONTEXT_EXTENSIONS,                        /* vx_char[], names between spaces */
    VX_CONTEXT_CONVOLUTION_MAX_DIMENSION,         /* vx_size */
    VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION, /* vx_size */
    VX_CONTEXT_IMMEDIATE_BORDER,                  /* vx_border_t; settable */
    VX_CONTEXT_UNIQUE_KERNEL_TABLE,               /* vx_kernel_info_t[] */
    VX_CONTEXT_IMMEDIATE_BORDER_POLICY,           /* vx_enum: vx_border_policy_e; settable */
    VX_CONTEXT_NONLINEAR_MAX_DIMENSION,           /* vx_size */
    VX_CONTEXT_MAX_TENSOR_DIMS,                   /* vx_size */
};

enum vx_graph_attribute_e {
    VX_GRAPH_NUMNODES = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_GRAPH), /* vx_uint32 */
    VX_GRAPH_PERFORMANCE = VX_GRAPH_NUMNODES + 2,                        /* vx_perf_t */
    VX_GRAPH_NUMPARAMETERS,                                              /* vx_uint32 */
    VX_GRAPH_STATE, /* vx_enum: vx_graph_state_e */
};

enum vx_node_attribute_e {
    VX_NODE_STATUS = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_NODE), /* vx_status */
    VX_NODE_PERFORMANCE,                                             /* vx_perf_t */
    VX_NODE_BORDER,                                                  /* vx_border_t; settable */
    VX_NODE_LOCAL_DATA_SIZE,  /* vx_size; a user kernel's init and deinit may set it */
    VX_NODE_LOCAL_DATA_PTR,   /* void *; likewise */
    VX_NODE_PARAMETERS,       /* vx_uint32 */
    VX_NODE_IS_REPLICATED,    /* vx_bool */
    VX_NODE_REPLICATE_FLAGS,  /* vx_bool[], one for each parameter */
    VX_NODE_VALID_RECT_RESET, /* vx_bool */
};

enum vx_kernel_attribute_e {
    VX_KERNEL_PARAMETERS = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_KERNEL), /* vx_uint32 */
    VX_KERNEL_NAME,            /* vx_char[VX_MAX_KERNEL_NAME] */
    VX_KERNEL_ENUM,            /* vx_enum */
    VX_KERNEL_LOCAL_DATA_SIZE, /* vx_size; settable until vxFinalizeKernel */
};

enum vx_parameter_attribute_e {
    VX_PARAMETER_INDEX = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_PARAMETER), /* vx_uint32 */
    VX_PARAMETER_DIRECTION,   /* vx_enum: vx_direction_e */
    VX_PARAMETER_TYPE,        /* vx_enum: vx_type_e */
    VX_PARAMETER_STATE,       /* vx_enum: vx_parameter_state_e */
    VX_PARAMETER_REF,         /* vx_reference, which the caller releases */
    VX_PARAMETER_META_FORMAT, /* vx_meta_format */
};

enum vx_meta_valid_rect_attribute_e {
    /* vx_kernel_image_valid_rectangle_f, set by a validator */
    VX_VALID_RECT_CALLBACK = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_META_FORMAT) + 1,
};

enum vx_image_attribute_e {
    VX_IMAGE_WIDTH = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_IMAGE), /* vx_uint32 */
    VX_IMAGE_HEIGHT,                                                  /* vx_uint32 */
    VX_IMAGE_FORMAT,                                                  /* vx_df_image */
    VX_IMAGE_PLANES,                                                  /* vx_size */
    VX_IMAGE_SPACE,                            /* vx_enum: vx_color_space_e; settable */
    VX_IMAGE_RANGE,                            /* vx_enum: vx_channel_range_e; settable */
    VX_IMAGE_MEMORY_TYPE = VX_IMAGE_WIDTH + 7, /* vx_enum: vx_memory_type_e */
    VX_IMAGE_IS_UNIFORM,                       /* vx_bool */
    VX_IMAGE_UNIFORM_VALUE,                    /* vx_pixel_value_t */
};

enum vx_pyramid_attribute_e {
    VX_PYRAMID_LEVELS = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_PYRAMID), /* vx_size */
    VX_PYRAMID_SCALE,                                                      /* vx_float32 */
    VX_PYRAMID_WIDTH,  /* vx_uint32, of level 0 */
    VX_PYRAMID_HEIGHT, /* vx_uint32, of level 0 */
    VX_PYRAMID_FORMAT, /* vx_df_image */
};

enum vx_tensor_attribute_e {
    VX_TENSOR_NUMBER_OF_DIMS = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_TENSOR), /* vx_size */
    VX_TENSOR_DIMS,                                                              /* vx_size[] */
    VX_TENSOR_DATA_TYPE,            /* vx_enum: vx_type_e */
    VX_TENSOR_FIXED_POINT_POSITION, /* vx_int8 */
};

enum vx_scalar_attribute_e {
    VX_SCALAR_TYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_SCALAR), /* vx_enum: vx_type_e */
};

enum vx_array_attribute_e {
    VX_ARRAY_ITEMTYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_ARRAY), /* vx_enum: vx_type_e */
    VX_ARRAY_NUMITEMS,                                                   /* vx_size */
    VX_ARRAY_CAPACITY,                                                   /* vx_size, in items */
    VX_ARRAY_ITEMSIZE,                                                   /* vx_size, in bytes */
};

enum vx_lut_attribute_e {
    VX_LUT_TYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_LUT), /* vx_enum: vx_type_e */
    VX_LUT_COUNT,                                                /* vx_size */
    VX_LUT_SIZE,                                                 /* vx_size, in bytes */
    VX_LUT_OFFSET, /* vx_uint32: the entry that input 0 selects */
};

enum vx_distribution_attribute_e {
    VX_DISTRIBUTION_DIMENSIONS =
        VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_DISTRIBUTION), /* vx_size */
    VX_DISTRIBUTION_OFFSET, /* vx_int32: the lowest value counted */
    VX_DISTRIBUTION_RANGE,  /* vx_uint32 */
    VX_DISTRIBUTION_BINS,   /* vx_size */
    VX_DISTRIBUTION_WINDOW, /* vx_uint32: a bin's width */
    VX_DISTRIBUTION_SIZE,   /* vx_size, in bytes */
};

enum vx_threshold_attribute_e {
    VX_THRESHOLD_TYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_THRESHOLD), /* vx_enum */
    VX_THRESHOLD_INPUT_FORMAT = VX_THRESHOLD_TYPE + 7,                       /* vx_df_image */
    VX_THRESHOLD_OUTPUT_FORMAT,                                              /* vx_df_image */
};

enum vx_matrix_attribute_e {
    VX_MATRIX_TYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_MATRIX), /* vx_enum: vx_type_e */
    VX_MATRIX_ROWS,                                                    /* vx_size */
    VX_MATRIX_COLUMNS,                                                 /* vx_size */
    VX_MATRIX_SIZE,                                                    /* vx_size, in bytes */
    VX_MATRIX_ORIGIN,                                                  /* vx_coordinates2d_t */
    VX_MATRIX_PATTERN,                                                 /* vx_enum: vx_pattern_e */
};

enum vx_convolution_attribute_e {
    VX_CONVOLUTION_ROWS = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_CONVOLUTION), /* vx_size */
    VX_CONVOLUTION_COLUMNS,                                                      /* vx_size */
    VX_CONVOLUTION_SCALE, /* vx_uint32: the divisor, a power of two; settable */
    VX_CONVOLUTION_SIZE,  /* vx_size, in bytes */
};

enum vx_remap_attribute_e {
    VX_REMAP_SOURCE_WIDTH = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_REMAP), /* vx_uint32 */
    VX_REMAP_SOURCE_HEIGHT,                                                  /* vx_uint32 */
    VX_REMAP_DESTINATION_WIDTH,                                              /* vx_uint32 */
    VX_REMAP_DESTINATION_HEIGHT,                                             /* vx_uint32 */
};

enum vx_object_array_attribute_e {
    VX_OBJECT_ARRAY_ITEMTYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_OBJECT_ARRAY), /* vx_enum */
    VX_OBJECT_ARRAY_NUMITEMS,                                                          /* vx_size */
};

enum vx_delay_attribute_e {
    VX_DELAY_TYPE = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_DELAY), /* vx_enum: vx_type_e */
    VX_DELAY_SLOTS,                                                  /* vx_size */
};

/* ---- Callbacks, whose arguments are borrowed for the length of the call ---- */

typedef void (*vx_log_callback_f)(vx_context context, vx_reference ref, vx_status status,
                                  const vx_char string[]);
typedef vx_action (*vx_nodecomplete_f)(vx_node node);

/* A module of user kernels */
typedef vx_status (*vx_publish_kernels_f)(vx_context context);
typedef vx_status (*vx_unpublish_kernels_f)(vx_context context);

/* A user kernel */
typedef vx_status (*vx_kernel_f)(vx_node node, const vx_reference *parameters, vx_uint32 num);
typedef vx_kernel_f vx_kernel_initialize_f;
typedef vx_kernel_f vx_kernel_deinitialize_f;
typedef vx_status (*vx_kernel_validate_f)(vx_node node, const vx_reference parameters[],
                                          vx_uint32 num, vx_meta_format metas[]);
typedef vx_status (*vx_kernel_image_valid_rectangle_f)(vx_node node, vx_uint32 index,
                                                       const vx_rectangle_t *const input_valid[],
                                                       vx_rectangle_t *const output_valid[]);

/* NOLINTEND(bugprone-reserved-identifier) */

#endif
