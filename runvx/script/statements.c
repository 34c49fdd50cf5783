#include "script/statements.h"

#include <string.h>

#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "report/activity.h"
#include "script/attach.h"
#include "script/data.h"
#include "script/graph.h"
#include "script/lets.h"
#include "script/node.h"
#include "script/objects.h"
#include "script/reading.h"
#include "script/set.h"
#include "script/substitution.h"

static enum status do_data(const struct call *call)
{
    if (!word_is(call->args[1], "="))
        return fail_input(call->args[1].place, "expected '=' after the name, found '%s'",
                          call->args[1].text);
    return declare_object(call->session, call->args[0], call->args[2]);
}

static enum status do_node(const struct call *call)
{
    enum status status = spend(call->session, call->keyword.place, RESOURCE_NODES, 1);
    return status == STATUS_OK ? add_node(call->session, call->args, call->count) : status;
}

static enum status do_transfer(const struct call *call)
{
    struct object *object;
    struct word name = call->args[0];
    enum status status = find_whole_object(call->session, name, &object);

    /* A survey wants the file even if the name is unknown. */
    if (status != STATUS_OK && call->session->mode == MODE_SURVEY &&
        declare_object(call->session, name, (struct word){"image:1,1,U008", name.place}) ==
            STATUS_OK)
        status = find_whole_object(call->session, name, &object);
    if (status != STATUS_OK)
        return status;

    struct words words = {0};
    status = add_unquoted(call->keyword, &words);
    for (int i = 1; status == STATUS_OK && i < call->count; i++)
        status = split_fields(call->args[i], &words);
    if (status == STATUS_OK)
        status = attach(call->session, object, &words);
    words_free(&words);
    return status;
}

/* Gives a word less its quotes; if `is_file`, as found from the script. The session keeps it. */
static enum status read_name(struct session *session, struct word word, bool is_file,
                             const char **name)
{
    struct words fields = {0};
    enum status status = add_unquoted(word, &fields);
    if (status == STATUS_OK)
        status =
            is_file ? resolve_file(session, fields.at[0], name) : substitute_all(session, &fields);
    if (status == STATUS_OK && !is_file) {
        *name = arena_printf(&session->arena, "%s", fields.at[0].text);
        status = *name ? check_file_name(fields.at[0], "~") : fail_memory(word.place);
    }
    words_free(&fields);
    return status;
}

static enum status do_param(const struct call *call)
{
    const struct param *param = NULL;
    enum status status = declare_param(call->session, call->phrase, &param);
    return param ? first_failure(status, add_param(call->session, param)) : status;
}

static enum status do_let(const struct call *call)
{
    return add_phrase(call->session, "let", call->phrase);
}

static enum status do_def(const struct call *call)
{
    return add_phrase(call->session, "def", call->phrase);
}

static enum status do_expect(const struct call *call)
{
    return add_phrase(call->session, "expect", call->phrase);
}

static enum status do_return(const struct call *call)
{
    return fail_input(
        call->keyword.place,
        "this return ends no def; it belongs after 'def NAME(A, B)' and its let lines");
}

static enum status do_include(const struct call *call)
{
    const char *path = NULL;
    enum status status = read_name(call->session, call->args[0], true, &path);
    return status == STATUS_OK ? run_file(call->session, path, call->args[0].place) : status;
}

static const struct command *find_command(const struct commands *commands, struct word word)
{
    return find_keyword(word, commands->what, commands->rows, commands->count,
                        sizeof *commands->rows);
}

static enum status make_call(const struct commands *commands, struct call call)
{
    const struct command *row = find_command(commands, call.keyword);
    if (!row)
        return STATUS_BAD_INPUT;
    if (call.count >= row->least && call.count <= row->most)
        return row->run(&call);

    bool has_surplus = call.count > row->most;
    struct word culprit = has_surplus ? call.args[row->most] : call.keyword;
    return fail_input(culprit.place, "%s '%s'; the form is: %s%s%s%s",
                      has_surplus ? "unexpected" : "too few words after", culprit.text,
                      commands->prefix, row->keyword, *row->usage ? " " : "", row->usage);
}

/* Carries out the command that the statement's first argument names. */
static enum status dispatch(const struct commands *commands, const struct call *call)
{
    return make_call(commands, (struct call){call->session, call->args[0], call->args + 1,
                                             call->count - 1, NULL});
}

static enum status do_graph(const struct call *call)
{
    return dispatch(&graph_commands, call);
}

static enum status do_set(const struct call *call)
{
    return dispatch(&set_commands, call);
}

static enum status do_type(const struct call *call)
{
    return declare_type(call->session, call->args[0], call->args[1]);
}

static enum status do_rename(const struct call *call)
{
    return rename_object(call->session, call->args[0], call->args[1]);
}

/* The dynamic linker replaces these in a file's name, and has no way to quote them. */
static bool has_linker_variable(const char *name)
{
    return strstr(name, "$ORIGIN") || strstr(name, "$LIB") || strstr(name, "$PLATFORM") ||
           strstr(name, "${");
}

static enum status do_import(const struct call *call)
{
    /* With a slash it is a file name like any other; without, the dynamic linker looks for it. */
    struct word module = call->args[0];
    const char *name = NULL;
    enum status status = read_name(call->session, module, false, &name);
    if (status == STATUS_OK && strchr(name, '/'))
        status = read_name(call->session, module, true, &name);
    /* vx_nn is built in, so a script that imports it does not count as having a module. */
    if (status != STATUS_OK || strcmp(name, "vx_nn") == 0)
        return status;
    if (has_linker_variable(name))
        return fail_input(module.place,
                          "cannot import '%s': the dynamic linker would take its $ for a variable",
                          name);
    call->session->has_modules = true;
    if (strchr(name, '/'))
        status = depend_on_source(call->session, ROLE_MODULE, name, module.place);
    if (status != STATUS_OK || call->session->mode == MODE_SURVEY)
        return status;
    activity_make_way();
    return check_vx(module.place, vxLoadKernels(call->session->context, name), "import the module");
}

static enum status do_shell(const struct call *call)
{
    call->session->is_unforeseeable = true;
    return call->session->mode == MODE_RUN ? run_shell(call->session) : STATUS_OK;
}

static enum status do_pause(const struct call *call)
{
    (void)call;
    return STATUS_OK;
}

static enum status do_exit(const struct call *call)
{
    call->session->exiting = true;
    return STATUS_OK;
}

static enum status do_quit(const struct call *call)
{
    call->session->abandoned = true;
    return call->session->mode == MODE_RUN ? STATUS_QUIT : STATUS_OK;
}

static enum status do_help(const struct call *call);

static const struct command rows[] = {
    {"data", do_data, 3, 3, "NAME = DESCRIPTION[:VERB,ARGUMENT[,OPTION...]]...",
     "Declares an object."},
    {"node", do_node, 1, ANY_NUMBER, "KERNEL ARGUMENT...",
     "Adds a node. An argument is NAME, NAME[INDEX], !ENUM, null or attr:border_mode:MODE."},
    {"let", do_let, 0, 0, "NAME[, NAME...] = EXPRESSION",
     "Computes a value, into the object of that name if there is one."},
    {"def", do_def, 0, 0, "NAME(A, B) [= EXPRESSION]",
     "Defines a function. Without the =, let lines and a return follow."},
    {"return", do_return, 0, 0, "EXPRESSION", "Ends a def."},
    {"expect", do_expect, 0, 0, "EXPRESSION", "Checks that a number is not 0, after each frame."},
    {"param", do_param, 0, 0, "NAME = NUMBER|\"STRING\"",
     "Declares a constant, which --set replaces. ${NAME} gives it in file names and descriptions."},
    {"init", do_transfer, 2, ANY_NUMBER, "NAME VALUE|FILE [OPTION...]", "Fills an object now."},
    {"read", do_transfer, 2, ANY_NUMBER, "NAME FILE [OPTION...]",
     "Fills an object before each frame."},
    {"write", do_transfer, 2, ANY_NUMBER, "NAME FILE [OPTION...]",
     "Saves an object after each frame."},
    {"compare", do_transfer, 2, ANY_NUMBER, "NAME FILE [OPTION...]",
     "Checks an object against a golden after each frame."},
    {"view", do_transfer, 2, ANY_NUMBER, "NAME WINDOW [OPTION...]",
     "Shows an object after each frame."},
    {"camera", do_transfer, 2, ANY_NUMBER, "NAME DEVICE [OPTION...]",
     "Fills an image from a camera before each frame."},
    {"directive", do_transfer, 2, 2, "NAME sync-cl-write|readonly", "A hint, with no effect."},
    {"include", do_include, 1, 1, "FILE", "Reads a script. FILE is relative to the top script."},
    {"graph", do_graph, 1, ANY_NUMBER, "COMMAND [ARGUMENT...]", "Saves, launches or drops graphs."},
    {"set", do_set, 1, ANY_NUMBER, "SETTING [VALUE]", "Changes or shows a setting."},
    {"type", do_type, 2, 2, "NAME userstruct:BYTES", "Declares an item type for arrays."},
    {"rename", do_rename, 2, 2, "OLD NEW", "Gives an object another name."},
    {"import", do_import, 1, 1, "MODULE", "Loads the kernels in libMODULE.so."},
    {"shell", do_shell, 0, 0, "", "Reads statements from standard input."},
    {"pause", do_pause, 0, 0, "", "Has no effect."},
    {"help", do_help, 0, 1, "[STATEMENT]", "Describes the statements, or one of them."},
    {"exit", do_exit, 0, 0, "", "Ends this file or shell."},
    {"quit", do_quit, 0, 0, "", "Stops at once, with exit status 3."},
};

static const struct commands statement_commands = {"statement", "", rows, ARRAY_COUNT(rows)};

static void print_commands(struct console *console, const struct commands *commands)
{
    for (const struct command *row = commands->rows; row < commands->rows + commands->count; row++)
        console_printf(console, "  %s%s%s%s\n      %s\n", commands->prefix, row->keyword,
                       *row->usage ? " " : "", row->usage, row->help);
}

static enum status do_help(const struct call *call)
{
    struct console *console = &call->session->console;
    if (call->count == 0) {
        print_commands(console, &statement_commands);
        return STATUS_OK;
    }
    const struct command *row = find_command(&statement_commands, call->args[0]);
    if (!row)
        return STATUS_BAD_INPUT;

    struct commands one = {.prefix = "", .rows = row, .count = 1};
    print_commands(console, row->run == do_graph ? &graph_commands
                            : row->run == do_set ? &set_commands
                                                 : &one);
    if (row->run == do_data)
        print_descriptions(console);
    return STATUS_OK;
}

/* NAME = anything but a description. */
static bool lacks_let(const struct words *words)
{
    bool lacks = words->count > 2 && word_is(words->at[1], "=") && !strchr(words->at[2].text, ':');
    for (size_t i = 0; lacks && i < ARRAY_COUNT(rows); i++)
        lacks = !word_is(words->at[0], rows[i].keyword);
    return lacks;
}

enum status run_statement(struct session *session, const struct statement *statement)
{
    const struct words *words = &statement->words;
    if (lacks_let(words)) {
        session->graph->lost_node = true;
        return fail_input(words->at[0].place, "unknown statement '%s'; did you mean: let %s = ...",
                          words->at[0].text, words->at[0].text);
    }
    return make_call(&statement_commands, (struct call){session, words->at[0], words->at + 1,
                                                        words->count - 1, statement->phrase});
}
