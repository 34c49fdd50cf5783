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

/* A view of `rect` in `format`, whose plane 0 is the parent's `plane`. */
static vx_image create_view(vx_image parent, vx_rectangle_t rect, int plane, vx_df_image format)
{
    object_follow_root(&parent->object);
    const struct meta *whole = &parent->object.meta;
    struct format_plane sampling = format_find(whole->format)->planes[plane];
    struct meta meta = {
        .type = VX_TYPE_IMAGE,
        .format = format,
        .width = (rect.end_x - rect.start_x) >> sampling.x_shift,
        .height = (rect.end_y - rect.start_y) >> sampling.y_shift,
        .image.space = (vx_enum)format == whole->format ? whole->image.space : 0,
        .image.range = whole->image.range,
        .image.has_set_space = whole->image.has_set_space,
        .image.has_set_range = whole->image.has_set_range,
    };
    struct diag diag = {0};
    struct object *object;
    if (object_create_view(&parent->object, &meta, &diag, &object) == VX_SUCCESS) {
        vx_image view = (vx_image)object;
        view->first_plane = parent->first_plane + plane;
        view->x = (parent->x + rect.start_x) >> sampling.x_shift;
        view->y = (parent->y + rect.start_y) >> sampling.y_shift;
        view->uniform_value = parent->uniform_value;
        object->box = image_box(parent, rect);
        object->meta.image.valid = image_part_within(whole->image.valid, rect, sampling);
        erosion_inherit(object, &parent->object);
        object_list_view(object);
    }
    return object_hand_out(parent->object.reference.context, object, &diag);
}

/* What inference settles could change under a view. */
static bool has_fixed_shape(vx_image image)
{
    const struct meta *declared = &image->object.declared;
    return declared->width && declared->height && format_find(declared->format);
}

static vx_image refuse_open_parent(vx_context context)
{
    return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                           "a virtual image needs a declared size and format to have a view");
}

vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t *rect)
{
    if (!reference_is(parent, VX_TYPE_IMAGE))
        return NULL;
    vx_context context = parent->object.reference.context;
    if (!has_fixed_shape(parent))
        return refuse_open_parent(context);
    vx_status status = host_check_rect(&parent->object, rect);
    if (status != VX_SUCCESS)
        return reference_logged_error(context, status);

    /* It starts on a whole byte, and on a whole sample of every channel. */
    const struct format *format = format_find(parent->object.meta.format);
    struct format_channel coarsest = format->channels[format->channel_count - 1];
    vx_uint32 step_x = format->code == VX_DF_IMAGE_U1 ? 8 : 1 << coarsest.x_shift;
    vx_uint32 step_y = 1 << coarsest.y_shift;
    if (rect->start_x % step_x || rect->start_y % step_y)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "ROI starts at (%u,%u); %s needs multiples of (%u,%u)",
                               rect->start_x, rect->start_y, name_of(format->code).text, step_x,
                               step_y);
    return create_view(parent, *rect, 0, format->code);
}

vx_image vxCreateImageFromChannel(vx_image parent, vx_enum channel)
{
    if (!reference_is(parent, VX_TYPE_IMAGE))
        return NULL;
    vx_context context = parent->object.reference.context;
    if (!has_fixed_shape(parent))
        return refuse_open_parent(context);

    const struct format *format = format_find(parent->object.meta.format);
    int index = format_channel_index(format, channel);
    if (index < 0 || format->plane_count == 1 || format->channels[index].step != 1)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "%s has no plane that holds %s alone", name_of(format->code).text,
                               name_of(channel).text);

    vx_image view = create_view(parent, image_bounds(parent), format->channels[index].plane,
                                format_with(format->sample_type, 1));
    size_t size = context_type_size(context, format->sample_type);
    if (reference_is(view, VX_TYPE_IMAGE)) {
        view->uniform_value = (vx_pixel_value_t){.reserved = {0}};
        memcpy(&view->uniform_value, parent->uniform_value.reserved + index * size, size);
    }
    return view;
}
