#include "script/site.h"

#include <string.h>

enum {
    LONGEST_NAMES = 32, /* in a label, so that a node's name has room for the line */
};

/* The names before a let's =. Malformed ones just end the list, for the library to report. */
static bool list_names(struct session *session, struct site *site)
{
    const struct phrase *phrase = site->phrase;
    VEC(struct word) names = {0};
    bool is_well = true;
    for (const char *at = phrase->code.chars + phrase->keyword_end; is_well; at++) {
        at += strspn(at, BLANKS "\n");
        int length = (int)(*at == '$' ? 1 + strspn(at + 1, "0123456789") : name_length(at));
        if (length == 0)
            break;
        struct word name = {arena_printf(&session->arena, "%.*s", length, at),
                            phrase_place(phrase, at - phrase->code.chars)};
        is_well = name.text && VEC_PUSH(names, name);
        at += length + strspn(at + length, BLANKS "\n");
        if (*at != ',' || names.count == STATEMENT_MAX_WORDS)
            break;
    }
    site->names = arena_keep(&session->arena, names.at);
    site->name_count = names.count;
    return is_well && (site->names || names.count == 0);
}

static const char *make_label(struct session *session, const struct site *site)
{
    struct text names = {0};
    for (int i = 0; i < site->name_count; i++)
        text_printf(&names, "%s %s", i > 0 ? "," : "", site->names[i].text);
    bool is_included = session->depth > 1;
    const char *label = arena_printf(
        &session->arena, "%s%.*s%s (%s%sline %d)", site->keyword, LONGEST_NAMES,
        text_string(&names), names.length > LONGEST_NAMES ? "..." : "",
        is_included ? basename(site->place.file) : "", is_included ? " " : "", site->place.line);
    text_free(&names);
    return label;
}

static enum status keep_site(struct session *session, struct site site, const struct site **kept)
{
    struct site *copy = arena_allocate(&session->arena, sizeof *copy);
    site.graph = session->graph;
    site.label = make_label(session, &site);
    if (!copy || !site.label)
        return fail_memory(site.place);
    *copy = site;
    *kept = copy;
    return STATUS_OK;
}

enum status site_of_phrase(struct session *session, const char *keyword,
                           const struct phrase *phrase, const struct site **site)
{
    struct site fresh = {.keyword = keyword,
                         .place = phrase_place(phrase, phrase->keyword_end - strlen(keyword)),
                         .phrase = phrase};
    if (strcmp(keyword, "let") == 0 && !list_names(session, &fresh))
        return fail_memory(fresh.place);
    return keep_site(session, fresh, site);
}

enum status site_of_name(struct session *session, const char *keyword, struct word name,
                         const struct site **site)
{
    struct word *copy = arena_allocate(&session->arena, sizeof *copy);
    name.text = arena_printf(&session->arena, "%s", name.text);
    if (!copy || !name.text)
        return fail_memory(name.place);
    *copy = name;
    struct site fresh = {.keyword = keyword, .place = name.place, .names = copy, .name_count = 1};
    return keep_site(session, fresh, site);
}

bool site_has_name(const struct site *site, const char *name)
{
    for (int i = 0; i < site->name_count; i++) {
        if (strcmp(site->names[i].text, name) == 0)
            return true;
    }
    return false;
}

struct place place_in_script(rvx_place_t place)
{
    const struct site *site = place.origin;
    return site->phrase ? phrase_place(site->phrase, place.offset) : site->place;
}
