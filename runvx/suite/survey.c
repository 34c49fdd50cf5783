#include "suite/survey.h"

#include "base/path.h"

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
    struct run_request request = test->request;
    request.param_names = is_idle ? NULL : &survey->param_names;
    survey_script(&request, &survey->ledger);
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
    words_free(&survey->param_names);
    free(survey->members);
}
