/* Traces, checked against a made-up run of two frames and two outputs. */
#include "fuzz/kit.h"
#include "run/trace/file.h"

static enum status check_frames(struct trace_reader *trace, struct session *session)
{
    struct node node = {.name = {"sobel_3x3", session->nowhere}};
    struct node_output outputs[] = {
        {&node, "sobel_3x3", .name = "gx", .digest = {"image:6x4:S016", "0123456789abcdef"}},
        {&node, "sobel_3x3", .name = "gy[1]", .digest = {"array:3", "0000000000000000"}},
    };
    enum status status = STATUS_OK;
    for (int frame = 0; status == STATUS_OK && frame < 2; frame++) {
        struct graph graph = {.name = frame ? "second" : ""};
        struct graph_run run = {session, &graph, session->nowhere, frame,
                                .outputs = {.at = outputs, .count = ARRAY_COUNT(outputs)}};
        status = trace_check_run(trace, &run);
    }
    return status == STATUS_OK ? trace_check_end(trace) : status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox_put("run.trace", data, size);
    trace_outline("run.trace");
    struct run_result result = {0};
    struct session session = {
        .nowhere.faults = &result.faults, .transfers.findings = &result.findings, .launches = 1};
    struct trace_reader trace;
    enum status status = trace_reader_open(&trace, session.nowhere, "run.trace");
    expect_reported(status == STATUS_OK ? check_frames(&trace, &session) : status, &result.faults);
    trace_reader_close(&trace);
    session_close(&session);
    run_result_free(&result);
    return 0;
}
