/*
 * The ledger of the files that a run or a suite reads, compares and writes. Whatever is about to
 * replace a file asks it first. It knows a file by any spelling or link, also before it exists.
 *
 * A suite surveys all its scripts into one ledger before any of them runs. Each run then keeps a
 * ledger of its own, and consults the suite's about the other tests.
 */
#pragma once

#include "base/arena.h"
#include "base/table.h"
#include "io/sequence.h"

enum role {
    ROLE_OUTPUT,
    ROLE_RECORDING, /* what a test would make of a golden under --update */
    ROLE_GOLDEN,    /* this and all that follow are depended on */
    ROLE_INPUT,
    ROLE_MODEL,
    ROLE_MODULE,
    ROLE_SCRIPT,
    ROLE_SETTINGS,
};

/* A test, as the ledger of its suite knows it. */
struct party {
    const char *name;
    bool is_idle;       /* no shard runs it, so it writes nothing */
    bool has_passed;    /* or for another reason has no results to propose */
    bool shares_golden; /* with another test that runs; see ledger_find_sharers */
    bool is_unheard;    /* its rehearsal failed, so what it would record is not known */
};

/* One use of one or more files. */
struct claim {
    enum role role;
    const char *name;    /* as the user wrote it; of a recording, its checksum */
    struct party *party; /* NULL outside a test */
    bool is_over;        /* a later output of the run may replace its files */
};

/* Start with `suite` and `party`, or with neither, and the rest zeroed. */
struct ledger {
    const struct ledger *suite;
    struct party *party; /* whose claims are being entered */

    struct table files;                      /* by location, and by inode */
    VEC(struct ledger_file *) file_list;     /* the same */
    struct table stems;                      /* sequences, by their location up to the number */
    VEC(struct ledger_sequence *) sequences; /* the same */
    struct table listed;                     /* the folders whose links are known */
    struct arena arena;
};

/* The ledger owns the claim. NULL if out of memory, which the next function reports. */
struct claim *ledger_claim(struct ledger *ledger, enum role role, const char *name);

/* Enters one file. Pipes, devices and URLs are nobody's. */
enum status ledger_enter(struct ledger *ledger, const struct claim *claim, const char *path,
                         struct place place);

/* Enters the files for frames `first` to `end` - 1, whether they exist or not. */
enum status ledger_enter_sequence(struct ledger *ledger, const struct claim *claim,
                                  const struct sequence *files, int first, int end,
                                  struct place place);

/* Enters those files of a numbered sequence that exist, and that the run has not written. */
enum status ledger_enter_existing(struct ledger *ledger, const struct claim *claim,
                                  const struct sequence *sequence, struct place place);

/* Enters a script, a model, a module or the settings. Fails if the run has written that file. */
enum status ledger_enter_source(struct ledger *ledger, enum role role, const char *path,
                                struct place place);

/* Of the claims on a file, the one with the last role; NULL if there is none. */
const struct claim *ledger_find_use(const struct ledger *ledger, const char *path);

/* Whether the file is the run's own product, which a later launch may read back. */
bool ledger_has_written(const struct ledger *ledger, const char *path);

/*
 * Refuses to write a file that anything depends on, or that another claim than `own` writes. `own`
 * may be NULL. `what` is the writer in the message: "the report".
 */
enum status ledger_check_output(const struct ledger *ledger, const struct claim *own,
                                const char *what, const char *path, struct place place);

/* Refuses to replace a golden that has another use, or that another test records otherwise. */
enum status ledger_check_recording(const struct ledger *ledger, const char *path,
                                   const char *checksum, struct place place);

/* Whether this test compares with the file. */
bool ledger_is_golden(const struct ledger *ledger, const struct party *party, const char *path);

/* Sets `shares_golden` in the parties of a suite's ledger, unless all that share have passed. */
enum status ledger_find_sharers(const struct ledger *ledger, struct place place);

void ledger_free(struct ledger *ledger);
