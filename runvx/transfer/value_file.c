#include "transfer/value_file.h"

#include <ctype.h>
#include <string.h>

#include "io/data_file.h"
#include "io/known.h"
#include "io/location.h"

static bool is_table(const char *name)
{
    return known_has_ending(name, ".csv .tsv ");
}

static enum status check_name(const struct transfer_request *request)
{
    const char *name = request->argument.text;
    const struct known_format *known = known_by_ending(name);
    if (path_is_numbered(request->path))
        return fail_input(request->argument.place,
                          "'%s' keeps all its frames in one file, so '%s' cannot be numbered",
                          request->name, name);
    if (known && !is_table(name) && request->verb == VERB_WRITE)
        return fail_input(request->place, "'%s' is named as %s, but '%s' is written as plain text",
                          name, known->name, request->name);
    return STATUS_OK;
}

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
    if (request->verb == VERB_WRITE)
        output_reserve(data_file_output(request->path));
    return file->name ? check_name(request) : fail_memory(file->place);
}

bool value_file_takes_lines(const struct value_file *file)
{
    return file->type >= VX_TYPE_USER_STRUCT_START && file->per_frame == 1;
}

static void skip_byte_order_mark(FILE *stream)
{
    static const unsigned char mark[] = BYTE_ORDER_MARK;
    size_t matched = 0;
    int c = EOF;
    while (mark[matched] && (c = getc(stream)) == mark[matched])
        matched++;
    if (!mark[matched])
        return;
    (void)ungetc(c, stream);
    while (matched > 0)
        (void)ungetc(mark[--matched], stream);
}

bool value_file_has_more(struct value_file *file)
{
    if (file->file != stdin && !ferror(file->file))
        clearerr(file->file); /* this run may have added to it */
    int c;
    do {
        skip_byte_order_mark(file->file);
        c = getc(file->file);
    } while (isspace(c) && !value_file_takes_lines(file));
    return ungetc(c, file->file) != EOF;
}

/* Its length, or -1 at the end of the file. One that fills the buffer may have been cut short. */
static int next_token(struct value_file *file, char token[VALUE_STRING_SIZE + 1])
{
    if (!value_file_has_more(file))
        return -1;
    int length = 0, c = EOF;
    while (length < VALUE_STRING_SIZE && (c = getc(file->file)) != EOF &&
           (value_file_takes_lines(file) ? c != '\n' && c != '\r' : !isspace(c)))
        token[length++] = (char)c;
    token[length] = '\0';
    if (c == '\r' && value_file_takes_lines(file) && (c = getc(file->file)) != '\n')
        (void)ungetc(c, file->file);
    return length;
}

/* AMD's runvx writes the upper half of UINT32 as negative numbers. */
static bool token_to_value(const struct value_file *file, const char *token, struct value *value)
{
    bool is_wrapped = file->type == VX_TYPE_UINT32 && *token == '-';
    vx_enum type = is_wrapped ? VX_TYPE_INT32 : file->type;
    bool is_valid = is_table(file->name) ? decimal_to_value(token, type, value)
                                         : text_to_value(token, type, value);
    value->type = file->type;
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
    for (int length; count < file->per_frame && (length = next_token(file, token)) >= 0; count++) {
        if (length != (int)strlen(token))
            return fail_input(file->place, "'%s' has a zero byte; save it as UTF-8 text",
                              file->name);
        if (length == VALUE_STRING_SIZE || !token_to_value(file, token, &values[count]))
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

    if (!file->file) {
        struct data_file data = {file->place, file->name, file->if_missing == STATUS_MISMATCH,
                                 false};
        enum status status = data_file_open(&data, &file->file);
        if (status != STATUS_OK) {
            data_file_close(&file->file);
            return status;
        }
    }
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

/* A pipe is taken to go on, since looking ahead in it might wait for ever. */
enum status value_file_step(struct transfer *transfer, struct value *values)
{
    struct value_file *file = transfer->state;
    enum status status = value_file_read(transfer, values, &transfer->ended);
    if (status == STATUS_OK && !transfer->extends_frames)
        transfer->extends_frames = !location_is_file(file->name) || value_file_has_more(file);
    return status;
}

static enum status check_string(const struct value_file *file, const struct value *value)
{
    const char *string = value->as.string;
    size_t length = strnlen(string, VALUE_STRING_SIZE);
    bool is_kept = value_file_takes_lines(file) || length > 0;
    for (size_t i = 0; i < length; i++)
        is_kept &= value_file_takes_lines(file) ? !strchr("\r\n", string[i])
                                                : !isspace((unsigned char)string[i]);
    if (is_kept)
        return STATUS_OK;
    return fail_input(file->place, "cannot write '%s': %s", file->name,
                      value_file_takes_lines(file) ? "the string has a line break"
                                                   : "the bounds of a range must be single words");
}

enum status value_file_write(struct value_file *file, const struct value *value)
{
    enum status status =
        file->type >= VX_TYPE_USER_STRUCT_START ? check_string(file, value) : STATUS_OK;
    if (status == STATUS_OK && !file->output)
        status = output_open(&file->output, file->place, data_file_output(file->name));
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
    data_file_close(&file->file);
    output_discard(&file->output);
    free(file->name);
}
