#include "golden/compare/items.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"

static bool differs(const struct value *actual, const struct value *golden, const double *tolerance,
                    double *error)
{
    long double a = value_number(actual), b = value_number(golden);
    if (memcmp(&actual->as, &golden->as, value_size(actual->type)) == 0 || (isnan(a) && isnan(b)))
        return false;
    *error = isnan(a) || isnan(b) ? INFINITY : (double)fabsl(a - b);
    return !tolerance || *error > *tolerance;
}

static void compare_item(const struct items *actual, const struct items *golden, size_t item,
                         const double *tolerances, struct item_difference *difference)
{
    bool is_wrong = false;
    for (struct item_cursor at = {.item = item}; at.item == item; items_advance(actual, &at)) {
        struct value found = items_get(actual, at), expected = items_get(golden, at);
        double error;
        if (!differs(&found, &expected, tolerances ? &tolerances[at.field] : NULL, &error))
            continue;
        if (!difference->has_first)
            difference->first = at;
        difference->has_first = is_wrong = true;
        difference->largest_error = fmax(difference->largest_error, error);
    }
    difference->count += is_wrong;
}

struct item_difference compare_items(const struct items *actual, const struct items *golden,
                                     const double *tolerances)
{
    size_t shared = min_of(actual->count, golden->count), size = actual->layout.item_size;
    struct item_difference difference = {.total = max_of(actual->count, golden->count)};
    difference.count = difference.total - shared;
    for (size_t item = 0; item < shared; item++) {
        if (memcmp(actual->bytes + item * size, golden->bytes + item * size, size) != 0)
            compare_item(actual, golden, item, tolerances, &difference);
    }
    return difference;
}

void print_item_place(struct text *text, const struct item_layout *layout, struct item_cursor at)
{
    const struct item_field *field = &layout->fields[at.field];
    text_printf(text, "item %zu", at.item);
    if (layout->columns)
        text_printf(text, " (column %zu, row %zu)", at.item % layout->columns,
                    at.item / layout->columns);
    if (field->name)
        text_printf(text, ", field %s", field->name);
    else if (value_size(field->type) < layout->item_size)
        text_printf(text, ", byte %zu", at.offset);
}
