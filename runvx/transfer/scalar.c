/* Scalars are read, written and compared as text, with a value for each frame. */
#include <math.h>

#include "transfer/value_file.h"

static enum status prepare(struct transfer *transfer, int per_frame)
{
    const struct transfer_request *request = &transfer->request;
    vx_enum type;
    vx_status queried =
        vxQueryScalar((vx_scalar)request->object, VX_SCALAR_TYPE, &type, sizeof type);
    if (queried != VX_SUCCESS)
        return check_vx(request->place, queried, "query the scalar");
    return value_file_prepare(transfer->state, request, type, per_frame);
}

static enum status open_plain(struct transfer *transfer)
{
    enum status status = transfer_no_options(transfer);
    return status == STATUS_OK ? prepare(transfer, 1) : status;
}

static enum status open_with_range(struct transfer *transfer)
{
    transfer->golden = GOLDEN_CLIP;
    const struct transfer_request *request = &transfer->request;
    for (int i = 0; i < request->option_count; i++) {
        if (!word_is(request->options[i], "range"))
            return transfer_unknown_option(transfer, request->options[i], "range");
    }
    return prepare(transfer, request->option_count > 0 ? 2 : 1);
}

static enum status copy(struct transfer *transfer, struct value *value, vx_enum usage)
{
    const struct value_file *file = transfer->state;
    value->type = file->type;
    vx_status status =
        vxCopyScalarWithSize((vx_scalar)transfer->request.object, value_size(file->type),
                             &value->as, usage, VX_MEMORY_TYPE_HOST);
    return check_vx(transfer->request.place, status, "access the scalar");
}

static enum status step_read(struct transfer *transfer, int frame)
{
    (void)frame;
    struct value value;
    enum status status = value_file_read(transfer, &value, &transfer->ended);
    return status != STATUS_OK || transfer->ended ? status : copy(transfer, &value, VX_WRITE_ONLY);
}

static enum status step_write(struct transfer *transfer, int frame)
{
    (void)frame;
    struct value value = {0};
    enum status status = copy(transfer, &value, VX_READ_ONLY);
    return status != STATUS_OK ? status : value_file_write(transfer->state, &value);
}

static enum status finish_write(struct transfer *transfer, bool expect_end)
{
    (void)expect_end;
    struct value_file *file = transfer->state;
    return output_commit(&file->output);
}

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
    bool ended = false;
    enum status status = value_file_read(transfer, golden, &ended);
    if (status == STATUS_OK && ended)
        return fail_with(file->place, STATUS_MISMATCH, "golden '%s' has no value for frame %d",
                         file->name, frame);
    if (status == STATUS_OK)
        status = copy(transfer, &actual, VX_READ_ONLY);

    const struct value *low = &golden[0], *high = &golden[file->per_frame - 1];
    if (status != STATUS_OK || value_within(&actual, low, high))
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

static void close_file(struct transfer *transfer)
{
    value_file_close(transfer->state);
}

const struct transfer_ops scalar_read = {
    .state_size = sizeof(struct value_file),
    .open = open_plain,
    .step = step_read,
    .close = close_file,
};

const struct transfer_ops scalar_write = {
    .state_size = sizeof(struct value_file),
    .open = open_with_range,
    .step = step_write,
    .finish = finish_write,
    .close = close_file,
};

const struct transfer_ops scalar_compare = {
    .state_size = sizeof(struct value_file),
    .open = open_with_range,
    .step = step_compare,
    .finish = finish_compare,
    .close = close_file,
};
