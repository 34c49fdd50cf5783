#include <VX/vx_compatibility.h>
#include <string.h>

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

/* Writes 1, 2, 3... to `accessed` of a new 4x3 image, and commits `committed`. */
static const uint8_t *commit_part(bool brings_memory, vx_rectangle_t accessed,
                                  vx_rectangle_t committed)
{
    vx_image image = u8_image(4, 3);
    uint8_t memory[3][5], *all = scratch_alloc(12), value = 0;
    void *ptr = brings_memory ? memory : NULL;
    vx_imagepatch_addressing_t addr = {.stride_x = 1, .stride_y = sizeof *memory};
    assert_ok(vxAccessImagePatch(image, &accessed, 0, &addr, &ptr, VX_WRITE_ONLY));
    for (vx_uint32 i = 0; i < addr.dim_x * addr.dim_y; i++)
        *(uint8_t *)vxFormatImagePatchAddress1d(ptr, i, &addr) = ++value;
    assert_ok(vxCommitImagePatch(image, &committed, 0, &addr, ptr));
    assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, 4, 3}, 0, 1, 4, all, VX_READ_ONLY));
    return all;
}

TEST(a_commit_keeps_only_its_own_rectangle)
{
    vx_rectangle_t accessed = {1, 1, 4, 3};
    for (int brings_memory = 0; brings_memory < 2; brings_memory++) {
        assert_memory_equal(commit_part(brings_memory, accessed, (vx_rectangle_t){1, 1, 3, 2}),
                            ((uint8_t[12]){[5] = 1, 2}), 12);
        assert_memory_equal(commit_part(brings_memory, accessed, (vx_rectangle_t){2, 2, 4, 3}),
                            ((uint8_t[12]){[10] = 5, 6}), 12);
        assert_memory_equal(commit_part(brings_memory, accessed, (vx_rectangle_t){2, 2, 2, 3}),
                            ((uint8_t[12]){0}), 12);
        assert_memory_equal(commit_part(brings_memory, accessed, (vx_rectangle_t){0, 0, 4, 3}),
                            ((uint8_t[12]){[5] = 1, 2, 3, 0, 4, 5, 6}), 12);
    }
}

static void commit_ones(vx_image image, vx_uint32 plane, vx_rectangle_t accessed,
                        vx_rectangle_t committed)
{
    uint8_t memory[64];
    void *ptr = memset(memory, 0xff, sizeof memory);
    vx_imagepatch_addressing_t addr = {0};
    assert_ok(vxAccessImagePatch(image, &accessed, plane, &addr, &ptr, VX_WRITE_ONLY));
    assert_ok(vxCommitImagePatch(image, &committed, plane, &addr, ptr));
}

TEST(a_part_of_a_commit_may_be_bits_or_chroma)
{
    uint8_t bytes[4];
    vx_image bits = vxCreateImage(test_context(), 32, 1, VX_DF_IMAGE_U1);
    commit_ones(bits, 0, (vx_rectangle_t){3, 0, 32, 1}, (vx_rectangle_t){10, 0, 19, 1});
    assert_ok(copy_patch(bits, (vx_rectangle_t){0, 0, 32, 1}, 0, 0, 4, bytes, VX_READ_ONLY));
    assert_memory_equal(bytes, ((uint8_t[]){0, 0xfc, 0x07, 0}), 4);

    vx_image yuv = vxCreateImage(test_context(), 4, 4, VX_DF_IMAGE_IYUV);
    commit_ones(yuv, 1, (vx_rectangle_t){0, 0, 4, 4}, (vx_rectangle_t){0, 2, 2, 4});
    assert_ok(copy_patch(yuv, (vx_rectangle_t){0, 0, 4, 4}, 1, 1, 2, bytes, VX_READ_ONLY));
    assert_memory_equal(bytes, ((uint8_t[]){0, 0, 0xff, 0}), 4);
}

TEST(a_commit_grows_the_valid_region)
{
    vx_image image = u8_image(8, 8);
    assert_ok(vxSetImageValidRectangle(image, &(vx_rectangle_t){2, 2, 4, 4}));
    commit_ones(image, 0, (vx_rectangle_t){0, 0, 8, 8}, (vx_rectangle_t){3, 1, 6, 3});
    assert_valid_region(image, (vx_rectangle_t){2, 1, 6, 4});
}

TEST(a_commit_of_what_was_not_accessed_is_refused_and_loses_nothing)
{
    vx_image image = u8_image(4, 1);
    vx_rectangle_t left = {0, 0, 2, 1};
    vx_imagepatch_addressing_t addr;
    void *ptr = NULL;
    assert_ok(vxAccessImagePatch(image, &left, 0, &addr, &ptr, VX_READ_AND_WRITE));
    assert_refused(vxCommitImagePatch(image, &(vx_rectangle_t){1, 0, 3, 1}, 0, &addr, ptr),
                   VX_ERROR_INVALID_PARAMETERS,
                   "(1,0)-(3,1) of plane 0 is no part of what was accessed, (0,0)-(2,1)");
    assert_status(vxCommitImagePatch(image, &left, 1, &addr, ptr), VX_ERROR_INVALID_PARAMETERS);
    assert_ok(vxCommitImagePatch(image, &left, 0, &addr, ptr));
}

TEST(a_commit_keeps_only_its_own_range_of_an_array)
{
    for (int brings_memory = 0; brings_memory < 2; brings_memory++) {
        int16_t items[] = {1, 2, 3, 4, 5}, memory[4];
        vx_array array = vxCreateArray(test_context(), VX_TYPE_INT16, 5);
        assert_ok(vxAddArrayItems(array, 5, items, sizeof *items));
        void *ptr = brings_memory ? memory : NULL;
        vx_size stride = sizeof *memory;
        assert_ok(vxAccessArrayRange(array, 1, 5, &stride, &ptr, VX_READ_AND_WRITE));
        for (int i = 0; i < 4; i++)
            vxArrayItem(int16_t, ptr, i, stride) *= 10;
        assert_refused(vxCommitArrayRange(array, 0, 2, ptr), VX_ERROR_INVALID_PARAMETERS,
                       "items 0 to 2 are no part of those accessed, 1 to 5");
        assert_ok(vxCommitArrayRange(array, 2, 4, ptr));
        assert_ok(vxCopyArrayRange(array, 0, 5, sizeof *items, items, VX_READ_ONLY, HOST));
        assert_memory_equal(items, ((int16_t[]){1, 2, 30, 40, 5}), sizeof items);
    }
}

static vx_status commit_output(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    vx_image output = (vx_image)parameters[1];
    vx_rectangle_t all = {0, 0, KIT_WIDTH, KIT_HEIGHT};
    vx_imagepatch_addressing_t addr;
    void *ptr = NULL;
    vx_status status = vxAccessImagePatch(output, &all, 0, &addr, &ptr, VX_WRITE_ONLY);
    return status == VX_SUCCESS ? vxCommitImagePatch(output, &all, 0, &addr, ptr) : status;
}

TEST(a_kernels_commit_leaves_the_region_that_its_validator_gave)
{
    vx_graph graph = kit_graph();
    vx_image output = kit_image(0);
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.own", VX_KERNEL_BASE(VX_ID_DEFAULT, 0),
                                       commit_output, 2, kit_like_input_less_a_column, NULL, NULL);
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), kit_image(0), output);
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(output, (vx_rectangle_t){1, 0, KIT_WIDTH, KIT_HEIGHT});
}
