/* What the graph asks of data objects. */
#include "vx/object.h"
#include "support/openvx.h"
#include "vx/delay.h"
#include "vx/handle.h"

static struct object *as_object(void *handle)
{
    struct object *object = object_from(handle);
    if (!object)
        FAIL("no data object: %s", log_text());
    return object;
}

static struct object *roi(void *image, vx_uint32 left, vx_uint32 right)
{
    return as_object(vxCreateImageFromROI(image, &(vx_rectangle_t){left, 0, right, 2}));
}

TEST(views_overlap_only_where_they_share_pixels)
{
    vx_image image = vxCreateImage(test_context(), 8, 2, VX_DF_IMAGE_IYUV);
    struct object *y = as_object(vxCreateImageFromChannel(image, VX_CHANNEL_Y));
    struct object *u = as_object(vxCreateImageFromChannel(image, VX_CHANNEL_U));
    struct object *right_u =
        as_object(vxCreateImageFromROI((vx_image)u, &(vx_rectangle_t){2, 0, 4, 1}));

    assert_true(object_overlaps(as_object(image), u));
    assert_false(object_overlaps(y, u));
    assert_false(object_overlaps(roi(image, 0, 4), roi(image, 4, 8)));
    assert_true(object_overlaps(roi(image, 0, 6), roi(image, 4, 8)));
    assert_false(object_overlaps(roi(image, 0, 4), right_u));
    assert_true(object_overlaps(roi(image, 0, 6), right_u));
}

TEST(a_container_overlaps_its_items_and_their_views)
{
    vx_pyramid pyramid = vxCreatePyramid(test_context(), 2, 0.5f, 8, 8, VX_DF_IMAGE_U8);
    vx_image top = vxGetPyramidLevel(pyramid, 1);
    assert_true(object_overlaps(roi(top, 0, 1), as_object(pyramid)));
    assert_false(object_overlaps(as_object(top), as_object(vxGetPyramidLevel(pyramid, 0))));
}

TEST(a_place_in_a_delay_follows_ageing_down_to_a_level)
{
    vx_context context = test_context();
    vx_pyramid pyramid = vxCreatePyramid(context, 3, 0.5f, 8, 8, VX_DF_IMAGE_U8);
    vx_object_array array = vxCreateObjectArray(context, (vx_reference)pyramid, 2);
    vx_delay delay = vxCreateDelay(context, (vx_reference)array, 3);
    assert_ok(vxAgeDelay(delay));

    struct object *newest = as_object(vxGetReferenceFromDelay(delay, 0))->items[1]->items[2];
    struct object *older = as_object(vxGetReferenceFromDelay(delay, -1))->items[1]->items[2];
    struct delay_place place = delay_place_of(older);
    assert_ptr_equal(delay_object_at(&place), older);
    assert_ok(vxAgeDelay(delay));
    assert_ptr_equal(delay_object_at(&place), newest);
    assert_null(delay_place_of(as_object(pyramid)->items[0]).delay);
}

TEST(a_virtual_pyramid_keeps_its_levels_when_its_size_is_inferred)
{
    vx_graph graph = vxCreateGraph(test_context());
    struct object *pyramid =
        as_object(vxCreateVirtualPyramid(graph, 2, 0.5f, 0, 0, VX_DF_IMAGE_VIRT));
    struct object *top = as_object(vxGetPyramidLevel((vx_pyramid)pyramid, 1));
    struct meta meta = pyramid->declared;
    meta.format = VX_DF_IMAGE_S16;
    for (meta.width = meta.height = 5; meta.width < 200; meta.width *= 5) {
        struct op_storage planes[FORMAT_MAX_PLANES];
        assert_ok(object_adopt(pyramid, &meta, &(struct diag){0}));
        object_storage(top, planes);
        assert_int_equal(top->meta.width, meta.width / 2 + 1);
        assert_int_equal(planes[0].buffer_size, plane_layout(top->meta.width, 3, 16).size);
    }
}

TEST(a_view_of_a_handle_transfers_only_its_rectangle)
{
    uint8_t memory[] = {1, 2, 3, 4, 5, 6};
    vx_imagepatch_addressing_t addr = {.dim_x = 3, .dim_y = 2, .stride_x = 1, .stride_y = 3};
    vx_image image = vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &addr,
                                             (void *[]){memory}, VX_MEMORY_TYPE_HOST);
    assert_ok(handle_import(roi(image, 1, 2), &(struct diag){0}));
    memory[1] = memory[4] = 9;
    assert_ok(handle_export(roi(image, 1, 3), &(struct diag){0}));
    assert_memory_equal(memory, ((uint8_t[]){1, 2, 0, 4, 5, 0}), sizeof memory);
}
