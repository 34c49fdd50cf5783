/* For whole kernels that are written once for every depth, which they take as a constant. */

typedef long s64;

/* The type of one sample, for a constant that is an `enum lane`. depths.c checks the numbers. */
#define SAMPLE_TYPE(lane)    SAMPLE_TYPE_OF(lane)
#define SAMPLE_TYPE_OF(lane) SAMPLE_TYPE_##lane
#define SAMPLE_TYPE_0        u8
#define SAMPLE_TYPE_1        u16
#define SAMPLE_TYPE_2        s16
#define SAMPLE_TYPE_3        s32
#define SAMPLE_TYPE_5        s64
#define SAMPLE_TYPE_6        f32
#define SAMPLE_LANE_U8       0
#define SAMPLE_LANE_U16      1
#define SAMPLE_LANE_F32      6

/* Defines the type `name`, and `name`_v for LANES of them, which may lie at any address. */
#if VECTOR_LANES
#define DEFINE_SAMPLE(name, lane)   \
    typedef SAMPLE_TYPE(lane) name; \
    typedef name name##_v VECTOR_OF(LANES) __attribute__((aligned(1)))
#define CONVERT(name, x) __builtin_convertvector(x, name##_v)
#define LANE_OF(x, i)    (x)[i]
#else
#define DEFINE_SAMPLE(name, lane) typedef SAMPLE_TYPE(lane) name, name##_v
#define CONVERT(name, x)          ((name)(x))
#define LANE_OF(x, i)             (x)
#endif

#define IS_FLOAT(name)                 ((name)0.5f > 0)
#define TOP_BIT(name)                  (1u << (8 * sizeof(name) - 1))
#define LOWEST(name)                   ((name)-1 < 0 ? (name)TOP_BIT(name) : 0)
#define REPEATED(name, x)              ((name##_v)(name)(x))
#define LANES_AT(space, name, address) (*(space name##_v *)(address))

/* Stores from column x on, and nothing past the end of the row. */
#define STORE_WITHIN(name, plane, x, y, samples)                   \
    do {                                                           \
        name##_v stored = (samples);                               \
        global name *place = ROW(name, plane, y) + (x);            \
        if ((x) + LANES <= (plane).width)                          \
            LANES_AT(global, name, place) = stored;                \
        else                                                       \
            for (int lane = 0; lane < (plane).width - (x); lane++) \
                place[lane] = LANE_OF(stored, lane);               \
    } while (0)
