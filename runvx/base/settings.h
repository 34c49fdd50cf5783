/* What the command line and `set` statements choose for a run. */
#pragma once

#include <stdbool.h>

struct frame_range {
    enum {
        FRAMES_DEFAULT, /* one, or until the input ends if an input asks for that */
        FRAMES_COUNTED, /* first to end - 1, which is at least one frame */
        FRAMES_LIVE,    /* until the input ends */
    } kind;
    int first, end;
    bool loop;     /* an input that has ended keeps its last frame, and the run goes on */
    bool is_spent; /* a launch has run it, so the next carries on in its files */
};

enum compare_mode {
    COMPARE_ON,
    COMPARE_OFF,
    COMPARE_DISCARD, /* mismatches are reported, but fail nothing */
};

/* Which kind of device a script would like. */
struct affinity {
    bool is_set, is_gpu;
    int index; /* among the devices of that kind */
};

/* Strings belong to whoever filled them in, and outlast the run. */
struct settings {
    struct frame_range frames;
    enum compare_mode compare;
    struct affinity affinity;
    const char *folder;            /* of the top script: empty, or ending in a slash */
    const char *root;              /* what ~ stands for */
    const char *device;            /* NULL: the library chooses */
    const char *view_dir;          /* NULL: views are not saved */
    const char *dump_data;         /* PREFIX,type[,type...], or NULL */
    const char *discard_commands;  /* a,b,... or NULL */
    const char *default_tolerance; /* options for a compare that gives none, or NULL */
    const char *record_trace;      /* a file, or NULL */
    const char *check_trace;       /* a file, or NULL */
    const char *against;           /* a second device, or NULL */
    int wait_ms;                   /* how long a view shows each frame, at least */
    bool verbose, dump_profile, dump_gdf;
    bool disable_virtual, no_fuse;
    bool has_reports;  /* so a mismatch fails the launch, but does not end it */
    bool repeatable;   /* kernels on the host have no side effects */
    bool update;       /* goldens that fail are recorded anew */
    bool valid_region; /* images are compared inside their valid regions only */
};
