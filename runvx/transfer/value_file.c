#include "transfer/value_file.h"

#include <string.h>

enum status value_file_prepare(struct value_file *file, const struct transfer_request *request,
                               vx_enum type, int per_frame)
{
    *file = (struct value_file){
        .name = path_expand(request->path, 0, 0, 0),
        .type = type,
        .per_frame = per_frame,
        .place = request->place,
        .if_missing = request->verb == VERB_COMPARE ? STATUS_MISMATCH : STATUS_BAD_INPUT,
    };
    if (path_is_numbered(request->path))
        return fail_input(request->argument.place,
                          "'%s' keeps all its frames in one file, so '%s' cannot be numbered",
                          request->name, request->argument.text);
    return file->name ? STATUS_OK : fail_memory(file->place);
}

static bool is_pipe(const struct value_file *file)
{
    return strcmp(file->name, "-") == 0;
}

/* Its length, or 0 at the end of the file. One that fills the buffer may have been cut short. */
static int next_token(struct value_file *file, char token[VALUE_STRING_SIZE + 1])
{
    _Static_assert(VALUE_STRING_SIZE == 256, "the width in the format below");
    int start = 0, end = 0;
    if (fscanf(file->file, " \xEF\xBB\xBF") == EOF ||
        fscanf(file->file, " %n%256s%n", &start, token, &end) != 1)
        return 0;
    return end - start;
}

/* AMD's runvx writes the upper half of UINT32 as negative numbers. */
static bool token_to_value(const char *token, vx_enum type, struct value *value)
{
    bool is_wrapped = type == VX_TYPE_UINT32 && *token == '-';
    bool is_valid = text_to_value(token, is_wrapped ? VX_TYPE_INT32 : type, value);
    value->type = type;
    return is_valid;
}

static enum status bad_token(const struct value_file *file, const char *token)
{
    struct text expected = {0};
    value_print_expected(&expected, file->type);
    enum status status = fail_input(file->place, "'%s' has '%s' for frame %d, expected %s",
                                    file->name, token, file->frame, text_string(&expected));
    text_free(&expected);
    return status;
}

static enum status read_frame(struct value_file *file, struct value *values, bool *ended)
{
    int count = 0;
    char token[VALUE_STRING_SIZE + 1];
    for (int length; count < file->per_frame && (length = next_token(file, token)); count++) {
        if (length != (int)strlen(token))
            return fail_input(file->place, "'%s' has a zero byte; save it as UTF-8 text",
                              file->name);
        if (length == VALUE_STRING_SIZE || !token_to_value(token, file->type, &values[count]))
            return bad_token(file, token);
    }
    if (ferror(file->file))
        return fail_file(file->place, STATUS_BAD_INPUT, "read", file->name);
    if (count > 0 && count < file->per_frame)
        return fail_with(file->place, file->if_missing,
                         "'%s' has %d value for frame %d, expected %d", file->name, count,
                         file->frame, file->per_frame);
    *ended = count == 0;
    file->frame += !*ended;
    return STATUS_OK;
}

enum status value_file_read(const struct transfer *transfer, struct value *values, bool *ended)
{
    struct value_file *file = transfer->state;
    if (file->file && transfer->cue != CUE_SEEK)
        return read_frame(file, values, ended);

    if (!file->file)
        file->file = is_pipe(file) ? stdin : fopen(output_latest(file->name), "re");
    if (!file->file)
        return fail_file(file->place, file->if_missing, "open", file->name);
    if (file->frame > transfer->frame) {
        if (fseek(file->file, 0, SEEK_SET) != 0)
            return fail_file(file->place, STATUS_BAD_INPUT, "go back in", file->name);
        file->frame = 0;
    }
    enum status status;
    do
        status = read_frame(file, values, ended);
    while (status == STATUS_OK && !*ended && file->frame <= transfer->frame);
    return status;
}

bool value_file_has_more(struct value_file *file)
{
    char token[VALUE_STRING_SIZE + 1];
    return next_token(file, token) > 0;
}

enum status value_file_write(struct value_file *file, const struct value *value)
{
    enum status status =
        file->output ? STATUS_OK : output_open(&file->output, file->place, file->name);
    if (status != STATUS_OK)
        return status;

    struct text text = {0};
    value_print(&text, value);
    for (int i = 1; i <= file->per_frame; i++)
        (void)fprintf(output_stream(file->output), "%s%c", text_string(&text),
                      i < file->per_frame ? ' ' : '\n');
    status = text.failed ? fail_memory(file->place) : output_flush(file->output);
    text_free(&text);
    return status;
}

void value_file_close(struct value_file *file)
{
    if (file->file && !is_pipe(file))
        (void)fclose(file->file);
    output_discard(&file->output);
    free(file->name);
}
