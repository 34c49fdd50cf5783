#include "transfer/tensor_source.h"

#include "transfer/tensor_access.h"

static struct data_file file_of(const struct tensor_source *source, const struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    return (struct data_file){request->place, source->name, request->verb == VERB_COMPARE,
                              source->is_tolerant};
}

static enum status name_file(struct tensor_source *source, const struct transfer *transfer)
{
    free(source->name);
    source->name = path_expand(transfer->request.path, transfer->frame, 0, 0);
    return source->name ? STATUS_OK : fail_memory(transfer->request.place);
}

static enum status step_sequence(struct tensor_source *source, const struct transfer *transfer,
                                 enum tensor_supply *supply)
{
    enum status status = name_file(source, transfer);
    if (status != STATUS_OK)
        return status;
    struct data_file file = file_of(source, transfer);
    bool may_end = transfer->steps > 0 && !file.is_golden;
    if (may_end && output_is_missing(file.name))
        return STATUS_OK;
    *supply = TENSOR_NEW;
    return tensor_load(&source->tensor, &file);
}

static enum status start_file(struct tensor_source *source, const struct transfer *transfer)
{
    struct tensor_reader *reader = &source->reader;
    if (reader->stream && !S_ISREG(reader->opened.st_mode))
        return fail_input(transfer->request.place, "cannot go back to frame %d in a pipe",
                          transfer->frame);
    tensor_reader_close(reader);
    enum status status = name_file(source, transfer);
    if (status != STATUS_OK)
        return status;
    struct data_file file = file_of(source, transfer);
    status = tensor_reader_open(reader, &file, &source->tensor.layout);
    if (status != STATUS_OK)
        tensor_reader_close(reader);
    return status;
}

/* The first tensor is never skipped, since it may turn out to be the only one. */
static enum status advance_to(struct tensor_source *source, int index, enum tensor_supply *supply)
{
    struct tensor_reader *reader = &source->reader;
    bool had_first = reader->taken > 0, has_tensor = true;
    enum status status = STATUS_OK;
    while (status == STATUS_OK && reader->taken <= index) {
        status = tensor_reader_peek(reader, &has_tensor);
        if (status != STATUS_OK || !has_tensor)
            break;
        status = reader->taken == 0 || reader->taken == index
                     ? tensor_reader_read(reader, source->tensor.bytes)
                     : tensor_reader_skip(reader, source->tensor.bytes);
    }
    if (has_tensor)
        *supply = TENSOR_NEW;
    else if (reader->taken == 1 && !path_is_pipe(source->name))
        *supply = had_first ? TENSOR_KEPT : TENSOR_NEW;
    return status;
}

/* A script may have more weights and goldens than a process may have open files. */
static enum status close_if_constant(struct tensor_source *source)
{
    struct tensor_reader *reader = &source->reader;
    if (reader->taken != 1 || reader->may_grow || path_is_pipe(source->name))
        return STATUS_OK;
    bool has_more;
    enum status status = tensor_reader_peek(reader, &has_more);
    source->is_constant = status == STATUS_OK && !has_more;
    if (source->is_constant)
        tensor_reader_close(reader);
    return status;
}

enum status tensor_source_step(struct tensor_source *source, const struct transfer *transfer,
                               enum tensor_supply *supply)
{
    const struct transfer_request *request = &transfer->request;
    *supply = source->is_constant ? TENSOR_KEPT : TENSOR_NONE;
    enum status status = tensor_allocate(&source->tensor, request->object, request->place);
    if (status != STATUS_OK || source->is_constant)
        return status;
    if (path_is_numbered(request->path))
        return step_sequence(source, transfer, supply);

    const struct tensor_reader *reader = &source->reader;
    int index = transfer->steps == 0 || transfer->cue == CUE_SEEK ? transfer->frame : reader->taken;
    if (!reader->stream || index < reader->taken)
        status = start_file(source, transfer);
    if (status == STATUS_OK)
        status = advance_to(source, index, supply);
    return status == STATUS_OK ? close_if_constant(source) : status;
}

enum status tensor_source_peek(struct tensor_source *source, bool *has_more)
{
    *has_more = false;
    return source->reader.stream ? tensor_reader_peek(&source->reader, has_more) : STATUS_OK;
}

void tensor_source_close(struct tensor_source *source)
{
    tensor_reader_close(&source->reader);
    free(source->tensor.bytes);
    free(source->name);
}
