/*
 * Declares the built-in functions that our own kernels call. PoCL reads clang's header of all
 * 17,000 twice for each program, which takes as long as compiling a small kernel. So it is told
 * that it has read that header, and gets this instead. Add a function here when you first use it,
 * for every scalar type, so that no argument is quietly converted.
 */

#define ACTS  __attribute__((overloadable))
#define READS __attribute__((overloadable, pure))
#define PLAIN __attribute__((overloadable, const))

#define EACH_VECTOR(declare, T) declare(T, 2) declare(T, 4) declare(T, 8) declare(T, 16)
#define EACH_WIDTH(declare, T)  declare(T, ) EACH_VECTOR(declare, T)

PLAIN size_t get_global_id(uint), get_local_id(uint), get_group_id(uint);
PLAIN size_t get_global_size(uint), get_local_size(uint), get_num_groups(uint);
ACTS __attribute__((convergent)) void barrier(cl_mem_fence_flags);

#define DECLARE_ATOMICS(T, pointer)                                                 \
    ACTS T atomic_inc(pointer), atomic_dec(pointer), atomic_cmpxchg(pointer, T, T); \
    ACTS T atomic_add(pointer, T), atomic_or(pointer, T), atomic_xchg(pointer, T);  \
    ACTS T atomic_min(pointer, T), atomic_max(pointer, T);

DECLARE_ATOMICS(int, volatile global int *)
DECLARE_ATOMICS(int, volatile local int *)
DECLARE_ATOMICS(uint, volatile global uint *)
DECLARE_ATOMICS(uint, volatile local uint *)

#define DECLARE_MOVES(T, n, space)                \
    READS T##n vload##n(size_t, const space T *); \
    ACTS void vstore##n(T##n, size_t, space T *);

#define DECLARE_VECTOR(T, n)                                  \
    PLAIN T##n min(T##n, T), max(T##n, T), clamp(T##n, T, T); \
    DECLARE_MOVES(T, n, global)                               \
    DECLARE_MOVES(T, n, local)                                \
    DECLARE_MOVES(T, n, private)

#define DECLARE_CONVERSIONS(From, To) \
    PLAIN To convert_##To(From);      \
    PLAIN u##To convert_u##To(From);

#define DECLARE_NUMBER(T, n)                                              \
    PLAIN T##n min(T##n, T##n), max(T##n, T##n), clamp(T##n, T##n, T##n); \
    DECLARE_CONVERSIONS(T##n, short##n)                                   \
    DECLARE_CONVERSIONS(T##n, int##n)                                     \
    DECLARE_CONVERSIONS(T##n, long##n)                                    \
    PLAIN uchar##n convert_uchar##n##_sat(T##n);                          \
    PLAIN long##n convert_long##n##_sat_rte(T##n);                        \
    PLAIN int##n convert_int##n##_rte(T##n);                              \
    PLAIN float##n convert_float##n(T##n), convert_float##n##_rte(T##n);

#define DECLARE_INTEGER(T, U, n)                                             \
    PLAIN U##n abs(T##n), abs_diff(T##n, T##n);                              \
    PLAIN T##n add_sat(T##n, T##n), sub_sat(T##n, T##n), mul_hi(T##n, T##n); \
    PLAIN T##n clz(T##n), popcount(T##n);

#define DECLARE_INTEGERS(T, n)     \
    DECLARE_NUMBER(T, n)           \
    DECLARE_NUMBER(u##T, n)        \
    DECLARE_INTEGER(T, u##T, n)    \
    DECLARE_INTEGER(u##T, u##T, n) \
    PLAIN int all(T##n);

#define DECLARE_FLOAT(T, n)                                                              \
    DECLARE_NUMBER(T, n)                                                                 \
    PLAIN T##n fabs(T##n), floor(T##n), ceil(T##n), rint(T##n), sqrt(T##n), rsqrt(T##n); \
    PLAIN T##n fmin(T##n, T##n), fmax(T##n, T##n), fma(T##n, T##n, T##n);                \
    PLAIN int##n isnan(T##n);

#define DECLARE_BOTH_SIGNS(T)       \
    EACH_WIDTH(DECLARE_INTEGERS, T) \
    EACH_VECTOR(DECLARE_VECTOR, T)  \
    EACH_VECTOR(DECLARE_VECTOR, u##T)

DECLARE_BOTH_SIGNS(char)
DECLARE_BOTH_SIGNS(short)
DECLARE_BOTH_SIGNS(int)
DECLARE_BOTH_SIGNS(long)
EACH_WIDTH(DECLARE_FLOAT, float)
EACH_VECTOR(DECLARE_VECTOR, float)

#ifdef cl_khr_fp64
#define DECLARE_DOUBLE(T, n) PLAIN T##n sqrt(T##n);
EACH_WIDTH(DECLARE_DOUBLE, double)
#endif

#define DECLARE_HALVES(T, n) READS T##n vload_half##n(size_t, const private half *);
EACH_VECTOR(DECLARE_HALVES, float)
