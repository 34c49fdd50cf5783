#include "api/objects.h"

TEST(absurd_images_are_refused)
{
    vx_context context = test_context();
    assert_not_created(u8_image(0, 4), VX_ERROR_INVALID_DIMENSION,
                       "image width is 0, expected 1 to 262144");
    assert_not_created(u8_image(4, UINT32_MAX), VX_ERROR_INVALID_DIMENSION, "height is 4294967295");
    assert_not_created(vxCreateImage(context, 4, 4, VX_DF_IMAGE_VIRT), VX_ERROR_INVALID_FORMAT,
                       "only a virtual image");
    assert_not_created(vxCreateImage(context, 4, 4, 0x555), VX_ERROR_INVALID_FORMAT,
                       "0x555 is no image format");
    assert_active_references(0);
}

TEST(a_patch_lands_in_zeros_whatever_its_strides)
{
    vx_image image = u8_image(4, 3);
    uint8_t sparse[] = {3, 9, 4, 9, 9, 1, 9, 2}, all[12];
    assert_ok(copy_patch(image, (vx_rectangle_t){1, 1, 3, 3}, 0, 2, -5, sparse + 5, VX_WRITE_ONLY));
    assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 4, 3}, 0, 1, 4, all, VX_READ_ONLY));
    assert_memory_equal(all, ((uint8_t[]){0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0}), sizeof all);
}

TEST(bad_patches_are_refused)
{
    vx_image image = vxCreateImage(test_context(), 4, 3, VX_DF_IMAGE_S16);
    vx_rectangle_t all = {0, 0, 4, 3};
    uint8_t bytes[64];
    vx_status bad = VX_ERROR_INVALID_PARAMETERS;
    assert_refused(copy_patch(image, (vx_rectangle_t){0, 0, 5, 3}, 0, 2, 10, bytes, VX_READ_ONLY),
                   bad, "rectangle (0,0)-(5,3) is empty, or not inside the 4x3 image");
    assert_refused(copy_patch(image, all, 1, 2, 8, bytes, VX_READ_ONLY), bad, "has only 1");
    assert_refused(copy_patch(image, all, 0, 1, 8, bytes, VX_READ_ONLY), bad, "elements of 2");
    assert_refused(copy_patch(image, all, 0, -2, 8, bytes, VX_READ_ONLY), bad, "elements of 2");
    assert_refused(copy_patch(image, all, 0, 2, 7, bytes, VX_READ_ONLY), bad, "rows of 8");
    assert_refused(copy_patch(image, all, 0, 2, 8, NULL, VX_READ_ONLY), bad, "NULL");
    assert_refused(copy_patch(image, all, 0, 2, 8, bytes, VX_READ_AND_WRITE), bad, "not both");
    assert_refused(vxUnmapImagePatch(image, 0), bad, "this image has no such mapping");
}

TEST(a_virtual_image_is_out_of_reach)
{
    vx_image image = vxCreateVirtualImage(vxCreateGraph(test_context()), 2, 1, VX_DF_IMAGE_U8);
    assert_refused(
        copy_patch(image, (vx_rectangle_t){0, 0, 2, 1}, 0, 1, 2, (uint8_t[2]){0}, VX_READ_ONLY),
        VX_ERROR_OPTIMIZED_AWAY, "virtual image");
}

TEST(one_bit_patches_leave_their_neighbours_alone)
{
    vx_image image = vxCreateImage(test_context(), 24, 1, VX_DF_IMAGE_U1);
    uint8_t ones[] = {0xff, 0xff}, row[3];
    assert_ok(copy_patch(image, (vx_rectangle_t){3, 0, 10, 1}, 0, 0, 2, ones, VX_WRITE_ONLY));
    assert_ok(copy_patch(image, (vx_rectangle_t){18, 0, 21, 1}, 0, 0, 1, ones, VX_WRITE_ONLY));
    assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 24, 1}, 0, 0, 3, row, VX_READ_ONLY));
    assert_memory_equal(row, ((uint8_t[]){0xf8, 0x03, 0x1c}), 3);

    vx_imagepatch_addressing_t addr;
    vx_map_id id;
    void *bits;
    assert_ok(vxMapImagePatch(image, &(vx_rectangle_t){11, 0, 20, 1}, 0, &id, &addr, &bits,
                              VX_READ_ONLY, HOST, 0));
    assert_int_equal(addr.dim_x, 12);
    assert_int_equal(*(uint8_t *)vxFormatImagePatchAddress2d(bits, 9, 0, &addr), 0x1c);
    assert_ok(vxUnmapImagePatch(image, id));
    assert_status(vxUnmapImagePatch(image, id), VX_ERROR_INVALID_PARAMETERS);
}

TEST(odd_chroma_rounds_down)
{
    vx_image image = vxCreateImage(test_context(), 15, 3, VX_DF_IMAGE_IYUV);
    vx_imagepatch_addressing_t addr;
    vx_map_id id;
    void *chroma;
    assert_ok(vxMapImagePatch(image, &(vx_rectangle_t){0, 0, 15, 3}, 2, &id, &addr, &chroma,
                              VX_READ_ONLY, HOST, 0));
    assert_int_equal(addr.dim_x, 7 * addr.step_x);
    assert_int_equal(addr.dim_y, 1 * addr.step_y);
    assert_null(vxFormatImagePatchAddress2d(chroma, 14, 0, &addr));
}

TEST(a_uniform_image_has_its_value_in_every_layout)
{
    static const struct {
        vx_df_image format;
        int plane, pixel_size, size;
        uint8_t bytes[16];
    } cases[] = {
        {VX_DF_IMAGE_U8, 0, 1, 2, {1, 1}},
        {VX_DF_IMAGE_S16, 0, 2, 4, {1, 2, 1, 2}},
        {VX_DF_IMAGE_RGB, 0, 3, 6, {1, 2, 3, 1, 2, 3}},
        {VX_DF_IMAGE_YUYV, 0, 2, 4, {1, 2, 1, 3}},
        {VX_DF_IMAGE_UYVY, 0, 2, 4, {2, 1, 3, 1}},
        {VX_DF_IMAGE_NV12, 1, 2, 2, {2, 3}},
        {VX_DF_IMAGE_NV21, 1, 2, 2, {3, 2}},
        {VX_DF_IMAGE_IYUV, 2, 1, 1, {3}},
        {RVX_DF_IMAGE_RGB48, 0, 6, 12, {1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6}},
        {RVX_DF_IMAGE_F64, 0, 8, 16, {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8}},
    };
    vx_pixel_value_t value = {.reserved = {1, 2, 3, 4, 5, 6, 7, 8}};
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        vx_image image = vxCreateUniformImage(test_context(), 2, 2, cases[i].format, &value);
        uint8_t rows[32];
        assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 2, 2}, cases[i].plane,
                             cases[i].pixel_size, 16, rows, VX_READ_ONLY));
        assert_memory_equal(rows, cases[i].bytes, cases[i].size);
        assert_refused(vxSetImagePixelValues(image, &value), VX_ERROR_INVALID_REFERENCE,
                       "read-only");
    }
}

TEST(a_region_of_a_handle_has_pixels_of_48_bits)
{
    uint16_t rows[2][2][4] = {0}; /* with a sample of padding after each pixel */
    vx_imagepatch_addressing_t layout = {.dim_x = 2, .dim_y = 2, .stride_x = 8, .stride_y = 16};
    vx_image image = vxCreateImageFromHandle(test_context(), RVX_DF_IMAGE_RGB48, &layout,
                                             (void *[]){rows}, HOST);
    vx_image corner = vxCreateImageFromROI(image, &(vx_rectangle_t){1, 1, 2, 2});
    assert_ok(copy_patch(corner, (vx_rectangle_t){0, 0, 1, 1}, 0, 6, 6, (uint16_t[]){1, 256, 65535},
                         VX_WRITE_ONLY));
    assert_memory_equal(rows, ((uint16_t[16]){[12] = 1, 256, 65535}), sizeof rows);
}

TEST(every_format_is_described)
{
    static const rvx_format_info_t some[] = {
        {VX_DF_IMAGE_U1, VX_TYPE_BOOL, 1, "L", {"L"}, 0, 0},
        {RVX_DF_IMAGE_RGB48, VX_TYPE_UINT16, 16, "RGB", {"RGB"}, 0, 0},
        {VX_DF_IMAGE_UYVY, VX_TYPE_UINT8, 8, "YUV", {"UYVY"}, 1, 0},
        {VX_DF_IMAGE_NV21, VX_TYPE_UINT8, 8, "YUV", {"Y", "VU"}, 1, 1},
    };
    size_t found = 0;
    rvx_format_info_t info;
    for (vx_size i = 0; rvxDescribeFormat(i, &info) == VX_SUCCESS; i++) {
        assert_ok(vxGetStatus((vx_reference)vxCreateImage(test_context(), 2, 2, info.code)));
        for (const rvx_format_info_t *row = some; row < some + ARRAY_COUNT(some); row++) {
            if (row->code != info.code)
                continue;
            assert_true(info.sample_type == row->sample_type &&
                        info.sample_bits == row->sample_bits);
            assert_true(info.x_shift == row->x_shift && info.y_shift == row->y_shift);
            assert_string_equal(info.channels, row->channels);
            assert_memory_equal(info.planes, row->planes, sizeof info.planes);
            found++;
        }
    }
    assert_int_equal(found, ARRAY_COUNT(some));
    assert_status(rvxDescribeFormat(0, NULL), VX_ERROR_INVALID_PARAMETERS);
}

TEST(a_channel_of_an_roi_shares_its_parents_pixels)
{
    vx_image image = vxCreateImage(test_context(), 8, 4, VX_DF_IMAGE_IYUV);
    vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){2, 2, 8, 4});
    vx_image v = vxCreateImageFromChannel(roi, VX_CHANNEL_V);
    vx_image end = vxCreateImageFromROI(v, &(vx_rectangle_t){1, 0, 3, 1});
    assert_ok(vxReleaseImage(&roi));
    assert_ok(vxSetImagePixelValues(end, &(vx_pixel_value_t){.U8 = 7}));

    uint8_t plane[8];
    assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 8, 4}, 2, 1, 4, plane, VX_READ_ONLY));
    assert_memory_equal(plane, ((uint8_t[]){0, 0, 0, 0, 0, 0, 7, 7}), sizeof plane);
}

TEST(a_view_needs_whole_samples)
{
    vx_image nv12 = vxCreateImage(test_context(), 8, 8, VX_DF_IMAGE_NV12);
    vx_image bits = vxCreateImage(test_context(), 16, 8, VX_DF_IMAGE_U1);
    vx_rectangle_t rect = {2, 1, 4, 4};
    vx_status bad = VX_ERROR_INVALID_PARAMETERS;
    assert_not_created(vxCreateImageFromROI(nv12, &rect), bad, "NV12 needs multiples of (2,2)");
    assert_not_created(vxCreateImageFromROI(bits, &rect), bad, "U001 needs multiples of (8,1)");
    assert_not_created(vxCreateImageFromChannel(nv12, VX_CHANNEL_U), bad, "CHANNEL_U alone");
}

TEST(an_roi_inherits_its_part_of_the_valid_region)
{
    vx_image image = u8_image(10, 10);
    assert_refused(vxSetImageValidRectangle(image, &(vx_rectangle_t){0, 0, 11, 1}),
                   VX_ERROR_INVALID_PARAMETERS, "not inside the 10x10 image");
    assert_ok(vxSetImageValidRectangle(image, &(vx_rectangle_t){2, 2, 8, 8}));

    vx_rectangle_t valid;
    assert_ok(
        vxGetValidRegionImage(vxCreateImageFromROI(image, &(vx_rectangle_t){1, 5, 4, 10}), &valid));
    assert_memory_equal(&valid, (&(vx_rectangle_t){1, 0, 3, 3}), sizeof valid);
}

/* 2x2 pixels, at bytes 0, 2, 5 and 7. */
static vx_image sparse_image(void *memory)
{
    vx_imagepatch_addressing_t addr = {.dim_x = 2, .dim_y = 2, .stride_x = 2, .stride_y = 5};
    return vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &addr, &memory, HOST);
}

TEST(a_handle_is_mapped_in_place_unless_gaps_are_ruled_out)
{
    uint8_t memory[] = {1, 9, 2, 9, 9, 3, 9, 4}, *pixels;
    vx_image image = sparse_image(memory);
    vx_rectangle_t all = {0, 0, 2, 2};
    vx_imagepatch_addressing_t addr;
    vx_map_id id;
    assert_ok(vxMapImagePatch(image, &all, 0, &id, &addr, (void **)&pixels, VX_READ_ONLY, HOST, 0));
    assert_ptr_equal(pixels, memory);
    assert_refused(vxSwapImageHandle(image, NULL, NULL, 1), VX_FAILURE, "mapped");
    assert_ok(vxUnmapImagePatch(image, id));

    assert_ok(vxMapImagePatch(image, &all, 0, &id, &addr, (void **)&pixels, VX_READ_AND_WRITE, HOST,
                              VX_NOGAP_X));
    assert_int_equal(addr.stride_x, 1);
    pixels[addr.stride_y + 1] += 10;
    assert_ok(vxUnmapImagePatch(image, id));
    assert_memory_equal(memory, ((uint8_t[]){1, 9, 2, 9, 9, 3, 9, 14}), sizeof memory);
}

TEST(views_follow_a_swapped_handle)
{
    uint8_t first[8] = {0}, second[8] = {0};
    vx_image image = sparse_image(first);
    vx_image corner = vxCreateImageFromROI(image, &(vx_rectangle_t){1, 1, 2, 2});
    vx_pixel_value_t seven = {.U8 = 7};
    void *planes[] = {second};
    assert_ok(vxSwapImageHandle(image, planes, planes, 1));
    assert_ptr_equal(planes[0], first);
    assert_ok(vxSetImagePixelValues(corner, &seven));
    assert_int_equal(first[7], 0);
    assert_int_equal(second[7], 7);

    assert_ok(vxSwapImageHandle(image, NULL, NULL, 1));
    assert_refused(vxSetImagePixelValues(corner, &seven), VX_ERROR_NO_MEMORY, "has no memory");
}

TEST(an_roi_inherits_the_channel_range)
{
    vx_image image = test_image(VX_DF_IMAGE_IYUV, 4, 4);
    vx_enum range = VX_CHANNEL_RANGE_RESTRICTED;
    assert_ok(vxSetImageAttribute(image, VX_IMAGE_RANGE, &range, sizeof range));
    vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){0, 0, 2, 2});
    assert_ok(vxQueryImage(roi, VX_IMAGE_RANGE, &range, sizeof range));
    assert_int_equal(range, VX_CHANNEL_RANGE_RESTRICTED);
}
