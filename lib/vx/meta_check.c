/* The checks that several types of object make of their meta. */
#include <inttypes.h>

#include "base/names.h"
#include "vx/context.h"
#include "vx/object_class.h"

vx_status meta_check_count(const struct meta *meta, const char *what, uint64_t count, uint64_t most,
                           struct diag *diag)
{
    if (count >= 1 && count <= most)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                      "%s %s is %" PRIu64 ", expected 1 to %" PRIu64, name_of(meta->type).text,
                      what, count, most);
}

vx_status meta_check_sides(const struct meta *meta, bool may_be_open, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    if (meta->width || !may_be_open)
        status = meta_check_count(meta, "width", meta->width, RVX_MAX_SIDE, diag);
    if (status == VX_SUCCESS && (meta->height || !may_be_open))
        status = meta_check_count(meta, "height", meta->height, RVX_MAX_SIDE, diag);
    if (status == VX_SUCCESS && (uint64_t)meta->width * meta->height > RVX_MAX_PIXELS)
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION, "%s is %ux%u, expected at most %d %s",
                          name_of(meta->type).text, meta->width, meta->height, RVX_MAX_PIXELS,
                          meta->type == VX_TYPE_MATRIX ? "elements" : "pixels");
    return status;
}

vx_status meta_settle_items(vx_context context, struct meta *meta, struct diag *diag)
{
    meta->item_size = context_type_size(context, meta->format);
    if (meta->item_size > 0)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_TYPE,
                      "%s type is %s, expected a number, a standard struct or a registered one",
                      name_of(meta->type).text, name_of(meta->format).text);
}
