#include "transfer/scalar.h"

#include <string.h>

#include "base/names.h"

enum status scalar_text_type(vx_scalar scalar, struct place place, vx_enum *type)
{
    vx_status queried = vxQueryScalar(scalar, VX_SCALAR_TYPE, type, sizeof *type);
    if (queried != VX_SUCCESS)
        return check_vx(place, queried, "query the scalar");
    if (value_size(*type) == 0)
        return fail_input(place, "a scalar of %s cannot be read, written, compared or viewed",
                          name_of(*type).text);
    return STATUS_OK;
}

enum status scalar_prepare(struct transfer *transfer, bool has_ranges)
{
    const struct transfer_request *request = &transfer->request;
    vx_enum type;
    enum status status = scalar_text_type((vx_scalar)request->object, request->place, &type);
    if (status != STATUS_OK)
        return status;
    return value_file_prepare(transfer->state, request, type, has_ranges ? 2 : 1);
}

static enum status open_plain(struct transfer *transfer)
{
    enum status status = transfer_no_options(transfer);
    return status == STATUS_OK ? scalar_prepare(transfer, false) : status;
}

static enum status open_write(struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    for (int i = 0; i < request->option_count; i++) {
        if (!word_is(request->options[i], "range"))
            return transfer_unknown_option(transfer, request->options[i], "range");
    }
    return scalar_prepare(transfer, request->option_count > 0);
}

enum status scalar_copy(struct transfer *transfer, struct value *value, vx_enum usage)
{
    const struct value_file *file = transfer->state;
    value->type = file->type;
    vx_status status =
        vxCopyScalarWithSize((vx_scalar)transfer->request.object, value_size(file->type),
                             &value->as, usage, VX_MEMORY_TYPE_HOST);
    return check_vx(transfer->request.place, status, "access the scalar");
}

vx_status scalar_fetch(vx_scalar scalar, struct value *value)
{
    memset(value, 0, sizeof *value);
    vx_status status = vxQueryScalar(scalar, VX_SCALAR_TYPE, &value->type, sizeof value->type);
    if (status != VX_SUCCESS)
        return status;
    return vxCopyScalarWithSize(scalar, value_size(value->type), &value->as, VX_READ_ONLY,
                                VX_MEMORY_TYPE_HOST);
}

static enum status step_read(struct transfer *transfer, int frame)
{
    (void)frame;
    struct value value;
    enum status status = value_file_step(transfer, &value);
    return status != STATUS_OK || transfer->ended ? status
                                                  : scalar_copy(transfer, &value, VX_WRITE_ONLY);
}

static enum status step_write(struct transfer *transfer, int frame)
{
    (void)frame;
    struct value value = {0};
    enum status status = scalar_copy(transfer, &value, VX_READ_ONLY);
    return status != STATUS_OK ? status : value_file_write(transfer->state, &value);
}

static enum status finish_write(struct transfer *transfer, bool expect_end)
{
    (void)expect_end;
    struct value_file *file = transfer->state;
    return output_commit(&file->output);
}

void scalar_close(struct transfer *transfer)
{
    value_file_close(transfer->state);
}

const struct transfer_ops scalar_read = {
    .state_size = sizeof(struct value_file),
    .open = open_plain,
    .step = step_read,
    .close = scalar_close,
};

const struct transfer_ops scalar_write = {
    .state_size = sizeof(struct value_file),
    .open = open_write,
    .step = step_write,
    .finish = finish_write,
    .close = scalar_close,
};
