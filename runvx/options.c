#include "options.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "gdf/nearest.h"
#include "script/device.h"
#include "script/set.h"
#include "suite/config.h"

static const char usage[] =
    "Usage: runvx [OPTION...] [file] SCRIPT [OBJECT...]   run a script; the objects are $1, $2, ...\n"
    "       runvx [OPTION...] node KERNEL [OBJECT...]     run one node\n"
    "       runvx [OPTION...] shell [OBJECT...]           read statements from standard input\n"
    "       runvx test [OPTION...] [PATH...]              run every script in these files and folders\n"
    "       runvx check SCRIPT [OBJECT...]                find errors, with no device\n"
    "       runvx explain [--source|--dot] SCRIPT [OBJECT...]\n"
    "                                                     show what a script compiles to\n"
    "       runvx diff A B [image:W,H,FORMAT] [TOLERANCE...]\n"
    "                                                     compare two files of images\n"
    "       runvx kernels [--markdown] [NAME]             describe the kernels\n"
    "       runvx devices                                 list the OpenCL devices\n";

static const char closing[] =
    "\nAn OBJECT is a description such as image:640,480,U008:READ,in.raw; see gdf(5).\n"
    "A TOLERANCE is err{min;max}, close{abs;rel}, outliers{percent;limit} or psnr{dB}.\n"
    "\nExit status: 0 every comparison held, 1 one failed, 2 the command line, script or input is\n"
    "wrong, 3 the script said quit, 4 the device or the system failed.\n";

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
    {"--jobs", "N", store_jobs, FIELD(suite.jobs), "test: run this many at once"},
    {"--filter", "TEXT|GLOB", store_text, FIELD(suite.filter), "test: only those with such names"},
    {"--shard", "I/N", store_shard, FIELD(suite.shard), "test: only part I of N, from 1"},
    {"--timeout", "SECONDS", store_timeout, FIELD(suite.timeout),
     "test: the limit for each (default: 300)"},
    {"--list", NULL, switch_on, FIELD(suite.only_list), "test: print the names, and run nothing"},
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

static bool is_long(const char *name)
{
    return name[1] == '-';
}

void print_help(FILE *out)
{
    (void)fprintf(out, "%s\nOptions:\n", usage);
    for (const struct option *row = table; row < table + ARRAY_COUNT(table); row++) {
        char form[64];
        (void)snprintf(form, sizeof form, "%s%s%s", row->name,
                       !row->value          ? ""
                       : is_long(row->name) ? " "
                                            : ":",
                       row->value ? row->value : "");
        if (row->help)
            (void)fprintf(out, "  %-31s %s\n", form, row->help);
    }
    (void)fputs(closing, out);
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

/* The device has a key of its own, which gives way to the environment; and a case never records. */
static bool suits_a_case(const struct option *row)
{
    bool is_setting = row->field - FIELD(run.settings) < sizeof(struct settings);
    bool records = row->field == SETTING(update) || row->field == SETTING(record_trace);
    return !row->apply || (is_setting && !records && row->field != SETTING(device));
}

/* `*rest` is the argument after this one, and moves on if that is the value. */
static enum status parse_option(struct options *options, struct word word, char ***rest)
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
                          is_long(row->name) ? " " : ":", row->value);
    return row->apply ? row->apply((struct assignment){(char *)options + row->field, value})
                      : STATUS_OK;
}

/* As in AMD's runvx, -- is ignored, and --N is ignored with the N arguments after it. */
static bool skip_ignored(const char *argument, char ***rest)
{
    int64_t count = 0;
    if (strncmp(argument, "--", 2) != 0 || (argument[2] && !text_to_integer(argument + 2, &count)))
        return false;
    for (; count > 0 && **rest; count--)
        ++*rest;
    return true;
}

static const struct form {
    const char *keyword;
    enum action action;
    enum run_form form;
    enum run_mode mode;
    const char *target; /* what must follow, or NULL */
    int most;           /* operands after the keyword */
} forms[] = {
    {"file", ACTION_RUN, FORM_FILE, MODE_RUN, "a script", INT_MAX},
    {"node", ACTION_RUN, FORM_NODE, MODE_RUN, "a kernel", INT_MAX},
    {"shell", ACTION_RUN, FORM_SHELL, MODE_RUN, NULL, INT_MAX},
    {"check", ACTION_RUN, FORM_FILE, MODE_CHECK, "a script", INT_MAX},
    {"explain", ACTION_RUN, FORM_FILE, MODE_EXPLAIN, "a script", INT_MAX},
    {.keyword = "test", .action = ACTION_TEST, .most = INT_MAX},
    {.keyword = "diff", .action = ACTION_DIFF, .most = INT_MAX},
    {.keyword = "devices", .action = ACTION_DEVICES},
    {.keyword = "kernels", .action = ACTION_KERNELS, .most = 1},
};

static enum status apply_form_options(struct options *options, struct place place)
{
    const struct suite_options *suite = &options->suite;
    if (options->action != ACTION_TEST && (suite->jobs || suite->timeout > 0 || suite->filter ||
                                           suite->shard.count || suite->only_list))
        return fail_input(place,
                          "--jobs, --filter, --shard, --timeout and --list go with 'runvx test'");
    bool runs = options->action == ACTION_TEST ||
                (options->action == ACTION_RUN && options->run.mode == MODE_RUN);
    if (!runs && reports_wanted(&options->reports))
        return fail_input(place,
                          "--junit, --json and --report go with a run, or with 'runvx test'");
    if (options->action == ACTION_DIFF && options->run.object_count == 0)
        return fail_input(place, "'runvx diff' needs two files");
    if (options->difference && options->action != ACTION_DIFF)
        return fail_input(place, "--difference goes with 'runvx diff'");
    if (options->markdown && options->action != ACTION_KERNELS)
        return fail_input(place, "--markdown goes with 'runvx kernels'");
    const struct settings *settings = &options->run.settings;
    if ((settings->record_trace || settings->check_trace || settings->against) &&
        options->run.mode != MODE_RUN)
        return fail_input(place,
                          "--record-trace, --check-trace and --against need a script to run");
    if (!options->source && !options->dot)
        return STATUS_OK;
    if (options->run.mode != MODE_EXPLAIN || (options->source && options->dot))
        return fail_input(
            place, "'runvx explain' takes one of --source and --dot; nothing else takes them");
    options->run.mode = options->dot ? MODE_EXPLAIN_DOT : MODE_EXPLAIN_SOURCE;
    return STATUS_OK;
}

static enum status parse_operands(struct options *options, struct place place)
{
    const char *const *operand = options->operands.at;
    int count = options->operands.count;
    if (count == 0)
        return fail_input(place, "nothing to run; 'runvx --help' tells more\n%.*s",
                          (int)strlen(usage) - 1, usage);

    const struct form *form = forms;
    for (const struct form *row = forms; row < forms + ARRAY_COUNT(forms); row++) {
        if (strcasecmp(options->operands.at[0], row->keyword) == 0) {
            form = row;
            operand++;
            count--;
        }
    }
    if (form->target && count == 0)
        return fail_input(place, "'runvx %s' needs %s", form->keyword, form->target);
    if (count > form->most)
        return fail_input(place, "unexpected '%s' after 'runvx %s'", operand[form->most],
                          form->keyword);

    bool has_target = count > 0 && form->form != FORM_SHELL;
    options->action = form->action;
    options->run.form = form->form;
    options->run.mode = form->mode;
    options->run.target = has_target ? *operand : NULL;
    options->run.objects = operand + has_target;
    options->run.object_count = count - has_target;
    return apply_form_options(options, place);
}

static enum status parse_arguments(struct options *options, char **arguments, struct place place)
{
    enum status status = STATUS_OK;
    for (char **rest = arguments; *rest && status == STATUS_OK;) {
        const char *argument = *rest++;
        if (argument[0] != '-' || !argument[1])
            status = VEC_PUSH(options->operands, argument) ? STATUS_OK : fail_memory(place);
        else if (!skip_ignored(argument, &rest))
            status = parse_option(options, (struct word){argument, place}, &rest);
    }
    return status;
}

static const struct options default_options = {.run.settings.root = "."};

enum status options_parse(struct options *options, int argc, char **argv, struct place place)
{
    *options = default_options;
    options->arguments = argv + (argc > 0);
    enum status status = parse_arguments(options, options->arguments, place);
    return status == STATUS_OK && options->action == ACTION_RUN ? parse_operands(options, place)
                                                                : status;
}

enum status options_under(const struct options *options, const struct words *words,
                          struct place place, struct settings *settings)
{
    struct options merged = default_options;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < words->count; i++) {
        struct word word = words->at[i];
        char *next[] = {i + 1 < words->count ? (char *)words->at[i + 1].text : NULL}, **rest = next;
        status = *word.text == '-' ? parse_option(&merged, word, &rest)
                                   : fail_input(word.place, "'%s' is not an option", word.text);
        i += rest - next;
    }
    if (status == STATUS_OK)
        status = parse_arguments(&merged, options->arguments, place);
    *settings = merged.run.settings;
    options_free(&merged);
    return status;
}

void options_free(struct options *options)
{
    VEC_FREE(options->operands);
}
