#include "expr/lexer.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <strings.h>

#define DIGITS  "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

/* The longer of two that begin alike comes first. */
static const char *const symbols[] = {
    "..", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "**", "+", "-", "*", "/", "%",
    "<",  ">",  "=",  "!",  "&",  "|",  "^",  "~",  "?",  ":",  ",",  ".", "(", ")", "[", "]",
};

void *lexer_fail(struct lexer *lexer, int offset, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fault_at(lexer->fault, (struct text_place){lexer->passage, offset}, VX_ERROR_INVALID_VALUE,
             format, args);
    va_end(args);
    lexer->token.kind = TOKEN_END;
    return NULL;
}

const char *skip_space(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        const char *after = at + (*at == '\\' ? 1 + strspn(at + 1, " \t") : 0);
        if (*at == '#')
            at += strcspn(at, "\r\n");
        else if (*at == '\\' && strchr("\r\n#", *after))
            at = after;
        else
            return at;
    }
}

static bool is_one_of(char c, const char *characters)
{
    return c && strchr(characters, c);
}

/* A program's locale may have a decimal comma. */
static float read_float(const char *text, char **end)
{
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    float number = strtof_l(text, end, plain);
    freelocale(plain);
    return number;
}

static void read_number(struct lexer *lexer, const char *at)
{
    struct token *token = &lexer->token;
    bool is_hex = strncasecmp(at, "0x", 2) == 0;
    char *end;
    errno = 0;
    token->kind = TOKEN_NUMBER;
    token->value = strtoll(at, &end, is_hex ? 16 : 10);
    token->is_float = (*end == '.' && end[1] != '.') || is_one_of(*end, is_hex ? "pP" : "eE");
    bool is_too_large = errno == ERANGE;
    if (token->is_float) {
        float number = read_float(at, &end);
        token->value = value_of_float(number);
        is_too_large = isinf(number);
    }

    int length = (int)(end - at), rest = (int)strspn(end, LETTERS DIGITS);
    token->end = token->start + length;
    if (rest > 0)
        lexer_fail(lexer, token->end,
                   "'%.*s' follows the number %.*s; put an operator between them",
                   rest < 32 ? rest : 32, end, length < 32 ? length : 32, at);
    else if (is_too_large)
        lexer_fail(lexer, token->start, "the number is too large for %s",
                   token->is_float ? "a FLOAT32" : "64 bits; add .0 to make it a float");
}

static void read_string(struct lexer *lexer, const char *at)
{
    const char *end = at + 1;
    while (*end && !strchr("\"\r\n", *end))
        end += *end == '\\' && is_one_of(end[1], "\"\\") ? 2 : 1;
    lexer->token.kind = TOKEN_STRING;
    lexer->token.end = lexer->token.start + (int)(end + 1 - at);
    if (*end != '"')
        lexer_fail(lexer, lexer->token.start, "the string has no closing quote on its line");
}

static void read_symbol(struct lexer *lexer, const char *at)
{
    struct token *token = &lexer->token;
    for (size_t i = 0; i < ARRAY_COUNT(symbols); i++) {
        if (starts_with(at, symbols[i])) {
            token->kind = TOKEN_SYMBOL;
            token->end = token->start + (int)strlen(symbols[i]);
            return;
        }
    }
    if (*at == '\'')
        lexer_fail(lexer, token->start, "a string takes double quotes");
    else if (starts_with(at, "“") || starts_with(at, "”"))
        lexer_fail(lexer, token->start, "this is a curly quote; type a plain one");
    else if (starts_with(at, "−") || starts_with(at, "–") || starts_with(at, "×"))
        lexer_fail(lexer, token->start, "this only looks like an operator; type - or *");
    else if (at[0] == '$' && at[1] == '{')
        lexer_fail(lexer, token->start,
                   "${NAME} is for file names and descriptions; write just NAME here");
    else if (*at > ' ' && *at <= '~')
        lexer_fail(lexer, token->start, "'%c' has no meaning in an expression", *at);
    else
        lexer_fail(lexer, token->start,
                   "the byte 0x%02x has no meaning in an expression, which is written in ASCII",
                   (unsigned char)*at);
}

void lexer_advance(struct lexer *lexer)
{
    if (lexer->fault->diag.status != VX_SUCCESS)
        return;
    const char *text = lexer->passage->text, *at = skip_space(text + lexer->token.end);
    int start = (int)(at - text);
    lexer->last_end = lexer->token.end;
    lexer->token = (struct token){.start = start, .end = start};

    if (is_one_of(*at, LETTERS) || (*at == '$' && is_one_of(at[1], DIGITS))) {
        lexer->token.kind = TOKEN_NAME;
        lexer->token.end += 1 + (int)strspn(at + 1, LETTERS DIGITS);
    } else if (is_one_of(*at, DIGITS) || (*at == '.' && is_one_of(at[1], DIGITS))) {
        read_number(lexer, at);
    } else if (*at == '"') {
        read_string(lexer, at);
    } else if (*at) {
        read_symbol(lexer, at);
    }
}

bool lexer_sees(const struct lexer *lexer, const char *text)
{
    const struct token *token = &lexer->token;
    size_t length = token->end - token->start;
    return token->kind >= TOKEN_NAME && strlen(text) == length &&
           strncasecmp(lexer->passage->text + token->start, text, length) == 0;
}
