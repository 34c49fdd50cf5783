#include "suite/survey.h"

#include "base/path.h"
#include "report/gallery.h"

enum status enter_configs(struct ledger *ledger, const struct configs *configs, struct place place)
{
    enum status status = STATUS_OK;
    VEC_EACH(config, configs->list) {
        if (status == STATUS_OK)
            status =
                ledger_enter_source(ledger, ROLE_SETTINGS, path_shorten((*config)->path), place);
    }
    return status;
}

static void add_member(struct survey *survey, const struct test *test, bool is_idle)
{
    struct member *member = &survey->members[survey->member_count++];
    *member = (struct member){test, {.name = test->name, .is_idle = is_idle}};
    survey->ledger.party = &member->party;
    survey_script(&test->request, &survey->ledger);
    survey->ledger.party = NULL;
}

enum status survey_suite(struct survey *survey, const struct suite *suite, struct place place)
{
    survey->members = calloc(suite->tests.count + suite->others.count, sizeof *survey->members);
    if (!survey->members)
        return fail_memory(place);
    VEC_EACH(test, suite->tests)
        add_member(survey, test, false);
    VEC_EACH(test, suite->others)
        add_member(survey, test, !test->is_in_other_shard);
    return enter_configs(&survey->ledger, &suite->configs, place);
}

void survey_free(struct survey *survey)
{
    ledger_free(&survey->ledger);
    free(survey->members);
}

static enum status check_files(const struct reports *reports, const struct ledger *ledger,
                               bool retracts, struct place place)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < REPORT_FILE_COUNT; i++) {
        char *path = reports_file(reports, i);
        enum status checked = !path ? fail_memory(place)
                              : ledger && *path
                                  ? ledger_check_output(ledger, NULL, "the report", path, place)
                                  : STATUS_OK;
        if (checked == STATUS_OK && retracts)
            checked = reports_retract(path, i, place);
        status = first_failure(status, checked);
        free(path);
    }
    return status;
}

enum status check_reports(const struct reports *reports, const struct ledger *ledger,
                          struct place place)
{
    return check_files(reports, ledger, false, place);
}

enum status retract_reports(const struct reports *reports, const struct ledger *ledger,
                            struct place place)
{
    enum status status = check_files(reports, ledger, true, place);
    struct pictures pictures = {0};
    if (status == STATUS_OK && ledger && reports->html)
        status = gallery_list(reports->html, &pictures, place);
    for (int i = 0; status == STATUS_OK && i < pictures.count; i++)
        status = ledger_check_output(ledger, NULL, "the report's picture", pictures.at[i], place);
    pictures_free(&pictures);
    return status;
}
