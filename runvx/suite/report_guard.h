/* Keeps reports off the files of a run, and an old pass out of the reports. */
#pragma once

#include "golden/ledger.h"
#include "report/reports.h"

/* Refuses a report that would replace or remove a file of the ledger. */
enum status check_reports(const struct reports *reports, const struct ledger *ledger,
                          struct place place);

/*
 * The same, and each old report that nothing depends on is retracted, so that a run which stops
 * early leaves no pass behind. With no ledger, that is all of them.
 */
enum status retract_reports(const struct reports *reports, const struct ledger *ledger,
                            struct place place);

/*
 * The reports less `kept`, which may be NULL. It is the report that --failed reads, which a mistake
 * on the command line must not retract.
 */
struct reports reports_but(const struct reports *reports, const char *kept);
