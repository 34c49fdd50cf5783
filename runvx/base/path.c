#include "base/path.h"

#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"

enum {
    MAX_WIDTH_DIGITS = 2,
};

struct conversion {
    int length; /* 0 if there is none */
    int digits, width;
    char letter;
};

static struct conversion conversion_at(const char *text)
{
    if (*text != '%')
        return (struct conversion){0};
    const char *number = text + 1 + (text[1] == '.');
    size_t length = strspn(number, "0123456789");
    char letter = number[length];
    if (length > MAX_WIDTH_DIGITS + (*number == '0') || !letter || !strchr("diuxX", letter))
        return (struct conversion){0};

    int size = (int)strtol(number, NULL, 10);
    bool pads_with_zeros = *number == '0' || text[1] == '.';
    return (struct conversion){
        .length = (int)(number + length + 1 - text),
        .digits = pads_with_zeros && size > 0 ? size : 1,
        .width = size,
        .letter = letter,
    };
}

static bool is_escaped_percent(const char *text)
{
    return text[0] == '%' && text[1] == '%';
}

/* Or the pattern's end. */
static const char *first_conversion(const char *pattern)
{
    while (*pattern && conversion_at(pattern).length == 0)
        pattern += is_escaped_percent(pattern) ? 2 : 1;
    return pattern;
}

bool path_is_numbered(const char *pattern)
{
    return *first_conversion(pattern);
}

bool path_is_sized(const char *pattern)
{
    const char *first = first_conversion(pattern);
    return *first && path_is_numbered(first + 1);
}

int path_fixed_folder_length(const char *pattern)
{
    const char *slash = memrchr(pattern, '/', first_conversion(pattern) - pattern);
    return slash ? (int)(slash + 1 - pattern) : 0;
}

static void print_number(struct text *text, struct conversion conversion, int value)
{
    if (conversion.letter == 'x')
        text_printf(text, "%*.*x", conversion.width, conversion.digits, (unsigned)value);
    else if (conversion.letter == 'X')
        text_printf(text, "%*.*X", conversion.width, conversion.digits, (unsigned)value);
    else
        text_printf(text, "%*.*d", conversion.width, conversion.digits, value);
}

char *path_expand(const char *pattern, int number, int width, int height)
{
    const int values[] = {number, width, height};
    struct text text = {0};
    int used = 0;
    for (const char *at = pattern; *at;) {
        struct conversion conversion = conversion_at(at);
        if (conversion.length > 0) {
            print_number(&text, conversion, used < 3 ? values[used++] : 0);
            at += conversion.length;
        } else {
            text_printf(&text, "%c", *at);
            at += is_escaped_percent(at) ? 2 : 1;
        }
    }
    return text_take(&text);
}

char *path_before_number(const char *pattern)
{
    char *start = strndup(pattern, first_conversion(pattern) - pattern);
    char *name = start ? path_expand(start, 0, 0, 0) : NULL;
    free(start);
    return name;
}

int path_number(const char *pattern, const char *name, int width, int height)
{
    const char *rest = first_conversion(pattern);
    for (const char *at = pattern; at < rest; at += is_escaped_percent(at) ? 2 : 1) {
        if (*name++ != *at)
            return -1;
    }

    /* More digits may follow the number, so each length is tried. */
    bool is_hex = tolower(conversion_at(rest).letter) == 'x';
    int64_t number = 0;
    for (const char *digit = name + strspn(name, " "); isxdigit((unsigned char)*digit); digit++) {
        number = number * (is_hex ? 16 : 10) + strtol((char[]){*digit, '\0'}, NULL, 16);
        char *expanded = number <= INT_MAX ? path_expand(rest, (int)number, width, height) : NULL;
        if (!expanded)
            break;
        bool matches = strcmp(expanded, name) == 0;
        free(expanded);
        if (matches)
            return (int)number;
    }
    return -1;
}

char *path_to_glob(const char *pattern)
{
    struct text text = {0};
    for (const char *at = pattern; *at;) {
        int length = conversion_at(at).length;
        if (length > 0)
            text_printf(&text, "*");
        else
            text_printf(&text, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
        at += length > 0 ? length : is_escaped_percent(at) ? 2 : 1;
    }
    return text_take(&text);
}

bool path_is_url(const char *name)
{
    size_t scheme = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return scheme > 0 && strncmp(name + scheme, "://", 3) == 0;
}

bool path_is_pipe(const char *name)
{
    return name[0] == '-' && (!name[1] || strrchr(name, '.') == name + 1);
}

static void print_literally(struct text *text, const char *name, bool in_pattern)
{
    for (const char *at = name; *at; at++) {
        if (*at == '%' && in_pattern)
            text_printf(text, "%%");
        text_printf(text, "%c", *at);
    }
}

static char *join(const char *folder, const char *root, const char *name, bool is_pattern)
{
    struct text text = {0};
    if ((*name == '~' ? *root : *name) != '/')
        print_literally(&text, folder, is_pattern);
    for (const char *at = name; *at; at++) {
        if (*at == '~')
            print_literally(&text, root, is_pattern);
        else
            text_printf(&text, "%c", *at);
    }
    return text_take(&text);
}

char *path_resolve(const char *folder, const char *root, const char *name)
{
    bool is_file = !path_is_pipe(name) && !path_is_url(name);
    return is_file ? join(folder, root, name, true) : strdup(name);
}

char *path_locate(const char *folder, const char *root, const char *name)
{
    return join(folder, root, name, false);
}

char *path_escape(const char *name)
{
    struct text text = {0};
    print_literally(&text, name, true);
    return text_take(&text);
}

char *path_as_pattern(const char *name)
{
    return access(name, F_OK) == 0 ? path_escape(name) : strdup(name);
}

bool path_is_script(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ".gdf") == 0;
}

char *path_absolute(const char *name)
{
    const char *base = basename(name);
    char *folder = base == name ? strdup(".") : strndup(name, base - name);
    char real[PATH_MAX];
    bool exists = folder && realpath(folder, real);
    free(folder);
    if (!exists)
        return NULL;
    struct text path = {0};
    text_printf(&path, "%s/%s", real[1] ? real : "", base);
    return text_take(&path);
}

const char *path_shorten(const char *absolute)
{
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return absolute;
    size_t length = here[1] ? strlen(here) : 0;
    bool is_below = strncmp(absolute, here, length) == 0 && absolute[length] == '/';
    return is_below ? absolute + length + 1 : absolute;
}
