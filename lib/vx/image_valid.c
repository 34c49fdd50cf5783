/* Valid regions as the program sets them, and as an image shares them with its views. */
#include <string.h>

#include "base/arith.h"
#include "vx/context.h"
#include "vx/erosion.h"
#include "vx/host.h"
#include "vx/image.h"

static bool is_empty(vx_rectangle_t rect)
{
    return rect.start_x >= rect.end_x || rect.start_y >= rect.end_y;
}

/* How the image's plane 0 samples plane 0 of its root. */
static struct format_plane sampling_of(const struct _vx_image *image)
{
    return format_find(image_root(image)->object.meta.format)->planes[image->first_plane];
}

static vx_rectangle_t to_root(const struct _vx_image *image, vx_rectangle_t rect)
{
    struct format_plane plane = sampling_of(image);
    return (vx_rectangle_t){
        (image->x + rect.start_x) << plane.x_shift, (image->y + rect.start_y) << plane.y_shift,
        (image->x + rect.end_x) << plane.x_shift, (image->y + rect.end_y) << plane.y_shift};
}

/* A coordinate of the parent, as one of a view that spans `start` to `end` of it. */
static vx_uint32 within(vx_uint32 at, vx_uint32 start, vx_uint32 end, int shift)
{
    return (min_of(max_of(at, start), end) - start) >> shift;
}

vx_rectangle_t image_part_within(vx_rectangle_t part, vx_rectangle_t view,
                                 struct format_plane sampling)
{
    return (vx_rectangle_t){
        within(part.start_x, view.start_x, view.end_x, sampling.x_shift),
        within(part.start_y, view.start_y, view.end_y, sampling.y_shift),
        within(part.end_x, view.start_x, view.end_x, sampling.x_shift),
        within(part.end_y, view.start_y, view.end_y, sampling.y_shift),
    };
}

static vx_rectangle_t from_root(const struct _vx_image *image, vx_rectangle_t rect)
{
    return image_part_within(rect, to_root(image, image_bounds(image)), sampling_of(image));
}

void object_follow_root(struct object *object)
{
    const struct object *root = object->root;
    if (!root || root->meta.type != VX_TYPE_IMAGE || object->awaits_root ||
        object->writes == root->writes)
        return;
    object->meta.image.valid = from_root((vx_image)object, root->meta.image.valid);
    object->writes = root->writes;
    ((vx_image)object)->has_given_valid = false;
    erosion_inherit(object, root);
}

static void give_valid(vx_image image, vx_rectangle_t valid)
{
    image->object.meta.image.valid = image->given_valid = valid;
    image->has_given_valid = true;
    erosion_inherit(&image->object, NULL);
}

static void grow_one(vx_image image, vx_rectangle_t more)
{
    if (is_empty(more))
        return;
    object_follow_root(&image->object);
    vx_rectangle_t old = image->object.meta.image.valid, whole = image_bounds(image);
    if (is_empty(old))
        old = more;
    vx_rectangle_t both = {min_of(old.start_x, more.start_x), min_of(old.start_y, more.start_y),
                           max_of(old.end_x, more.end_x), max_of(old.end_y, more.end_y)};
    if (memcmp(&both, &whole, sizeof whole) == 0)
        give_valid(image, both);
    else
        image->object.meta.image.valid = both; /* what a loop has eroded, it would erode again */
}

void image_grow_valid(vx_image image, vx_rectangle_t rect)
{
    vx_image root = image_root(image);
    bool is_placed = root && !meta_lacks(&root->object.meta) && !image->object.awaits_root;
    if (!is_placed || !object_has_views(&image->object)) {
        grow_one(image, rect);
        return;
    }
    vx_rectangle_t area = to_root(image, rect);
    pthread_mutex_lock(&image->object.reference.context->lock);
    for (struct object *view = LIST_FIRST(&root->object.view_list); view;
         view = LIST_NEXT(view, view_link)) {
        object_follow_root(view); /* before the root's region changes */
        if (!view->awaits_root && image_overlaps(view, &image->object))
            grow_one((vx_image)view, from_root((vx_image)view, area));
    }
    pthread_mutex_unlock(&image->object.reference.context->lock);
    grow_one(root, area);
}

void image_settle_given_valid(struct object *object, bool was_written)
{
    for (vx_size i = 0; object->items && i < object->meta.count; i++)
        image_settle_given_valid(object->items[i], was_written);
    if (object->root)
        image_settle_given_valid(object->root, was_written);
    if (object->meta.type != VX_TYPE_IMAGE || object->is_virtual)
        return;

    vx_image image = (vx_image)object;
    if (was_written)
        image->has_given_valid = false;
    else if (image->has_given_valid)
        give_valid(image, image->given_valid);
}

vx_status vxGetValidRegionImage(vx_image image, vx_rectangle_t *rect)
{
    if (!reference_is(image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    if (!rect)
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the rectangle");
    object_follow_root(&image->object);
    *rect = image->object.meta.image.valid;
    return VX_SUCCESS;
}

vx_status vxSetImageValidRectangle(vx_image image, const vx_rectangle_t *rect)
{
    if (!reference_is(image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = host_check_loans(&image->object, VX_WRITE_ONLY);
    if (status != VX_SUCCESS)
        return status;
    object_follow_root(&image->object); /* now, or it would replace this rectangle later */

    vx_rectangle_t bounds = image_bounds(image), valid = rect ? *rect : bounds;
    if (valid.start_x > valid.end_x || valid.end_x > bounds.end_x || valid.start_y > valid.end_y ||
        valid.end_y > bounds.end_y)
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS,
                              "valid region (%u,%u)-(%u,%u) is not inside the %ux%u image",
                              valid.start_x, valid.start_y, valid.end_x, valid.end_y, bounds.end_x,
                              bounds.end_y);
    if (memcmp(&valid, &bounds, sizeof bounds) == 0)
        image_grow_valid(image, bounds);
    give_valid(image, valid);
    return VX_SUCCESS;
}
