/* Shorthand for the tests of data objects. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "support/openvx.h"

#define HOST VX_MEMORY_TYPE_HOST

/* assert_attribute(vxQueryImage, image, VX_IMAGE_WIDTH, vx_uint32, 640) */
#define assert_attribute(query, object, attribute, type, expected)   \
    do {                                                             \
        type actual = 0;                                             \
        assert_ok(query(object, attribute, &actual, sizeof actual)); \
        assert_int_equal(actual, (type)(expected));                  \
    } while (0)

#define assert_active_references(count) \
    assert_attribute(vxQueryContext, test_context(), VX_CONTEXT_REFERENCES, vx_uint32, count)

/* Copies a rectangle of a plane to or from rows of `row_size` bytes. */
static inline vx_status copy_patch(vx_image image, vx_rectangle_t rect, vx_uint32 plane,
                                   int pixel_size, int row_size, void *bytes, vx_enum usage)
{
    vx_imagepatch_addressing_t addr = {.stride_x = pixel_size, .stride_y = row_size};
    return vxCopyImagePatch(image, &rect, plane, &addr, bytes, usage, HOST);
}
