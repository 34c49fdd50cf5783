/* The host's copy of an OpenVX data object: what references read and write. */
#pragma once

#include <VX/vx.h>
#include <VX/vx_ext_runvx.h>

#include "support/random.h"
#include "support/test.h"

enum {
    U1 = VX_DF_IMAGE_U1,
    U8 = VX_DF_IMAGE_U8,
    U16 = VX_DF_IMAGE_U16,
    S16 = VX_DF_IMAGE_S16,
    U32 = VX_DF_IMAGE_U32,
    S32 = VX_DF_IMAGE_S32,
    F032 = RVX_DF_IMAGE_F32, /* its pixels are read and written as their bits */
    F332 = RVX_DF_IMAGE_F32X3,
    P010 = RVX_DF_IMAGE_P010,
    RGB4 = RVX_DF_IMAGE_RGB48,
    RGB = VX_DF_IMAGE_RGB,
    RGBX = VX_DF_IMAGE_RGBX,
    NV12 = VX_DF_IMAGE_NV12,
    NV21 = VX_DF_IMAGE_NV21,
    UYVY = VX_DF_IMAGE_UYVY,
    YUYV = VX_DF_IMAGE_YUYV,
    IYUV = VX_DF_IMAGE_IYUV,
    YUV4 = VX_DF_IMAGE_YUV4,
};

/* The four elements of a threshold. A binary one has only a lower bound. */
enum {
    THRESHOLD_LOWER,
    THRESHOLD_UPPER,
    THRESHOLD_TRUE,
    THRESHOLD_FALSE
};

enum {
    MAX_PLANES = 3,
    MAX_DIMS = 6,
};

struct call;

struct value {
    vx_enum type;   /* VX_TYPE_IMAGE and so on; 0 for an absent argument */
    vx_enum format; /* of an image, a pyramid or a threshold's input; else the element type */
    /* Pixels, columns and rows, LUT entries, bins, an array's capacity or a remap's destination. */
    int width, height;
    bool is_output, is_in_place;

    vx_enum kind;                     /* a threshold's type, or a matrix's VX_PATTERN_* */
    vx_enum output_format;            /* threshold */
    const vx_coordinates2d_t *origin; /* a pattern's, if that is not its centre */
    double scale;                     /* convolution (0 means 1), pyramid */
    int offset, range;                /* distribution; a LUT's offset is set for it */
    int source_width, source_height;  /* remap; by default, the size of the first input image */
    int count;                        /* the items in an array, or the levels of a pyramid */
    int dims[MAX_DIMS];               /* a tensor's, as many as its rank; by default, the trial's */
    int fixed_point;

    /* An input is random, and new on each frame, unless these say otherwise. */
    double low, high; /* of pixels or elements; if both are 0, the whole range (floats: -1..1) */
    const double *values; /* every element, row by row */
    bool has_specials;    /* floats: now and then a NaN, an infinity, -0 or a denormal */
    const void *bytes;    /* a scalar's struct */
    bool is_constant;     /* random once: for contents that are baked into the program */
    /* Runs after every input has its random contents, and may change any of them. */
    void (*fill)(struct value *value, struct call *call);

    /* From here on, the harness fills in. */
    void *data;           /* elements, array items, or a remap's vx_coordinates2df_t */
    vx_rectangle_t valid; /* image */
    struct value *levels; /* pyramid */
    const struct layout *layout;
    struct plane {
        uint8_t *bytes;
        int stride;
    } planes[MAX_PLANES];
};

/* Gives a described value zero-filled storage. */
void value_allocate(struct value *value);
void value_randomize(struct value *value, struct rng *rng, int frame);

/* NULL if they are equal, and otherwise where they first differ. */
const char *value_difference(const struct value *expected, const struct value *actual);
const char *value_describe(const struct value *value);

/*
 * The elements of a scalar (index 0), tensor, LUT, matrix, convolution, distribution or threshold.
 * Setting one rounds a float to nearest even, or keeps an integer's low bits. Fixed point is raw.
 */
double element(const struct value *value, int index);
void set_element(struct value *value, int index, double number);
int element_count(const struct value *value);
vx_enum element_type(const struct value *value);
size_t type_size(vx_enum type);
vx_coordinates2d_t matrix_origin(const struct value *matrix);

bool is_float(vx_enum type);

/* These take an image format or an integer type. */
int64_t lowest(vx_enum format);
int64_t highest(vx_enum format);
int64_t saturate(vx_enum format, int64_t number);

/* Images. Reading or writing outside one fails the test. Writing keeps the low bits. */
struct value *new_image(vx_enum format, int width, int height);
int64_t pixel(const struct value *image, int x, int y);
void set_pixel(struct value *image, int x, int y, int64_t number);
bool has_floats(const struct value *image);
double level(const struct value *image, int x, int y); /* the number that a pixel stands for */
double level_from_bits(const struct value *image, int64_t bits);
int64_t float_bits(float number); /* with the canonical NaN */

/* The pixel that is nearest to a number, where halves go to even. It saturates, and NaN gives 0. */
int64_t nearest_pixel(const struct value *image, double number);
vx_rectangle_t whole_image(const struct value *image);
bool is_inside(vx_rectangle_t area, int64_t x, int64_t y);

/* Channels are R, G, B, A or Y, U, V, in that order, and x and y count a channel's own samples. */
int channel_count(const struct value *image);
int channel_width(const struct value *image, int channel);
int channel_height(const struct value *image, int channel);
int64_t sample(const struct value *image, int channel, int x, int y);
void set_sample(struct value *image, int channel, int x, int y, int64_t number);
