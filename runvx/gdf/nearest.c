#include "gdf/nearest.h"

#include <ctype.h>
#include <string.h>

#include "base/arith.h"

enum {
    LONGEST_NAME = 80,
};

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int64_t least = i + j;
            if (i > 0 && j > 0)
                least = min_of(min_of(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = min_of(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)least;
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(struct nearest *nearest, const char *name)
{
    size_t typo_length = strlen(nearest->typo), name_length = strlen(name);
    if (typo_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;

    int distance = edit_distance(nearest->typo, (int)typo_length, name, (int)name_length);
    bool is_abbreviation = typo_length >= 3 && strncmp(nearest->typo, name, typo_length) == 0;
    bool is_close = is_abbreviation || distance <= max_of(typo_length, name_length) / 3;
    if (is_close && (!nearest->name || distance < nearest->distance)) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

void nearest_report(const struct nearest *nearest, struct place place, const char *what,
                    const char *advice)
{
    if (nearest->name)
        fault_report(place, SEVERITY_ERROR, "unknown %s '%s'; did you mean '%s'?", what,
                     nearest->typo, nearest->name);
    else
        fault_report(place, SEVERITY_ERROR, "unknown %s '%s'; %s", what, nearest->typo, advice);
}

const void *find_keyword(struct word word, const char *what, const void *rows, size_t count,
                         size_t row_size)
{
    const char *const end = (const char *)rows + count * row_size;
    for (const char *row = rows; row < end; row += row_size) {
        if (word_is(word, *(const char *const *)row))
            return row;
    }

    struct nearest nearest = {.typo = word.text};
    struct text all = {0};
    text_printf(&all, "expected ");
    for (size_t i = 0; i < count; i++) {
        const char *keyword = *(const char *const *)((const char *)rows + i * row_size);
        nearest_offer(&nearest, keyword);
        text_printf(&all, "%s%s", text_list_separator((int)i, (int)count), keyword);
    }
    nearest_report(&nearest, word.place, what, text_string(&all));
    text_free(&all);
    return NULL;
}
