#include <pthread.h>
#include <string.h>

#include "api/objects.h"

TEST(only_handles_count_as_references)
{
    vx_context context = test_context();
    vx_pyramid pyramid = vxCreatePyramid(context, 3, 0.5f, 8, 8, VX_DF_IMAGE_U8);
    assert_active_references(1);

    vx_image level = vxGetPyramidLevel(pyramid, 1), again = vxGetPyramidLevel(pyramid, 1);
    assert_active_references(2);
    assert_attribute(vxQueryReference, (vx_reference)level, VX_REFERENCE_COUNT, vx_uint32, 2);

    assert_ok(vxReleasePyramid(&pyramid));
    assert_ok(vxReleaseImage(&again));
    assert_attribute(vxQueryImage, level, VX_IMAGE_WIDTH, vx_uint32, 4);
    assert_ok(vxReleaseImage(&level));
    assert_null(level);
    assert_active_references(0);
}

TEST(a_handle_of_another_type_is_refused)
{
    vx_image image = u8_image(2, 2);
    vx_lut lut = (vx_lut)image;
    assert_status(vxReleaseLUT(&lut), VX_ERROR_INVALID_REFERENCE);
    assert_status(vxCopyLUT(lut, &(char){0}, VX_READ_ONLY, HOST), VX_ERROR_INVALID_REFERENCE);
    assert_status(vxReleaseImage(NULL), VX_ERROR_INVALID_REFERENCE);

    vx_image failed = u8_image(0, 0);
    assert_status(vxReleaseImage(&failed), VX_ERROR_INVALID_REFERENCE);
    assert_null(vxCreateImage(NULL, 2, 2, VX_DF_IMAGE_U8));
    assert_active_references(1);
}

TEST(a_retained_context_outlives_one_release)
{
    vx_context context = vxCreateContext(), copy = context;
    vx_image image = vxCreateImage(context, 4, 4, VX_DF_IMAGE_U8);
    assert_ok(vxRetainReference((vx_reference)context));
    assert_ok(vxReleaseContext(&copy));
    assert_ptr_equal(vxGetContext((vx_reference)image), context);
    assert_ok(vxReleaseContext(&context));
}

TEST(names_are_copied_and_cut_to_fit)
{
    vx_reference image = (vx_reference)u8_image(1, 1);
    vx_char *name;
    assert_ok(vxSetReferenceName(image, scratch_printf("%%s%100s", "")));
    assert_ok(vxQueryReference(image, VX_REFERENCE_NAME, &name, sizeof name));
    assert_int_equal(strlen(name), VX_MAX_REFERENCE_NAME - 1);
    assert_memory_equal(name, "%s ", 3);
    assert_ok(vxSetReferenceName(image, NULL));
    assert_string_equal(name, "");
}

TEST(directives_mute_the_log)
{
    vx_reference context = (vx_reference)test_context(), image = (vx_reference)u8_image(1, 1);
    assert_ok(vxDirective(image, VX_DIRECTIVE_DISABLE_LOGGING));
    vxAddLogEntry(image, VX_FAILURE, "muted image");
    vxAddLogEntry(context, VX_FAILURE, "heard %d", 1);
    vxAddLogEntry(context, VX_SUCCESS, "a success");
    assert_ok(vxDirective(image, VX_DIRECTIVE_ENABLE_LOGGING));
    vxAddLogEntry(image, VX_FAILURE, "heard %d", 2);
    assert_ok(vxDirective(context, VX_DIRECTIVE_DISABLE_LOGGING));
    vxAddLogEntry(image, VX_FAILURE, "muted context");
    assert_string_equal(log_text(), "heard 1\nheard 2\n");
}

TEST(attributes_check_their_size_and_value)
{
    vx_context context = test_context();
    vx_border_t border = {.mode = 0x777};
    assert_attribute(vxQueryContext, context, VX_CONTEXT_VERSION, vx_uint16, 0x0103);
    assert_refused(vxQueryContext(context, VX_CONTEXT_VERSION, &border, 4),
                   VX_ERROR_INVALID_PARAMETERS, "needs a pointer to a value of its own size");
    assert_refused(vxSetContextAttribute(context, VX_CONTEXT_VERSION, &border, 2),
                   VX_ERROR_NOT_SUPPORTED, "context attribute 0x80101 is unknown");
    assert_refused(
        vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border),
        VX_ERROR_INVALID_VALUE, "border mode is 0x777");

    assert_attribute(vxQueryContext, context, RVX_CONTEXT_FUSION, vx_bool, vx_true_e);
    assert_ok(vxSetContextAttribute(context, RVX_CONTEXT_FUSION, &(vx_bool){0}, sizeof(vx_bool)));
    assert_attribute(vxQueryContext, context, RVX_CONTEXT_FUSION, vx_bool, vx_false_e);
}

TEST(a_device_is_selected_by_index)
{
    vx_context context = test_context();
    const rvx_device_info_t *devices;
    vx_size count;
    assert_ok(rvxListDevices(context, &devices, &count));
    assert_ok(rvxSelectDevice(context, scratch_printf("%zu", count - 1)));
    assert_status(rvxSelectDevice(context, "no such device"), VX_ERROR_INVALID_VALUE);

    rvx_device_info_t info;
    assert_ok(vxQueryContext(context, RVX_CONTEXT_DEVICE, &info, sizeof info));
    assert_int_equal(info.index, count - 1);
    assert_string_equal(info.name, devices[count - 1].name);
}

TEST(user_structs_go_by_name_until_the_types_run_out)
{
    vx_context context = test_context();
    vx_enum unnamed = vxRegisterUserStruct(context, 5), found;
    vx_enum named = vxRegisterUserStructWithName(context, 12, "blob");
    vx_char name[5];
    assert_ok(vxGetUserStructEnumByName(context, "blob", &found));
    assert_int_equal(found, named);
    assert_ok(vxGetUserStructNameByEnum(context, named, name, sizeof name));
    assert_string_equal(name, "blob");
    assert_status(vxGetUserStructNameByEnum(context, named, name, 4), VX_ERROR_NO_MEMORY);
    assert_status(vxGetUserStructNameByEnum(context, unnamed, name, sizeof name), VX_FAILURE);
    assert_status(vxGetUserStructEnumByName(context, "other", &found), VX_FAILURE);
    assert_attribute(vxQueryArray, vxCreateArray(context, named, 2), VX_ARRAY_ITEMSIZE, vx_size,
                     12);

    for (vx_enum type = named + 1; type <= VX_TYPE_USER_STRUCT_END; type++)
        assert_int_equal(vxRegisterUserStruct(context, 1), type);
    assert_int_equal(vxRegisterUserStruct(context, 1), VX_TYPE_INVALID);
}

/* Returns NULL if any call failed. */
static void *make_and_release_views(void *image)
{
    for (int i = 0; i < 2000; i++) {
        vx_image view = vxCreateImageFromROI(image, &(vx_rectangle_t){1, 1, 3, 3});
        vx_imagepatch_addressing_t addr;
        vx_map_id id;
        void *pixels;
        if (vxMapImagePatch(image, &(vx_rectangle_t){0, 0, 4, 4}, 0, &id, &addr, &pixels,
                            VX_READ_ONLY, HOST, 0) != VX_SUCCESS ||
            vxUnmapImagePatch(image, id) != VX_SUCCESS || vxReleaseImage(&view) != VX_SUCCESS)
            return NULL;
    }
    return image;
}

TEST(threads_share_a_context)
{
    vx_image image = u8_image(4, 4);
    pthread_t threads[4];
    void *results[ARRAY_COUNT(threads)];
    for (size_t i = 0; i < ARRAY_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, make_and_release_views, image), 0);
    for (size_t i = 0; i < ARRAY_COUNT(threads); i++)
        pthread_join(threads[i], &results[i]);
    for (size_t i = 0; i < ARRAY_COUNT(threads); i++)
        assert_non_null(results[i]);
    assert_active_references(1);
}

TEST(a_node_stops_counting_when_its_graph_goes)
{
    vx_context context = test_context();
    vx_image input = vxCreateImage(context, 8, 8, VX_DF_IMAGE_U8);
    vx_image output = vxCreateImage(context, 8, 8, VX_DF_IMAGE_U8);
    vx_graph graph = vxCreateGraph(context);
    vx_node node = vxNotNode(graph, input, output);
    assert_ok(vxReleaseGraph(&graph));

    assert_active_references(2);
    assert_ok(vxReleaseNode(&node));
}

#define assert_read_only(set, object, attribute, type) \
    assert_status(set(object, attribute, &(type){1}, sizeof(type)), VX_ERROR_NOT_SUPPORTED)

TEST(setting_a_read_only_attribute_is_not_supported)
{
    vx_context context = test_context();
    vx_graph graph = vxCreateGraph(context);
    vx_node node = vxNotNode(graph, u8_image(4, 4), u8_image(4, 4));
    vx_kernel kernel = vxGetKernelByEnum(context, VX_KERNEL_NOT);
    vx_convolution convolution = vxCreateConvolution(context, 3, 3);
    vx_threshold threshold =
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    assert_read_only(vxSetContextAttribute, context, VX_CONTEXT_VERSION, vx_uint16);
    assert_read_only(vxSetGraphAttribute, graph, VX_GRAPH_STATE, vx_enum);
    assert_read_only(vxSetNodeAttribute, node, VX_NODE_STATUS, vx_status);
    assert_read_only(vxSetKernelAttribute, kernel, VX_KERNEL_ENUM, vx_enum);
    assert_read_only(vxSetImageAttribute, u8_image(4, 4), VX_IMAGE_WIDTH, vx_uint32);
    assert_read_only(vxSetConvolutionAttribute, convolution, VX_CONVOLUTION_ROWS, vx_size);
    assert_read_only(vxSetThresholdAttribute, threshold, VX_THRESHOLD_TYPE, vx_enum);
}
