#include "suite/survey.h"

#include "base/path.h"
#include "io/location.h"
#include "script/attach.h"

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

static bool add_pattern(struct words *list, const char *pattern, struct place place)
{
    return pattern &&
           words_add(list, (struct word){pattern, place}, 0, strlen(pattern)) == STATUS_OK;
}

/* A survey knows neither the size of what a let computes, nor whether it is an array with a log. */
static bool add_loose_names(struct words *list, const struct transfer_request *request)
{
    bool is_well =
        !path_is_sized(request->path) || add_pattern(list, request->path, request->place);
    for (int i = 0; i < request->option_count; i++) {
        if (!word_is_list(request->options[i], "log"))
            continue;
        const char *start = request->options[i].text + strlen("log{");
        char *name = strndup(start, strlen(start) - (*start != '\0'));
        char *pattern = name ? path_resolve(request->folder, request->settings->root, name) : NULL;
        is_well &= add_pattern(list, pattern, request->place);
        free(pattern);
        free(name);
    }
    return is_well;
}

/* Notes what the search for unused goldens needs, of the newest member. */
static void inspect(void *context, const struct session *session, enum status status)
{
    struct survey *survey = context;
    struct member *member = &survey->members[survey->member_count - 1];
    bool is_well = status == STATUS_OK;
    VEC_EACH(each, session->attachments) {
        const char *pattern = (*each)->transfer.request.path;
        if (is_comparison(*each) && location_is_file(pattern))
            is_well &= add_pattern(&member->goldens, pattern, session->nowhere);
        is_well &= add_loose_names(&survey->loose_names, &(*each)->transfer.request);
    }
    if (session->settings.check_trace) {
        char *pattern = path_escape(session->settings.check_trace);
        is_well &= add_pattern(&member->goldens, pattern, session->nowhere);
        free(pattern);
    }
    member->is_surveyed = is_well;
}

static void add_member(struct survey *survey, const struct test *test)
{
    struct member *member = &survey->members[survey->member_count++];
    *member = (struct member){test, .party = {.name = test->name, .is_idle = !test->is_wanted}};
    survey->ledger.party = &member->party;
    struct run_request request = test->request;
    request.param_names = test->is_wanted ? &survey->param_names : NULL;
    request.inspect = inspect;
    request.inspect_context = survey;
    survey_script(&request, &survey->ledger);
    survey->ledger.party = NULL;
}

enum status survey_suite(struct survey *survey, const struct suite *suite, struct place place)
{
    survey->members = calloc(suite->tests.count + suite->others.count, sizeof *survey->members);
    if (!survey->members)
        return fail_memory(place);
    VEC_EACH(test, suite->tests)
        add_member(survey, test);
    VEC_EACH(test, suite->others)
        add_member(survey, test);
    return enter_configs(&survey->ledger, &suite->configs, place);
}

void survey_free(struct survey *survey)
{
    ledger_free(&survey->ledger);
    words_free(&survey->param_names);
    words_free(&survey->loose_names);
    for (int i = 0; i < survey->member_count; i++)
        words_free(&survey->members[i].goldens);
    free(survey->members);
}
