/*
 * For a function with the loops of one work-item. PoCL puts barriers into a kernel's own loops if
 * all work-items would go through them alike, and then keeps every variable in memory.
 */
#if VECTOR_LANES
#define OUT_OF_LINE static __attribute__((noinline))
#else
#define OUT_OF_LINE INLINE
#endif
