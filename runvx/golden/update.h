/* What --update has found out about each golden, and the step that changes them all or none. */
#pragma once

#include "io/batch.h"
#include "transfer/transfer.h"

struct session;

/* The file that holds a frame; for a pyramid, the files of all its levels. */
struct golden {
    char *location;
    const struct transfer *owner; /* the first compare to reach it, which records it */
    int frame;                    /* a frame that it holds */

    /* Messages, or NULL. The session owns them. */
    const char *stale;    /* why the old golden will not do */
    const char *obstacle; /* why the new one cannot take its place */
    struct place obstacle_place;

    bool is_recorded;
    bool is_surplus; /* a numbered file after the last frame, which is to go */
};

struct goldens {
    struct table by_location;
    VEC(struct golden *) list;
    struct batch recorded;
};

/* The obstacle of a golden that is longer than a run which did not reach the end of its inputs. */
extern const char frames_left_out[];

/* The golden in which a compare finds a frame. NULL, reported, if memory ran out. */
struct golden *goldens_enter(struct goldens *goldens, const struct transfer *compare, int frame);

/* If the run `went_well`, replaces the stale goldens. In any case, says what became of them. */
enum status goldens_conclude(struct session *session, bool went_well);

void goldens_free(struct goldens *goldens);
