/* The start of every program. The generator defines DEVICE_CPU and SCHEDULE_GPU, as 0 or 1. */

#pragma OPENCL FP_CONTRACT OFF

#if DEVICE_CPU && defined(__clang__) && defined(cl_khr_fp64)
#define NATIVE_CPU 1
#else
#define NATIVE_CPU 0
#endif

/* Wide vectors take clang's extensions. Everywhere else a lane type is one plain scalar. */
#define VECTOR_LANES (NATIVE_CPU && !SCHEDULE_GPU)

/* Unless it is asked, LLVM uses only half of each of AVX-512's registers. */
#ifdef __AVX512F__
#define WHOLE_REGISTERS __attribute__((min_vector_width(512)))
#else
#define WHOLE_REGISTERS
#endif

#define INLINE static inline __attribute__((always_inline))

/*
 * For a function with the loops of one work-item, or one that is rarely called. PoCL puts barriers
 * into a kernel's own loops if all work-items would go through them alike, and then keeps every
 * variable in memory. It also compiles whatever is inlined three times, once for each entry point.
 */
#if VECTOR_LANES
#define OUT_OF_LINE static __attribute__((noinline)) WHOLE_REGISTERS
#else
#define OUT_OF_LINE INLINE
#endif

/* Unrolling puts arrays in registers. Tiles on a CPU are a test, and need only be right. */
#if NATIVE_CPU && SCHEDULE_GPU
#define UNROLLED_FOR _Pragma("nounroll") for
#else
#define UNROLLED_FOR _Pragma("unroll") for
#endif

/* For kernels whose work-groups are one work-item under the CPU schedule. */
#if SCHEDULE_GPU
#define GROUP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define GROUP_ITEM      ((int)(get_local_id(1) * get_local_size(0) + get_local_id(0)))
#define GROUP_ITEMS     ((int)(get_local_size(0) * get_local_size(1)))
#else
#define GROUP_BARRIER()
#define GROUP_ITEM  0
#define GROUP_ITEMS 1
#endif

/* Samples as they are in memory. */
typedef uchar u8;
typedef ushort u16;
typedef short s16;
typedef uint u32;
typedef int s32;
typedef float f32;

struct layout {
    long offset;
    int stride, width, height, unused;
};

struct plane {
    global uchar *data;
    int stride; /* in bytes */
    int width, height;
    bool is_aligned; /* whether it is known that every row starts on 16 bytes */
};

struct area {
    int left, top, right, bottom;
};

/* A kernel takes PLANE_ARG(name), and then says `const struct plane name = PLANE(name);` */
#define PLANE_ARG(name)     global uchar *restrict name##_memory, struct layout name##_layout
#define PLANE(name)         make_plane(name##_memory, name##_layout, false)
#define PASS_PLANE(name)    name##_memory, name##_layout
#define ALIGNED_PLANE(name) make_plane(name##_memory, name##_layout, true)

INLINE struct plane make_plane(global uchar *memory, struct layout layout, bool is_aligned)
{
    struct plane plane = {memory + layout.offset, layout.stride, layout.width, layout.height,
                          is_aligned};
    return plane;
}

INLINE struct plane plane_like(struct plane plane, struct plane model)
{
    model.data = plane.data;
    model.is_aligned = plane.is_aligned;
    return model;
}

#define ROW(type, plane, y) ((global type *)((plane).data + (long)(y) * (plane).stride))

/* The value of a scalar that a kernel takes as PLANE_ARG(name). */
#define SCALAR(type, name) (*ROW(type, PLANE(name), 0))

/* An array: its number of items, and the items. */
#define ARRAY_LENGTH(plane)      (*(global uint *)(plane).data)
#define ARRAY_ITEMS(type, plane) ((global type *)((plane).data + 16))

/*
 * Asks for up to 512 bytes from `offset` on, which may lie outside the buffer. The loop's bound is
 * a constant, since one that is left in a kernel makes PoCL keep every variable in memory.
 */
INLINE void prefetch_bytes(global const void *base, long offset, int size)
{
#if VECTOR_LANES
    UNROLLED_FOR(int at = 0; at < 512; at += 64) {
        if (at < size)
            __builtin_prefetch((const void *)((size_t)base + offset + at));
    }
#endif
}

/* Replaces the low `count` bits of a byte, and keeps the rest. */
INLINE void store_low_bits(global uchar *byte, uint bits, int count)
{
    uint mask = (1u << count) - 1;
    *byte = count < 8 ? (*byte & ~mask) | (bits & mask) : bits;
}
