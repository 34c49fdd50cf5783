/* A report may come from anywhere, so only the tests here say which files are goldens. */
#include "suite/accept.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "io/location.h"
#include "io/output.h"
#include "report/earlier.h"
#include "report/proposed.h"
#include "report/record.h"
#include "suite/names.h"
#include "suite/offers.h"
#include "suite/project.h"
#include "suite/proposal.h"
#include "suite/survey.h"

/* One file of a golden. */
struct change {
    char *location;
    const char *path;      /* from the root, as the report spells it */
    const char *old, *new; /* digests; "" for no file */
    const char *file;      /* the new one, in the report */
    bool is_made;          /* the golden is that already */
};

struct known_test {
    char *name; /* from the root */
    const struct member *member;
};

struct acceptance {
    const struct suite_request *request;
    struct place place;
    const char *folder, *root; /* absolute, and only the root ends in a slash */
    struct offers offers;

    VEC(const char *) names; /* of the tests that are taken, from the root */
    struct suite suite;
    struct survey survey;
    struct table tests;

    struct table by_location;
    VEC(struct change *) changes;
    struct arena arena;
};

/*
 * Whether it lies under the root, but not in the report's folder, where the report could have
 * brought scripts of its own, nor in .git, where a file may be a hook that Git runs.
 */
static bool is_in_suite(const struct acceptance *acceptance, const char *location)
{
    size_t length = strlen(acceptance->folder);
    bool is_in_report = length >= strlen(acceptance->root) &&
                        starts_with(location, acceptance->folder) && location[length] == '/';
    return starts_with(location, acceptance->root) && !is_in_report &&
           !strcasestr(location + strlen(acceptance->root) - 1, "/.git/");
}

/* Of a path as the report spells it. NULL sets errno. */
static const char *locate(struct acceptance *acceptance, const char *path)
{
    const char *bytes = arena_keep(&acceptance->arena, record_bytes(path));
    return bytes ? arena_keep(&acceptance->arena, location_of(bytes)) : NULL;
}

/* Finding the tests */

static enum status list_names(struct acceptance *acceptance)
{
    VEC_EACH(record, acceptance->offers.taken) {
        const char *spelled = record_string(*record, "project_name");
        const char *name = arena_keep(&acceptance->arena, record_bytes(spelled));
        const char *file =
            name ? arena_keep(&acceptance->arena, strndup(name, name_label(name) - name)) : NULL;
        const char *absolute = file ? arena_keep(&acceptance->arena, path_absolute(file)) : NULL;
        if (absolute && !is_in_suite(acceptance, absolute))
            return fail_input(acceptance->place,
                              "cannot accept %s: it lies outside the suite, which is '%s'", spelled,
                              acceptance->root);
        if (!name || !VEC_PUSH(acceptance->names, name))
            return fail_memory(acceptance->place);
    }
    return STATUS_OK;
}

static bool index_test(struct acceptance *acceptance, const struct test *test,
                       const struct member *member)
{
    struct project_name name;
    struct known_test *known = project_name_of(&name, test)
                                   ? table_enter(&acceptance->tests, name.name, sizeof *known)
                                   : NULL;
    project_name_free(&name);
    if (known)
        known->member = member;
    return known;
}

/* Under `runvx test` a script runs only as its cases, but the report may be of a single run. */
static bool add_lone_scripts(struct acceptance *acceptance)
{
    const struct suite_request *request = acceptance->request;
    bool ok = true;
    VEC_EACH(test, acceptance->suite.tests)
        ok = ok && index_test(acceptance, test, NULL);
    VEC_EACH(name, acceptance->names) {
        struct test alone = {
            .name = (char *)*name,
            .request = {.target = *name,
                        .assignments = request->assignments,
                        .is_in_suite = true,
                        .settings = request->settings},
            .is_wanted = true,
        };
        if (!table_find(&acceptance->tests, *name) && path_is_script(*name))
            ok = ok && VEC_PUSH(acceptance->suite.tests, alone);
    }
    return ok;
}

static enum status survey_tests(struct acceptance *acceptance)
{
    struct place place = acceptance->place;
    struct suite_request request = *acceptance->request;
    request.paths = acceptance->names.at;
    request.path_count = acceptance->names.count;
    enum status status = suite_find(&acceptance->suite, &request, place);
    if (status != STATUS_OK) {
        note_at(place, "the report's tests were sought from '%s'", acceptance->root);
        return status;
    }
    status = add_lone_scripts(acceptance)
                 ? survey_suite(&acceptance->survey, &acceptance->suite, place)
                 : fail_memory(place);
    for (int i = 0; status == STATUS_OK && i < acceptance->suite.tests.count; i++) {
        const struct member *member = &acceptance->survey.members[i];
        status = index_test(acceptance, member->test, member) ? STATUS_OK : fail_memory(place);
    }
    return status;
}

/* Checking the goldens */

/* A survey does not know the size of what a let makes, so any size will do in a golden's name. */
static bool matches_sized(struct acceptance *acceptance, const char *pattern, const char *location)
{
    struct arena *arena = &acceptance->arena;
    const char *glob = path_is_sized(pattern) ? arena_keep(arena, path_to_glob(pattern)) : NULL;
    glob = glob ? arena_keep(arena, location_of(glob)) : NULL;
    size_t length = strlen(acceptance->root);
    return glob && starts_with(glob, acceptance->root) &&
           fnmatch(glob + length, location + length, FNM_PATHNAME | FNM_PERIOD) == 0;
}

static bool is_golden_of(struct acceptance *acceptance, const struct member *member,
                         const char *location)
{
    if (!member || !location_is_file(location))
        return false;
    VEC_EACH(pattern, member->goldens) {
        if (matches_sized(acceptance, pattern->text, location))
            return true;
    }
    return ledger_is_golden(&acceptance->survey.ledger, &member->party, location);
}

/* Finds where a file of the report's list is, which must be a golden of the test. */
static enum status find_golden(struct acceptance *acceptance, int test, const json_t *golden,
                               const char **location)
{
    struct place place = acceptance->place;
    const json_t *record = acceptance->offers.taken.at[test];
    const char *path = record_string(golden, "path");
    *location = locate(acceptance, path);
    if (!*location)
        return fail_file(place, STATUS_BAD_INPUT, "open", path);
    if (!is_in_suite(acceptance, *location))
        return fail_input(place, "cannot accept '%s': it lies outside the suite, which is '%s'",
                          path, acceptance->root);

    const struct known_test *known = table_find(&acceptance->tests, acceptance->names.at[test]);
    if (is_golden_of(acceptance, known ? known->member : NULL, *location))
        return STATUS_OK;
    return fail_input(place, "cannot accept '%s': it is no golden of %s here", path,
                      record_string(record, "project_name"));
}

static enum status check_age(const struct acceptance *acceptance, const char *location,
                             const json_t *golden, bool *is_new)
{
    const char *path = record_string(golden, "path"), *old = record_string(golden, "old");
    struct file_digest now = digest_of_file(location);
    if (!*now.digits && errno != ENOENT)
        return fail_file(acceptance->place, STATUS_BAD_INPUT, "read", path);
    *is_new = *now.digits && strcmp(now.digits, record_string(golden, "new")) == 0;
    if (*is_new || strcmp(now.digits, old) == 0 ||
        (*now.digits && strcmp(digest_without_returns(location).digits, old) == 0))
        return STATUS_OK;
    return fail_input(acceptance->place,
                      "cannot accept '%s': it has been %s since that run; check out what ran, or "
                      "run the test again",
                      path,
                      !*now.digits ? "deleted"
                      : *old       ? "changed"
                                   : "created");
}

static enum status find_new(struct acceptance *acceptance, struct change *change)
{
    change->file = arena_printf(&acceptance->arena, "%s/" PROPOSED_FOLDER "%s", acceptance->folder,
                                change->new);
    if (!change->file)
        return fail_memory(acceptance->place);
    if (proposed_is_name(change->new) && location_is_file(change->file) &&
        strcmp(digest_of_file(change->file).digits, change->new) == 0)
        return STATUS_OK;
    return fail_input(acceptance->place,
                      "cannot accept '%s': the report's file '%s' is missing or damaged; download "
                      "the whole folder",
                      change->path, change->file);
}

static enum status add_change(struct acceptance *acceptance, int test, const json_t *golden)
{
    struct place place = acceptance->place;
    const char *location, *new = record_string(golden, "new");
    enum status status = find_golden(acceptance, test, golden, &location);
    if (status != STATUS_OK)
        return status;
    struct change *change = table_enter(&acceptance->by_location, location, sizeof *change);
    if (change && change->new)
        return strcmp(change->new, new) == 0
                   ? STATUS_OK
                   : fail_input(place,
                                "cannot accept '%s': two tests have different results for it",
                                change->path);
    if (!change || !VEC_PUSH(acceptance->changes, change))
        return fail_memory(place);
    change->path = record_string(golden, "path");
    change->old = record_string(golden, "old");
    change->new = new;

    status = ledger_check_recording(&acceptance->survey.ledger, path_shorten(location), new, place);
    if (status == STATUS_OK)
        status = check_age(acceptance, location, golden, &change->is_made);
    return status == STATUS_OK ? find_new(acceptance, change) : status;
}

/* If such a file has changed too, the test would have a golden that no run has seen. */
static enum status check_unchanged(struct acceptance *acceptance, int test, const json_t *golden)
{
    const char *location;
    enum status status = find_golden(acceptance, test, golden, &location);
    return status == STATUS_OK ? check_age(acceptance, location, golden, &(bool){false}) : status;
}

static enum status check_goldens(struct acceptance *acceptance)
{
    enum status status = STATUS_OK;
    for (int test = 0; test < acceptance->offers.taken.count; test++) {
        size_t i;
        const json_t *golden, *offer = json_object_get(acceptance->offers.taken.at[test], "accept");
        json_array_foreach(json_object_get(offer, "goldens"), i, golden)
            status = first_failure(status, add_change(acceptance, test, golden));
        json_array_foreach(json_object_get(offer, "unchanged"), i, golden)
            status = first_failure(status, check_unchanged(acceptance, test, golden));
    }
    return status;
}

/* Replacing them */

static enum status copy_file(const char *from, const char *to, struct place place)
{
    FILE *file = fopen(from, "rbe");
    if (!file)
        return fail_file(place, STATUS_BAD_INPUT, "open", from);
    struct output *output = NULL;
    enum status status = output_make_parents(place, to);
    if (status == STATUS_OK)
        status = output_open(&output, place, to);
    char block[1 << 16];
    for (size_t size; output && (size = fread(block, 1, sizeof block, file)) > 0;)
        (void)fwrite(block, 1, size, output_stream(output));
    if (status == STATUS_OK)
        status = ferror(file) ? fail_file(place, STATUS_BAD_INPUT, "read", from)
                              : output_commit(&output);
    output_discard(&output);
    (void)fclose(file);
    return status;
}

static enum status replace_all(const struct acceptance *acceptance)
{
    struct batch batch = {0}, *outer = output_use_batch(&batch);
    enum status status = STATUS_OK;
    VEC_EACH(change, acceptance->changes) {
        if (status == STATUS_OK && !(*change)->is_made)
            status =
                copy_file((*change)->file, path_shorten((*change)->location), acceptance->place);
    }
    output_use_batch(outer);
    if (status == STATUS_OK)
        status = batch_publish(&batch, acceptance->place);
    batch_discard(&batch);
    return status;
}

static enum status conclude(const struct acceptance *acceptance)
{
    VEC_EACH(each, acceptance->changes) {
        const struct change *change = *each;
        const char *outcome = *change->old ? "changed" : "created";
        printf("ACCEPT: %s %s\n", change->is_made ? "unchanged" : outcome, change->path);
    }
    printf("ACCEPT: the results of %d test(s) are their goldens now\n",
           acceptance->offers.taken.count);
    offers_print_left(&acceptance->offers);
    return acceptance->offers.left.count > 0 ? STATUS_MISMATCH : STATUS_OK;
}

/* Results that a --set gave would otherwise become the goldens of the plain test. */
static enum status check_options(const struct acceptance *acceptance)
{
    const struct suite_request *request = acceptance->request;
    json_t *given = proposal_options(&request->assignments, &request->settings);
    enum status status = given ? STATUS_OK : fail_memory(acceptance->place);
    VEC_EACH(record, acceptance->offers.taken) {
        const char *options = record_string(json_object_get(*record, "accept"), "options");
        if (status == STATUS_OK && strcmp(options, json_string_value(given)) != 0)
            status = fail_input(acceptance->place, "that run was given%s; give the same",
                                *options ? options : " no --set and no -root");
    }
    json_decref(given);
    return status;
}

static enum status accept_offers(struct acceptance *acceptance)
{
    if (chdir(acceptance->root) != 0)
        return fail_file(acceptance->place, STATUS_BAD_INPUT, "open", acceptance->root);
    enum status status = check_options(acceptance);
    if (status == STATUS_OK)
        status = list_names(acceptance);
    if (status == STATUS_OK)
        status = survey_tests(acceptance);
    if (status == STATUS_OK)
        status = check_goldens(acceptance);
    if (status != STATUS_OK) {
        printf("ACCEPT: no golden was changed\n");
        return status;
    }
    status = replace_all(acceptance);
    return status == STATUS_OK ? conclude(acceptance) : status;
}

static enum status find_folders(struct acceptance *acceptance, const char *report)
{
    struct arena *arena = &acceptance->arena;
    const char *inside = arena_printf(arena, "%s/.", report);
    acceptance->folder = inside ? arena_keep(arena, realpath(inside, NULL)) : NULL;
    if (!acceptance->folder)
        return errno == ENOTDIR
                   ? fail_input(acceptance->place,
                                "'%s' is a file; give the folder that --report made", report)
                   : fail_file(acceptance->place, STATUS_BAD_INPUT, "open", report);
    acceptance->root = arena_keep(arena, project_root());
    if (!acceptance->root)
        return fail_file(acceptance->place, STATUS_BAD_INPUT, "open", ".");
    return STATUS_OK;
}

enum status accept_report(const char *folder, const struct suite_request *request,
                          struct place place)
{
    struct acceptance acceptance = {.request = request, .place = place};
    json_t *document = NULL;
    enum status status = find_folders(&acceptance, folder);
    if (status == STATUS_OK)
        status = earlier_read(acceptance.folder, &document, place);
    if (status == STATUS_OK)
        status = offers_choose(&acceptance.offers, document, request, acceptance.root, place);
    if (status == STATUS_OK && acceptance.offers.taken.count == 0)
        printf("ACCEPT: no test failed, so there is nothing to accept\n");
    else if (status == STATUS_OK)
        status = accept_offers(&acceptance);

    survey_free(&acceptance.survey);
    suite_free(&acceptance.suite);
    table_free(&acceptance.tests);
    table_free(&acceptance.by_location);
    VEC_FREE(acceptance.changes);
    VEC_FREE(acceptance.names);
    offers_free(&acceptance.offers);
    arena_free(&acceptance.arena);
    json_decref(document);
    return status;
}
