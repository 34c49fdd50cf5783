/* The forms of the command line: which word is an option, and what the others ask for. */
#include "cli/options.h"

#include <limits.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/path.h"
#include "gdf/nearest.h"

static const char usage[] =
    "Usage: runvx [OPTION...] [file] SCRIPT [OBJECT...]   run a script; the objects are $1, $2, ...\n"
    "       runvx [OPTION...] node KERNEL [OBJECT...]     run one node\n"
    "       runvx [OPTION...] shell [OBJECT...]           read statements from standard input\n"
    "       runvx test [OPTION...] [PATH|NAME...]         run the tests in these folders, or with these names\n"
    "       runvx accept REPORT_DIR [TEST...]             make a failed run's results the goldens\n"
    "       runvx check SCRIPT [OBJECT...]                find errors, with no device\n"
    "       runvx explain [--source|--dot] SCRIPT [OBJECT...]\n"
    "                                                     show what a script compiles to\n"
    "       runvx diff A B [image:W,H,FORMAT | tensor[:N,{D0,...},TYPE]] [TOLERANCE...]\n"
    "                                                     compare two files of images or tensors\n"
    "       runvx kernels [--markdown|--list] [WORD...]   list the kernels, search them, or show one\n"
    "       runvx devices                                 list the OpenCL devices\n";

static const char closing[] =
    "\nAn OBJECT is a description such as image:640,480,U008:READ,in.raw; see gdf(5).\n"
    "A TOLERANCE is err{min;max}, close{abs;rel}, outliers{percent;limit} or psnr{dB};\n"
    "for images also ssim{min}, and for tensors maxerr=V or avgerr=V.\n"
    "\nExit status: 0 every comparison held, 1 one failed, 2 the command line, script or input is\n"
    "wrong, 3 the script said quit, 4 the device or the system failed.\n";

void print_help(FILE *out)
{
    (void)fprintf(out, "%s\nOptions:\n", usage);
    print_options(out);
    (void)fputs(closing, out);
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
    {.keyword = "accept",
     .action = ACTION_ACCEPT,
     .target = "the folder of a report",
     .most = INT_MAX},
    {.keyword = "diff", .action = ACTION_DIFF, .most = INT_MAX},
    {.keyword = "devices", .action = ACTION_DEVICES},
    {.keyword = "kernels", .action = ACTION_KERNELS, .most = INT_MAX},
    {.keyword = "help", .action = ACTION_HELP},
};

/* What is wrong with the options that were given to this form, or NULL. */
static const char *find_misfit(const struct options *options)
{
    const struct suite_options *suite = &options->suite;
    if (options->action != ACTION_TEST &&
        (suite->jobs || suite->timeout > 0 || suite->filters.count || suite->shard.count ||
         (suite->only_list && options->action != ACTION_KERNELS)))
        return "--jobs, --filter, --shard, --timeout and --list go with 'runvx test'";
    if (options->action != ACTION_TEST && (suite->failed || suite->only_unused))
        return "--failed and --unused go with 'runvx test'";
    if (suite->only_unused &&
        (suite->only_list || reports_wanted(&options->reports) || options->run.settings.update ||
         options->run.assignments.count > 0 || options->run.settings.discard_commands))
        return "--unused reads the tests as they are, and runs none; it takes no --list, --update, "
               "--set, -discard-commands or report";
    if (options->difference && options->action != ACTION_DIFF)
        return "--difference goes with 'runvx diff'";
    if (options->action == ACTION_DIFF && options->run.settings.frames.kind == FRAMES_COUNTED)
        return "'runvx diff' compares every frame, and takes no -frames";
    if (options->run.assignments.count > 0 && options->action != ACTION_RUN &&
        options->action != ACTION_TEST && options->action != ACTION_ACCEPT)
        return "--set goes with a script, or with 'runvx test'";
    if (options->markdown && options->action != ACTION_KERNELS)
        return "--markdown goes with 'runvx kernels'";
    if (options->markdown && suite->only_list)
        return "'runvx kernels' takes one of --markdown and --list";
    if ((options->source || options->dot) &&
        (options->run.mode != MODE_EXPLAIN || (options->source && options->dot)))
        return "'runvx explain' takes one of --source and --dot; nothing else takes them";
    const struct reports *reports = &options->reports;
    if (reports->max_slowdown > 0 && reports->baselines.count == 0)
        return "--max-slowdown needs a --baseline";
    if (options->run.settings.update && reports->baselines.count > 0)
        return "--update would change goldens before --baseline had its say; run them in turn";
    if (reports->no_timing && reports->baselines.count > 0)
        return "--baseline needs the timing that --no-timing leaves out";

    if (options->action == ACTION_TEST ||
        (options->action == ACTION_RUN && options->run.mode == MODE_RUN))
        return NULL;
    const struct settings *settings = &options->run.settings;
    if (reports->baselines.count > 0)
        return "--baseline goes with a run, or with 'runvx test'";
    if (reports_wanted(reports))
        return "--junit, --json and --report go with a run, or with 'runvx test'";
    if (settings->record_trace || settings->check_trace || settings->against)
        return "--record-trace, --check-trace and --against need a script to run";
    return settings->update && options->action != ACTION_RUN
               ? "--update goes with a script, or with 'runvx test'"
               : NULL;
}

static enum status apply_form_options(struct options *options, struct place place)
{
    const char *misfit = find_misfit(options);
    if (misfit)
        return fail_input(place, "%s", misfit);
    if (options->action == ACTION_DIFF && options->run.object_count == 0)
        return fail_input(place, "'runvx diff' needs two files");
    if (options->source || options->dot)
        options->run.mode = options->dot ? MODE_EXPLAIN_DOT : MODE_EXPLAIN_SOURCE;
    return STATUS_OK;
}

/* Catches a misspelt command and a second script, which would pass for unknown kinds of object. */
static enum status check_script_operands(const struct run_request *run, bool has_keyword,
                                         struct place place)
{
    struct nearest nearest = {.typo = run->target};
    for (const struct form *row = forms; row < forms + ARRAY_COUNT(forms); row++)
        nearest_offer(&nearest, row->keyword);
    if (!has_keyword && nearest.name && !strchr(run->target, '.') && access(run->target, F_OK) != 0)
        return fail_unknown(&nearest, place, "command", "");
    if (run->object_count > 0 && path_is_script(run->objects[0]) && !strchr(run->objects[0], ':'))
        return fail_input(place, "'%s' is a second script; 'runvx test' runs several",
                          run->objects[0]);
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
    bool has_keyword = operand != options->operands.at;
    enum status status = form->action == ACTION_RUN && form->form == FORM_FILE
                             ? check_script_operands(&options->run, has_keyword, place)
                             : STATUS_OK;
    return status == STATUS_OK ? apply_form_options(options, place) : status;
}

/* It goes on after a mistake, so that the reports are known, and old ones can be retracted. */
static enum status parse_arguments(struct options *options, char **arguments, struct place place)
{
    enum status status = STATUS_OK;
    for (char **rest = arguments; *rest;) {
        const char *argument = *rest++;
        if (argument[0] != '-' || !argument[1])
            status = VEC_PUSH(options->operands, argument) ? status : fail_memory(place);
        else if (!skip_ignored(argument, &rest))
            status =
                first_failure(status, option_parse(options, (struct word){argument, place}, &rest));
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

/* The settings that a case's options give, where the command line does not say otherwise. */
static enum status settle_case(char **command_line, const struct words *words, struct place place,
                               struct settings *settings)
{
    struct options merged = default_options;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < words->count; i++) {
        struct word word = words->at[i];
        char *next[] = {i + 1 < words->count ? (char *)words->at[i + 1].text : NULL}, **rest = next;
        status = *word.text == '-' ? option_parse(&merged, word, &rest)
                                   : fail_input(word.place, "'%s' is not an option", word.text);
        i += rest - next;
    }
    if (status == STATUS_OK)
        status = parse_arguments(&merged, command_line, place);
    *settings = merged.run.settings;
    options_free(&merged);
    return status;
}

struct suite_request options_for_suite(const struct options *options, const char *const *paths,
                                       int path_count)
{
    return (struct suite_request){
        .paths = paths,
        .path_count = path_count,
        .options = options->suite,
        .settings = options->run.settings,
        .assignments = options->run.assignments,
        .reports = &options->reports,
        .settle_case = settle_case,
        .command_line = options->arguments,
    };
}

void options_free(struct options *options)
{
    VEC_FREE(options->operands);
    VEC_FREE(options->reports.baselines);
    words_free(&options->run.assignments);
    VEC_FREE(options->suite.filters);
}
