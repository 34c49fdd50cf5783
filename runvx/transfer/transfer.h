/*
 * A transfer is one init, read, write, compare or view of one object. Each object type provides a
 * `struct transfer_ops` for each verb that it has. transfer/types.c lists them, except for those of
 * `compare`, in golden/comparison.c, and of `view`, in run/view.
 *
 * Each frame: every read is stepped, the graph runs, then every compare, write and view.
 */
#pragma once

#include <VX/vx.h>

#include "base/library.h"
#include "base/path.h"
#include "base/settings.h"
#include "gdf/word.h"
#include "io/clip.h"

enum verb {
    VERB_INIT,
    VERB_SCALE,
    VERB_READ,
    VERB_CAMERA,
    VERB_COMPARE,
    VERB_WRITE,
    VERB_VIEW,
    VERB_COUNT,
};

/* Whether the verb changes its object. The others only look at it. */
static inline bool verb_fills(enum verb verb)
{
    return verb == VERB_INIT || verb == VERB_SCALE || verb == VERB_READ || verb == VERB_CAMERA;
}

struct transfer;

/* The transfers of one run, in the order of their statements, and what their comparisons found. */
struct transfers {
    VEC(struct transfer *) list;
    struct findings *findings;
    struct gallery *gallery; /* may be NULL */
    struct backlog *backlog; /* may be NULL; the frame loop settles it */
};

/* `VERB NAME ARGUMENT OPTION...` or `:VERB,ARGUMENT,OPTION...`. It all outlasts the transfer. */
struct transfer_request {
    vx_reference object; /* never virtual */
    const char *name;
    enum verb verb;
    struct word argument; /* as written, less its quotes: a file, a window or a value */
    const char *path;     /* the file that it names, as a pattern: open it through path_expand */
    const char *folder;   /* where that and any other file that it names start from */
    const struct word *options;
    int option_count;
    struct place place;
    const struct settings *settings; /* live: a later `set` changes them */
    struct transfers *all;
    const struct colour_origin *origin; /* of an image's colour; live too */
};

struct transfer {
    struct transfer_request request;
    const struct transfer_ops *ops;
    void *state; /* `state_size` bytes, zeroed at first */

    /* With no frame count, the run lasts until this input ends. A step may find that out. */
    bool extends_frames;

    /* `open` may set these. */
    bool is_endless;   /* an input that repeats several frames */
    int own_start;     /* the first frame of its files, if not the launch's; -1 at first */
    const char *kind;  /* "COMPARE" at first, or "CHECKSUM": for the "OK: ... MATCHED" line */
    int units;         /* what one frame counts for in that line: 1, or a pyramid's levels */
    bool only_records; /* a compare that saves its golden and tests nothing */
    enum {
        GOLDEN_FRAME, /* a file holds one frame */
        GOLDEN_CLIP,  /* one after another */
        GOLDEN_VIDEO, /* the same, compressed with a loss */
    } golden;
    const char *log;            /* the pattern of a file that it writes on the side, or NULL */
    bool has_default_tolerance; /* see transfer_fit_tolerance */

    /* A `step` sets this when its file has no such frame. An input then leaves the object alone. */
    bool ended;
    bool is_still; /* a compare's step sets this if its golden is one picture, for any frame */

    /* Of the frame that a compare is stepping: see transfer_measure. */
    double largest_error, differing_share;

    /* An image's input sets these, as soon as it has found a frame. */
    struct clip clip;
    struct colour_claim bequest; /* what the image takes over from it */

    /* The frame loop keeps these. */
    enum cue {
        CUE_NEXT,
        CUE_LAUNCH, /* the frame is a launch's first */
        CUE_SEEK,   /* the same, and it is above 0 and newly set */
    } cue;
    int frame;      /* being stepped */
    int steps;      /* completed so far, over all launches */
    int mismatches; /* calls of transfer_mismatch */
};

/* Any function may be NULL. Each reports its own faults, at request.place or at an option's. */
struct transfer_ops {
    size_t state_size;

    /*
     * Checks the options. An init does its work here, and has no step unless it reads an array's
     * file. No other verb touches a file yet, because `runvx check` opens transfers too.
     */
    enum status (*open)(struct transfer *transfer);

    /* Sets `bequest` ahead of the first step, so that graphs are compiled for it. Runs only. */
    enum status (*describe)(struct transfer *transfer);

    /*
     * Moves or compares one frame. `frame` numbers %d names, and starts again at each launch. An
     * input or golden that holds many frames seeks to `frame` on its first step and on CUE_SEEK,
     * and otherwise carries on. An input that has `ended` is not stepped again in that launch.
     * An output is in its file, or in the backlog, when this returns, since a later launch may read
     * it.
     *
     * A difference is not a failure here: pass it to transfer_mismatch. A golden that is missing
     * or short is one, with STATUS_MISMATCH; a partial input frame is STATUS_BAD_INPUT.
     */
    enum status (*step)(struct transfer *transfer, int frame);

    /* After an input's step: about how many frames its file has left, or -1 if it does not say. */
    int64_t (*frames_left)(const struct transfer *transfer);

    /*
     * Called once, after the last launch, if the transfer was stepped. An output is completed. If
     * `expect_end`, a golden with frames left over fails with STATUS_MISMATCH; it is false when an
     * explicit frame count or a failure ended the run.
     */
    enum status (*finish)(struct transfer *transfer, bool expect_end);

    /* Frees what the state holds. Always called, also after a failed `open`. */
    void (*close)(struct transfer *transfer);
};

/* Reports an option that the transfer does not have. `known`: "rect{...} or checksum", or NULL. */
enum status transfer_unknown_option(const struct transfer *transfer, struct word option,
                                    const char *known);

/* An `open` for transfers that take no options. */
enum status transfer_no_options(struct transfer *transfer);

/* For the frame loop. */

const char *verb_name(enum verb verb);
/* NULL if objects of this type do not have the verb, and for compare and view. */
const struct transfer_ops *transfer_find(vx_enum object_type, enum verb verb);
