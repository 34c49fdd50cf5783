/* `compare` of scalars, with a value or a range for each frame. */
#include "transfer/scalar.h"

#include <math.h>

#include "golden/comparison.h"

static enum status report_mismatch(struct transfer *transfer, const struct value *actual,
                                   const struct value *low, const struct value *high)
{
    const struct value_file *file = transfer->state;
    struct text found = {0}, bounds = {0}, line = {0}, detail = {0};
    value_print(&found, actual);
    value_print(&bounds, low);
    int low_length = bounds.length;
    text_printf(&bounds, " .. ");
    value_print(&bounds, high);

    text_printf(&line, "ERROR: scalar COMPARE MISMATCHED for %s with frame#%d: %s in [%s]",
                transfer->request.name, transfer->frame, text_string(&found), text_string(&bounds));
    text_printf(&detail, "'%s' differs from '%s' in frame %d: it is %s, expected %.*s",
                transfer->request.name, file->name, transfer->frame, text_string(&found),
                low == high ? low_length : bounds.length, text_string(&bounds));

    long double number = value_number(actual);
    long double expected = value_number(number > value_number(high) ? high : low);
    struct finding finding = {
        .line = text_string(&line),
        .detail = text_string(&detail),
        .golden = file->name,
        .count = 1,
        .total = 1,
        .largest_error = (double)fabsl(number - expected),
        .expected = (double)expected,
        .actual = (double)number,
    };
    enum status status = transfer_mismatch(transfer, &finding);
    text_free(&found);
    text_free(&bounds);
    text_free(&line);
    text_free(&detail);
    return status;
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

    const struct value *low = &golden[0], *high = &golden[file->per_frame - 1];
    if (status != STATUS_OK ||
        (low == high ? value_equals(&actual, low) : value_within(&actual, low, high)))
        return status;
    return report_mismatch(transfer, &actual, low, high);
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
    .state_size = sizeof(struct value_file),
    .open = scalar_open_with_range,
    .step = step_compare,
    .finish = finish_compare,
    .close = scalar_close,
};
