/* VX_DF_IMAGE_RGBX is 'RGBA' to a program compiled before OpenVX 1.3.2, and 'RGBX' since. */
#include "api/graph_kit.h"
#include "api/objects.h"

static const vx_df_image values[] = {VX_DF_IMAGE('R', 'G', 'B', 'A'),
                                     VX_DF_IMAGE('R', 'G', 'B', 'X')};

static vx_df_image format_of(void *image)
{
    vx_df_image format = 0;
    assert_ok(vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof format));
    return format;
}

static vx_image colour(vx_df_image format)
{
    return test_image(format, KIT_WIDTH, KIT_HEIGHT);
}

TEST(the_header_has_the_values_of_1_3_2)
{
    assert_int_equal(VX_DF_IMAGE_RGBA, values[0]);
    assert_int_equal(VX_DF_IMAGE_RGBX, values[1]);
}

TEST(every_object_gives_back_the_value_that_it_was_made_with)
{
    vx_context context = test_context();
    static vx_uint8 memory[16];
    const vx_imagepatch_addressing_t layout = {2, 2, 4, 8, .step_x = 1, .step_y = 1};
    for (const vx_df_image *value = values; value < values + 2; value++) {
        vx_image image = colour(*value);
        vx_pyramid pyramid = vxCreatePyramid(context, 2, VX_SCALE_PYRAMID_HALF, 8, 8, *value);
        void *const images[] = {
            image,
            kit_roi(image, 1, 2),
            vxCreateVirtualImage(kit_graph(), 0, 0, *value),
            vxCreateUniformImage(context, 2, 2, *value, &(vx_pixel_value_t){.RGBA = {1, 2, 3, 4}}),
            vxCreateImageFromHandle(context, *value, &layout, (void *[]){memory}, HOST),
            vxGetPyramidLevel(pyramid, 1),
            vxGetObjectArrayItem(vxCreateObjectArray(context, (vx_reference)image, 2), 1),
            vxGetReferenceFromDelay(vxCreateDelay(context, (vx_reference)image, 2), -1),
        };
        for (size_t i = 0; i < ARRAY_COUNT(images); i++)
            assert_int_equal(format_of(images[i]), *value);
        assert_attribute(vxQueryPyramid, pyramid, VX_PYRAMID_FORMAT, vx_df_image, *value);

        for (const vx_df_image *output = values; output < values + 2; output++) {
            vx_threshold threshold =
                vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, *value, *output);
            assert_attribute(vxQueryThreshold, threshold, VX_THRESHOLD_INPUT_FORMAT, vx_df_image,
                             *value);
            assert_attribute(vxQueryThreshold, threshold, VX_THRESHOLD_OUTPUT_FORMAT, vx_df_image,
                             *output);
        }
    }
}

TEST(they_mix_and_an_inferred_format_follows_its_source)
{
    for (const vx_df_image *from = values; from < values + 2; from++) {
        for (const vx_df_image *to = values; to < values + 2; to++) {
            vx_graph graph = kit_graph();
            vx_image input = colour(*from), output = colour(*to);
            vx_image copy = vxCreateVirtualImage(graph, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_VIRT);
            vx_image converted = kit_virtual(graph);
            vx_image part = kit_roi(copy, 1, 2);
            vx_pyramid pyramid =
                vxCreateVirtualPyramid(graph, 2, VX_SCALE_PYRAMID_HALF, 0, 0, VX_DF_IMAGE_VIRT);
            assert_ok(vxSetImagePixelValues(input, &(vx_pixel_value_t){.RGBX = {1, 2, 3, 4}}));
            vxCopyNode(graph, (vx_reference)input, (vx_reference)copy);
            vxCopyNode(graph, (vx_reference)copy, (vx_reference)output);
            rvxConvertNode(graph, input, *to, 0, 0, converted);
            vxGaussianPyramidNode(graph, input, pyramid);
            assert_ok(vxProcessGraph(graph));

            assert_int_equal(format_of(copy), *from);
            assert_int_equal(format_of(part), *from);
            assert_int_equal(format_of(vxGetPyramidLevel(pyramid, 1)), *from);
            assert_int_equal(format_of(converted), *to);
            assert_int_equal(format_of(output), *to);
            vx_uint8 pixel[4];
            assert_ok(
                copy_patch(output, (vx_rectangle_t){5, 5, 6, 6}, 0, 4, 4, pixel, VX_READ_ONLY));
            assert_memory_equal(pixel, "\1\2\3\4", 4);
        }
    }
}

/* The value that the kernel below was compiled with, or 0 if it takes any; and what it last saw. */
static vx_df_image compiled, seen;

static vx_status validate(vx_node node, const vx_reference parameters[], vx_uint32 count,
                          vx_meta_format metas[])
{
    vx_df_image format = format_of(parameters[0]), stated = 0;
    if (compiled && format != compiled) {
        vxAddLogEntry((vx_reference)node, VX_ERROR_INVALID_FORMAT, "the input is no RGBX");
        return VX_ERROR_INVALID_FORMAT;
    }
    assert_ok(kit_like_input(node, parameters, count, metas));
    assert_ok(vxQueryMetaFormatAttribute(metas[1], VX_IMAGE_FORMAT, &stated, sizeof stated));
    assert_int_equal(stated, format);
    return VX_SUCCESS;
}

static vx_status run(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    seen = format_of(parameters[0]);
    return VX_SUCCESS;
}

static vx_kernel add_kernel(void)
{
    return kit_finish_kernel(vxAddUserKernel(test_context(), "test.colour",
                                             VX_KERNEL_BASE(VX_ID_USER, 0), run, 2, validate, NULL,
                                             NULL),
                             VX_TYPE_IMAGE);
}

TEST(a_user_kernel_that_takes_either_value_sees_the_images_own)
{
    vx_kernel kernel = add_kernel();
    compiled = 0;
    for (const vx_df_image *value = values; value < values + 2; value++) {
        vx_graph graph = kit_graph();
        vx_image inferred = kit_virtual(graph);
        KIT_NODE(graph, kernel, colour(*value), inferred);
        KIT_NODE(graph, kernel, inferred, colour(values[0]));
        KIT_NODE(graph, kernel, inferred, colour(values[1]));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(seen, *value);
    }
}

TEST(a_user_kernel_that_knows_one_value_is_told_that_one)
{
    vx_kernel kernel = add_kernel();
    for (const vx_df_image *known = values; known < values + 2; known++) {
        compiled = *known;
        vx_graph graph = kit_graph();
        kit_expose(graph, KIT_NODE(graph, kernel, colour(*known), colour(values[0])), 0);
        assert_ok(vxVerifyGraph(graph));
        for (const vx_df_image *value = values; value < values + 2; value++) {
            vx_image input = colour(*value);
            assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)input));
            assert_ok(vxProcessGraph(graph));
            assert_int_equal(seen, *known);
            assert_int_equal(format_of(input), *value);
        }
    }
    assert_string_equal(log_text(), "");
}

TEST(a_validator_that_takes_neither_is_heard)
{
    vx_graph graph = kit_graph();
    compiled = VX_DF_IMAGE_RGB;
    KIT_NODE(graph, add_kernel(), colour(values[1]), colour(values[1]));
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_FORMAT, "the input is no RGBX");
}
