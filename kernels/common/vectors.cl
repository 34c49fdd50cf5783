/* vloadn(), vstoren() and convert_typen(), whose PoCL versions are several times slower. */
#if NATIVE_CPU
#define UNALIGNED(T, n, address)                            \
    (*({                                                    \
        typedef T##n unaligned __attribute__((aligned(1))); \
        (global unaligned *)(address);                      \
    }))
#define LOAD_VECTOR(T, n, address)     UNALIGNED(T, n, address)
#define STORE_VECTOR(T, n, address, x) (UNALIGNED(T, n, address) = (x))
#define CONVERT_VECTOR(T, n, x)        __builtin_convertvector(x, T##n)
#else
#define LOAD_VECTOR(T, n, address)     vload##n(0, address)
#define STORE_VECTOR(T, n, address, x) vstore##n(x, 0, address)
#define CONVERT_VECTOR(T, n, x)        convert_##T##n(x)
#endif
