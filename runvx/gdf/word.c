#include "gdf/word.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

struct word word_from(struct word word, size_t offset)
{
    word.text += offset;
    if (word.place.column > 0)
        word.place.column += (int)offset;
    return word;
}

enum status words_add(struct words *words, struct word from, size_t offset, size_t length)
{
    struct word word = word_from(from, offset);
    char *copy = strndup(word.text, length);
    word.text = copy;
    if (copy && VEC_PUSH(*words, word))
        return STATUS_OK;
    free(copy);
    return fail_memory(from.place);
}

void words_free(struct words *words)
{
    VEC_EACH(word, *words)
        free((char *)word->text);
    VEC_FREE(*words);
}

size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return isdigit((unsigned char)*text) ? 0 : length;
}

bool word_is(struct word word, const char *keyword)
{
    return strcasecmp(word.text, keyword) == 0;
}

bool word_starts_with(struct word word, const char *keyword)
{
    return strncasecmp(word.text, keyword, strlen(keyword)) == 0;
}

bool word_is_list(struct word word, const char *keyword)
{
    return word_starts_with(word, keyword) && word.text[strlen(keyword)] == '{';
}

static bool convert_integer(const char *text, int base, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, base);
    return !isspace((unsigned char)*text) && end != text && !*end && errno == 0;
}

bool text_to_integer(const char *text, int64_t *value)
{
    return convert_integer(text, strpbrk(text, "xX") ? 16 : 10, value);
}

bool text_to_c_integer(const char *text, int64_t *value)
{
    return convert_integer(text, 0, value);
}

bool text_to_real(const char *text, double *value)
{
    char *end;
    errno = 0;
    *value = strtod(text, &end);
    bool overflowed = errno == ERANGE && isinf(*value);
    return !isspace((unsigned char)*text) && end != text && !*end && !overflowed;
}

enum status parse_integer(struct word word, const char *what, int64_t min, int64_t max,
                          int64_t *value)
{
    if (text_to_integer(word.text, value) && *value >= min && *value <= max)
        return STATUS_OK;
    return fail_input(word.place, "%s is '%s', expected an integer from %" PRId64 " to %" PRId64,
                      what, word.text, min, max);
}

enum status parse_real(struct word word, const char *what, double *value)
{
    if (text_to_real(word.text, value) && isfinite(*value))
        return STATUS_OK;
    return fail_input(word.place, "%s is '%s', expected a number", what, word.text);
}

static enum status check_item_count(struct word word, int count, int least, int most)
{
    if (count >= least && count <= most)
        return STATUS_OK;
    if (least == most)
        return fail_input(word.place, "'%s' has %d value(s), expected %d", word.text, count, least);
    return fail_input(word.place, "'%s' has %d value(s), expected %d to %d", word.text, count,
                      least, most);
}

enum status parse_list(struct word word, int least, int most, struct words *items)
{
    size_t open = strcspn(word.text, "{"), close = strcspn(word.text, "}");
    if (open >= close || !word.text[close] || word.text[close + 1])
        return fail_input(word.place, "'%s' is not a list; expected {a;b;...}", word.text);

    /* A semicolon may follow the last item. */
    close -= word.text[close - 1] == ';' && !strchr("{;", word.text[close - 2]);
    int count = close > open + 1;
    for (size_t at = open + 1; at < close; at++)
        count += word.text[at] == ';' || word.text[at] == ',';
    enum status status = check_item_count(word, count, least, most);
    for (size_t at = open + 1, length; status == STATUS_OK && count-- > 0; at += length + 1) {
        length = strcspn(word.text + at, ";,}");
        status = words_add(items, word, at, length);
    }
    return status;
}

enum status parse_integer_list(struct word word, int least, int most, int64_t min, int64_t max,
                               int64_t *values)
{
    struct words items = {0};
    enum status status = parse_list(word, least, most, &items);
    for (int i = 0; status == STATUS_OK && i < items.count; i++)
        status = parse_integer(items.at[i], "the value", min, max, &values[i]);
    words_free(&items);
    return status;
}

enum status parse_real_list(struct word word, int least, int most, double *values)
{
    struct words items = {0};
    enum status status = parse_list(word, least, most, &items);
    for (int i = 0; status == STATUS_OK && i < items.count; i++)
        status = parse_real(items.at[i], "the value", &values[i]);
    words_free(&items);
    return status;
}
