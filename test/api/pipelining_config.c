/* Giving a graph queues: which arguments follow them, and which references they take. */
#include "api/queue_kit.h"

typedef vx_graph_parameter_queue_params_t list;

static vx_reference item(vx_object_array array, vx_uint32 index)
{
    return vxGetObjectArrayItem(array, index);
}

/* Two images, of `value` and one more. */
static vx_object_array pair(int value)
{
    vx_object_array array = vxCreateObjectArray(test_context(), (vx_reference)kit_image(0), 2);
    for (int i = 0; i < 2; i++)
        assert_ok(kit_fill((vx_image)item(array, i), value + i));
    return array;
}

static void run_frame(vx_graph graph, void *input, void *output)
{
    assert_ok(enqueue(graph, IN, input));
    assert_ok(enqueue(graph, OUT, output));
    for (int port = IN; port <= OUT; port++)
        assert_ok(
            vxGraphParameterDequeueDoneRef(graph, port, &(vx_reference){0}, 1, &(vx_uint32){0}));
}

TEST(the_context_names_the_extension)
{
    char names[256];
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_EXTENSIONS, names, sizeof names));
    assert_contains(names, OPENVX_KHR_PIPELINING);
}

TEST(the_lists_replace_the_parameters_and_every_use_follows)
{
    struct line line = line_create();
    vx_image last = kit_image(0);
    vx_node reader = vxAddNode(line.graph, line.out[0], line.in[0], VX_CONVERT_POLICY_WRAP, last);
    vxAddNode(line.graph, line.in[0], line.in[0], VX_CONVERT_POLICY_WRAP, line.out[0]);
    for (int i = 0; i < 3; i++)
        kit_expose(line.graph, reader, i);
    line_open(&line, AUTO);
    run_frame(line.graph, line.in[1], line.out[2]);
    assert_int_equal(kit_value(line.out[2]), 40);
    assert_int_equal(kit_value(last), 60);

    vx_graph_parameter_config_t found[2],
        expected[] = {
            {IN, VX_TYPE_IMAGE, VX_INPUT, VX_PARAMETER_STATE_REQUIRED, POOL},
            {OUT, VX_TYPE_IMAGE, VX_OUTPUT, VX_PARAMETER_STATE_REQUIRED, POOL},
        };
    assert_ok(vxGetGraphParameterConfig(line.graph, 2, found));
    assert_memory_equal(found, expected, sizeof found);
    assert_refused(vxGetGraphParameterConfig(line.graph, 1, found), VX_ERROR_INVALID_PARAMETERS,
                   "for its 2 parameters");
    vx_enum mode;
    assert_ok(vxQueryGraph(line.graph, VX_GRAPH_SCHEDULE_MODE, &mode, sizeof mode));
    assert_int_equal(mode, AUTO);
}

TEST(version_1_may_leave_arguments_out_and_give_lists_late)
{
    struct line line = line_create();
    vx_node node = vxNotNode(line.graph, NULL, line.out[1]);
    kit_expose(line.graph, node, 0);
    kit_expose(line.graph, node, 1);
    list lists[] = {{IN, POOL, (vx_reference *)line.in}, {OUT, POOL, NULL}};
    assert_ok(vxSetGraphScheduleConfig(line.graph, AUTO, 2, lists));
    assert_ok(vxVerifyGraph(line.graph));
    assert_ok(line_configure(&line, AUTO));
    run_frame(line.graph, line.in[2], line.out[0]);
    assert_int_equal(kit_value(line.out[0]), 225);
    assert_refused(line_configure(&line, AUTO), VX_FAILURE, "before the graph is verified");
}

TEST(the_items_of_a_queued_container_follow_it)
{
    vx_graph graph = kit_graph();
    vx_object_array in[] = {pair(10), pair(20)}, out[] = {pair(0), pair(0)};
    vx_reference firsts[] = {item(out[0], 0), item(out[1], 0)};
    vx_image sum = kit_image(0);
    vxCopyNode(graph, (vx_reference)in[0], (vx_reference)pair(0));
    vx_node node = vxNotNode(graph, (vx_image)item(in[0], 0), (vx_image)firsts[0]);
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e, vx_true_e}, 2));
    vxAddNode(graph, (vx_image)item(in[0], 0), (vx_image)item(out[0], 1), VX_CONVERT_POLICY_WRAP,
              sum);
    assert_ok(vxSetGraphScheduleConfig(graph, AUTO, 2,
                                       (list[]){{IN, 2, (vx_reference *)in}, {OUT, 2, firsts}}));
    assert_ok(vxVerifyGraph(graph));
    run_frame(graph, in[1], firsts[1]);
    assert_int_equal(kit_value((vx_image)item(out[1], 0)), 235);
    assert_int_equal(kit_value((vx_image)item(out[1], 1)), 234);
    assert_int_equal(kit_value(sum), 20 + 234);

    vx_reference second = item(pair(0), 1);
    assert_refused(vxAddReferencesToGraphParameterList(graph, OUT, 1, &second),
                   VX_ERROR_INVALID_TYPE, "is not item 0");
}

TEST(a_view_of_a_queued_image_is_refused)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    vxNotNode(line.graph, kit_roi(line.in[0], 0, 8), kit_virtual(line.graph));
    assert_ok(line_configure(&line, AUTO));
    assert_refused(vxVerifyGraph(line.graph), VX_ERROR_INVALID_GRAPH,
                   "shares memory with graph parameter 0, but cannot follow its queue");
}

TEST(references_are_added_after_verification_if_they_fit)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    vx_reference added = (vx_reference)kit_image(5), listed[POOL + 1];
    assert_ok(line_configure(&line, AUTO));
    assert_refused(vxAddReferencesToGraphParameterList(line.graph, IN, 1, &added),
                   VX_ERROR_INVALID_GRAPH, "must be verified");
    assert_ok(vxVerifyGraph(line.graph));

    vx_context context = test_context();
    vx_delay delay = vxCreateDelay(context, added, 2);
    const struct {
        void *object;
        vx_status status;
        const char *message;
    } cases[] = {
        {NULL, VX_ERROR_INVALID_REFERENCE, "graph parameter 1: reference 1 is no data object"},
        {kit_virtual(kit_graph()), VX_ERROR_INVALID_SCOPE, "is virtual"},
        {pair(0), VX_ERROR_INVALID_TYPE, "expected image"},
        {kit_named("", VX_DF_IMAGE_S16), VX_ERROR_INVALID_FORMAT, "is S016, expected U008"},
        {u8_image(8, 8), VX_ERROR_INVALID_DIMENSION, "is 8x8, expected 40x12"},
        {vxGetReferenceFromDelay(delay, 0), VX_ERROR_INVALID_TYPE, "is a delay, or is in one"},
        {vxCreateUniformImage(context, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_U8,
                              &(vx_pixel_value_t){.U8 = 0}),
         VX_ERROR_INVALID_PARAMETERS, "is read-only"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        vx_reference refs[] = {added, cases[i].object};
        assert_refused(vxAddReferencesToGraphParameterList(line.graph, OUT, 2, refs),
                       cases[i].status, cases[i].message);
    }
    assert_ok(vxGetGraphParameterRefsList(line.graph, OUT, POOL, listed));

    assert_ok(vxAddReferencesToGraphParameterList(line.graph, IN, 1, &added));
    run_frame(line.graph, added, line.out[0]);
    assert_int_equal(kit_value(line.out[0]), 250);
    assert_status(vxGetGraphParameterRefsList(line.graph, IN, POOL, listed),
                  VX_ERROR_INVALID_PARAMETERS);
    assert_ok(vxGetGraphParameterRefsList(line.graph, IN, POOL + 1, listed));
    assert_memory_equal(listed, line.in, sizeof line.in);
    assert_ptr_equal(listed[POOL], added);
    assert_ok(vxReleaseReference(&listed[POOL]));
    assert_ok(vxReleaseReference(&added));
}

TEST(verification_checks_every_listed_reference)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    line.out[2] = u8_image(8, 8);
    assert_ok(line_configure(&line, AUTO));
    assert_refused(vxVerifyGraph(line.graph), VX_ERROR_INVALID_DIMENSION,
                   "graph parameter 1: reference 2 is 8x8, expected 40x12");
}

TEST(faulty_lists_are_refused)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    vx_reference *in = (vx_reference *)line.in, *out = (vx_reference *)line.out;
    const struct {
        vx_enum mode;
        list second;
        const char *message;
    } cases[] = {
        {0, {OUT, 1, out}, "unknown schedule mode"},
        {VX_GRAPH_SCHEDULE_MODE_NORMAL, {OUT, 1, out}, "mode NORMAL takes no lists"},
        {AUTO, {OUT, 0, out}, "list 1 is empty"},
        {AUTO, {2, 1, out}, "list 1 is for graph parameter 2, expected 0 to 1"},
        {AUTO, {OUT, 1, NULL}, "list 1 must begin with an argument"},
        {AUTO, {OUT, 1, out + 1}, "list 1 must begin with an argument"},
        {AUTO, {IN, 1, out}, "lists 0 and 1 have the same index or first reference"},
        {AUTO, {OUT, 1, in}, "lists 0 and 1 have the same index or first reference"},
        {AUTO, {OUT, 2, (vx_reference[]){out[0], NULL}}, "reference 1 is no data object"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        list lists[] = {{IN, 1, in}, cases[i].second};
        assert_refused(vxSetGraphScheduleConfig(line.graph, cases[i].mode, 2, lists),
                       VX_ERROR_INVALID_PARAMETERS, cases[i].message);
    }
    assert_ok(vxProcessGraph(line.graph));
}

TEST(the_depth_is_set_before_verification)
{
    vx_graph graph = kit_graph();
    vxNotNode(graph, kit_image(0), kit_image(0));
    vx_uint32 depth = 65;
    assert_refused(vxSetGraphAttribute(graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth),
                   VX_ERROR_INVALID_VALUE, "expected at most 64");
    assert_ok(vxSetGraphAttribute(graph, VX_GRAPH_PIPELINE_DEPTH, &(vx_uint32){2}, sizeof depth));
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxQueryGraph(graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth));
    assert_int_equal(depth, 2);
    assert_refused(vxSetGraphAttribute(graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth),
                   VX_ERROR_NOT_SUPPORTED, "before the graph is verified");
}

TEST(a_kernel_describes_its_parameters)
{
    vx_kernel sobel = vxGetKernelByEnum(test_context(), VX_KERNEL_SOBEL_3x3);
    vx_kernel_parameter_config_t found[3],
        expected[] = {
            {0, VX_TYPE_IMAGE, VX_INPUT, VX_PARAMETER_STATE_REQUIRED, NULL},
            {1, VX_TYPE_IMAGE, VX_OUTPUT, VX_PARAMETER_STATE_OPTIONAL, NULL},
            {2, VX_TYPE_IMAGE, VX_OUTPUT, VX_PARAMETER_STATE_OPTIONAL, NULL},
        };
    assert_ok(vxGetKernelParameterConfig(sobel, 3, found));
    assert_memory_equal(found, expected, sizeof found);
    assert_refused(vxGetKernelParameterConfig(sobel, 2, found), VX_ERROR_INVALID_PARAMETERS,
                   "for its 3 parameters");
}
