#include "io/items.h"

#include <string.h>

enum status items_allocate(struct items *items, const struct item_layout *layout,
                           struct place place)
{
    *items = (struct items){
        .layout = *layout,
        .count = layout->capacity,
        .bytes = calloc(layout->capacity, layout->item_size),
        .scale = 1,
    };
    return items->bytes ? STATUS_OK : fail_memory(place);
}

void items_free(struct items *items)
{
    free(items->bytes);
    *items = (struct items){0};
}

void items_advance(const struct items *items, struct item_cursor *cursor)
{
    const struct item_layout *layout = &items->layout;
    cursor->offset += value_size(layout->fields[cursor->field++].type);
    if (cursor->offset == layout->item_size)
        *cursor = (struct item_cursor){.item = cursor->item + 1};
    else if (cursor->field == ITEM_MAX_FIELDS || !layout->fields[cursor->field].type)
        cursor->field = 0;
}

static uint8_t *address_of(const struct items *items, struct item_cursor cursor)
{
    return items->bytes + cursor.item * items->layout.item_size + cursor.offset;
}

struct value items_get(const struct items *items, struct item_cursor cursor)
{
    struct value value = {.type = items->layout.fields[cursor.field].type};
    memcpy(&value.as, address_of(items, cursor), value_size(value.type));
    return value;
}

void items_set(struct items *items, struct item_cursor cursor, const struct value *value)
{
    memcpy(address_of(items, cursor), &value->as, value_size(value->type));
}

double items_number(const struct items *items, size_t item, int field)
{
    struct item_cursor cursor = {.item = item};
    while (field-- > 0)
        items_advance(items, &cursor);
    struct value value = items_get(items, cursor);
    return (double)value_number(&value);
}

size_t items_field_count(const struct item_layout *layout)
{
    struct items items = {.layout = *layout};
    size_t count = 0;
    for (struct item_cursor at = {0}; at.item == 0; items_advance(&items, &at))
        count++;
    return count;
}
