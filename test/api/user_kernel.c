/* The program's own kernels, alone and among device nodes. */
#include <VX/vx_compatibility.h>
#include <pthread.h>
#include <stdlib.h>

#include "api/graph_kit.h"

enum {
    KERNEL_ID = VX_KERNEL_BASE(VX_ID_DEFAULT, 0) + 1
};

static vx_kernel add_kernel(vx_kernel_f run, vx_kernel_validate_f validate, vx_enum output)
{
    return kit_finish_kernel(
        vxAddUserKernel(test_context(), "test.own", KERNEL_ID, run, 2, validate, NULL, NULL),
        output);
}

TEST(virtual_images_pass_between_the_device_and_the_host)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), a = kit_virtual(graph), b = kit_virtual(graph), out = kit_image(0);
    vxAddNode(graph, a, b, VX_CONVERT_POLICY_WRAP, out);
    KIT_NODE(graph, kit_increment_kernel(), a, b);
    vxNotNode(graph, in, a);

    for (int value = 200; value < 203; value++) {
        assert_ok(kit_fill(in, value));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(out), 2 * (255 - value) + 1);
    }
    assert_int_equal(kit_launches(graph), 2);
    assert_int_equal(kit_value(b), -1);

    char *text;
    assert_ok(rvxExplainGraph(graph, RVX_EXPLAIN_PLAN, &text));
    defer(free, text);
    assert_contains(text, "on the host: increment\n");
}

static vx_status choose_policy(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    bool is_odd = kit_value((vx_image)parameters[0]) % 2;
    vx_enum policy = is_odd ? VX_CONVERT_POLICY_SATURATE : VX_CONVERT_POLICY_WRAP;
    return vxCopyScalar((vx_scalar)parameters[1], &policy, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
}

TEST(a_baked_value_may_come_from_an_earlier_node)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(201), out = kit_image(0);
    vx_scalar policy =
        vxCreateScalar(test_context(), VX_TYPE_ENUM, &(vx_enum){VX_CONVERT_POLICY_WRAP});
    KIT_NODE(graph, vxGetKernelByEnum(test_context(), VX_KERNEL_ADD), in, in, policy, out);
    KIT_NODE(graph, add_kernel(choose_policy, kit_accept_all, VX_TYPE_ENUM), in, policy);

    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 255);
    assert_ok(kit_fill(in, 200));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 144);
}

TEST(outputs_must_agree_with_the_validator)
{
    vx_graph graph = kit_graph();
    vx_kernel kernel = kit_increment_kernel();
    KIT_NODE(graph, kernel, kit_image(0), kit_named("deep", VX_DF_IMAGE_S16));
    KIT_NODE(graph, kernel, kit_image(0), kit_roi(kit_image(0), 0, 8));
    KIT_NODE(graph, add_kernel(kit_increment, kit_accept_all, VX_TYPE_IMAGE), kit_image(0),
             kit_virtual(graph));
    assert_status(vxVerifyGraph(graph), VX_ERROR_INVALID_FORMAT);
    assert_string_equal(log_text(), "increment: parameter 1 'deep' has format S016, expected U008\n"
                                    "increment: parameter 1 has width 8, expected 40\n"
                                    "own: parameter 1 has no size, and the validator gives none\n");
}

TEST(a_failed_kernel_abandons_the_graph)
{
    vx_graph graph = kit_graph();
    vx_image uneven = kit_image(0);
    assert_ok(kit_fill(kit_roi(uneven, 0, 1), 1));
    vx_node node = KIT_NODE(graph, kit_increment_kernel(), uneven, kit_image(0));
    assert_status(vxProcessGraph(graph), VX_FAILURE);
    assert_string_equal(log_text(), "increment: the kernel failed (status -1)\n");

    vx_status status;
    vx_enum state;
    assert_ok(vxQueryNode(node, VX_NODE_STATUS, &status, sizeof status));
    assert_ok(vxQueryGraph(graph, VX_GRAPH_STATE, &state, sizeof state));
    assert_int_equal(status, VX_FAILURE);
    assert_int_equal(state, VX_GRAPH_STATE_ABANDONED);
}

TEST(a_valid_region_comes_from_the_callback_or_is_reset)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), narrowed = kit_image(0), reset = kit_image(0);
    KIT_NODE(graph, add_kernel(kit_increment, kit_like_input_less_a_column, VX_TYPE_IMAGE), in,
             narrowed);
    KIT_NODE(graph, kit_increment_kernel(), narrowed, reset);
    assert_ok(vxVerifyGraph(graph));

    assert_ok(vxSetImageValidRectangle(in, &(vx_rectangle_t){2, 3, 10, 11}));
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(narrowed, (vx_rectangle_t){3, 3, 10, 11});
    assert_valid_region(reset, (vx_rectangle_t){0, 0, KIT_WIDTH, KIT_HEIGHT});
}

static vx_status validate_old_output(vx_node node, vx_uint32 index, vx_meta_format meta)
{
    (void)node, (void)index;
    vx_delta_rectangle_t delta = {1, 2, -3, -4};
    return vxSetMetaFormatAttribute(meta, VX_META_FORMAT_ATTRIBUTE_DELTA_RECTANGLE, &delta,
                                    sizeof delta);
}

TEST(an_old_style_kernel_moves_the_edges_of_the_valid_region)
{
    vx_graph graph = kit_graph();
    vx_image out = kit_image(0);
    vx_kernel kernel = vxAddKernel(test_context(), "test.old", KERNEL_ID, kit_increment, 2, NULL,
                                   validate_old_output, NULL, NULL);
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), kit_image(8), out);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 9);
    assert_valid_region(out, (vx_rectangle_t){1, 2, KIT_WIDTH - 3, KIT_HEIGHT - 4});
}

static int live_replicas;

static vx_status start_counting(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)parameters, (void)count;
    live_replicas++;
    return vxSetNodeAttribute(node, VX_NODE_LOCAL_DATA_SIZE, &(vx_size){1}, sizeof(vx_size));
}

static vx_status stop_counting(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)parameters, (void)count;
    live_replicas--;
    return VX_SUCCESS;
}

static vx_status count_runs(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)count;
    vx_uint8 *runs;
    vx_status status = vxQueryNode(node, VX_NODE_LOCAL_DATA_PTR, &runs, sizeof runs);
    return status == VX_SUCCESS ? kit_fill((vx_image)parameters[1], ++*runs) : status;
}

TEST(each_replica_has_local_data_from_one_verification_to_the_next)
{
    vx_graph graph = kit_graph();
    vx_object_array out = vxCreateObjectArray(test_context(), (vx_reference)kit_image(0), 3);
    vx_image last = (vx_image)vxGetObjectArrayItem(out, 2);
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.count", KERNEL_ID, count_runs, 2,
                                       kit_like_input, start_counting, stop_counting);
    vx_node node = KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), kit_image(0),
                            vxGetObjectArrayItem(out, 0));
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){0, 1}, 2));

    for (int round = 0; round < 2; round++) {
        assert_ok(vxVerifyGraph(graph));
        assert_int_equal(live_replicas, 3);
        assert_ok(vxProcessGraph(graph));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(last), 2);
    }
    assert_ok(vxReleaseGraph(&graph));
    assert_int_equal(live_replicas, 0);
}

TEST(a_kernel_can_be_removed_only_once_it_is_unused)
{
    vx_graph graph = kit_graph();
    vx_kernel kernel = kit_increment_kernel();
    vx_node node = vxCreateGenericNode(graph, kernel);
    assert_status(vxRemoveKernel(kernel), VX_FAILURE);
    assert_ok(vxRemoveNode(&node));
    assert_ok(vxRemoveKernel(kernel));
    assert_status(vxGetStatus((vx_reference)vxGetKernelByName(test_context(), "test.increment")),
                  VX_ERROR_INVALID_PARAMETERS);
}

TEST(names_and_ids_are_unique)
{
    add_kernel(kit_increment, kit_accept_all, VX_TYPE_IMAGE);
    vxAddUserKernel(test_context(), "test.own", KERNEL_ID + 1, kit_increment, 2, kit_accept_all,
                    NULL, NULL);
    vxAddUserKernel(test_context(), "test.new", KERNEL_ID, kit_increment, 2, kit_accept_all, NULL,
                    NULL);
    assert_string_equal(log_text(), "a kernel named 'test.own' already exists\n"
                                    "kernel 'test.new' has the id of 'test.own'\n");
}

static vx_status publish(vx_context context)
{
    (void)context;
    return vxReleaseKernel(&(vx_kernel){kit_increment_kernel()});
}

static vx_uint32 context_count(vx_enum attribute)
{
    vx_uint32 count;
    assert_ok(vxQueryContext(test_context(), attribute, &count, sizeof count));
    return count;
}

TEST(only_user_kernels_count_as_the_programs_references)
{
    vx_uint32 before = context_count(VX_CONTEXT_REFERENCES);
    assert_ok(vxGetStatus((vx_reference)vxGetKernelByEnum(test_context(), VX_KERNEL_ADD)));
    kit_increment_kernel();
    assert_int_equal(context_count(VX_CONTEXT_REFERENCES), before + 1);
}

TEST(a_module_stays_until_each_load_is_undone)
{
    vx_uint32 built_in = context_count(VX_CONTEXT_UNIQUE_KERNELS);
    assert_ok(vxRegisterKernelLibrary(test_context(), "linked", publish, NULL));
    assert_ok(vxLoadKernels(test_context(), "linked"));
    assert_ok(vxLoadKernels(test_context(), "linked"));
    assert_ok(vxUnloadKernels(test_context(), "linked"));
    assert_int_equal(context_count(VX_CONTEXT_MODULES), 1);
    assert_int_equal(context_count(VX_CONTEXT_UNIQUE_KERNELS), built_in + 1);

    assert_ok(vxUnloadKernels(test_context(), "linked"));
    assert_int_equal(context_count(VX_CONTEXT_MODULES), 0);
    assert_int_equal(context_count(VX_CONTEXT_UNIQUE_KERNELS), built_in);
    assert_status(vxUnloadKernels(test_context(), "linked"), VX_ERROR_INVALID_PARAMETERS);
}

TEST(a_missing_module_is_named)
{
    assert_status(vxLoadKernels(test_context(), "absent-%s"), VX_ERROR_INVALID_MODULE);
    assert_contains(log_text(), "cannot load module 'absent-%s': libabsent-%s.so");
}

static void *increment_aside(void *parameters)
{
    return kit_increment(NULL, parameters, 2) == VX_SUCCESS ? parameters : NULL;
}

static vx_status increment_in_a_thread(vx_node node, const vx_reference *parameters,
                                       vx_uint32 count)
{
    (void)node, (void)count;
    pthread_t thread;
    void *result = NULL;
    if (pthread_create(&thread, NULL, increment_aside, (void *)parameters) == 0)
        pthread_join(thread, &result);
    return result ? VX_SUCCESS : VX_FAILURE;
}

TEST(a_kernels_own_threads_reach_its_virtual_arguments)
{
    vx_graph graph = kit_graph();
    vx_image between = kit_virtual(graph), out = kit_image(0);
    vxNotNode(graph, kit_image(200), between);
    KIT_NODE(graph, add_kernel(increment_in_a_thread, kit_like_input, VX_TYPE_IMAGE), between, out);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 56);
}

TEST(a_kernel_never_gets_a_shape_that_its_validator_has_not_seen)
{
    vx_graph graph = kit_graph();
    vx_image channel = kit_virtual(graph);
    vx_node extract =
        vxChannelExtractNode(graph, kit_named("", VX_DF_IMAGE_IYUV), VX_CHANNEL_U, channel);
    KIT_NODE(graph, kit_increment_kernel(), channel, kit_virtual(graph));
    assert_ok(vxProcessGraph(graph));

    vx_scalar luma = vxCreateScalar(test_context(), VX_TYPE_ENUM, &(vx_enum){VX_CHANNEL_Y});
    assert_ok(vxSetParameterByIndex(extract, 1, (vx_reference)luma));
    assert_refused(vxProcessGraph(graph), VX_ERROR_INVALID_GRAPH, "verify the graph again");
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxProcessGraph(graph));
}

TEST(a_node_that_is_left_to_go_with_its_graph_keeps_nothing_in_use)
{
    vx_graph graph = kit_graph();
    vx_kernel kernel = kit_increment_kernel();
    vx_parameter input =
        vxGetParameterByIndex(KIT_NODE(graph, kernel, kit_image(0), kit_image(0)), 0);
    assert_ok(vxReleaseGraph(&graph));
    vx_reference argument;
    assert_ok(vxQueryParameter(input, VX_PARAMETER_REF, &argument, sizeof argument));
    assert_null(argument);
    assert_ok(vxRemoveKernel(kernel));
}

static vx_graph child;
static vx_status child_status;

static vx_status release_child(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)parameters, (void)count;
    return child_status = vxReleaseGraph(&child);
}

TEST(a_deinitializer_may_release_its_own_graph_as_the_context_ends)
{
    vx_context context = vxCreateContext();
    child = vxCreateGraph(context);
    child_status = VX_FAILURE;
    vx_kernel kernel = vxAddUserKernel(context, "test.own", KERNEL_ID, kit_increment, 2,
                                       kit_like_input, NULL, release_child);
    vx_graph graph = vxCreateGraph(context);
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE),
             vxCreateImage(context, 4, 4, VX_DF_IMAGE_U8),
             vxCreateImage(context, 4, 4, VX_DF_IMAGE_U8));
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxReleaseContext(&context));
    assert_ok(child_status);
}

TEST(a_node_has_its_kernels_local_data_size_before_it_is_verified)
{
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.sized", VX_KERNEL_BASE(VX_ID_USER, 0),
                                       kit_increment, 2, kit_like_input, NULL, NULL);
    vx_size size = 256;
    assert_ok(vxSetKernelAttribute(kernel, VX_KERNEL_LOCAL_DATA_SIZE, &size, sizeof size));
    vx_node node = vxCreateGenericNode(kit_graph(), kit_finish_kernel(kernel, VX_TYPE_IMAGE));
    size = 0;
    assert_ok(vxQueryNode(node, VX_NODE_LOCAL_DATA_SIZE, &size, sizeof size));
    assert_int_equal(size, 256);
}
