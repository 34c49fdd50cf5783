/* A recursive-descent parser. Its functions return NULL once there is a fault. */
#include "expr/lexer.h"

#include <stdio.h>

#include "base/arith.h"

struct parser {
    struct lexer lexer;
    struct passage *passage;
    int depth;
};

enum {
    AND_LEVEL = 4,
    ORDER_LEVEL = 6,
};

/* C's, from the loosest. */
static const char *const levels[][4] = {
    {"||"},
    {"&&"},
    {"|"},
    {"^"},
    [AND_LEVEL] = {"&"},
    {"==", "!="},
    [ORDER_LEVEL] = {"<", "<=", ">", ">="},
    {"<<", ">>"},
    {"+", "-"},
    {"*", "/", "//", "%"},
};

/* What people bring from other languages. */
static const struct {
    const char *found, *advice;
} habits[] = {
    {"**", "write pow(a, b)"},
    {"=", "compare with =="},
    {"and", "write &&"},
    {"or", "write ||"},
    {"if", "write CONDITION ? A : B"},
    {"..", "a loop is written sum(i = -1..1, a[i, 0])"},
};

static struct syntax *parse_expression(struct parser *parser);

static bool has_failed(const struct parser *parser)
{
    return parser->lexer.fault->diag.status != VX_SUCCESS;
}

static bool accept(struct parser *parser, const char *text)
{
    bool is_there = lexer_sees(&parser->lexer, text);
    if (is_there)
        lexer_advance(&parser->lexer);
    return is_there;
}

static void *fail_expected(struct parser *parser, const char *what)
{
    struct lexer *lexer = &parser->lexer;
    const struct token *token = &lexer->token;
    if (token->kind == TOKEN_END)
        return lexer_fail(lexer, lexer->last_end, "expected %s, but the statement ends", what);
    const char *advice = "";
    for (size_t i = 0; i < ARRAY_COUNT(habits); i++)
        advice = lexer_sees(lexer, habits[i].found) ? habits[i].advice : advice;
    return lexer_fail(lexer, token->start, "expected %s, found '%.*s'%s%s", what,
                      (int)min_of(token->end - token->start, 40),
                      parser->passage->text + token->start, *advice ? "; " : "", advice);
}

static bool require(struct parser *parser, const char *text, const char *what)
{
    return accept(parser, text) || fail_expected(parser, what);
}

static void unquote(char *string)
{
    char *out = string;
    for (const char *at = string + 1; at[1]; at++) {
        at += *at == '\\' && strchr("\"\\", at[1]);
        *out++ = *at;
    }
    *out = '\0';
}

/* A node at the current token, with its text. */
static struct syntax *begin(struct parser *parser, enum syntax_kind kind)
{
    struct passage *passage = parser->passage;
    const struct token *token = &parser->lexer.token;
    if (has_failed(parser))
        return NULL;
    struct syntax *node = calloc(1, sizeof *node + token->end - token->start + 1);
    if (!node) {
        (void)diag_no_memory(&parser->lexer.fault->diag);
        parser->lexer.token.kind = TOKEN_END;
        return NULL;
    }
    *node = (struct syntax){
        .kind = kind,
        .passage = passage,
        .start = token->start,
        .end = token->end,
        .caret = token->start,
        .text = (char *)(node + 1),
        .is_float = token->is_float,
        .value = token->value,
        .older = passage->newest,
    };
    memcpy(node->text, passage->text + token->start, token->end - token->start);
    return passage->newest = node;
}

static struct syntax *take(struct parser *parser, enum syntax_kind kind)
{
    struct syntax *node = begin(parser, kind);
    lexer_advance(&parser->lexer);
    return node;
}

static struct syntax *take_name(struct parser *parser, enum syntax_kind kind, const char *what)
{
    return parser->lexer.token.kind == TOKEN_NAME ? take(parser, kind)
                                                  : fail_expected(parser, what);
}

static struct syntax *append(struct parser *parser, struct syntax *node, struct syntax *part)
{
    if (!node || !part)
        return NULL;
    *(node->last ? &node->last->next : &node->first) = part;
    node->last = part;
    node->count++;
    node->start = (int)min_of(node->start, part->start);
    node->end = parser->lexer.last_end;
    return node;
}

static struct syntax *parse_argument(struct parser *parser)
{
    struct syntax *argument = parse_expression(parser);
    if (!argument || argument->kind != SYNTAX_NAME || !accept(parser, "="))
        return argument;
    argument->kind = SYNTAX_BOUNDS;
    if (!append(parser, argument, parse_expression(parser)) ||
        !require(parser, "..", "'..' and the last value, as in i = -1..1"))
        return NULL;
    return append(parser, argument, parse_expression(parser));
}

/* After the opening bracket. */
static struct syntax *parse_arguments(struct parser *parser, struct syntax *node, bool is_square)
{
    if (is_square || !lexer_sees(&parser->lexer, ")")) {
        do
            node = append(parser, node, parse_argument(parser));
        while (node && accept(parser, ","));
    }
    if (!node || !require(parser, is_square ? "]" : ")", is_square ? "',' or ']'" : "',' or ')'"))
        return NULL;
    node->end = parser->lexer.last_end;
    return node;
}

static struct syntax *parse_primary(struct parser *parser)
{
    struct token token = parser->lexer.token;
    struct syntax *node;
    switch (token.kind) {
    case TOKEN_NUMBER:
        return take(parser, SYNTAX_NUMBER);
    case TOKEN_STRING:
        node = take(parser, SYNTAX_STRING);
        if (node)
            unquote(node->text);
        return node;
    case TOKEN_NAME:
        node = take(parser, SYNTAX_NAME);
        if (!node || !accept(parser, "("))
            return node;
        node->kind = SYNTAX_CALL;
        return parse_arguments(parser, node, false);
    default:
        if (!require(parser, "(", "a value"))
            return NULL;
        node = parse_expression(parser);
        if (!node || !require(parser, ")", "an operator or ')'"))
            return NULL;
        node->start = token.start;
        node->end = parser->lexer.last_end;
        return node;
    }
}

static struct syntax *parse_postfix(struct parser *parser)
{
    struct syntax *node = parse_primary(parser);
    while (node) {
        if (lexer_sees(&parser->lexer, "[")) {
            node = append(parser, take(parser, SYNTAX_SUBSCRIPT), node);
            node = parse_arguments(parser, node, true);
        } else if (accept(parser, ".")) {
            node = append(parser, take_name(parser, SYNTAX_MEMBER, "a name after '.'"), node);
            if (node && accept(parser, "(")) {
                node->kind = SYNTAX_METHOD;
                node = parse_arguments(parser, node, false);
            }
        } else {
            break;
        }
    }
    return node;
}

static struct syntax *nested(struct parser *parser, struct syntax *(*parse)(struct parser *))
{
    if (parser->depth == MAX_NESTING)
        return lexer_fail(&parser->lexer, parser->lexer.token.start,
                          "the expression is nested more than %d deep; name a part of it with let",
                          MAX_NESTING);
    parser->depth++;
    struct syntax *node = parse(parser);
    parser->depth--;
    return node;
}

static struct syntax *parse_unary(struct parser *parser)
{
    const struct lexer *lexer = &parser->lexer;
    if (!lexer_sees(lexer, "-") && !lexer_sees(lexer, "+") && !lexer_sees(lexer, "!") &&
        !lexer_sees(lexer, "~"))
        return parse_postfix(parser);
    struct syntax *node = take(parser, SYNTAX_OPERATOR);
    return append(parser, node, nested(parser, parse_unary));
}

/* That of the current token, or -1. */
static int precedence(const struct parser *parser)
{
    for (int level = 0; level < (int)ARRAY_COUNT(levels); level++) {
        for (size_t i = 0; i < ARRAY_COUNT(*levels) && levels[level][i]; i++) {
            if (lexer_sees(&parser->lexer, levels[level][i]))
                return level;
        }
    }
    return -1;
}

/* Of two numbers, with no brackets round it. */
static bool is_bare_comparison(const struct syntax *node)
{
    return node->kind == SYNTAX_OPERATOR && node->count == 2 && node->start == node->first->start &&
           (strcmp(node->text, "==") == 0 || strcmp(node->text, "!=") == 0) &&
           node->first->kind == SYNTAX_NUMBER && node->last->kind == SYNTAX_NUMBER;
}

/* Two forms that C takes are refused, since they never mean what they seem to. */
static struct syntax *parse_binary(struct parser *parser, int least)
{
    struct lexer *lexer = &parser->lexer;
    struct syntax *left = parse_unary(parser);
    for (int level, before = -1; left && (level = precedence(parser)) >= least; before = level) {
        if (level == ORDER_LEVEL && before == ORDER_LEVEL)
            return lexer_fail(lexer, lexer->token.start,
                              "comparisons do not chain; write a < b && b < c");
        left = append(parser, take(parser, SYNTAX_OPERATOR), left);
        left = append(parser, left, parse_binary(parser, level + 1));
        if (left && level == AND_LEVEL && is_bare_comparison(left->last))
            return lexer_fail(lexer, left->last->caret,
                              "this compares two numbers before & applies; write (a & 1) == 0");
    }
    return left;
}

static struct syntax *parse_choice(struct parser *parser)
{
    struct syntax *node = parse_binary(parser, 0);
    if (!node || !lexer_sees(&parser->lexer, "?"))
        return node;
    node = append(parser, take(parser, SYNTAX_CHOICE), node);
    node = append(parser, node, parse_expression(parser));
    if (!node || !require(parser, ":", "':' and the other choice"))
        return NULL;
    return append(parser, node, parse_expression(parser));
}

static struct syntax *parse_expression(struct parser *parser)
{
    return nested(parser, parse_choice);
}

/* Statements */

static struct syntax *parse_names(struct parser *parser, struct syntax *node)
{
    do
        node = append(parser, node, take_name(parser, SYNTAX_NAME, "a name"));
    while (node && accept(parser, ","));
    return node;
}

static struct syntax *parse_let(struct parser *parser)
{
    struct syntax *node = parse_names(parser, take(parser, SYNTAX_LET));
    if (!node || !require(parser, "=", "'=' after the name"))
        return NULL;
    return append(parser, node, parse_expression(parser));
}

static struct syntax *parse_body(struct parser *parser, struct syntax *node)
{
    while (node && lexer_sees(&parser->lexer, "let"))
        node = append(parser, node, parse_let(parser));
    if (!node || !require(parser, "return", "'let' or 'return'"))
        return NULL;
    return append(parser, node, parse_expression(parser));
}

static struct syntax *parse_def(struct parser *parser)
{
    struct syntax *node = take_name(parser, SYNTAX_DEF, "the function's name");
    if (!node || !require(parser, "(", "'(' after the function's name"))
        return NULL;
    if (!lexer_sees(&parser->lexer, ")"))
        node = parse_names(parser, node);
    if (!node || !require(parser, ")", "',' or ')'"))
        return NULL;
    return accept(parser, "=") ? append(parser, node, parse_expression(parser))
                               : parse_body(parser, node);
}

static struct syntax *parse_statement(struct parser *parser)
{
    if (lexer_sees(&parser->lexer, "let"))
        return parse_let(parser);
    if (accept(parser, "def"))
        return parse_def(parser);
    if (!lexer_sees(&parser->lexer, "expect"))
        return fail_expected(parser, "let, def or expect");
    struct syntax *node = take(parser, SYNTAX_EXPECT);
    return append(parser, node, parse_expression(parser));
}

static struct syntax *parse_form(struct parser *parser, enum passage_form form)
{
    struct syntax *node;
    switch (form) {
    case PASSAGE_STATEMENT:
        return parse_statement(parser);
    case PASSAGE_STATEMENTS:
        node = begin(parser, SYNTAX_LIST);
        while (node && parser->lexer.token.kind != TOKEN_END)
            node = append(parser, node, parse_statement(parser));
        return node;
    case PASSAGE_EXPRESSION:
        return parse_expression(parser);
    default:
        node = parse_names(parser, begin(parser, SYNTAX_DEF));
        if (!node || !require(parser, ":", "':'"))
            return NULL;
        return lexer_sees(&parser->lexer, "let") ? parse_body(parser, node)
                                                 : append(parser, node, parse_expression(parser));
    }
}

bool passage_parse(struct passage *passage, const char *text, enum passage_form form,
                   struct expr_fault *fault)
{
    struct parser parser = {.lexer = {passage, .fault = fault}, .passage = passage};
    passage->text = strdup(text);
    if (!passage->text)
        (void)diag_no_memory(&fault->diag);
    else if (strlen(text) > MAX_STATEMENT_BYTES)
        lexer_fail(&parser.lexer, 0, "the statement has %zu bytes, expected at most %d",
                   strlen(text), MAX_STATEMENT_BYTES);
    lexer_advance(&parser.lexer);
    passage->root = parse_form(&parser, form);
    if (parser.lexer.token.kind != TOKEN_END)
        fail_expected(&parser, "an operator or the end");
    return !has_failed(&parser);
}

void passage_free(struct passage *passage)
{
    for (struct syntax *node = passage->newest, *older; node; node = older) {
        older = node->older;
        free(node);
    }
    free(passage->text);
    *passage = (struct passage){0};
}

struct excerpt syntax_excerpt(const struct syntax *syntax)
{
    struct excerpt excerpt = {0};
    const char *at = syntax->passage->text + syntax->start, *end = at + syntax->end - syntax->start;
    size_t length = 0;
    for (bool is_quoted = false; at < end && length < sizeof excerpt.text - 1; length++) {
        const char *after = is_quoted ? at : skip_space(at);
        is_quoted ^= *at == '"';
        excerpt.text[length] = (char)(after > at ? ' ' : *at);
        at = after > at ? after : at + 1;
    }
    if (at < end) {
        for (length -= strlen("..."); (excerpt.text[length] & 0xc0) == 0x80;)
            length--; /* to the start of a character */
        memcpy(excerpt.text + length, "...", sizeof "...");
    }
    return excerpt;
}

bool fault_at(struct expr_fault *fault, struct text_place place, vx_status status,
              const char *format, va_list args)
{
    if (fault->diag.status == VX_SUCCESS) {
        fault->diag.status = status;
        text_vprintf(&fault->diag.message, format, args);
        fault->places[fault->place_count++] = place;
    }
    return false;
}
