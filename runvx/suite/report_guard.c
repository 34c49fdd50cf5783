#include "suite/report_guard.h"

#include "io/location.h"
#include "report/earlier.h"
#include "report/gallery.h"

/* Refuses a report that is also a baseline: a slow run would replace it, and the next pass. */
static enum status check_baselines(const struct reports *reports, const char *path,
                                   struct place place)
{
    VEC_EACH(baseline, reports->baselines) {
        char *file = earlier_file(*baseline);
        bool is_same = file && *path && location_is_same(file, path);
        free(file);
        if (is_same)
            return fail_input(
                place, "the report '%s' would replace the baseline; give it another name", path);
    }
    return STATUS_OK;
}

static enum status check_files(const struct reports *reports, const struct ledger *ledger,
                               bool retracts, struct place place)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < reports_file_count(); i++) {
        char *path = reports_file(reports, i);
        enum status checked = path ? check_baselines(reports, path, place) : fail_memory(place);
        if (checked == STATUS_OK && ledger && *path)
            checked = ledger_check_output(ledger, NULL, "the report", path, place);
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

struct reports reports_but(const struct reports *reports, const char *kept)
{
    struct reports rest = *reports;
    if (kept && rest.json && location_is_same(rest.json, kept))
        rest.json = NULL;
    if (kept && rest.html && location_is_same(rest.html, kept))
        rest.html = NULL;
    return rest;
}
