/* The pixels that a search reads: bytes if CONSTANT_0, and otherwise shorts. */
#if CONSTANT_0
typedef u8 sample_type;
typedef u8v sample_lanes;
#define SAMPLE_MIN            0
#define SAMPLE_MAX            UCHAR_MAX
#define load_samples(address) load_u8(address)
#else
typedef s16 sample_type;
typedef s16v sample_lanes;
#define SAMPLE_MIN            SHRT_MIN
#define SAMPLE_MAX            SHRT_MAX
#define load_samples(address) wrap_s16(load_u16((global const uchar *)(address)))
#endif

/* A row's least pixel and its greatest, and how often it has each. ROW_WORDS in minmaxloc.c. */
struct row_extremes {
    int values[2], counts[2];
};
