/* Submitted runs and snapshots. */
#include "api/graph_kit.h"

enum {
    RUNS = 5
};

static rvx_snapshot snapshot_of(vx_image first, vx_image second)
{
    vx_reference objects[] = {(vx_reference)first, (vx_reference)second};
    rvx_snapshot snapshot;
    assert_ok(rvxTakeSnapshot(objects, second ? 2 : 1, &snapshot));
    return snapshot;
}

static vx_enum state_of(vx_graph graph)
{
    vx_enum state;
    assert_ok(vxQueryGraph(graph, VX_GRAPH_STATE, &state, sizeof state));
    return state;
}

TEST(each_submitted_run_has_its_own_input_and_result)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), out = kit_image(0);
    vxNotNode(graph, in, out);
    rvx_snapshot results[RUNS];
    for (int i = 0; i < RUNS; i++) {
        assert_ok(kit_fill(in, i));
        assert_ok(rvxSubmitRun(graph));
        results[i] = snapshot_of(in, out);
    }
    for (int i = 0; i < RUNS; i++) {
        assert_int_equal(state_of(graph), VX_GRAPH_STATE_RUNNING);
        assert_ok(rvxFinishRun(graph));
        assert_ok(rvxSwapSnapshot(results[i]));
        assert_int_equal(kit_value(in), i);
        assert_int_equal(kit_value(out), 255 - i);
        assert_ok(rvxSwapSnapshot(results[i]));
        assert_int_equal(kit_value(out), 255 - (RUNS - 1));
        rvxReleaseSnapshot(&results[i]);
        assert_null(results[i]);
    }
    vx_perf_t perf;
    assert_ok(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &perf, sizeof perf));
    assert_int_equal(perf.num, RUNS);
    assert_int_equal(state_of(graph), VX_GRAPH_STATE_COMPLETED);
    assert_status(rvxFinishRun(graph), VX_FAILURE);
}

TEST(a_graph_may_change_or_end_with_runs_in_flight)
{
    vx_graph graph = kit_graph();
    vx_image outs[RUNS];
    kit_expose(graph, vxNotNode(graph, kit_image(7), kit_image(0)), 1);
    for (int i = 0; i < RUNS; i++) {
        outs[i] = kit_image(0);
        assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)outs[i]));
        assert_ok(rvxSubmitRun(graph));
    }
    assert_int_equal(kit_value(outs[1]), 248);
    vxNotNode(graph, kit_image(1), kit_image(0));
    assert_ok(rvxFinishRun(graph));
    assert_false(vxIsGraphVerified(graph));
    assert_ok(vxReleaseGraph(&graph));
    for (int i = 0; i < RUNS; i++)
        assert_int_equal(kit_value(outs[i]), 248);
}

TEST(writing_a_part_keeps_the_rest_and_spares_the_snapshot)
{
    vx_image whole = kit_image(9), left = kit_roi(whole, 0, KIT_WIDTH / 2);
    vx_image right = kit_roi(whole, KIT_WIDTH / 2, KIT_WIDTH);
    rvx_snapshot first = snapshot_of(left, right);
    assert_ok(kit_fill(left, 1));
    assert_int_equal(kit_value(right), 9);
    rvx_snapshot second = snapshot_of(whole, NULL);
    assert_ok(vxuNot(test_context(), left, right));
    assert_ok(vxSetImageValidRectangle(whole, &(vx_rectangle_t){1, 1, 2, 2}));

    vx_rectangle_t valid;
    assert_ok(rvxSwapSnapshot(second));
    assert_int_equal(kit_value(right), 9);
    assert_ok(vxGetValidRegionImage(whole, &valid));
    assert_int_equal(valid.end_x, KIT_WIDTH);
    assert_ok(rvxSwapSnapshot(second));
    assert_ok(rvxSwapSnapshot(first));
    assert_int_equal(kit_value(whole), 9);
    assert_ok(rvxSwapSnapshot(first));
    assert_int_equal(kit_value(left), 1);
    assert_int_equal(kit_value(right), 254);
    rvxReleaseSnapshot(&first);
    rvxReleaseSnapshot(&second);
}

TEST(a_snapshot_refuses_what_it_could_not_keep)
{
    vx_image image = kit_image(3);
    vx_reference hidden = (vx_reference)kit_virtual(kit_graph()), graph = (vx_reference)kit_graph();
    rvx_snapshot kept = snapshot_of(image, NULL), refused;
    assert_status(rvxTakeSnapshot(&hidden, 1, &refused), VX_ERROR_NOT_SUPPORTED);
    assert_status(rvxTakeSnapshot(&graph, 1, &refused), VX_ERROR_INVALID_REFERENCE);
    assert_null(refused);

    vx_map_id id;
    vx_imagepatch_addressing_t addr;
    void *pixels;
    assert_ok(vxMapImagePatch(image, &(vx_rectangle_t){0, 0, 1, 1}, 0, &id, &addr, &pixels,
                              VX_READ_ONLY, VX_MEMORY_TYPE_HOST, 0));
    assert_status(rvxTakeSnapshot((vx_reference *)&image, 1, &refused), VX_ERROR_NOT_SUPPORTED);
    assert_status(rvxSwapSnapshot(kept), VX_ERROR_NOT_SUPPORTED);
    assert_int_not_equal(kit_fill(image, 4), VX_SUCCESS);
    assert_ok(vxUnmapImagePatch(image, id));
    rvxReleaseSnapshot(&kept);
}

TEST(a_scheduled_run_ends_for_a_program_that_only_polls)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(5), out = kit_image(0);
    vxNotNode(graph, in, out);
    assert_ok(vxScheduleGraph(graph));
    assert_ok(kit_fill(in, 6));
    while (state_of(graph) == VX_GRAPH_STATE_RUNNING)
        continue;
    assert_int_equal(state_of(graph), VX_GRAPH_STATE_COMPLETED);
    assert_int_equal(kit_value(out), 250);
    assert_ok(vxWaitGraph(graph));
}
