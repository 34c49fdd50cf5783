/* `compare` of tensors. */
#include "golden/compare/tensors.h"
#include "golden/comparison.h"
#include "golden/worst.h"
#include "transfer/tensor_access.h"
#include "transfer/tensor_source.h"

struct comparison {
    struct tensor_source golden;
    struct tensor actual;
    struct tolerance tolerance;
};

static enum status parse_option(struct transfer *transfer, struct word option)
{
    struct comparison *state = transfer->state;
    if (is_tolerance_option(option))
        return tolerance_parse(&state->tolerance, option);
    if (is_tensor_option(option))
        return tensors_parse_option(&state->tolerance, option);
    return transfer_unknown_option(transfer, option, SAMPLE_TOLERANCES ", maxerr=V or avgerr=V");
}

static enum status open_compare(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    transfer->golden = path_is_numbered(request->path) ? GOLDEN_FRAME : GOLDEN_CLIP;
    enum status status = tensor_check_name(request->place, request->argument.text);
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++)
        status = parse_option(transfer, request->options[i]);
    if (status == STATUS_OK)
        status = tensors_check_tolerance(&state->tolerance, request->place);
    if (status != STATUS_OK)
        return status;

    vx_enum type = tensor_layout_of(request->object).type;
    status = transfer_fit_tolerance(transfer, &state->tolerance, 8 * (int)value_size(type),
                                    value_is_real(type));
    state->golden.is_tolerant = tolerance_allows_error(&state->tolerance);
    return status;
}

static enum status report(struct transfer *transfer, const struct tensor_difference *difference)
{
    const struct comparison *state = transfer->state;
    const struct tensor *golden = &state->golden.tensor;
    const struct tally *tally = &difference->tally;
    struct value expected, actual;
    tensor_get(golden, difference->first, &expected);
    tensor_get(&state->actual, difference->first, &actual);
    struct finding finding = {
        .golden = state->golden.name,
        .count = (int64_t)tally->outside,
        .total = (int64_t)tally->samples,
        .largest_error = tally->largest,
        .has_position = true,
        .has_items = true,
        .x = (int64_t)difference->first,
        .expected = (double)value_number(&expected),
        .actual = (double)value_number(&actual),
    };
    struct mismatch mismatch = {.finding = finding};
    text_printf(&mismatch.line,
                "ERROR: tensor COMPARE MISMATCHED [max-err: %.6f] [avg-err: %.6f] for %s with "
                "frame#%d of %s",
                tally->largest, tally_mean_square(tally), transfer->request.name, transfer->frame,
                state->golden.name);
    tensors_describe(&mismatch.detail, difference, golden, &state->actual, &state->tolerance, NULL);

    struct compared_tensors tensors;
    if (transfer->request.settings->has_reports &&
        findings_have_room(transfer->request.all->findings)) {
        find_worst(&tensors, golden, &state->actual, &state->tolerance);
        mismatch.finding.tensors = &tensors;
    }
    return transfer_mismatch(transfer, &mismatch);
}

static enum status step_compare(struct transfer *transfer, int frame)
{
    struct comparison *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    enum tensor_supply supply;
    enum status status = tensor_source_step(&state->golden, transfer, &supply);
    transfer->ended = status == STATUS_OK && supply == TENSOR_NONE;
    if (transfer->ended)
        return fail_with(request->place, STATUS_MISMATCH,
                         "the golden '%s' ends before frame %d of '%s'", state->golden.name, frame,
                         request->name);
    if (status == STATUS_OK)
        status = tensor_fetch(&state->actual, request->object, request->place);
    if (status != STATUS_OK)
        return status;

    struct tensor_difference difference =
        tensors_compare(&state->golden.tensor, &state->actual, &state->tolerance);
    const struct tally *tally = &difference.tally;
    transfer_measure(transfer, tally->largest, tally->unequal, tally->samples);
    if (tally_holds(tally, &state->tolerance))
        return STATUS_OK;
    return report(transfer, &difference);
}

static enum status finish_compare(struct transfer *transfer, bool expect_end)
{
    struct comparison *state = transfer->state;
    if (!expect_end || transfer->golden == GOLDEN_FRAME)
        return STATUS_OK;
    bool has_more;
    enum status status = tensor_source_peek(&state->golden, &has_more);
    if (status != STATUS_OK || !has_more)
        return status;
    return fail_with(transfer->request.place, STATUS_MISMATCH,
                     "the golden '%s' has more frames than the run, which compared %d of '%s'",
                     state->golden.name, transfer->steps, transfer->request.name);
}

static void close_compare(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    tensor_source_close(&state->golden);
    free(state->actual.bytes);
}

const struct transfer_ops tensor_compare = {
    .state_size = sizeof(struct comparison),
    .open = open_compare,
    .step = step_compare,
    .finish = finish_compare,
    .close = close_compare,
};
