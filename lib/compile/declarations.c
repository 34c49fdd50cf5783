#include "compile/declarations.h"

#include <string.h>

static const char word_characters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

bool declaration_is(const struct declaration *name, const char *text)
{
    return strncmp(name->text, text, name->length) == 0 && text[name->length] == '\0';
}

static struct declaration word_at(const char *at)
{
    return (struct declaration){.text = at, .length = (int)strspn(at, word_characters)};
}

/* The end of a line, which a backslash carries on. */
static const char *end_of_line(const char *at)
{
    while (*at && *at != '\n')
        at += strncmp(at, "\\\r\n", 3) == 0 ? 3 : strncmp(at, "\\\n", 2) == 0 ? 2 : 1;
    return at;
}

/* Skips white space and comments. Within a directive, it stops at the end of the line. */
static const char *skip_blanks(const char *at, bool in_directive)
{
    for (;;) {
        at += strspn(at, in_directive ? " \t\r" : " \t\r\n\f\v");
        if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else if (strncmp(at, "//", 2) == 0) {
            at = end_of_line(at);
        } else if (at[0] == '\\' && at[1 + (at[1] == '\r')] == '\n') {
            at = strchr(at, '\n') + 1;
        } else {
            return at;
        }
    }
}

/* Skips a word, a quoted text or one character. */
static const char *skip_token(const char *at)
{
    if (*at != '"' && *at != '\'')
        return at + (word_at(at).length > 0 ? word_at(at).length : 1);
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* Reads on from a '#', and gives the directive's end. `macro` is empty unless it defines one. */
static const char *read_directive(const char *at, struct declaration *macro)
{
    struct declaration keyword = word_at(skip_blanks(at + 1, true));
    at = skip_blanks(keyword.text + keyword.length, true);
    *macro = declaration_is(&keyword, "define") ? word_at(at) : (struct declaration){0};
    macro->is_macro = true;
    while (*at && *at != '\n')
        at = skip_blanks(skip_token(at), true);
    return at;
}

/* Whether a word at file scope is a declarator, going by the tokens on either side of it. */
static bool is_declarator(const struct declaration *word, char before, char after)
{
    if (word->length == 0 || word->text[0] == '_' || declaration_is(word, "struct") ||
        declaration_is(word, "union") || declaration_is(word, "enum"))
        return false;
    if (before == '}' || before == ',') /* after a function's body, "NAME(" is a macro's use */
        return after && strchr("[=;,", after);
    bool follows_type = before == '*' || before == ')' || strchr(word_characters, before);
    return follows_type && after && strchr("([{=;,", after);
}

bool declarations_find(const char *source, declaration_list *names)
{
    int depth = 0;
    char before = ';';
    bool in_initializer = false;
    for (const char *at = skip_blanks(source, false), *next; *at; at = next) {
        struct declaration name = word_at(at);
        next = skip_blanks(*at == '#' ? read_directive(at, &name) : skip_token(at), false);
        bool is_declared =
            name.is_macro ? name.length > 0
                          : depth == 0 && !in_initializer && is_declarator(&name, before, *next);
        if (is_declared && !VEC_PUSH(*names, name))
            return false;
        if (*at == '#')
            continue;

        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (depth == 0 && strchr("=;,", *at))
            in_initializer = *at == '=';
        before = *at;
    }
    return true;
}
