/* A let, def, expect or param, as the library knows it: the `origin` of its text. */
#pragma once

#include "gdf/phrase.h"
#include "script/session.h"

struct site {
    const char *keyword;         /* in lower case */
    struct place place;          /* of that */
    const struct phrase *phrase; /* NULL if the text is not the user's, and all at `place` */
    struct graph *graph;         /* that was the current one */
    const struct word *names;    /* that a let gives values */
    int name_count;
    const char *label; /* "let gx, gy (line 5)" */
};

/* The session keeps the site. */
enum status site_of_phrase(struct session *session, const char *keyword,
                           const struct phrase *phrase, const struct site **site);

/* One for a name that another kind of statement declares or uses. */
enum status site_of_name(struct session *session, const char *keyword, struct word name,
                         const struct site **site);

bool site_has_name(const struct site *site, const char *name);

struct place place_in_script(rvx_place_t place);
