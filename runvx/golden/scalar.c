/* `compare` of scalars, with a value or a range for each frame. */
#include "transfer/scalar.h"

#include <math.h>

#include "golden/compare/tensors.h"
#include "golden/comparison.h"

struct comparison {
    struct value_file file;
    struct tolerance tolerance;
};

/* The default tolerance is one for samples. It never applies here, where it would loosen counts. */
static enum status fit_tolerance(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    struct place place = transfer->request.place;
    vx_enum type = state->file.type;
    if (state->file.per_frame > 1)
        return fail_input(place, "a range has its own bounds, so a tolerance cannot go with it");
    if (!value_is_number(type))
        return fail_input(place, "'%s' is not a number, so it takes no tolerance",
                          transfer->request.name);
    return tolerance_fit(&state->tolerance, 8 * (int)value_size(type), value_is_real(type), place);
}

static enum status open_compare(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    transfer->golden = GOLDEN_CLIP;
    bool has_ranges = false;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++) {
        struct word option = request->options[i];
        if (word_is(option, "range"))
            has_ranges = true;
        else if (word_is_list(option, "err") || word_is_list(option, "close"))
            status = tolerance_parse(&state->tolerance, option);
        else
            status =
                transfer_unknown_option(transfer, option, "err{min;max}, close{abs;rel} or range");
    }
    if (status == STATUS_OK)
        status = scalar_prepare(transfer, has_ranges);
    if (status == STATUS_OK && !tolerance_is_exact(&state->tolerance))
        status = fit_tolerance(transfer);
    return status;
}

/* Under a tolerance, a number is judged as a tensor of one element. */
static bool holds(struct transfer *transfer, struct value *actual, struct value *golden)
{
    const struct comparison *state = transfer->state;
    if (state->file.per_frame > 1)
        return value_within(actual, &golden[0], &golden[1]);
    if (tolerance_is_exact(&state->tolerance))
        return value_equals(actual, golden);
    struct tensor_layout one = {actual->type, 1, {1}};
    struct tensor expected = {one, (uint8_t *)&golden->as}, found = {one, (uint8_t *)&actual->as};
    struct tensor_difference difference = tensors_compare(&expected, &found, &state->tolerance);
    transfer_measure(transfer, difference.tally.largest, difference.tally.unequal, 1);
    return tally_holds(&difference.tally, &state->tolerance);
}

static enum status report_mismatch(struct transfer *transfer, const struct value *actual,
                                   const struct value *low, const struct value *high)
{
    const struct comparison *state = transfer->state;
    long double number = value_number(actual);
    long double expected = value_number(number > value_number(high) ? high : low);
    struct finding finding = {
        .golden = state->file.name,
        .count = 1,
        .total = 1,
        .largest_error = (double)fabsl(number - expected),
        .expected = (double)expected,
        .actual = (double)number,
    };
    struct mismatch mismatch = {.finding = finding};

    struct text found = {0}, bounds = {0};
    value_print(&found, actual);
    value_print(&bounds, low);
    int low_length = bounds.length;
    text_printf(&bounds, " .. ");
    value_print(&bounds, high);
    text_printf(&mismatch.line, "ERROR: scalar COMPARE MISMATCHED for %s with frame#%d: %s in [%s]",
                transfer->request.name, transfer->frame, text_string(&found), text_string(&bounds));
    text_printf(&mismatch.detail, "it is %s, expected %.*s", text_string(&found),
                low == high ? low_length : bounds.length, text_string(&bounds));
    if (!tolerance_is_exact(&state->tolerance))
        text_printf(&mismatch.detail, "; an error of %.9Lg is outside %s", number - expected,
                    transfer->request.options[0].text);
    text_free(&found);
    text_free(&bounds);
    return transfer_mismatch(transfer, &mismatch);
}

static enum status step_compare(struct transfer *transfer, int frame)
{
    struct value_file *file = transfer->state;
    struct value actual = {0}, golden[VALUE_FILE_MAX_PER_FRAME];
    enum status status = value_file_read(transfer, golden, &transfer->ended);
    if (status == STATUS_OK && transfer->ended)
        return fail_with(file->place, STATUS_MISMATCH, "golden '%s' has no value for frame %d",
                         file->name, frame);
    if (status == STATUS_OK)
        status = scalar_copy(transfer, &actual, VX_READ_ONLY);
    if (status != STATUS_OK || holds(transfer, &actual, golden))
        return status;
    return report_mismatch(transfer, &actual, &golden[0], &golden[file->per_frame - 1]);
}

static enum status finish_compare(struct transfer *transfer, bool expect_end)
{
    struct value_file *file = transfer->state;
    if (!expect_end || !value_file_has_more(file))
        return STATUS_OK;
    return fail_with(file->place, STATUS_MISMATCH,
                     "golden '%s' has more than the %d frame(s) that were run", file->name,
                     file->frame);
}

const struct transfer_ops scalar_compare = {
    .state_size = sizeof(struct comparison),
    .open = open_compare,
    .step = step_compare,
    .finish = finish_compare,
    .close = scalar_close,
};
