#include <VX/vx_khr_user_data_object.h>
#include <string.h>

#include "api/device_kit.h"
#include "api/objects.h"

static vx_user_data_object word(const char *name, const char *bytes)
{
    return vxCreateUserDataObject(test_context(), name, strlen(bytes), bytes);
}

static vx_status set_valid_size(vx_user_data_object object, vx_size valid)
{
    return vxSetUserDataObjectAttribute(object, VX_USER_DATA_OBJECT_VALID_SIZE, &valid,
                                        sizeof valid);
}

static void assert_holds(void *object, const char *bytes, vx_size valid)
{
    char found[16] = "";
    assert_ok(vxCopyUserDataObject(object, 0, 0, found, VX_READ_ONLY, HOST));
    assert_string_equal(found, bytes);
    assert_attribute(vxQueryUserDataObject, object, VX_USER_DATA_OBJECT_VALID_SIZE, vx_size, valid);
}

static void assert_described(void *object, const char *name, vx_size size)
{
    vx_char found[VX_MAX_REFERENCE_NAME];
    assert_ok(vxQueryUserDataObject(object, VX_USER_DATA_OBJECT_NAME, found, sizeof found));
    assert_string_equal(found, name);
    assert_attribute(vxQueryUserDataObject, object, VX_USER_DATA_OBJECT_SIZE, vx_size, size);
}

TEST(the_extension_is_listed)
{
    char list[256];
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_EXTENSIONS, list, sizeof list));
    assert_contains(list, OPENVX_KHR_USER_DATA_OBJECT);
}

TEST(a_range_of_size_0_reaches_the_end_whatever_is_valid)
{
    vx_user_data_object object = word(NULL, "abcde");
    assert_described(object, "", 5);
    assert_holds(object, "abcde", 5);
    assert_ok(set_valid_size(object, 1));
    assert_ok(vxCopyUserDataObject(object, 3, 0, "XY", VX_WRITE_ONLY, HOST));

    vx_map_id id;
    char *mapped;
    assert_ok(vxMapUserDataObject(object, 1, 2, &id, (void **)&mapped, VX_READ_AND_WRITE, HOST, 0));
    mapped[1] = mapped[0];
    assert_ok(vxUnmapUserDataObject(object, id));
    assert_holds(object, "abbXY", 1);
}

TEST(bad_sizes_names_and_ranges_are_refused)
{
    char name[VX_MAX_REFERENCE_NAME + 1] = "";
    memset(name, 'n', VX_MAX_REFERENCE_NAME);
    assert_not_created(word(name, "a"), VX_ERROR_INVALID_PARAMETERS, "expected at most 63 bytes");
    assert_described(word(name + 1, "a"), name + 1, 1);
    assert_not_created(word("t", ""), VX_ERROR_INVALID_DIMENSION, "user data object size is 0");

    vx_user_data_object object = word("t", "abcde");
    assert_refused(vxCopyUserDataObject(object, 4, 2, name, VX_READ_ONLY, HOST),
                   VX_ERROR_INVALID_PARAMETERS, "2 bytes at offset 4 are not inside");
    assert_status(vxCopyUserDataObject(object, 2, SIZE_MAX, name, VX_READ_ONLY, HOST),
                  VX_ERROR_INVALID_PARAMETERS);
    assert_refused(set_valid_size(object, 6), VX_ERROR_INVALID_PARAMETERS,
                   "valid size is 6, expected 0 to 5");
    assert_status(vxSetUserDataObjectAttribute(object, VX_USER_DATA_OBJECT_SIZE, &(vx_size){1},
                                               sizeof(vx_size)),
                  VX_ERROR_NOT_SUPPORTED);

    object = vxCreateVirtualUserDataObject(kit_graph(), "t", 5);
    assert_status(vxCopyUserDataObject(object, 0, 0, name, VX_READ_ONLY, HOST),
                  VX_ERROR_OPTIMIZED_AWAY);
    assert_status(set_valid_size(object, 1), VX_ERROR_OPTIMIZED_AWAY);
}

TEST(copies_pass_on_the_valid_size_through_a_virtual_object_a_parameter_and_a_delay)
{
    vx_graph graph = kit_graph();
    vx_user_data_object first = word("t", "abcde"), second = word("t", "vwxyz");
    vx_reference between = (vx_reference)vxCreateVirtualUserDataObject(graph, NULL, 0);
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)first, 2);
    kit_expose(graph, vxCopyNode(graph, (vx_reference)first, between), 0);
    vxCopyNode(graph, between, vxGetReferenceFromDelay(delay, 0));

    assert_ok(set_valid_size(first, 2));
    assert_ok(vxProcessGraph(graph));
    assert_described(between, "t", 5);
    assert_ok(vxAgeDelay(delay));
    assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)second));
    assert_true(vxIsGraphVerified(graph));
    assert_ok(vxProcessGraph(graph));
    assert_holds(vxGetReferenceFromDelay(delay, -1), "abcde", 2);
    assert_holds(vxGetReferenceFromDelay(delay, 0), "vwxyz", 5);

    assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)word("u", "vwxyz")));
    assert_refused(vxProcessGraph(graph), VX_ERROR_INVALID_TYPE,
                   "has type name 't', expected 'u' like input");
}

TEST(the_items_of_an_object_array_are_like_the_exemplar_and_empty)
{
    vx_user_data_object exemplar = word("t", "abc");
    assert_ok(set_valid_size(exemplar, 1));
    vx_object_array array = vxCreateObjectArray(test_context(), (vx_reference)exemplar, 2);
    assert_described(vxGetObjectArrayItem(array, 1), "t", 3);
    assert_holds(vxGetObjectArrayItem(array, 1), "", 3);
}

static vx_status describe_mean(vx_node node, const vx_reference parameters[], vx_uint32 count,
                               vx_meta_format metas[])
{
    (void)node, (void)parameters, (void)count;
    vx_char name[VX_MAX_REFERENCE_NAME];
    vx_size size = 3;
    assert_ok(vxSetMetaFormatAttribute(metas[1], VX_USER_DATA_OBJECT_NAME, "mean_t", 7));
    assert_ok(vxQueryMetaFormatAttribute(metas[1], VX_USER_DATA_OBJECT_NAME, name, sizeof name));
    assert_string_equal(name, "mean_t");
    return vxSetMetaFormatAttribute(metas[1], VX_USER_DATA_OBJECT_SIZE, &size, sizeof size);
}

static vx_status write_mean(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    vx_user_data_object mean = (vx_user_data_object)parameters[1];
    char value = (char)kit_value((vx_image)parameters[0]);
    vx_status status = vxCopyUserDataObject(mean, 0, 1, &value, VX_WRITE_ONLY, HOST);
    return status == VX_SUCCESS ? set_valid_size(mean, 1) : status;
}

TEST(a_validator_describes_an_output_or_holds_it_to_a_name_and_size)
{
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.mean", VX_KERNEL_BASE(VX_ID_USER, 0),
                                       write_mean, 2, describe_mean, NULL, NULL);
    kit_finish_kernel(kernel, VX_TYPE_USER_DATA_OBJECT);
    vx_graph graph = kit_graph();
    vx_user_data_object between = vxCreateVirtualUserDataObject(graph, NULL, 0);
    vx_user_data_object result = word("mean_t", "xyz");
    KIT_NODE(graph, kernel, kit_image('m'), between);
    vxCopyNode(graph, (vx_reference)between, (vx_reference)result);
    assert_ok(vxProcessGraph(graph));
    assert_holds(result, "m", 1);

    graph = kit_graph();
    vx_node node = KIT_NODE(graph, kernel, kit_image(0), word("other_t", "xyz"));
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_TYPE,
                   "has type name 'other_t', expected 'mean_t'");
    assert_ok(vxSetParameterByIndex(node, 1, (vx_reference)word("mean_t", "xy")));
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION, "has size 2, expected 3");
}

TEST(a_device_kernel_has_the_bytes_and_leaves_the_valid_size)
{
    static const char source[] =
        "kernel void reverse(PLANE_ARG(in), PLANE_ARG(out)) {\n"
        "    const struct plane in = PLANE(in), out = PLANE(out);\n"
        "    for (int i = 0; i < in.width; i++)\n"
        "        ROW(char, out, 0)[in.width - 1 - i] = ROW(char, in, 0)[i];\n"
        "}\n";
    codes[0] = (struct code){.kernel = {source, "reverse", NULL, {1}, {1}}};
    vx_graph graph = kit_graph();
    vx_user_data_object output = word("t", ".....");
    assert_ok(set_valid_size(output, 4));
    ADD_NODE(graph, 0, "io", word("t", "abcde"), output);
    assert_ok(vxProcessGraph(graph));
    assert_holds(output, "edcba", 4);
}
