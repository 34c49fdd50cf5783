#include "report/reports.h"

#include <string.h>

#include "io/location.h"
#include "io/output.h"
#include "report/gallery.h"
#include "report/junit.h"
#include "report/page.h"
#include "report/proposed.h"
#include "report/record.h"

bool reports_wanted(const struct reports *reports)
{
    return reports->junit || reports->json || reports->html;
}

static bool is_stdout(const char *path)
{
    return path && output_is_stdout(path);
}

bool reports_take_stdout(const struct reports *reports)
{
    return is_stdout(reports->junit) || is_stdout(reports->json);
}

static void print_json(FILE *out, const json_t *document)
{
    (void)json_dumpf(document, out, JSON_INDENT(2));
    (void)fputc('\n', out);
}

/* A page that is opened from a file may load a script, but may not fetch JSON. */
static void print_script(FILE *out, const json_t *document)
{
    (void)fputs("const results = ", out);
    (void)json_dumpf(document, out, JSON_COMPACT | JSON_ENSURE_ASCII);
    (void)fputs(";\n", out);
}

enum {
    JUNIT,
    JSON,
    RESULTS, /* the page's first file; if it is ours, the page's others may be replaced */
    PRINTED_COUNT,
};

/* A file is either printed, and then known by its opening, or a fixed text. */
static const struct report_file {
    const char *name; /* in the page's folder */
    void (*print)(FILE *out, const json_t *document);
    const char *opening, *text;
} printed[PRINTED_COUNT] = {
    [JUNIT] = {.print = print_junit, .opening = JUNIT_OPENING},
    [JSON] = {.print = print_json, .opening = "{\n  \"schema\": "},
    [RESULTS] = {RESULTS_NAME, .print = print_script, .opening = "const results = "},
};

int reports_file_count(void)
{
    return PRINTED_COUNT + page_file_count;
}

static struct report_file file_at(int index)
{
    if (index < PRINTED_COUNT)
        return printed[index];
    const struct page_file *file = &page_files[index - PRINTED_COUNT];
    return (struct report_file){file->name, .text = file->text};
}

char *reports_file(const struct reports *reports, int index)
{
    const char *given = index == JUNIT  ? reports->junit
                        : index == JSON ? reports->json
                                        : reports->html;
    const char *name = file_at(index).name;
    if (!given || !name)
        return strdup(given ? given : "");
    struct text path = {0};
    text_printf(&path, "%s/%s", given, name);
    return text_take(&path);
}

static bool opens_with(const char *path, const char *opening)
{
    char found[sizeof JUNIT_OPENING] = "";
    FILE *file = fopen(path, "rbe");
    if (file) {
        (void)!fread(found, 1, strlen(opening), file);
        (void)fclose(file);
    }
    return strcmp(found, opening) == 0;
}

/* A report replaces only its own kind, for the sake of files that no test of this run reads. */
static enum status prepare_file(const char *path, int index, bool *has_page, struct place place)
{
    if (!*path || is_stdout(path))
        return STATUS_OK;
    struct report_file file = file_at(index);
    if (location_holds_data(path)) {
        if (file.opening ? !opens_with(path, file.opening) : !*has_page)
            return fail_input(place,
                              "'%s' exists and is no such report; give the report a %s of its own",
                              path, file.name ? "folder" : "file");
        *has_page |= index == RESULTS;
    }
    return output_make_parents(place, path);
}

static enum status check_unique(const struct reports *reports, const char *path, int index,
                                struct place place)
{
    bool is_junit = index > JUNIT && reports->junit && location_is_same(reports->junit, path);
    bool is_json = index > JSON && reports->json && location_is_same(reports->json, path);
    if (!*path || !(is_junit || is_json))
        return STATUS_OK;
    return fail_input(place, "%s and %s both name '%s'", is_junit ? "--junit" : "--json",
                      index == JSON ? "--json" : "--report", path);
}

enum status reports_prepare(const struct reports *reports, struct place place)
{
    enum status status = STATUS_OK;
    bool has_page = false;
    for (int i = 0; status == STATUS_OK && i < reports_file_count(); i++) {
        char *path = reports_file(reports, i);
        status = path ? check_unique(reports, path, i, place) : fail_memory(place);
        if (status == STATUS_OK)
            status = prepare_file(path, i, &has_page, place);
        free(path);
    }
    if (status == STATUS_OK && reports->html)
        status = gallery_prepare(reports->html, place);
    return status == STATUS_OK && reports->html ? proposed_clear(reports->html, place) : status;
}

static enum status write_file(const char *path, struct report_file file, const json_t *document,
                              struct place place)
{
    struct output *output = NULL;
    enum status status = *path ? output_open(&output, place, path) : STATUS_OK;
    if (!output)
        return status;
    if (file.print)
        file.print(output_stream(output), document);
    else
        (void)fputs(file.text, output_stream(output));
    return output_commit(&output);
}

enum status reports_retract(const char *path, int index, struct place place)
{
    struct report_file file = file_at(index);
    if (!file.opening || !location_holds_data(path) || is_stdout(path) ||
        !opens_with(path, file.opening))
        return STATUS_OK;
    json_t *record = record_of_death(&(struct subject){.name = "runvx"},
                                     "the run stopped before it could write this report", 0);
    json_t *document = record ? document_of(json_pack("[o]", record), 0) : NULL;
    enum status status = document ? write_file(path, file, document, place) : fail_memory(place);
    json_decref(document);
    return status;
}

enum status reports_write(const struct reports *reports, const json_t *document, struct place place)
{
    if (!document)
        return fail_memory(place);

    /* One report may do where another fails, but the page needs all its files. */
    enum status status = STATUS_OK, latest = STATUS_OK;
    for (int i = 0; i < reports_file_count() && (i <= RESULTS || latest == STATUS_OK); i++) {
        char *path = reports_file(reports, i);
        latest = path ? write_file(path, file_at(i), document, place) : fail_memory(place);
        status = first_failure(status, latest);
        free(path);
    }
    return status;
}
