#include "report/progress.h"

#include <limits.h>
#include <string.h>

#include "base/status_line.h"
#include "report/record.h"

enum {
    MAX_LINES = 10,
};

static const struct label {
    const char *text;
    int colour;
} labels[OUTCOME_COUNT] = {{"PASS", 32}, {"UNVERIFIED", 33}, {"FAIL", 31}, {"ERROR", 31}};

struct progress progress_begin(FILE *stream, int total, bool is_verbose)
{
    const char *no_colour = getenv("NO_COLOR");
    bool is_terminal = status_line_open(stream);
    return (struct progress){
        .stream = stream,
        .has_colour = is_terminal && !(no_colour && *no_colour),
        .is_verbose = is_verbose,
        .total = total,
    };
}

void progress_show(const struct progress *progress, const char *activity, const char *running)
{
    if (!status_line_is_open())
        return;
    json_t *name = record_text_of(running);
    struct text line = {0};
    text_printf(&line, "[%d/%d] %d failed  %s%s", progress->done, progress->total, progress->failed,
                activity, name ? json_string_value(name) : "");
    status_line_draw(text_string(&line));
    text_free(&line);
    json_decref(name);
}

static void print_indented(FILE *stream, const char *text, int max_lines)
{
    int lines = 0;
    for (; *text; lines++) {
        int length = (int)strcspn(text, "\n");
        if (lines < max_lines)
            (void)fprintf(stream, "    %.*s\n", length, text);
        text += length + (text[length] == '\n');
    }
    if (lines > max_lines)
        (void)fprintf(stream, "    ... and %d more line(s)\n", lines - max_lines);
}

static void print_label(const struct progress *progress, enum outcome_kind outcome)
{
    const struct label *label = &labels[outcome];
    status_line_erase();
    if (progress->has_colour)
        (void)fprintf(progress->stream, "\033[1;%dm%s\033[m", label->colour, label->text);
    else
        (void)fputs(label->text, progress->stream);
}

void progress_add(struct progress *progress, const json_t *record)
{
    enum outcome_kind outcome = record_outcome(record);
    bool has_failed = record_has_failed(record);
    progress->done++;
    progress->failed += has_failed;
    progress->tolerant += *record_string(record, "default_tolerance") != '\0';
    const char *messages = record_string(record, "messages");
    const char *reason = record_string(record, "reason");
    if (outcome == OUTCOME_PASSED && !*messages && !progress->is_verbose)
        return;

    FILE *stream = progress->stream;
    print_label(progress, outcome);
    bool needs_reason = !strstr(messages, reason);
    (void)fprintf(stream, " %s%s%s\n", record_string(record, "name"), needs_reason ? ": " : "",
                  needs_reason ? reason : "");

    /* After a crash, what the process printed is all there is. */
    bool wants_output = progress->is_verbose || (has_failed && !*messages);
    print_indented(stream, wants_output ? record_string(record, "output") : messages,
                   has_failed && !wants_output ? MAX_LINES : INT_MAX);
    (void)fflush(stream);
}

void progress_add_speed(const struct progress *progress, const json_t *record)
{
    const char *verdict = record_string(record, "speed_verdict");
    if (!*verdict)
        return;
    print_label(progress, record_outcome(record));
    (void)fprintf(progress->stream, " %s\n", record_string(record, "name"));
    print_indented(progress->stream, verdict, INT_MAX);
}

void progress_end(const struct progress *progress, const json_t *document, const char *notes)
{
    status_line_erase();
    (void)fputs(notes, progress->stream);
    if (progress->tolerant > 0)
        (void)fprintf(progress->stream, "NOTE: %d test(s) took their tolerance from runvx.ini\n",
                      progress->tolerant);
    (void)fprintf(progress->stream,
                  "%d test(s) in %.1f s: %d passed, %d failed, %d error(s), %d unverified\n",
                  progress->total, record_seconds(document),
                  document_count(document, OUTCOME_PASSED),
                  document_count(document, OUTCOME_FAILED), document_count(document, OUTCOME_ERROR),
                  document_count(document, OUTCOME_UNVERIFIED));
    (void)fflush(progress->stream);
}
