#include "report/reports.h"

#include <string.h>
#include <sys/stat.h>

#include "io/output.h"
#include "path.h"
#include "report/gallery.h"
#include "report/junit.h"

/* The files of report/page/, which the build embeds. */
extern const char page_index_html[], page_report_css[], page_report_js[], page_viewer_js[];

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

/* Which files the tests will read is not known yet, so a report replaces only its own kind. */
static bool holds_something_else(const char *path, const char *opening)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
        return false;
    char found[16] = "";
    FILE *file = fopen(path, "rbe");
    if (file) {
        (void)!fread(found, 1, strlen(opening), file);
        (void)fclose(file);
    }
    return strcmp(found, opening) != 0;
}

static enum status prepare_file(const char *path, const char *opening, struct place place)
{
    if (!path || is_stdout(path))
        return STATUS_OK;
    if (path_is_script(path))
        return fail_input(place, "'%s' is a script's name; give the report a file of its own",
                          path);
    if (holds_something_else(path, opening))
        return fail_input(
            place, "'%s' exists and is no such report; give the report a file of its own", path);
    return output_make_parents(place, path);
}

enum status reports_prepare(const struct reports *reports, struct place place)
{
    if (reports->junit && reports->json && strcmp(reports->junit, reports->json) == 0)
        return fail_input(place, "--junit and --json both name '%s'", reports->json);
    enum status status = prepare_file(reports->junit, "<?xml", place);
    if (status == STATUS_OK)
        status = prepare_file(reports->json, "{\n", place);
    return status == STATUS_OK && reports->html ? gallery_prepare(reports->html, place) : status;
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

static enum status write_file(const char *path, void (*print)(FILE *, const json_t *),
                              const json_t *document, struct place place)
{
    struct output *output = NULL;
    enum status status = path ? output_open(&output, place, path) : STATUS_OK;
    if (!output)
        return status;
    print(output_stream(output), document);
    return output_commit(&output);
}

static enum status write_page(const char *folder, const json_t *document, struct place place)
{
    static const struct {
        const char *name, *text; /* no text: the results */
    } files[] = {
        {"results.js", NULL},
        {"report.css", page_report_css},
        {"report.js", page_report_js},
        {"viewer.js", page_viewer_js},
        {"index.html", page_index_html},
    };
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < ARRAY_COUNT(files); i++) {
        struct text path = {0};
        text_printf(&path, "%s/%s", folder, files[i].name);
        const char *text = files[i].text;
        status = path.failed ? fail_memory(place)
                 : text      ? output_save(place, text_string(&path), text, strlen(text))
                             : write_file(text_string(&path), print_script, document, place);
        text_free(&path);
    }
    return status;
}

enum status reports_write(const struct reports *reports, const json_t *document, struct place place)
{
    if (!document)
        return fail_memory(place);
    enum status status = write_file(reports->junit, print_junit, document, place);
    status = first_failure(status, write_file(reports->json, print_json, document, place));
    if (reports->html)
        status = first_failure(status, write_page(reports->html, document, place));
    return status;
}
