/* Finds out, before anything runs, which files each test and each report will need. */
#pragma once

#include "golden/ledger.h"
#include "suite/find.h"

struct member {
    const struct test *test;
    struct party party;
};

/* A zeroed survey is empty. */
struct survey {
    struct ledger ledger;
    struct member *members; /* the suite's tests, and then the others */
    int member_count;
};

/* Free the survey also after a failure. */
enum status survey_suite(struct survey *survey, const struct suite *suite, struct place place);
void survey_free(struct survey *survey);

enum status enter_configs(struct ledger *ledger, const struct configs *configs, struct place place);

/* Refuses a report that would replace or remove a file of the ledger. */
enum status check_reports(const struct reports *reports, const struct ledger *ledger,
                          struct place place);

/*
 * The same, and each old report that nothing depends on is retracted, so that a run which stops
 * early leaves no pass behind. With no ledger, that is all of them.
 */
enum status retract_reports(const struct reports *reports, const struct ledger *ledger,
                            struct place place);
