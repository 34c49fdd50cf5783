/* What is known of a data object apart from its contents, and how those contents are stored. */
#pragma once

#include <VX/vx_ext_runvx.h>
#include <VX/vx_khr_user_data_object.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TENSOR_MAX_DIMS = RVX_MAX_TENSOR_DIMS
};

/* The largest sides that the context's attributes promise. */
enum {
    CONVOLUTION_MAX_SIDE = 31,
    NONLINEAR_MAX_SIDE = 31,
    OPTICAL_FLOW_MAX_SIDE = 31,
};

/* Dimension 0 varies fastest. Those from `rank` on are 1. */
struct tensor_shape {
    vx_size rank;
    vx_size dims[TENSOR_MAX_DIMS];
};

/* Zero means "not known yet" or "does not apply"; so does a format of VX_DF_IMAGE_VIRT. */
struct meta {
    vx_enum type; /* VX_TYPE_IMAGE, VX_TYPE_SCALAR, ...; 0 for an absent argument */

    /* Image, pyramid, threshold's input: a VX_DF_IMAGE_*. Anything else: its elements' type. */
    vx_enum format;
    /* Image, pyramid's level 0, remap's destination; a matrix's or convolution's columns, rows. */
    vx_uint32 width, height;
    /* Array capacity, LUT entries, bins, pyramid levels, items, delay slots, user data's bytes. */
    vx_size count;
    /* Bytes in a scalar, or in one element of an array, LUT, matrix or the like. */
    vx_size item_size;

    struct {
        vx_enum space, range;
        bool has_set_space, has_set_range; /* by the application, rather than by default */
        vx_rectangle_t valid;
    } image;
    struct {
        vx_float32 scale;
    } pyramid;
    struct {
        vx_enum kind; /* VX_THRESHOLD_TYPE_* */
        vx_df_image output_format;
    } threshold;
    struct {
        vx_uint32 offset; /* the index of the entry for the value 0 */
    } lut;
    struct {
        vx_enum pattern;
        vx_coordinates2d_t origin;
    } matrix;
    struct {
        vx_uint32 scale;
    } convolution;
    struct {
        vx_int32 offset;
        vx_uint32 range;
    } distribution;
    struct {
        vx_uint32 source_width, source_height;
    } remap;
    bool says_rgbx, output_says_rgbx; /* of `format`, and of a threshold's output: see vx/rgbx.h */
    struct {
        struct tensor_shape shape;
        vx_int8 fixed_point; /* an integer's bits after the point */
    } tensor;
    struct {
        vx_char name[VX_MAX_REFERENCE_NAME]; /* of its type; padded with zeros */
    } user_data;
};

/* The status for an object of this type whose format or element type is wrong. */
vx_status format_fault(vx_enum type);

static inline bool format_is_open(vx_enum format)
{
    return format == 0 || format == VX_DF_IMAGE_VIRT;
}

/* A meta's format as the program gave it. */
static inline vx_df_image format_as_stated(vx_df_image format, bool says_rgbx)
{
    return format == VX_DF_IMAGE_RGBA && says_rgbx ? VX_DF_IMAGE_RGBX : format;
}

/* What an object still lacks ("size", "format", ...), or NULL if it can be given storage. */
const char *meta_lacks(const struct meta *meta);

/*
 * The type of a flat object's elements, as it stores them; 0 for one that has none, or has planes.
 */
vx_enum meta_element_type(const struct meta *meta);

static inline vx_rectangle_t meta_whole_image(const struct meta *meta)
{
    return (vx_rectangle_t){0, 0, meta->width, meta->height};
}

/* Gives an image whichever of its sides are still open. */
void meta_give_size(struct meta *meta, vx_uint32 width, vx_uint32 height);

/* Gives user data with no type name that of `wanted`. False if each has one, and they differ. */
bool meta_give_type_name(struct meta *meta, const struct meta *wanted);

/* The part of `bounds` that lies between the given edges. It may be empty, but never inverted. */
vx_rectangle_t rectangle_clip(vx_rectangle_t bounds, int64_t left, int64_t top, int64_t right,
                              int64_t bottom);

/*
 * Each plane of an image is a buffer, laid out by plane_layout(); a remap is one such plane of
 * (x, y) floats. Thresholds and arrays are stored as below, and tensors as op/tensor.h says. Any
 * other object's buffer holds its elements, packed, from byte 0.
 */

/* A threshold is four int32_t. A binary threshold's value is its lower limit. */
enum threshold_word {
    THRESHOLD_LOWER,
    THRESHOLD_UPPER,
    THRESHOLD_TRUE,
    THRESHOLD_FALSE,
    THRESHOLD_WORDS,
};

/* An array is its number of items, as a uint32_t, and then the items from this byte on. */
enum {
    ARRAY_ITEMS_OFFSET = 16
};
