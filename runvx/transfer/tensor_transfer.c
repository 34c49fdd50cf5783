/* A file holds one tensor. Unless it is numbered, it is read once, and each write replaces it. */
#include <errno.h>
#include <unistd.h>

#include "io/output.h"
#include "transfer/tensor_access.h"

static enum status step_read(struct transfer *transfer, int frame)
{
    struct tensor_transfer *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    if (transfer->steps > 0 && !path_is_numbered(request->path))
        return STATUS_OK;
    enum status status = tensor_transfer_name(state, transfer, request->path, frame);
    if (status != STATUS_OK)
        return status;
    transfer->ended =
        transfer->steps > 0 && access(output_latest(state->name), F_OK) != 0 && errno == ENOENT;
    if (transfer->ended)
        return STATUS_OK;
    status = tensor_load(&state->tensor, &state->file);
    return status == STATUS_OK ? tensor_store(&state->tensor, request->object, request->place)
                               : status;
}

static enum status step_write(struct transfer *transfer, int frame)
{
    struct tensor_transfer *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    enum status status = tensor_transfer_name(state, transfer, request->path, frame);
    if (status == STATUS_OK)
        status = tensor_fetch(&state->tensor, request->object, request->place);
    return status == STATUS_OK ? tensor_save(&state->tensor, &state->file) : status;
}

static void close_state(struct transfer *transfer)
{
    tensor_transfer_close(transfer->state);
}

const struct transfer_ops tensor_read = {
    .state_size = sizeof(struct tensor_transfer),
    .open = transfer_no_options,
    .step = step_read,
    .close = close_state,
};

const struct transfer_ops tensor_write = {
    .state_size = sizeof(struct tensor_transfer),
    .open = transfer_no_options,
    .step = step_write,
    .close = close_state,
};
