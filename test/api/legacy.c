#include <VX/vx_compatibility.h>

#include "api/graph_kit.h"
#include "api/objects.h"

TEST(access_uses_the_programs_memory_until_the_commit)
{
    vx_image image = u8_image(3, 2);
    vx_rectangle_t right = {1, 0, 3, 2};
    uint8_t memory[] = {9, 9, 9, 9}, all[6];
    void *ptr = memory;
    vx_imagepatch_addressing_t addr = {.stride_x = 1, .stride_y = 2};
    assert_int_equal(vxComputeImagePatchSize(image, &right, 0), sizeof memory);
    assert_ok(vxAccessImagePatch(image, &right, 0, &addr, &ptr, VX_READ_AND_WRITE));
    assert_ptr_equal(ptr, memory);
    memory[2] += 5;
    assert_ok(vxCommitImagePatch(image, &right, 0, &addr, ptr));

    /* A commit without a rectangle writes nothing. */
    assert_ok(vxAccessImagePatch(image, &right, 0, &addr, &ptr, VX_WRITE_ONLY));
    memory[0] = 1;
    assert_ok(vxCommitImagePatch(image, NULL, 0, &addr, ptr));
    assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 3, 2}, 0, 1, 3, all, VX_READ_ONLY));
    assert_memory_equal(all, ((uint8_t[]){0, 0, 0, 0, 5, 0}), sizeof all);
}

TEST(access_maps_when_it_is_given_no_memory)
{
    vx_lut lut = vxCreateLUT(test_context(), VX_TYPE_UINT8, 2);
    uint8_t *mapped = NULL, entries[2];
    assert_ok(vxAccessLUT(lut, (void **)&mapped, VX_WRITE_ONLY));
    mapped[1] = 4;
    assert_ok(vxCommitLUT(lut, mapped));
    assert_status(vxCommitLUT(lut, mapped), VX_ERROR_INVALID_PARAMETERS);
    assert_ok(vxCopyLUT(lut, entries, VX_READ_ONLY, HOST));
    assert_memory_equal(entries, ((uint8_t[]){0, 4}), 2);
}

TEST(threshold_values_are_attributes_too)
{
    vx_threshold threshold =
        vxCreateThreshold(test_context(), VX_THRESHOLD_TYPE_BINARY, VX_TYPE_INT16);
    vx_pixel_value_t value;
    assert_ok(vxSetThresholdAttribute(threshold, VX_THRESHOLD_THRESHOLD_VALUE, &(vx_int32){-7}, 4));
    assert_ok(vxCopyThresholdValue(threshold, &value, VX_READ_ONLY, HOST));
    assert_int_equal(value.S16, -7);
    assert_attribute(vxQueryThreshold, threshold, VX_THRESHOLD_TRUE_VALUE, vx_int32, 255);
    assert_attribute(vxQueryThreshold, threshold, VX_THRESHOLD_DATA_TYPE, vx_enum, VX_TYPE_INT16);
}

TEST(an_images_size_is_that_of_its_packed_planes)
{
    vx_image image = vxCreateImage(test_context(), 15, 3, VX_DF_IMAGE_IYUV);
    assert_attribute(vxQueryImage, image, VX_IMAGE_SIZE, vx_size, 15 * 3 + 2 * 7 * 1);
}

TEST(an_accumulator_is_valid_only_where_it_and_its_input_were)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_image(1), sum = kit_named("", VX_DF_IMAGE_S16);
    vxAccumulateImageNode(graph, input, sum);
    assert_ok(vxSetImageValidRectangle(input, &(vx_rectangle_t){0, 2, 30, 12}));
    assert_ok(vxSetImageValidRectangle(sum, &(vx_rectangle_t){4, 0, 40, 9}));
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(sum, (vx_rectangle_t){4, 2, 30, 9});

    assert_ok(vxSetImageValidRectangle(input, NULL));
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(sum, (vx_rectangle_t){4, 2, 30, 9});
}

TEST(a_virtual_accumulator_takes_its_size_and_valid_region_from_its_input)
{
    vx_graph graph = kit_graph();
    vx_image sum = kit_virtual(graph), output = kit_image(0);
    vxAccumulateWeightedImageNode(
        graph, kit_image(10), vxCreateScalar(test_context(), VX_TYPE_FLOAT32, &(float){0.5f}), sum);
    vxNotNode(graph, sum, output);
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(output, (vx_rectangle_t){0, 0, KIT_WIDTH, KIT_HEIGHT});
    assert_int_equal(kit_value(output), 250);
}

TEST(a_limit_beyond_the_pixels_range_does_not_wrap)
{
    static const struct {
        vx_enum type;
        int32_t lower, upper; /* equal for a binary threshold */
        int result;
    } rows[] = {
        {VX_TYPE_UINT8, -1, -1, 255},     {VX_TYPE_UINT8, 256, 256, 0},
        {VX_TYPE_UINT8, -1, 256, 255},    {VX_TYPE_UINT8, 256, 300, 0},
        {VX_TYPE_UINT8, -9, -1, 0},       {VX_TYPE_INT16, -40000, -40000, 255},
        {VX_TYPE_INT16, 40000, 40000, 0}, {VX_TYPE_INT16, -40000, 40000, 255},
        {VX_TYPE_INT16, 40000, 70000, 0}, {VX_TYPE_INT16, -70000, -40000, 0},
    };
    for (size_t i = 0; i < 2 * ARRAY_COUNT(rows); i++) {
        bool is_byte = rows[i / 2].type == VX_TYPE_UINT8, is_highest = i % 2;
        const int32_t *lower = &rows[i / 2].lower, *upper = &rows[i / 2].upper;
        bool is_range = *lower != *upper;
        vx_threshold cut = vxCreateThreshold(
            test_context(), is_range ? VX_THRESHOLD_TYPE_RANGE : VX_THRESHOLD_TYPE_BINARY,
            rows[i / 2].type);
        assert_ok(vxSetThresholdAttribute(
            cut, is_range ? VX_THRESHOLD_THRESHOLD_LOWER : VX_THRESHOLD_THRESHOLD_VALUE, lower,
            sizeof *lower));
        if (is_range)
            assert_ok(
                vxSetThresholdAttribute(cut, VX_THRESHOLD_THRESHOLD_UPPER, upper, sizeof *upper));

        vx_pixel_value_t extreme = {.S16 =
                                        is_highest ? INT16_MAX : INT16_MIN}; /* as U8, 255 or 0 */
        vx_image in = vxCreateUniformImage(test_context(), KIT_WIDTH, KIT_HEIGHT,
                                           is_byte ? VX_DF_IMAGE_U8 : VX_DF_IMAGE_S16, &extreme);
        vx_image out = kit_image(1);
        assert_ok(vxuThreshold(test_context(), in, cut, out));
        assert_int_equal(kit_value(out), rows[i / 2].result);
    }
}
