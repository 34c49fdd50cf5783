/* A trace is split into words as a script is, so it too may have comments, CRLF and a BOM. */
#include "run/trace/file.h"

#include <errno.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/arith.h"
#include "io/known.h"

#define MAGIC   "runvx-trace"
#define VERSION "1"
#define END     "end"

enum entry_word {
    KERNEL,
    NAME,
    SHAPE,
    HASH,
    ENTRY_WORDS,
};

static void print_heading(struct text *text, const struct graph_run *run)
{
    text_printf(text, "launch %d frame %d", run->session->launches, run->frame);
    if (*run->graph->name)
        text_printf(text, " graph %s", run->graph->name);
}

/* Writing */

enum status trace_write_start(struct output *file)
{
    (void)fputs(MAGIC " " VERSION "\n", output_stream(file));
    return output_flush(file);
}

enum status trace_write_run(struct output *file, const struct graph_run *run)
{
    struct text text = {0};
    print_heading(&text, run);
    VEC_EACH(output, run->outputs) {
        text_printf(&text, "\n    %s %s %s %s", output->kernel, output->name, output->digest.shape,
                    output->digest.hash);
        /* As a comment, so that the trace outlasts a let's moving to another line. */
        if (output->layer)
            text_printf(&text, " # %s", output->layer);
        else if (output->node->label)
            text_printf(&text, " # %.*s", (int)strcspn(output->node->label, "\r\n"),
                        output->node->label);
    }
    (void)fprintf(output_stream(file), "%s\n", text_string(&text));
    enum status status = text.failed ? fail_memory(run->place) : output_flush(file);
    text_free(&text);
    return status;
}

enum status trace_write_end(struct output *file)
{
    (void)fputs(END "\n", output_stream(file));
    return output_flush(file);
}

/* Reading */

static bool has_word(const struct statement *line, int index, const char *text)
{
    return index < line->words.count && strcmp(line->words.at[index].text, text) == 0;
}

static bool is_entry(const struct statement *line)
{
    const char *hash = line->words.count == ENTRY_WORDS ? line->words.at[HASH].text : "";
    return strlen(hash) == 16 && strspn(hash, "0123456789abcdef") == 16;
}

static bool is_heading(const struct statement *line)
{
    return has_word(line, 0, "launch") && has_word(line, 2, "frame") &&
           line->words.count == (has_word(line, 4, "graph") ? 6 : 4);
}

static bool is_end(const struct statement *line)
{
    return line->words.count == 1 && has_word(line, 0, END);
}

static struct place place_of(const struct trace_reader *trace)
{
    return trace->line.words.count > 0 ? trace->line.words.at[0].place : trace->reader.place;
}

static enum status read_line(struct trace_reader *trace)
{
    enum status status = STATUS_OK;
    do {
        statement_free(&trace->line);
        if (!trace->reader.at_end)
            status = reader_next(&trace->reader, &trace->line);
    } while (status == STATUS_OK && trace->line.words.count == 0 && !trace->reader.at_end);
    return status == STATUS_BAD_INPUT ? STATUS_MISMATCH : status;
}

/* Moves on to an entry, a heading or the end. */
static enum status advance(struct trace_reader *trace)
{
    const struct statement *line = &trace->line;
    enum status status = read_line(trace);
    if (status != STATUS_OK || is_entry(line) || is_heading(line) || is_end(line))
        return status;
    if (line->words.count == 0)
        return fail_with(place_of(trace), STATUS_MISMATCH,
                         "the trace is cut short: its last line is not '" END "'");
    return fail_with(place_of(trace), STATUS_MISMATCH,
                     "the trace is damaged: expected 'KERNEL OUTPUT SHAPE HASH', "
                     "'launch N frame N' or '" END "'");
}

static enum status read_version(struct trace_reader *trace)
{
    const struct statement *line = &trace->line;
    enum status status = read_line(trace);
    if (status != STATUS_OK)
        return status;
    if (line->words.count != 2 || !has_word(line, 0, MAGIC))
        return fail_with(place_of(trace), STATUS_MISMATCH,
                         "this is not a trace, which would start with '" MAGIC " " VERSION "'");
    if (!has_word(line, 1, VERSION))
        return fail_with(line->words.at[1].place, STATUS_MISMATCH,
                         "the trace has version %s, but this runvx reads version " VERSION
                         "; record it again with --record-trace",
                         line->words.at[1].text);
    return advance(trace);
}

enum status trace_reader_open(struct trace_reader *trace, struct place place, const char *path)
{
    *trace = (struct trace_reader){.reader.place = {.faults = place.faults, .file = path}};
    trace->reader.file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    if (trace->reader.file) {
        enum status status = known_refuse_pointer(place, path, trace->reader.file);
        return status == STATUS_OK ? read_version(trace) : status;
    }
    if (errno == ENOENT)
        return fail_with(place, STATUS_MISMATCH,
                         "the trace '%s' is missing; record it with --record-trace", path);
    return fail_file(place, STATUS_MISMATCH, "open", path);
}

void trace_reader_close(struct trace_reader *trace)
{
    if (trace->reader.file)
        (void)fclose(trace->reader.file);
    statement_free(&trace->line);
}

static void outline_line(struct trace_outline *outline, const struct statement *line)
{
    VEC_EACH(word, line->words)
        outline->hash = XXH3_64bits_withSeed(word->text, strlen(word->text), outline->hash);
    outline->hash += line->words.count;
    int64_t frame;
    if (is_heading(line) && text_to_integer(line->words.at[3].text, &frame) && frame < INT64_MAX) {
        outline->first_frame = outline->end_frame ? min_of(outline->first_frame, frame) : frame;
        outline->end_frame = max_of(outline->end_frame, frame + 1);
    }
}

struct trace_outline trace_outline(const char *path)
{
    struct faults unheard = {0};
    struct trace_reader trace = {.reader = {.file = fopen(path, "re"), .place.faults = &unheard}};
    struct trace_outline outline = {0};
    outline.is_trace =
        trace.reader.file && read_line(&trace) == STATUS_OK && has_word(&trace.line, 0, MAGIC);
    for (bool goes_on = outline.is_trace; goes_on;) {
        outline_line(&outline, &trace.line);
        goes_on = read_line(&trace) == STATUS_OK && trace.line.words.count > 0;
    }
    outline.hash += unheard.errors;
    trace_reader_close(&trace);
    faults_free(&unheard);
    return outline;
}

/* Checking */

static void print_line(struct text *text, const struct statement *line)
{
    VEC_EACH(word, line->words)
        text_printf(text, "%s%s", word == line->words.at ? "" : " ", word->text);
}

/* `run` is NULL when there are no more. */
static enum status expect_heading(const struct trace_reader *trace, const struct graph_run *run)
{
    struct text wanted = {0}, found = {0};
    if (run)
        print_heading(&wanted, run);
    print_line(&found, &trace->line);

    struct place place = place_of(trace);
    enum status status = STATUS_MISMATCH;
    if (wanted.failed || found.failed)
        status = fail_memory(place);
    else if (strcmp(run ? text_string(&wanted) : END, text_string(&found)) == 0)
        status = STATUS_OK;
    else if (!run)
        fault_report(place, SEVERITY_ERROR, "the run has ended, but the trace goes on to '%s'",
                     text_string(&found));
    else if (is_end(&trace->line))
        fault_report(place, SEVERITY_ERROR, "the trace has ended, but the run goes on to '%s'",
                     text_string(&wanted));
    else
        fault_report(place, SEVERITY_ERROR, "the trace has '%s' where the run has '%s'",
                     text_string(&found), text_string(&wanted));
    text_free(&wanted);
    text_free(&found);
    return status;
}

struct entry {
    struct statement line;
    const struct node_output *output; /* that it is about, or NULL */
};

typedef VEC(struct entry) entry_list;

static enum status read_entries(struct trace_reader *trace, entry_list *entries)
{
    enum status status = advance(trace);
    while (status == STATUS_OK && is_entry(&trace->line)) {
        if (!VEC_PUSH(*entries, (struct entry){.line = trace->line}))
            return fail_memory(place_of(trace));
        trace->line = (struct statement){0};
        status = advance(trace);
    }
    return status;
}

/* By name, so that the order of a script's statements does not matter. `likely` is tried first. */
static const struct entry *claim_entry(entry_list *entries, int likely,
                                       const struct node_output *output)
{
    for (int i = 0; i < entries->count; i++) {
        struct entry *entry = &entries->at[(likely + i) % entries->count];
        if (!entry->output && has_word(&entry->line, NAME, output->name)) {
            entry->output = output;
            return entry;
        }
    }
    return NULL;
}

static enum status check_output(const char *path, const struct graph_run *run,
                                const struct node_output *output, const struct entry *entry)
{
    struct finding finding = {.golden = path, .count = 1, .total = 1};
    if (!entry)
        return graph_run_blame(run, output, "trace", finding, "is not in the trace");

    const char *const actual[ENTRY_WORDS] = {output->kernel, output->name, output->digest.shape,
                                             output->digest.hash};
    int word = 0;
    while (word < ENTRY_WORDS && has_word(&entry->line, word, actual[word]))
        word++;
    if (word == ENTRY_WORDS)
        return STATUS_OK;

    enum status status =
        graph_run_blame(run, output, "trace", finding, "is the first that differs from the trace");
    struct word recorded = entry->line.words.at[word];
    note_at(recorded.place, "the trace has %s, the run %s", recorded.text, actual[word]);
    return status;
}

/* After a difference, an output that has gone is its likely cause. */
static enum status check_entries(const char *path, const struct graph_run *run, entry_list *entries)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < run->outputs.count; i++) {
        const struct entry *entry = claim_entry(entries, i, &run->outputs.at[i]);
        if (status == STATUS_OK)
            status = check_output(path, run, &run->outputs.at[i], entry);
    }
    VEC_EACH(entry, *entries) {
        if (entry->output)
            continue;
        const struct word *words = entry->line.words.at;
        fault_report(words->place, status == STATUS_OK ? SEVERITY_ERROR : SEVERITY_NOTE,
                     "frame %d: the trace has an output '%s' of %s, which the run does not",
                     run->frame, words[NAME].text, words[KERNEL].text);
        return first_failure(status, STATUS_MISMATCH);
    }
    return status;
}

enum status trace_check_run(struct trace_reader *trace, const struct graph_run *run)
{
    entry_list entries = {0};
    enum status status = expect_heading(trace, run);
    if (status == STATUS_OK)
        status = read_entries(trace, &entries);
    if (status == STATUS_OK)
        status = check_entries(trace->reader.place.file, run, &entries);
    VEC_EACH(entry, entries)
        statement_free(&entry->line);
    VEC_FREE(entries);
    return status;
}

enum status trace_check_end(struct trace_reader *trace)
{
    enum status status = expect_heading(trace, NULL);
    if (status == STATUS_OK)
        status = read_line(trace);
    if (status == STATUS_OK && trace->line.words.count > 0)
        return fail_with(place_of(trace), STATUS_MISMATCH,
                         "the trace is damaged: there is more after '" END "'");
    return status;
}
