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

static bool is_replaced(const struct transfers *all, int index)
{
    for (int i = index + 1; i < all->list.count; i++) {
        const struct transfer_request *later = &all->list.at[i]->request;
        if (later->object == all->list.at[index]->request.object && verb_fills(later->verb))
            return true;
    }
    return false;
}

/* The clip whose rate an output takes: the first that is still being read and states one. */
static struct clip input_clip(const struct transfers *all)
{
    for (int i = 0; i < all->list.count; i++) {
        const struct transfer *each = all->list.at[i];
        if (each->clip.rate.over && each->request.verb != VERB_INIT && !is_replaced(all, i))
            return each->clip;
    }
    return (struct clip){0};
}

static enum status write_step(struct transfer *transfer, int frame)
{
    struct levels *levels = transfer->state;
    if (transfer->steps == 0)
        levels->input = input_clip(transfer->request.all);
    return levels_write(levels, frame);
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
