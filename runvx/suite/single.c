#include "suite/single.h"

#include "base/clock.h"
#include "base/path.h"
#include "report/record.h"
#include "suite/report_guard.h"
#include "suite/survey.h"

json_t *run_and_record(const struct test *test, const struct reports *reports,
                       struct gallery *gallery, struct run_result *result)
{
    struct run_request request = test->request;
    request.settings.has_reports = reports_wanted(reports);
    request.gallery = reports->html ? gallery : NULL;

    uint64_t start = clock_now();
    *result = run_script(&request);
    struct subject subject = {test->name, request.form == FORM_FILE ? request.target : NULL,
                              gallery->test};
    return record_of_run(&subject, result, clock_now() - start);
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

static enum status prepare_reports(const struct run_request *request, const struct configs *configs,
                                   const struct reports *reports, struct place place)
{
    struct ledger ledger = {0};
    survey_script(request, &ledger);
    enum status status = enter_configs(&ledger, configs, place);
    status = first_failure(status, retract_reports(reports, &ledger, place));
    ledger_free(&ledger);
    return status == STATUS_OK ? reports_prepare(reports, place) : status;
}

static struct run_result run_with_reports(const struct run_request *request,
                                          const struct reports *reports, struct place place)
{
    struct test test = {.name = (char *)(request->target ? request->target : "shell"),
                        .request = *request};
    if (reports_take_stdout(reports))
        test.request.out = request->err;
    struct gallery gallery = {reports->html, 1, GALLERY_PER_TEST, 0};

    struct run_result result;
    uint64_t start = clock_now();
    json_t *records = json_pack("[o]", run_and_record(&test, reports, &gallery, &result));
    json_t *document = document_of(records, clock_now() - start);

    /* No survey can see what is typed into a shell. */
    enum status status = check_reports(reports, request->ledger, place);
    result.status = status == STATUS_OK
                        ? first_failure(result.status, reports_write(reports, document, place))
                        : status;
    json_decref(document);
    return result;
}

struct run_result run_single(struct run_request request, const struct reports *reports,
                             struct place place)
{
    struct configs configs = {0};
    struct ledger ledger = {0};
    request.ledger = &ledger;
    struct run_result result = {.status = configure_run(&request, &configs, place)};
    if (result.status != STATUS_OK)
        retract_reports(reports, NULL, place);
    else if (reports_wanted(reports))
        result.status = prepare_reports(&request, &configs, reports, place);
    if (result.status == STATUS_OK)
        result.status = enter_configs(&ledger, &configs, place);
    if (result.status == STATUS_OK)
        result = reports_wanted(reports) ? run_with_reports(&request, reports, place)
                                         : run_script(&request);
    result.default_tolerance = NULL; /* which goes with the configs */
    ledger_free(&ledger);
    configs_free(&configs);
    return result;
}
