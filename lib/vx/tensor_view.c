/* Tensors and images that look into a tensor's elements. */
#include "base/names.h"
#include "vx/image.h"
#include "vx/tensor.h"

bool tensor_overlaps(const struct object *a, const struct object *b)
{
    return box_meets(&a->box, &b->box);
}

/* Dimensions that the program leaves out are taken at index 0. */
vx_status tensor_find_box(vx_tensor tensor, vx_size rank, const vx_size *start, const vx_size *end,
                          struct box *out)
{
    const struct tensor_shape *shape = &tensor->object.meta.tensor.shape;
    *out = tensor->object.box;
    if (rank == 0 || rank > shape->rank)
        return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                              "%zu dimensions were given, expected 1 to %zu", rank, shape->rank);

    for (size_t i = 0; i < TENSOR_MAX_DIMS; i++) {
        vx_size from = i < rank && start ? start[i] : 0;
        vx_size to = i >= rank ? 1 : end ? end[i] : shape->dims[i];
        if (from >= to || to > shape->dims[i])
            return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                                  "range %zu to %zu of dimension %zu is empty, or not inside the "
                                  "%s tensor",
                                  from, to, i, tensor_shape_text(shape).text);
        out->end[i] = out->start[i] + to;
        out->start[i] += from;
    }
    return VX_SUCCESS;
}

static vx_status check_image_format(vx_df_image code, vx_enum type, struct diag *diag)
{
    const struct format *format = format_find(code);
    if (format && format->channel_count == 1 && format->sample_type == type)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_FORMAT, "%s images cannot hold %s elements",
                      name_of(code).text, name_of(type).text);
}

/* Only the type can have been open, since a tensor with no declared shape has no views. */
vx_status tensor_fit_view(struct object *view, struct diag *diag)
{
    const struct meta *whole = &view->root->meta;
    if (view->meta.type == VX_TYPE_IMAGE)
        return check_image_format(view->meta.format, whole->format, diag);
    view->meta.format = whole->format;
    view->meta.item_size = whole->item_size;
    view->meta.tensor.fixed_point = whole->tensor.fixed_point;
    return VX_SUCCESS;
}

static vx_status check_shape_is_known(vx_tensor parent)
{
    if (tensor_count(&object_known_meta(&parent->object)->tensor.shape) > 0)
        return VX_SUCCESS;
    return reference_fail(parent, VX_ERROR_INVALID_PARAMETERS,
                          "a virtual tensor needs a declared shape to have a view");
}

vx_tensor vxCreateTensorFromView(vx_tensor tensor, vx_size num_dims, const vx_size *start,
                                 const vx_size *end)
{
    if (!reference_is(tensor, VX_TYPE_TENSOR))
        return NULL;
    vx_context context = tensor->object.reference.context;
    struct box box = {0};
    vx_status status = check_shape_is_known(tensor);
    if (status == VX_SUCCESS)
        status = tensor_find_box(tensor, num_dims, start, end, &box);
    if (status != VX_SUCCESS)
        return reference_logged_error(context, status);

    struct meta meta = *object_known_meta(&tensor->object);
    meta.tensor.shape.rank = num_dims;
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        meta.tensor.shape.dims[i] = box.end[i] - box.start[i];
    struct diag diag = {0};
    struct object *view;
    if (object_create_view(&tensor->object, &meta, &diag, &view) == VX_SUCCESS) {
        view->box = box;
        object_list_view(view);
    }
    return object_hand_out(context, view, &diag);
}

/* The array is a view too, of all its slices, so that a node that takes it whole is ordered. */
static vx_status add_slices(struct object *array, vx_size step, vx_df_image format,
                            struct diag *diag)
{
    struct box box = array->box;
    struct meta meta = {
        .type = VX_TYPE_IMAGE,
        .format = format,
        .width = box.end[0] - box.start[0],
        .height = box.end[1] - box.start[1],
    };
    array->items = calloc(array->meta.count, sizeof *array->items);
    if (!array->items)
        return diag_no_memory(diag);

    for (size_t i = 0; i < array->meta.count; i++, box.start[2] += step) {
        vx_status status = object_create_view(array, &meta, diag, &array->items[i]);
        if (status != VX_SUCCESS)
            return status;
        vx_image image = (vx_image)array->items[i];
        box.end[2] = box.start[2] + 1;
        image->object.container = array;
        image->object.index = (int)i;
        image->object.box = box;
        image->x = box.start[0];
        image->y = box.start[1];
        object_list_view(&image->object);
    }
    return VX_SUCCESS;
}

static vx_status find_slices(vx_tensor tensor, const vx_rectangle_t *rect, vx_size count,
                             vx_size jump, vx_df_image code, vx_size *step, struct box *box)
{
    const struct meta *meta = object_known_meta(&tensor->object);
    const vx_size *dims = meta->tensor.shape.dims;
    if (!rect || meta->tensor.shape.rank != 3)
        return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                              "images need a rectangle of a tensor with 3 dimensions");

    /* A tensor whose type is open must get that of the images. */
    const struct format *format = format_find(code);
    bool can_be_tensor = format && tensor_element_size(format->sample_type) > 0;
    vx_enum type =
        format_is_open(meta->format) && can_be_tensor ? format->sample_type : meta->format;
    struct diag diag = {0};
    if (check_image_format(code, type, &diag) != VX_SUCCESS)
        return reference_report(tensor, &diag);

    vx_size slice = dims[0] * dims[1] * tensor_element_size(type);
    *step = count > 1 ? jump / slice : 1;
    if (count == 0 || *step == 0 || (count > 1 && jump % slice) ||
        count - 1 > (dims[2] - 1) / *step)
        return reference_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                              "%zu images, %zu bytes apart, do not fall on the tensor's %zu slices "
                              "of %zu bytes",
                              count, jump, dims[2], slice);
    vx_size start[] = {rect->start_x, rect->start_y, 0};
    vx_size end[] = {rect->end_x, rect->end_y, (count - 1) * *step + 1};
    return tensor_find_box(tensor, 3, start, end, box);
}

vx_object_array vxCreateImageObjectArrayFromTensor(vx_tensor tensor, const vx_rectangle_t *rect,
                                                   vx_size count, vx_size jump, vx_df_image format)
{
    if (!reference_is(tensor, VX_TYPE_TENSOR))
        return NULL;
    vx_context context = tensor->object.reference.context;
    struct box box = {0};
    vx_size step = 0;
    vx_status status = check_shape_is_known(tensor);
    if (status == VX_SUCCESS)
        status = find_slices(tensor, rect, count, jump, format, &step, &box);
    if (status != VX_SUCCESS)
        return reference_logged_error(context, status);

    struct meta meta = {.type = VX_TYPE_OBJECT_ARRAY, .format = VX_TYPE_IMAGE, .count = count};
    struct diag diag = {0};
    struct object *array;
    if (object_create_view(&tensor->object, &meta, &diag, &array) == VX_SUCCESS) {
        array->box = box;
        add_slices(array, step, format, &diag);
    }
    return object_hand_out(context, array, &diag);
}
