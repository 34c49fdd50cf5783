#include "io/data_file.h"

#include "base/path.h"
#include "io/known.h"
#include "io/output.h"
#include "io/stream.h"

enum status data_file_open(const struct data_file *file, FILE **stream)
{
    *stream = path_is_pipe(file->name) ? stdin : fopen(output_latest(file->name), "rbe");
    if (!*stream)
        return fail_file(file->place, data_file_unfit(file),
                         file->is_golden ? "open the golden" : "open", file->name);
    return known_refuse_pointer(file->place, file->name, *stream);
}

void data_file_close(FILE **stream)
{
    if (*stream && *stream != stdin)
        (void)fclose(*stream);
    *stream = NULL;
}

bool data_file_may_grow(const char *name)
{
    return output_latest(name) != name;
}

enum status data_file_peek(const struct data_file *file, FILE *stream, bool *has_more)
{
    if (!ferror(stream) && stream != stdin)
        clearerr(stream); /* it may have grown */
    *has_more = stream_peek(stream) != EOF;
    return ferror(stream) ? data_file_unreadable(file) : STATUS_OK;
}

enum status data_file_unreadable(const struct data_file *file)
{
    return fail_file(file->place, STATUS_BAD_INPUT, "read", file->name);
}

const char *data_file_output(const char *name)
{
    return path_is_pipe(name) ? "-" : name;
}
