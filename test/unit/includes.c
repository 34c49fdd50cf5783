/* Includes point one way, as docs/architecture.md draws them. */
#include <glob.h>
#include <string.h>

#include "support/files.h"

/* The program and the Ruby extension see the library's API, and these plain helpers. */
#define PLAIN_HELPERS "base/arith.h base/clock.h base/names.h base/text.h base/vec.h "

/* Besides its own headers, a folder may include those that begin with one of these. */
static const struct rule {
    const char *folder, *allowed;
} rules[] = {
    {"lib/include/VX/", ""},
    {"lib/base/", ""},
    {"lib/compile/", "base/"},
    {"lib/cl/", "base/ compile/plan.h CL/"},
    {"lib/op/", "base/ compile/ir.h compile/plan.h compile/user_source.h"},
    {"lib/vx/",
     "base/ compile/compile.h compile/ir.h compile/user_source.h op/ cl/buffer.h cl/device.h cl/job.h"},
    {"lib/ruby/", PLAIN_HELPERS "base/format.h"},
    {"kernels/", "base/ op/"},
    {"runvx/", PLAIN_HELPERS "base/ gdf/ io/ transfer/ report/ golden/ script/ run/ suite/ cli/"},
};

static bool starts_with(const char *text, const char *start, size_t length)
{
    return strncmp(text, start, length) == 0;
}

static bool is_allowed(const struct rule *rule, const char *header)
{
    for (const char *word = rule->allowed; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (starts_with(header, word, length))
            return true;
        word += length;
    }
    if (starts_with(header, "CL/", 3) || starts_with(header, "..", 2))
        return false;
    if (!strchr(header, '/'))
        return true;

    /* What is in none of these is the API's or the system's. */
    static const char *const roots[] = {"lib/", "runvx/", "kernels/"};
    for (size_t i = 0; i < ARRAY_COUNT(roots); i++) {
        const char *path = scratch_printf("%s%s", roots[i], header);
        if (file_exists(source_path(path)))
            return starts_with(path, rule->folder, strlen(rule->folder));
    }
    return true;
}

/* Returns the first include that the file should not have, or NULL. */
static const char *wrong_include(const char *name, const char *text)
{
    const struct rule *rule = rules;
    while (!starts_with(name, rule->folder, strlen(rule->folder))) {
        if (++rule == rules + ARRAY_COUNT(rules))
            FAIL("%s is in a folder that has no rule", name);
    }
    while ((text = strstr(text, "#include "))) {
        text += strlen("#include \"");
        const char *header = scratch_printf("%.*s", (int)strcspn(text, "\">"), text);
        if (!is_allowed(rule, header))
            return header;
    }
    return NULL;
}

static void free_glob(void *found)
{
    globfree(found);
}

TEST(every_file_includes_only_what_is_below_it)
{
    glob_t *found = scratch_alloc(sizeof *found);
    const char *pattern = source_path("{lib/*,lib/include/VX,kernels/*,runvx,runvx/*}/*.[ch]");
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, found), 0);
    defer(free_glob, found);
    assert_in_range(found->gl_pathc, 400, 10000);

    for (char **path = found->gl_pathv; *path; path++) {
        const char *name = *path + strlen(source_path(""));
        const char *header = wrong_include(name, read_file(*path, NULL));
        if (header)
            FAIL("%s may not include %s", name, header);
    }
}

TEST(an_include_against_the_direction_is_noticed)
{
    static const char *const cases[][2] = {
        {"lib/compile/ir.c", "cl/device.h"}, {"lib/vx/graph.c", "CL/cl.h"},
        {"runvx/main.c", "vx/graph.h"},      {"kernels/filter/box3x3.c", "compile/passes.h"},
        {"lib/base/vec.c", "../vx/graph.h"}, {"lib/op/expand.c", "vx/context.h"},
        {"lib/cl/job.c", "vx/context.h"},    {"runvx/script/graph.c", "vx/graph.h"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        const char *text = scratch_printf("#include <sys/stat.h>\n#include \"%s\"\n", cases[i][1]);
        const char *header = wrong_include(cases[i][0], text);
        assert_string_equal(header ? header : "(none)", cases[i][1]);
    }
}
