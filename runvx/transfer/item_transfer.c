/* A file holds one frame. Unless it is numbered, it is read once, and each write replaces it. */
#include "transfer/item_transfer.h"

#include <string.h>
#include <unistd.h>

#include "io/known.h"
#include "io/output.h"

static enum item_encoding encoding_for(const char *name, vx_enum type)
{
    if (known_has_ending(name, ".npy "))
        return ITEMS_NPY;
    if (known_has_ending(name, ".csv .tsv "))
        return ITEMS_CSV;
    if (!strcasestr(name, ".txt"))
        return ITEMS_BINARY;
    /* AMD's runvx writes such a remap as binary. */
    return type == VX_TYPE_REMAP ? ITEMS_EITHER : ITEMS_TEXT;
}

enum status item_transfer_open(struct item_transfer *state, const struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    *state = (struct item_transfer){0};
    enum status status = item_object_open(&state->object, request->object, request->place);
    state->file = (struct item_file){
        .data = {.place = request->place, .is_golden = request->verb == VERB_COMPARE},
        .encoding = encoding_for(request->argument.text, state->object.class->type),
    };
    if (request->verb == VERB_WRITE)
        output_reserve(data_file_output(request->path));
    return status;
}

void item_transfer_close(struct item_transfer *state)
{
    item_object_close(&state->object);
    free(state->name);
}

static bool is_convolution(const struct item_transfer *state)
{
    return state->object.class->type == VX_TYPE_CONVOLUTION;
}

bool item_transfer_take_option(struct item_transfer *state, struct word option)
{
    bool is_text = word_is(option, "ascii");
    if (is_text || word_is(option, "binary")) {
        state->file.encoding = is_text ? ITEMS_TEXT : ITEMS_BINARY;
        state->file.is_chosen = true;
    } else if (word_is(option, "scale") && is_convolution(state)) {
        state->file.needs_scale = true;
    } else {
        return false;
    }
    return true;
}

enum status item_transfer_refuse_option(const struct item_transfer *state,
                                        const struct transfer *transfer, struct word option,
                                        const char *more)
{
    struct text known = {0};
    text_printf(&known, "%s%sascii or binary", more, is_convolution(state) ? "scale, " : "");
    enum status status = transfer_unknown_option(transfer, option, text_string(&known));
    text_free(&known);
    return status;
}

enum status item_transfer_check_name(const struct item_transfer *state,
                                     const struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    const struct item_file *file = &state->file;
    const char *name = request->argument.text;
    const struct known_format *known = known_by_ending(name);
    if (!known || (file->is_chosen && request->verb != VERB_WRITE))
        return STATUS_OK;
    bool suits =
        known->kind == KNOWN_TABLE ? file->encoding != ITEMS_BINARY : file->encoding == ITEMS_NPY;
    const char *user = file->encoding == ITEMS_BINARY ? "packed items" : "items in text";
    return suits ? STATUS_OK : known_refuse_ending(request->place, name, user);
}

enum status item_transfer_open_plain(struct item_transfer *state, const struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    enum status status = item_transfer_open(state, transfer);
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++) {
        if (!item_transfer_take_option(state, request->options[i]))
            status = item_transfer_refuse_option(state, transfer, request->options[i], "");
    }
    return status == STATUS_OK ? item_transfer_check_name(state, transfer) : status;
}

enum status item_transfer_name(struct item_transfer *state, const struct transfer *transfer,
                               int frame)
{
    free(state->name);
    state->file.data.name = state->name = path_expand(transfer->request.path, frame, 0, 0);
    return state->name ? STATUS_OK : fail_memory(state->file.data.place);
}

enum status item_transfer_read(struct item_transfer *state)
{
    enum status status = items_load(&state->object.items, &state->file);
    return status == STATUS_OK ? item_object_store(&state->object) : status;
}

static enum status item_transfer_write(struct item_transfer *state)
{
    enum status status = item_object_fetch(&state->object);
    return status == STATUS_OK ? items_save(&state->object.items, &state->file) : status;
}

static enum status open_read(struct transfer *transfer)
{
    transfer->extends_frames = path_is_numbered(transfer->request.path);
    return item_transfer_open_plain(transfer->state, transfer);
}

static enum status step_read(struct transfer *transfer, int frame)
{
    struct item_transfer *state = transfer->state;
    if (transfer->steps > 0 && !path_is_numbered(transfer->request.path))
        return STATUS_OK;
    enum status status = item_transfer_name(state, transfer, frame);
    if (status != STATUS_OK)
        return status;
    transfer->ended = transfer->steps > 0 && output_is_missing(state->name);
    return transfer->ended ? STATUS_OK : item_transfer_read(state);
}

/* Verification may need the items, as it does axes. An earlier launch may yet write the file. */
static enum status open_array_init(struct transfer *transfer)
{
    if (word_is_list(transfer->request.argument, "")) {
        transfer->ops = &items_init; /* which has no step */
        return items_init.open(transfer);
    }
    struct item_transfer *state = transfer->state;
    enum status status = open_read(transfer);
    if (status != STATUS_OK || path_is_numbered(transfer->request.path))
        return status;
    status = item_transfer_name(state, transfer, 0);
    return status == STATUS_OK && access(state->name, F_OK) == 0 ? item_transfer_read(state)
                                                                 : status;
}

static enum status open_write(struct transfer *transfer)
{
    return item_transfer_open_plain(transfer->state, transfer);
}

static enum status step_write(struct transfer *transfer, int frame)
{
    enum status status = item_transfer_name(transfer->state, transfer, frame);
    return status == STATUS_OK ? item_transfer_write(transfer->state) : status;
}

static void close_state(struct transfer *transfer)
{
    item_transfer_close(transfer->state);
}

const struct transfer_ops items_read = {
    .state_size = sizeof(struct item_transfer),
    .open = open_read,
    .step = step_read,
    .close = close_state,
};

const struct transfer_ops array_init = {
    .state_size = sizeof(struct item_transfer),
    .open = open_array_init,
    .step = step_read,
    .close = close_state,
};

const struct transfer_ops items_write = {
    .state_size = sizeof(struct item_transfer),
    .open = open_write,
    .step = step_write,
    .close = close_state,
};
