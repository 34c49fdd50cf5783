/* What the files about images share. */
#pragma once

#include "vx/object_class.h"
#include "vx/region.h"

struct _vx_image {
    struct object object;

    /* A view's plane 0 is this plane of its root, from this pixel of that plane on. */
    int first_plane;
    vx_uint32 x, y;

    /* What an open view was asked to show: a part of its root, and a channel. Zeros mean all. */
    vx_rectangle_t area;
    vx_enum channel;

    /* The pixels of an image from a handle; `at` is NULL while the program has taken them back. */
    bool is_from_handle;
    struct patch handle[FORMAT_MAX_PLANES];

    vx_pixel_value_t uniform_value;

    /* The valid region that the program gave, until a run writes the image. */
    bool has_given_valid;
    vx_rectangle_t given_valid;
};

/* NULL if the image looks into a tensor. */
static inline vx_image image_root(const struct _vx_image *image)
{
    return (vx_image)object_as(object_root(&image->object), VX_TYPE_IMAGE);
}

static inline vx_rectangle_t image_bounds(const struct _vx_image *image)
{
    return (vx_rectangle_t){0, 0, image->object.meta.width, image->object.meta.height};
}

/* Checks a format, and a size, that an image or a pyramid is to have. */
vx_status image_settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag);

/*
 * The part of a plane under `rect`, which is in pixels of plane 0: in the image's buffer, or where
 * the program finds it, which differs for an image from a handle.
 */
struct region image_buffer_region(const struct _vx_image *image, int plane, vx_rectangle_t rect);
vx_status image_region(const struct _vx_image *image, int plane, vx_rectangle_t rect,
                       struct diag *diag, struct region *out);

/* For an image that looks into a tensor: the elements under `rect`. */
struct box image_box(const struct _vx_image *image, vx_rectangle_t rect);

/* The program's memory, as it describes it for a plane of an image. */
struct patch image_user_patch(const struct _vx_image *image, void *ptr,
                              const vx_imagepatch_addressing_t *addr);

/* What a view that covers `view` of its parent sees of `part`, in its own pixels. */
vx_rectangle_t image_part_within(vx_rectangle_t part, vx_rectangle_t view,
                                 struct format_plane sampling);

/* The valid region of each image that has these pixels grows to the box round them and itself. */
void image_grow_valid(vx_image image, vx_rectangle_t rect);

/*
 * For a node's output of any type. Verification infers valid regions but writes no pixel, so after
 * it the images get back those that the program gave. After a run they no longer hold.
 */
void image_settle_given_valid(struct object *object, bool was_written);

/* Hooks of image_class. */
struct box image_view_bounds(const struct object *view);
bool image_overlaps(const struct object *a, const struct object *b);
vx_status image_fit_view(struct object *object, struct diag *diag);
vx_status image_transfer(struct object *object, bool is_import, bool may_replace,
                         struct diag *diag);
