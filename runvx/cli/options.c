/* What each option is called, and what it does with its value. */
#include "cli/options.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "gdf/nearest.h"
#include "script/device.h"
#include "script/params.h"
#include "script/set.h"
#include "suite/config.h"

/* An option and its value, on their way to one field of `struct options`. */
struct assignment {
    void *field;
    struct word value;
};

static enum status switch_on(struct assignment to)
{
    *(bool *)to.field = true;
    return STATUS_OK;
}

static enum status toggle(struct assignment to)
{
    *(bool *)to.field ^= true;
    return STATUS_OK;
}

static enum status store_text(struct assignment to)
{
    *(const char **)to.field = to.value.text;
    return STATUS_OK;
}

static enum status add_filter(struct assignment to)
{
    struct suite_options *suite = to.field;
    return VEC_PUSH(suite->filters, to.value.text) ? STATUS_OK : fail_memory(to.value.place);
}

static enum status add_baseline(struct assignment to)
{
    struct baselines *baselines = to.field;
    return VEC_PUSH(*baselines, to.value.text) ? STATUS_OK : fail_memory(to.value.place);
}

/* Without its sign, 0.1 could mean either. */
static enum status store_slowdown(struct assignment to)
{
    char *end;
    double percent = strtod(to.value.text, &end);
    if (strcmp(end, "%") != 0 || !(percent > 0 && percent <= 1e6))
        return fail_input(to.value.place,
                          "the slowdown is '%s', expected a percentage above 0, such as 10%%",
                          to.value.text);
    *(double *)to.field = percent / 100;
    return STATUS_OK;
}

static enum status add_assignment(struct assignment to)
{
    enum status status = check_assignment(to.value);
    return status == STATUS_OK ? words_add(to.field, to.value, 0, strlen(to.value.text)) : status;
}

static enum status store_dump_config(struct assignment to)
{
    enum status status = check_dump_config(to.value);
    return status == STATUS_OK ? store_text(to) : status;
}

static enum status store_frames(struct assignment to)
{
    return parse_frames(to.value, to.field);
}

static enum status store_affinity(struct assignment to)
{
    return parse_affinity(to.value, to.field);
}

static enum status store_wait(struct assignment to)
{
    int64_t wait = 0;
    enum status status = parse_integer(to.value, "the wait", 0, INT_MAX, &wait);
    *(int *)to.field = (int)wait;
    return status;
}

static enum status store_jobs(struct assignment to)
{
    int64_t jobs = 0;
    enum status status = parse_integer(to.value, "the number of jobs", 1, MAX_JOBS, &jobs);
    *(int *)to.field = (int)jobs;
    return status;
}

static enum status store_timeout(struct assignment to)
{
    return parse_timeout(to.value, to.field);
}

static enum status store_shard(struct assignment to)
{
    char *slash, *end = NULL;
    long index = strtol(to.value.text, &slash, 10);
    long count = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 1 || index > count || count > INT_MAX)
        return fail_input(to.value.place, "the shard is '%s', expected I/N with I from 1 to N",
                          to.value.text);
    *(struct shard *)to.field = (struct shard){(int)index - 1, (int)count};
    return STATUS_OK;
}

static enum status discard_mismatches(struct assignment to)
{
    *(enum compare_mode *)to.field = COMPARE_DISCARD;
    return STATUS_OK;
}

static enum status ask_for_help(struct assignment to)
{
    *(enum action *)to.field = ACTION_HELP;
    return STATUS_OK;
}

static enum status ask_for_version(struct assignment to)
{
    *(enum action *)to.field = ACTION_VERSION;
    return STATUS_OK;
}

#define FIELD(name)   offsetof(struct options, name)
#define SETTING(name) offsetof(struct options, run.settings.name)

/* A value follows a colon after one dash, and a blank or = after two. */
static const struct option {
    const char *name;
    const char *value;                       /* NULL if it takes none */
    enum status (*apply)(struct assignment); /* NULL if it has no effect */
    size_t field;
    const char *help; /* NULL if the help leaves it out */
} table[] = {
    {"-frames", "N|S:E|eof|live[,loop]", store_frames, SETTING(frames),
     "run frames 0 to N-1, or S to E-1"},
    {"-root", "DIR", store_text, SETTING(root), "what ~ stands for in file names"},
    {"-v", NULL, toggle, SETTING(verbose), "echo statements, and report each frame"},
    {"-dump-profile", NULL, switch_on, SETTING(dump_profile), "print timings after each launch"},
    {"-dump-gdf", NULL, switch_on, SETTING(dump_gdf),
     "echo statements, and print each graph's plan"},
    {"-dump-data-config", "PREFIX,KIND", store_dump_config, SETTING(dump_data),
     "write every object of these kinds to a file"},
    {"-disable-virtual", NULL, switch_on, SETTING(disable_virtual), "make virtual objects real"},
    {"-discard-compare-errors", NULL, discard_mismatches, SETTING(compare),
     "report mismatches, but exit with 0"},
    {"-discard-commands", "A,B", store_text, SETTING(discard_commands), "skip these statements"},
    {"-affinity", "CPU|GPU[N]", store_affinity, SETTING(affinity), "prefer this kind of device"},
    {"--device", "NAME|INDEX|cpu|gpu", store_text, SETTING(device),
     "run on this device (default: $RUNVX_DEVICE)"},
    {"--set", "NAME=VALUE", add_assignment, FIELD(run.assignments),
     "replace a param's value; may be repeated"},
    {"--no-fuse", NULL, switch_on, SETTING(no_fuse), "give each node a kernel of its own"},
    {"--record-trace", "FILE", store_text, SETTING(record_trace),
     "save a hash of what each node writes"},
    {"--check-trace", "FILE", store_text, SETTING(check_trace),
     "name the first node that differs from it"},
    {"--against", "DEVICE", store_text, SETTING(against),
     "compare each node there, fused and unfused"},
    {"--update", NULL, switch_on, SETTING(update), "record the goldens that are missing or fail"},
    {"--valid-region", NULL, switch_on, SETTING(valid_region),
     "compare images only where they are valid"},
    {"--view-dir", "DIR", store_text, SETTING(view_dir), "save each view as PNG files"},
    {"--junit", "FILE", store_text, FIELD(reports.junit), "write the results as JUnit XML"},
    {"--json", "FILE", store_text, FIELD(reports.json), "write the results as JSON"},
    {"--report", "DIR", store_text, FIELD(reports.html), "show each failure in DIR/index.html"},
    {"--no-timing", NULL, switch_on, FIELD(reports.no_timing),
     "leave each launch's time out of reports"},
    {"--repeatable", NULL, switch_on, SETTING(repeatable),
     "let reports run a module's host kernels again"},
    {"--baseline", "REPORT", add_baseline, FIELD(reports.baselines),
     "fail if slower than there; may be repeated"},
    {"--max-slowdown", "PERCENT%", store_slowdown, FIELD(reports.max_slowdown),
     "how much slower is allowed (default: 10%)"},
    {"--jobs", "N", store_jobs, FIELD(suite.jobs), "test: run this many at once"},
    {"--filter", "TEXT|GLOB", add_filter, FIELD(suite),
     "test: only those with such names; may be repeated"},
    {"--failed", "REPORT", store_text, FIELD(suite.failed),
     "test: only those that failed in this report"},
    {"--shard", "I/N", store_shard, FIELD(suite.shard), "test: only part I of N, from 1"},
    {"--timeout", "SECONDS", store_timeout, FIELD(suite.timeout),
     "test: the limit for each (default: 300)"},
    {"--list", NULL, switch_on, FIELD(suite.only_list), "test, kernels: only print the names"},
    {"--unused", NULL, switch_on, FIELD(suite.only_unused),
     "test: print the goldens that no test uses"},
    {"--difference", "FILE", store_text, FIELD(difference),
     "diff: save a picture of the difference"},
    {"--help", NULL, ask_for_help, FIELD(action), "print this"},
    {"--version", NULL, ask_for_version, FIELD(action), "print the version"},
    {"--source", NULL, switch_on, FIELD(source), NULL},
    {"--dot", NULL, switch_on, FIELD(dot), NULL},
    {"--markdown", NULL, switch_on, FIELD(markdown), NULL},
    {"-h", NULL, ask_for_help, FIELD(action), NULL},
    {"-ago-dump", NULL, switch_on, SETTING(dump_gdf), NULL},
    {"-key-wait-delay", "MS", store_wait, SETTING(wait_ms), NULL},
    {"-pause", NULL, switch_on, FIELD(pause), NULL},
    {.name = "-no-pause"},
    {.name = "-use-schedule-graph"},
    {.name = "-enable-profile"},
    {.name = "-disable-opencl-node-flush"},
    {.name = "-graph-optimizer-flags", .value = "N"},
};

_Static_assert(ARRAY_COUNT(table) <= MAX_OPTIONS, "every option has room for its value");

static bool is_long(const char *name)
{
    return name[1] == '-';
}

static const char *value_separator(const struct option *row)
{
    if (!row->value)
        return "";
    return is_long(row->name) ? " " : ":";
}

void print_options(FILE *out)
{
    for (const struct option *row = table; row < table + ARRAY_COUNT(table); row++) {
        char form[64];
        (void)snprintf(form, sizeof form, "%s%s%s", row->name, value_separator(row),
                       row->value ? row->value : "");
        if (row->help)
            (void)fprintf(out, "  %-31s %s\n", form, row->help);
    }
}

static const struct option *find_option(struct word word, size_t length)
{
    for (const struct option *row = table; row < table + ARRAY_COUNT(table); row++) {
        if (strlen(row->name) == length && strncasecmp(word.text, row->name, length) == 0)
            return row;
    }
    char typo[64];
    (void)snprintf(typo, sizeof typo, "%.*s", (int)length, word.text);
    struct nearest nearest = {.typo = typo};
    for (const struct option *row = table; row < table + ARRAY_COUNT(table); row++)
        nearest_offer(&nearest, row->name);
    nearest_report(&nearest, word.place, "option", "'runvx --help' lists them");
    return NULL;
}

/* The device and --set have keys of their own, and a case never records. */
static bool suits_a_case(const struct option *row)
{
    bool is_setting = row->field - FIELD(run.settings) < sizeof(struct settings);
    bool records = row->field == SETTING(update) || row->field == SETTING(record_trace);
    return !row->apply || (is_setting && !records && row->field != SETTING(device));
}

/* A second value would drop tests or a check, or leave a stale file where a new one is expected. */
static bool takes_one_value(const struct option *row)
{
    static const size_t fields[] = {
        FIELD(suite.shard),    FIELD(suite.failed), SETTING(check_trace),
        SETTING(record_trace), SETTING(against),    FIELD(reports.junit),
        FIELD(reports.json),   FIELD(reports.html), FIELD(difference),
    };
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++) {
        if (row->field == fields[i])
            return true;
    }
    return false;
}

/* Refuses a second value from the same source. The command line may still overrule a case. */
static enum status note_value(struct options *options, const struct option *row, struct word value)
{
    struct word earlier = options->values[row - table];
    options->values[row - table] = value;
    if (takes_one_value(row) && earlier.text && earlier.place.file == value.place.file &&
        strcmp(earlier.text, value.text) != 0)
        return fail_input(value.place, "%s is given twice, as '%s' and '%s'; a run takes one",
                          row->name, earlier.text, value.text);
    return STATUS_OK;
}

enum status option_parse(struct options *options, struct word word, char ***rest)
{
    size_t length = strcspn(word.text, ":=");
    const struct option *row = find_option(word, length);
    if (!row)
        return STATUS_BAD_INPUT;
    if (word.place.file && !suits_a_case(row))
        return fail_input(word.place, "%s cannot be among a case's options", row->name);

    struct word value = {word.text[length] ? word.text + length + 1 : NULL, word.place};
    if (!value.text && row->value && is_long(row->name) && **rest)
        value.text = *(*rest)++;
    if (value.text && !row->value)
        return fail_input(word.place, "%s takes no value", row->name);
    if (row->value && (!value.text || !*value.text))
        return fail_input(word.place, "%s needs a value: %s%s%s", row->name, row->name,
                          value_separator(row), row->value);
    enum status status = value.text ? note_value(options, row, value) : STATUS_OK;
    if (status != STATUS_OK || !row->apply)
        return status;
    return row->apply((struct assignment){(char *)options + row->field, value});
}
