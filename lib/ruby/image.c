/* OpenVX::Image. Its pixels are a string: plane after plane, with no gap between rows. */
#include "base/arith.h"
#include "base/format.h"
#include "openvx.h"

static vx_uint32 query(VALUE self, vx_enum attribute)
{
    vx_uint32 value;
    check_status(vxQueryImage(unwrap(self, VX_TYPE_IMAGE), attribute, &value, sizeof value));
    return value;
}

static VALUE image_width(VALUE self)
{
    return UINT2NUM(query(self, VX_IMAGE_WIDTH));
}

static VALUE image_height(VALUE self)
{
    return UINT2NUM(query(self, VX_IMAGE_HEIGHT));
}

static VALUE image_format(VALUE self)
{
    return UINT2NUM(query(self, VX_IMAGE_FORMAT));
}

struct packing {
    vx_rectangle_t whole;
    int plane_count;
    vx_imagepatch_addressing_t planes[FORMAT_MAX_PLANES];
    size_t offsets[FORMAT_MAX_PLANES], size;
};

/* An image whose format is still open gets one empty plane, which the library refuses to copy. */
static struct packing measure(VALUE self)
{
    const struct format *format = format_find(query(self, VX_IMAGE_FORMAT));
    vx_uint32 width = query(self, VX_IMAGE_WIDTH), height = query(self, VX_IMAGE_HEIGHT);
    struct packing packing = {.whole = {0, 0, width, height},
                              .plane_count = format ? format->plane_count : 1};
    size_t size = 0;
    for (int i = 0; format && i < format->plane_count; i++) {
        struct format_plane plane = format->planes[i];
        packing.planes[i] = (vx_imagepatch_addressing_t){
            .dim_x = width,
            .dim_y = height,
            .stride_x = plane.bits / 8,
            .stride_x_bits = plane.bits,
            .stride_y = divide_up((width >> plane.x_shift) * plane.bits, 8),
        };
        packing.offsets[i] = size;
        size += (size_t)packing.planes[i].stride_y * (height >> plane.y_shift);
    }
    packing.size = size;
    return packing;
}

static VALUE image_new(int argc, VALUE *argv, VALUE klass)
{
    VALUE parent, width, height, format;
    rb_scan_args(argc, argv, "13", &parent, &width, &height, &format);
    vx_uint32 columns = NIL_P(width) ? 0 : NUM2UINT(width),
              rows = NIL_P(height) ? 0 : NUM2UINT(height);
    vx_df_image code = NIL_P(format) ? VX_DF_IMAGE_VIRT : NUM2UINT(format);

    VALUE self = wrapper_new(klass, parent);
    if (is_graph(parent))
        return wrapper_adopt(
            self, vxCreateVirtualImage(unwrap(parent, VX_TYPE_GRAPH), columns, rows, code));
    wrapper_adopt(self, vxCreateImage(unwrap(parent, VX_TYPE_CONTEXT), columns, rows, code));
    return wrapper_weigh(self, measure(self).size);
}

static VALUE copy(VALUE self, const struct packing *packing, VALUE pixels, vx_enum usage)
{
    for (int i = 0; i < packing->plane_count; i++)
        check_status(vxCopyImagePatch(
            unwrap(self, VX_TYPE_IMAGE), &packing->whole, i, &packing->planes[i],
            RSTRING_PTR(pixels) + packing->offsets[i], usage, VX_MEMORY_TYPE_HOST));
    return pixels;
}

static VALUE image_pixels(VALUE self)
{
    struct packing packing = measure(self);
    return copy(self, &packing, bytes_new(packing.size), VX_READ_ONLY);
}

static VALUE image_set_pixels(VALUE self, VALUE pixels)
{
    StringValue(pixels);
    struct packing packing = measure(self);
    require_size(pixels, packing.size);
    return copy(self, &packing, pixels, VX_WRITE_ONLY);
}

void define_image_class(void)
{
    VALUE image = define_reference_class("Image");
    rb_define_singleton_method(image, "new", image_new, -1);
    rb_define_method(image, "width", image_width, 0);
    rb_define_method(image, "height", image_height, 0);
    rb_define_method(image, "format", image_format, 0);
    rb_define_method(image, "pixels", image_pixels, 0);
    rb_define_method(image, "pixels=", image_set_pixels, 1);
}
