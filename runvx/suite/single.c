#include "suite/single.h"

#include "base/clock.h"
#include "base/path.h"
#include "report/record.h"

json_t *run_and_record(const struct test *test, const struct reports *reports,
                       struct gallery *gallery, struct run_result *result)
{
    struct run_request request = test->request;
    request.settings.keep_going = reports_wanted(reports);
    request.reports = reports_wanted(reports) ? reports : NULL;
    request.gallery = reports->html ? gallery : NULL;

    uint64_t start = clock_now();
    *result = run_script(&request);
    json_t *record = record_of_run(test->name, &request, result, clock_now() - start);
    if (result->blocks_reports && !reports_block(record)) {
        json_decref(record);
        return NULL;
    }
    return record;
}

enum status configure_run(struct run_request *request, struct configs *configs, struct place place)
{
    /* The run will say what is wrong with a script whose folder is not there. */
    char *file =
        path_absolute(request->form == FORM_FILE && request->target ? request->target : "-");
    if (!file)
        return STATUS_OK;
    const struct config *config;
    enum status status = config_find(configs, file, place, &config);
    free(file);
    if (status != STATUS_OK)
        return status;
    section_apply(&config->defaults, &request->settings);
    return use_cache(config->defaults.cache, place);
}

struct run_result run_with_reports(const struct run_request *request, const struct reports *reports,
                                   struct place place)
{
    if (!reports_wanted(reports))
        return run_script(request);
    struct run_result result = {.status = reports_prepare(reports, place)};
    if (result.status != STATUS_OK)
        return result;

    struct test test = {.name = (char *)(request->target ? request->target : "shell"),
                        .request = *request};
    if (reports_take_stdout(reports))
        test.request.out = request->err;
    struct gallery gallery = {reports->html, 1, GALLERY_PER_TEST, 0};

    uint64_t start = clock_now();
    json_t *records = json_pack("[o]", run_and_record(&test, reports, &gallery, &result));
    json_t *document = document_of(records, clock_now() - start);
    result.status = first_failure(result.status, reports_write(reports, document, place));
    json_decref(document);
    return result;
}
