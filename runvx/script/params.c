#include "script/params.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gdf/nearest.h"
#include "script/objects.h"
#include "script/substitution.h"

static const char form[] = "the form is: param NAME = NUMBER|\"STRING\"";

enum status check_assignment(struct word assignment)
{
    size_t length = name_length(assignment.text);
    if (length > 0 && assignment.text[length] == '=')
        return STATUS_OK;
    return fail_input(assignment.place, "expected NAME=VALUE for a param, found '%s'",
                      assignment.text);
}

static bool assigns(struct word assignment, const char *name)
{
    return starts_with(assignment.text, name) && assignment.text[strlen(name)] == '=';
}

enum status check_param_exists(struct word assignment, const struct words *names,
                               const char *advice)
{
    VEC_EACH(name, *names) {
        if (assigns(assignment, name->text))
            return STATUS_OK;
    }
    char *typo = strndup(assignment.text, name_length(assignment.text));
    if (!typo)
        return fail_memory(assignment.place);
    struct nearest nearest = {.typo = typo};
    VEC_EACH(name, *names)
        nearest_offer(&nearest, name->text);
    nearest_report(&nearest, assignment.place, "param", advice);
    free(typo);
    return STATUS_BAD_INPUT;
}

static enum status check_list(struct session *session, const struct words *assignments)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, *assignments) {
        struct word assignment = *each;
        assignment.place.faults = session->nowhere.faults;
        status = first_failure(status, check_param_exists(assignment, &session->param_names,
                                                          "the script has no such param to set"));
    }
    return status;
}

enum status check_assignments(struct session *session)
{
    const struct run_request *request = session->request;
    enum status status = check_list(session, &request->case_assignments);
    return request->is_in_suite ? status
                                : first_failure(status, check_list(session, &request->assignments));
}

/* The last one holds, and the command line overrules a case. NULL if there is none. */
static const struct word *find_assignment(const struct run_request *request, const char *name)
{
    const struct word *found = NULL;
    VEC_EACH(each, request->case_assignments)
        found = assigns(*each, name) ? each : found;
    VEC_EACH(each, request->assignments)
        found = assigns(*each, name) ? each : found;
    return found;
}

/* A float stays one, so that --set cannot change the arithmetic that the param takes part in. */
static enum status take_number(struct session *session, struct param *param, struct word value)
{
    const char *digits = value.text + (*value.text == '-' || *value.text == '+');
    bool is_hex = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    bool is_whole = !strpbrk(digits, is_hex ? ".pP" : ".eE");
    int64_t integer = 0;
    double real = 0;
    if (!strchr("0123456789.", *digits) || !text_to_real(value.text, &real))
        return fail_input(value.place, "the param '%s' is %s'%s', expected a number%s", param->name,
                          param->kind == PARAM_FAILED ? "" : "set to ", value.text,
                          param->kind == PARAM_FAILED ? " or a \"string\"" : "");
    if (is_whole && !is_hex && digits[0] == '0' && digits[1])
        return fail_input(value.place,
                          "the param '%s' is '%s', which a scalar would read as octal; leave out "
                          "the leading zero, or declare it as a \"string\"",
                          param->name, value.text);

    bool is_float = !is_whole || param->kind == PARAM_FLOAT;
    float rounded = strtof(value.text, NULL);
    if (is_float ? isinf(rounded) : !text_to_integer(value.text, &integer) || integer == INT64_MIN)
        return fail_input(value.place, "the param '%s' is '%s', which is too large for %s",
                          param->name, value.text, is_float ? "FLOAT32" : "64 bits");
    param->kind = is_float ? PARAM_FLOAT : PARAM_INTEGER;
    param->text = value.text;
    param->literal = is_float ? arena_printf(&session->arena, "%.8e", (double)rounded)
                              : arena_printf(&session->arena, "%" PRId64, integer);
    return param->literal ? STATUS_OK : fail_memory(value.place);
}

static enum status take_text(struct session *session, struct param *param, struct word value)
{
    struct text literal = {0};
    text_printf(&literal, "\"");
    for (const char *at = value.text; *at; at++)
        text_printf(&literal, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    text_printf(&literal, "\"");
    param->kind = PARAM_STRING;
    param->text = value.text;
    param->literal = arena_keep(&session->arena, text_take(&literal));
    return param->literal ? STATUS_OK : fail_memory(value.place);
}

/* Less its quotes and the backslashes that protect, and with other params in place. */
static enum status take_string(struct session *session, struct param *param, struct word quoted)
{
    struct text text = {0};
    for (const char *at = quoted.text + 1, *end = string_end(quoted.text); at < end; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        text_printf(&text, "%c", *at);
    }
    struct word value = word_from(quoted, 1);
    value.text = arena_keep(&session->arena, text_take(&text));
    enum status status = value.text ? substitute(session, &value) : fail_memory(value.place);
    return status == STATUS_OK ? take_text(session, param, value) : status;
}

static struct word word_at(const struct phrase *phrase, const char *at)
{
    at += strspn(at, BLANKS "\n");
    return (struct word){at, phrase_place(phrase, at - phrase->code.chars)};
}

static enum status take_default(struct session *session, struct param *param,
                                const struct phrase *phrase, struct word equals)
{
    if (*equals.text != '=')
        return fail_input(equals.place, "expected '=' after the name; %s", form);
    struct word value = word_at(phrase, equals.text + 1);
    if (!*value.text)
        return fail_input(value.place, "the param '%s' has no value; %s", param->name, form);

    bool is_string = *value.text == '"';
    const char *end =
        is_string ? string_end(value.text) + 1 : value.text + strcspn(value.text, BLANKS "\n");
    struct word surplus = word_at(phrase, end);
    if (*surplus.text)
        return fail_input(surplus.place,
                          "a param is one number or \"string\"; 'let' takes an expression");
    value.text = arena_printf(&session->arena, "%.*s", (int)(end - value.text), value.text);
    if (!value.text)
        return fail_memory(value.place);
    return is_string ? take_string(session, param, value) : take_number(session, param, value);
}

static enum status take_assignment(struct session *session, struct param *param)
{
    const struct word *assignment = find_assignment(session->request, param->name);
    if (!assignment)
        return STATUS_OK;
    struct word value = {strchr(assignment->text, '=') + 1, assignment->place};
    value.place.faults = session->nowhere.faults;
    enum status status = param->kind == PARAM_STRING ? take_text(session, param, value)
                                                     : take_number(session, param, value);
    if (status == STATUS_BAD_INPUT)
        note_at(param->place, "'%s' is declared here, as a number", param->name);
    return status;
}

static enum status claim_param(struct session *session, struct word name, struct param **param)
{
    const struct param *earlier = table_find(&session->params, name.text);
    enum status status = check_name_is_free(session, name);
    if (status == STATUS_OK)
        status = words_add(&session->param_names, name, 0, strlen(name.text));
    if (status == STATUS_OK && session->request->param_names)
        status = words_add(session->request->param_names, name, 0, strlen(name.text));
    if (status != STATUS_OK)
        return status;
    if (earlier && earlier->kind == PARAM_UNDECLARED) {
        status = fail_input(earlier->place, "${%s} comes before its param", name.text);
        note_at(name.place, "'%s' is declared here", name.text);
    }

    *param = table_enter(&session->params, name.text, sizeof **param);
    if (!*param)
        return fail_memory(name.place);
    (*param)->kind = PARAM_FAILED;
    (*param)->place = name.place;
    return status;
}

enum status declare_param(struct session *session, const struct phrase *phrase,
                          const struct param **declared)
{
    struct word name = word_at(phrase, phrase->code.chars + phrase->keyword_end);
    int length = (int)name_length(name.text);
    if (length == 0)
        return fail_input(name.place, "expected a name; %s", form);
    struct word equals = word_at(phrase, name.text + length);
    name.text = arena_printf(&session->arena, "%.*s", length, name.text);

    struct param *param = NULL;
    enum status status = name.text ? claim_param(session, name, &param) : fail_memory(name.place);
    *declared = param;
    if (status == STATUS_OK)
        status = take_default(session, param, phrase, equals);
    if (status == STATUS_OK)
        status = take_assignment(session, param);
    if (status != STATUS_OK && param)
        param->kind = PARAM_FAILED;
    return status;
}
