/* The manual pages name everything that the program's own help does, and its real limits. */
#include <VX/vx_ext_runvx.h>
#include <ctype.h>
#include <string.h>

#include "gdf/limits.h"
#include "onnx/model.h"
#include "scope/scope.h"
#include "support/process.h"

/* The text, less the changes of font and the backslashes before hyphens. */
static const char *page(const char *name)
{
    char *text = read_file(source_path(name), NULL), *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] == '\\' && from[1] == 'f')
            from += 2;
        else if (from[0] != '\\')
            *to++ = *from;
    }
    *to = '\0';
    return text;
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '-' || c == '_';
}

/* Whole, or --version would stand for -v. */
static bool has_word(const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)]))
            return true;
    return false;
}

/* Looks for the first word of each line that starts with `indent`. Returns how many there were. */
static int assert_named(const char *manual, const char *help, const char *indent)
{
    int count = 0;
    char *rest = scratch_printf("%s", help);
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (strncmp(line, indent, strlen(indent)) != 0 || line[strlen(indent)] == ' ')
            continue;
        line += strlen(indent);
        line[strcspn(line, " :")] = '\0';
        if (!has_word(manual, line))
            FAIL("the manual lacks '%s'", line);
        count++;
    }
    return count;
}

static const char *help_on(const char *statement)
{
    return run_runvx((const char *[]){"shell", NULL}, scratch_printf("\nhelp %s\n", statement)).out;
}

TEST(every_option_statement_and_description_is_there)
{
    assert_true(assert_named(page("man/runvx.1"), RUNVX("--help").out, "  ") > 20);
    const char *gdf = page("man/gdf.5");
    assert_true(assert_named(gdf, help_on(""), "  ") > 15);
    assert_true(assert_named(gdf, help_on("set"), "  set ") > 5);
    assert_true(assert_named(gdf, help_on("graph"), "  graph ") > 5);
    assert_true(assert_named(gdf, help_on("data"), "        ") > 20);
}

static const char *with_commas(long long number)
{
    return number < 1000 ? scratch_printf("%lld", number)
                         : scratch_printf("%s,%03lld", with_commas(number / 1000), number % 1000);
}

TEST(the_limits_are_the_programs)
{
    static const struct {
        const char *row;
        long long limit;
    } rows[] = {
        {"Width or height", RVX_MAX_SIDE},
        {"Width times height", RVX_MAX_PIXELS},
        {"Bytes of a tensor, array, matrix or type", RVX_MAX_DATA_BYTES},
        {"Dimensions of a tensor", RVX_MAX_TENSOR_DIMS},
        {"Entries of a lut", RVX_MAX_LUT_ENTRIES},
        {"Columns or rows of a convolution", CONVOLUTION_MAX_SIDE},
        {"Bins of a distribution", RVX_MAX_DISTRIBUTION_BINS},
        {"Levels of a pyramid", RVX_MAX_PYRAMID_LEVELS},
        {"Slots of a delay, times levels", RVX_MAX_CONTAINER_ITEMS},
        {"Bytes of a pyramid or delay", RVX_MAX_CONTAINER_BYTES},
        {"Nodes of the model", MAX_MODEL_NODES},
        {"Inputs and outputs together", ONNX_MAX_PORTS},
        {"Elements of an input that decides a shape", ONNX_MAX_KNOWN_ELEMENTS},
        {"Bytes of a statement", STATEMENT_MAX_BYTES},
        {"Words of a statement", STATEMENT_MAX_WORDS},
        {"Fields between colons, or commas", WORD_MAX_FIELDS},
        {"Bytes of a file name, with each ~ replaced", FILE_NAME_MAX_BYTES},
        {"Files nested by include", MAX_NESTED_FILES},
        {"Frame number or count", MAX_FRAMES},
        {"Bytes of its text", MAX_STATEMENT_BYTES},
        {"Brackets and signs within one another", MAX_NESTING},
        {"The same, with its functions written out", MAX_CALL_NESTING},
        {"Operations, each on the result of the last", MAX_DEPTH},
        {"Loops within one another", MAX_LOOP_DEPTH},
        {"Parameters, lets and loop variables at once", MAX_LOCALS},
        {"Arguments of min or max", MAX_ARGUMENTS},
        {"Parts, with its functions written out", MAX_STEPS},
        {"Nodes that it makes", MAX_STATEMENT_NODES},
        {"Objects that one node reads", MAX_NODE_INPUTS},
        {"Operations of one node, written out", MAX_SIZE},
        {"Operations for each pixel, or loop turns", MAX_WORK},
        {"Entries of a table()", RVX_MAX_SIDE},
        {"Bytes of text", RUN_MAX_BYTES},
        {"Bytes of let, def, expect and param", RUN_MAX_PHRASE_BYTES},
        {"Distinct parts of all expressions", MAX_POOL_TERMS},
        {"Words", RUN_MAX_WORDS},
        {"Includes", RUN_MAX_INCLUDES},
        {"Objects, counting each level and slot", RUN_MAX_OBJECTS},
        {"Nodes", RVX_MAX_GRAPH_NODES},
        {"Transfers, counting each level", RUN_MAX_TRANSFERS},
        {"Graphs saved or reset", RUN_MAX_GRAPHS},
        {"Errors, after which reading stops", RUN_MAX_ERRORS},
    };
    const char *gdf = page("man/gdf.5");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++)
        assert_contains(gdf,
                        scratch_printf("\n  %-44s%14s\n", rows[i].row, with_commas(rows[i].limit)));
}
