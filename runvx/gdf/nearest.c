#include "gdf/nearest.h"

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
