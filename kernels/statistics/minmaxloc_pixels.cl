/* The pixels that a search reads: bytes if CONSTANT_0, and otherwise shorts. */
#if CONSTANT_0
typedef u8 pixel;
typedef u8v pixelv;
#define PIXEL_MIN            0
#define PIXEL_MAX            UCHAR_MAX
#define load_pixels(address) load_u8(address)
#else
typedef s16 pixel;
typedef s16v pixelv;
#define PIXEL_MIN            SHRT_MIN
#define PIXEL_MAX            SHRT_MAX
#define load_pixels(address) wrap_s16(load_u16((global const uchar *)(address)))
#endif
