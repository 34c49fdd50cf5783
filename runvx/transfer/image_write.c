/* `write` of images and pyramids. */
#include "transfer/image_access.h"

static enum status write_open(struct transfer *transfer)
{
    /* AMD's documentation shows this option, and every image file is binary. */
    const struct transfer_request *request = &transfer->request;
    bool says_binary = request->option_count == 1 && word_is(request->options[0], "binary");
    enum status status = says_binary ? STATUS_OK : transfer_no_options(transfer);
    if (status == STATUS_OK)
        status = levels_open(transfer->state, transfer);
    return status == STATUS_OK ? levels_open_sinks(transfer->state) : status;
}

static enum status write_step(struct transfer *transfer, int frame)
{
    return levels_write(transfer->state, frame);
}

static enum status write_finish(struct transfer *transfer, bool expect_end)
{
    (void)expect_end;
    return levels_finish_sinks(transfer->state);
}

static void write_close(struct transfer *transfer)
{
    levels_close(transfer->state);
}

const struct transfer_ops image_write = {
    .state_size = sizeof(struct levels),
    .open = write_open,
    .step = write_step,
    .finish = write_finish,
    .close = write_close,
};
