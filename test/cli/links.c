/* The documents' links lead to files and headings that exist. */
#include <ctype.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"

/* A page with its blocks of code blanked, since a # or a ]( there is no heading or link. */
static char *prose_of(const char *path)
{
    char *text = read_file(path, NULL);
    for (char *start; (start = strstr(text, "```"));) {
        char *end = strstr(start + 3, "```");
        if (!end)
            FAIL("%s: a block of code has no end", path);
        memset(start, ' ', end + 3 - start);
    }
    return text;
}

/* As GitHub makes it: lower case, with hyphens for blanks and no other punctuation. */
static const char *anchor_of(const char *heading)
{
    char *anchor = scratch_alloc(strlen(heading) + 1), *to = anchor;
    for (const char *from = heading + strspn(heading, "# "); *from; from++) {
        if (isalnum((unsigned char)*from) || strchr(" -_", *from))
            *to++ = (char)(*from == ' ' ? '-' : tolower((unsigned char)*from));
    }
    return anchor;
}

static bool has_anchor(const char *path, const char *anchor)
{
    char *rest = prose_of(path);
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (line[0] == '#' && strcmp(anchor_of(line), anchor) == 0)
            return true;
    return false;
}

static bool leads_somewhere(const char *page, const char *link)
{
    char *anchor = scratch_printf("%s", link);
    const char *file = strsep(&anchor, "#"), *folder = dirname(scratch_printf("%s", page));
    const char *target = *file ? scratch_printf("%s/%s", folder, file) : page;
    return access(target, F_OK) == 0 && (!anchor || has_anchor(target, anchor));
}

TEST(every_link_within_the_project_leads_somewhere)
{
    int count = 0;
    for (char **page = find_files(source_path("{.,docs,samples}/*.md")); *page; page++) {
        for (const char *at = prose_of(*page); (at = strstr(at, "](")); count++) {
            at += strlen("](");
            const char *link = scratch_printf("%.*s", (int)strcspn(at, ")"), at);
            if (!strstr(link, "://") && !leads_somewhere(*page, link))
                FAIL("%s: the link to '%s' leads nowhere", *page, link);
        }
    }
    assert_true(count > 100);
}
