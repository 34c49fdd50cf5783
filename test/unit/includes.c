/* Includes point one way, as docs/architecture.md draws them. */
#include <string.h>

#include "support/files.h"

/* The program and the Ruby extension see the library's API, and these plain helpers. */
#define PLAIN_HELPERS                                                        \
    "lib/base/arith.h lib/base/clock.h lib/base/names.h lib/base/nearest.h " \
    "lib/base/pocl_folder.h lib/base/text.h lib/base/vec.h "

/* Each folder of the program sees those below it, so none can be in a cycle. */
#define UP_TO_BASE   PLAIN_HELPERS "runvx/base/ "
#define UP_TO_GDF    UP_TO_BASE "runvx/gdf/ "
#define UP_TO_IO     UP_TO_GDF "runvx/io/ "
#define UP_TO_REPORT UP_TO_IO "runvx/transfer/ runvx/report/ "
#define UP_TO_GOLDEN UP_TO_REPORT "runvx/golden/ "
#define UP_TO_SCRIPT UP_TO_GOLDEN "runvx/script/ "
#define UP_TO_RUN    UP_TO_SCRIPT "runvx/run/ "
#define UP_TO_SUITE  UP_TO_RUN "runvx/suite/ "

/* Besides its own headers, a folder may include those that begin with one of these. */
static const struct rule {
    const char *folder, *allowed;
} rules[] = {
    {"lib/include/VX/", ""},
    {"lib/base/", ""},
    {"lib/expr/", "lib/base/"},
    {"lib/ir/", "lib/base/ lib/expr/"},
    {"lib/compile/", "lib/base/ lib/expr/ lib/ir/"},
    {"lib/emit/", "lib/base/ lib/expr/ lib/ir/ lib/compile/"},
    {"lib/cl/", "lib/base/ lib/compile/plan.h CL/"},
    {"lib/op/", "lib/base/ lib/expr/ lib/ir/ lib/compile/plan.h lib/compile/user_source.h"},
    {"lib/onnx/", "lib/base/ lib/cl/buffer.h lib/op/formula.h lib/op/network.h"},
    {"lib/vx/",
     "lib/base/ lib/expr/ lib/ir/ lib/compile/compile.h lib/compile/user_source.h lib/op/ "
     "lib/onnx/onnx.h "
     "lib/cl/buffer.h lib/cl/device.h lib/cl/job.h"},
    {"lib/scope/", "lib/base/ lib/expr/ lib/op/ lib/vx/"},
    {"lib/ruby/", PLAIN_HELPERS "lib/base/format.h"},
    {"kernels/", "lib/base/ lib/op/"},
    {"runvx/base/", PLAIN_HELPERS},
    {"runvx/gdf/", UP_TO_BASE},
    {"runvx/io/", UP_TO_GDF},
    {"runvx/transfer/", UP_TO_IO},
    {"runvx/report/", UP_TO_IO},
    {"runvx/golden/", UP_TO_REPORT},
    {"runvx/script/", UP_TO_GOLDEN},
    {"runvx/run/", UP_TO_SCRIPT},
    {"runvx/suite/", UP_TO_RUN},
    {"runvx/cli/", UP_TO_SUITE},
    {"runvx/main.c", UP_TO_SUITE "runvx/cli/"},
};

static bool shares_start(const char *text, const char *start, size_t length)
{
    return strncmp(text, start, length) == 0;
}

/* From the repository's root. NULL for a header of the API, the system or the file's own folder. */
static const char *resolve(const char *header)
{
    static const char *const roots[] = {"lib/", "runvx/", "kernels/"};
    for (size_t i = 0; i < ARRAY_COUNT(roots); i++) {
        const char *path = scratch_printf("%s%s", roots[i], header);
        if (file_exists(source_path(path)))
            return path;
    }
    return shares_start(header, "CL/", 3) ? header : NULL;
}

static bool is_allowed(const struct rule *rule, const char *header)
{
    const char *path = resolve(header);
    if (shares_start(header, "..", 2))
        return false;
    if (!path || shares_start(path, rule->folder, strlen(rule->folder)))
        return true;
    for (const char *word = rule->allowed; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (shares_start(path, word, length))
            return true;
        word += length;
    }
    return false;
}

/* Returns the first include that the file should not have, or NULL. */
static const char *wrong_include(const char *name, const char *text)
{
    const struct rule *rule = rules;
    while (!shares_start(name, rule->folder, strlen(rule->folder))) {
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

TEST(no_two_folders_may_include_each_other)
{
    for (const struct rule *rule = rules; rule < rules + ARRAY_COUNT(rules); rule++) {
        for (const struct rule *above = rule + 1; above < rules + ARRAY_COUNT(rules); above++) {
            if (strstr(rule->allowed, above->folder))
                FAIL("%s may include %s, which comes after it", rule->folder, above->folder);
        }
    }
}

TEST(every_file_includes_only_what_is_below_it)
{
    const char *pattern = source_path("{lib/*,lib/*/*,kernels/*,runvx,runvx/*,runvx/*/*}/*.[ch]");
    assert_in_range(count_files(pattern), 400, 10000);

    for (char **path = find_files(pattern); *path; path++) {
        const char *name = *path + strlen(source_path(""));
        const char *header = wrong_include(name, read_file(*path, NULL));
        if (header)
            FAIL("%s may not include %s", name, header);
    }
}

TEST(an_include_against_the_direction_is_noticed)
{
    static const char *const cases[][2] = {
        {"lib/compile/group.c", "cl/device.h"},
        {"lib/vx/graph.c", "CL/cl.h"},
        {"runvx/main.c", "vx/graph.h"},
        {"kernels/filter/box3x3.c", "compile/passes.h"},
        {"lib/base/vec.c", "../vx/graph.h"},
        {"lib/op/expand.c", "vx/context.h"},
        {"lib/cl/job.c", "vx/context.h"},
        {"runvx/script/graph.c", "vx/graph.h"},
        {"runvx/script/graph.c", "run/launch.h"},
        {"runvx/io/formats/raw.c", "script/session.h"},
        {"runvx/report/console.c", "transfer/transfer.h"},
        {"runvx/base/path.c", "base/format.h"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        const char *text = scratch_printf("#include <sys/stat.h>\n#include \"%s\"\n", cases[i][1]);
        const char *header = wrong_include(cases[i][0], text);
        assert_string_equal(header ? header : "(none)", cases[i][1]);
    }
}
