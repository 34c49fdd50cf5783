/* ROIs and channels: images that look into another's pixels. */
#include "base/arith.h"
#include "base/names.h"
#include "vx/context.h"
#include "vx/erosion.h"
#include "vx/host.h"
#include "vx/image.h"

/* What a view covers of one plane of its root, in that plane's pixels; nothing if it has none. */
static vx_rectangle_t footprint(const struct _vx_image *image, int root_plane)
{
    const struct meta *meta = &image->object.meta;
    const struct format *format = format_find(meta->format);
    int index = root_plane - image->first_plane;
    if (index < 0 || index >= format->plane_count)
        return (vx_rectangle_t){0};

    struct format_plane plane = format->planes[index];
    vx_uint32 x = image->x >> plane.x_shift, y = image->y >> plane.y_shift;
    return (vx_rectangle_t){x, y, x + (meta->width >> plane.x_shift),
                            y + (meta->height >> plane.y_shift)};
}

/* Across and down in pixels of the root's plane 0, and then through its planes. */
struct box image_view_bounds(const struct object *view)
{
    const struct _vx_image *image = (const struct _vx_image *)view;
    vx_rectangle_t rect = footprint(image, image->first_plane);
    struct format_plane plane = format_find(view->root->meta.format)->planes[image->first_plane];
    int end_plane = image->first_plane + format_find(view->meta.format)->plane_count;
    return (struct box){
        .start = {rect.start_x << plane.x_shift, rect.start_y << plane.y_shift, image->first_plane},
        .end = {rect.end_x << plane.x_shift, rect.end_y << plane.y_shift, end_plane, 1, 1, 1},
    };
}

bool image_overlaps(const struct object *a, const struct object *b)
{
    for (int plane = 0; plane < FORMAT_MAX_PLANES; plane++) {
        vx_rectangle_t p = footprint((const struct _vx_image *)a, plane);
        vx_rectangle_t q = footprint((const struct _vx_image *)b, plane);
        if (max_of(p.start_x, q.start_x) < min_of(p.end_x, q.end_x) &&
            max_of(p.start_y, q.start_y) < min_of(p.end_y, q.end_y))
            return true;
    }
    return false;
}

/* An ROI starts on a whole byte, and on a whole sample of every channel. */
static vx_status check_start(const struct format *format, vx_rectangle_t rect, struct diag *diag)
{
    struct format_channel coarsest = format->channels[format->channel_count - 1];
    vx_uint32 step_x = format->code == VX_DF_IMAGE_U1 ? 8 : 1 << coarsest.x_shift;
    vx_uint32 step_y = 1 << coarsest.y_shift;
    if (rect.start_x % step_x == 0 && rect.start_y % step_y == 0)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                      "ROI starts at (%u,%u); %s needs multiples of (%u,%u)", rect.start_x,
                      rect.start_y, name_of(format->code).text, step_x, step_y);
}

/* The plane that holds a channel and no other, or -1. */
static int plane_of_channel(const struct format *format, vx_enum channel)
{
    int index = format_channel_index(format, channel);
    bool is_alone = index >= 0 && format->plane_count > 1 && format->channels[index].step == 1;
    return is_alone ? format->channels[index].plane : -1;
}

static vx_status check_channel(const struct format *format, vx_enum channel, struct diag *diag)
{
    if (plane_of_channel(format, channel) >= 0)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "%s has no plane that holds %s alone",
                      name_of(format->code).text, name_of(channel).text);
}

/* Of a view of `rect`, and of one channel unless that is 0. It is open where `whole` is. */
static struct meta describe_view(const struct meta *whole, vx_rectangle_t rect, vx_enum channel)
{
    struct meta meta = {
        .type = VX_TYPE_IMAGE,
        .format = whole->format,
        .width = rect.end_x - rect.start_x,
        .height = rect.end_y - rect.start_y,
        .image = whole->image,
    };
    if (!channel)
        return meta;

    meta.image.space = 0;
    const struct format *format = format_find(whole->format);
    if (format) {
        struct format_plane sampling = format->planes[plane_of_channel(format, channel)];
        meta.format = format_with(format->sample_type, 1);
        meta.width >>= sampling.x_shift;
        meta.height >>= sampling.y_shift;
    } else if (channel != VX_CHANNEL_Y && channel != VX_CHANNEL_0) {
        meta.width = meta.height = 0; /* it may be subsampled */
    }
    return meta;
}

/* Puts a view on `rect` of a complete parent, with the parent's `plane` as its plane 0. */
static void place_view(vx_image view, vx_image parent, vx_rectangle_t rect, int plane)
{
    const struct meta *whole = &parent->object.meta;
    struct format_plane sampling = format_find(whole->format)->planes[plane];
    view->first_plane = parent->first_plane + plane;
    view->x = (parent->x + rect.start_x) >> sampling.x_shift;
    view->y = (parent->y + rect.start_y) >> sampling.y_shift;
    view->object.box = image_box(parent, rect);
    view->object.meta.image.valid = image_part_within(whole->image.valid, rect, sampling);
    erosion_inherit(&view->object, &parent->object);
}

vx_status image_fit_view(struct object *object, struct diag *diag)
{
    vx_image view = (vx_image)object, root = image_root(view);
    const struct format *format = format_find(root->object.meta.format);
    vx_rectangle_t rect = view->area.end_x ? view->area : image_bounds(root);
    int plane = view->channel ? plane_of_channel(format, view->channel) : 0;
    vx_status status = view->channel ? check_channel(format, view->channel, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS && (!view->channel || plane > 0)) /* luma can be cut anywhere */
        status = check_start(format, rect, diag);
    if (status != VX_SUCCESS)
        return status;

    struct meta meta = describe_view(&root->object.meta, rect, view->channel);
    const struct meta *own = &object->declared;
    if (own->image.has_set_space)
        meta.image.space = own->image.space;
    if (own->image.has_set_range)
        meta.image.range = own->image.range;
    meta.image.has_set_space |= own->image.has_set_space;
    meta.image.has_set_range |= own->image.has_set_range;
    status = image_settle(object->reference.context, &meta, false, diag);
    if (status == VX_SUCCESS) {
        object->meta = meta;
        place_view(view, root, rect, plane);
    }
    return status;
}

/* `rect` is NULL for a channel, and `channel` is 0 for an ROI. */
static struct object *create_view(vx_image parent, const vx_rectangle_t *rect, vx_enum channel,
                                  struct diag *diag)
{
    object_follow_root(&parent->object);
    const struct meta *whole = object_known_meta(&parent->object);
    vx_rectangle_t part = rect ? *rect : meta_whole_image(whole);
    struct meta meta = describe_view(whole, part, channel);
    struct object *object;
    if (object_create_view(&parent->object, &meta, diag, &object) != VX_SUCCESS)
        return NULL;

    vx_image view = (vx_image)object;
    if (image_root(parent) && object_has_open_root(object)) {
        vx_uint32 x = parent->area.start_x, y = parent->area.start_y;
        view->area = rect ? (vx_rectangle_t){x + part.start_x, y + part.start_y, x + part.end_x,
                                             y + part.end_y}
                          : parent->area;
        view->channel = channel ? channel : parent->channel;
    } else {
        place_view(view, parent, part,
                   channel ? plane_of_channel(format_find(whole->format), channel) : 0);
    }
    object_list_view(object);
    return object;
}

vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t *rect)
{
    if (!reference_is(parent, VX_TYPE_IMAGE))
        return NULL;
    vx_context context = parent->object.reference.context;
    const struct meta *whole = object_known_meta(&parent->object);
    if (whole->width == 0 || whole->height == 0)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "a virtual image needs a declared size to have an ROI");
    vx_status status = host_check_rect(&parent->object, rect);
    if (status != VX_SUCCESS)
        return reference_logged_error(context, status);

    struct diag diag = {0};
    const struct format *format = format_find(whole->format);
    struct object *view = NULL;
    if (!format || check_start(format, *rect, &diag) == VX_SUCCESS)
        view = create_view(parent, rect, 0, &diag);
    if (view)
        ((vx_image)view)->uniform_value = parent->uniform_value;
    return object_hand_out(context, view, &diag);
}

/* For a parent whose format is open: whether any that it may get would do. */
static vx_status check_open_channel(vx_image parent, vx_enum channel, struct diag *diag)
{
    if (parent->channel)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "a channel has no channels");
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++) {
        if (plane_of_channel(format, channel) >= 0)
            return VX_SUCCESS;
    }
    return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                      "no format has a plane that holds %s alone", name_of(channel).text);
}

vx_image vxCreateImageFromChannel(vx_image parent, vx_enum channel)
{
    if (!reference_is(parent, VX_TYPE_IMAGE))
        return NULL;
    vx_context context = parent->object.reference.context;
    struct diag diag = {0};
    const struct format *format = format_find(object_known_meta(&parent->object)->format);
    vx_status status =
        format ? check_channel(format, channel, &diag) : check_open_channel(parent, channel, &diag);
    struct object *view = status == VX_SUCCESS ? create_view(parent, NULL, channel, &diag) : NULL;
    if (view && format) {
        size_t size = context_type_size(context, format->sample_type);
        memcpy(&((vx_image)view)->uniform_value,
               parent->uniform_value.reserved + format_channel_index(format, channel) * size, size);
    }
    return object_hand_out(context, view, &diag);
}
