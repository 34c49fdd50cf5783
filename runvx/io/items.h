/*
 * A list of typed items. Arrays, matrices, convolutions, LUTs, distributions and remaps are such.
 */
#pragma once

#include "gdf/value.h"

/* One number in an item. */
struct item_field {
    const char *name; /* NULL if it is the whole item */
    vx_enum type;
    int width; /* in text, at least */
    enum {
        DIGITS_SHORTEST,
        DIGITS_TWELVE,
        DIGITS_EXPONENT,
    } digits;
    uint32_t most; /* that an object takes, or 0 for whatever the type holds */
};

enum {
    ITEM_MAX_FIELDS = 7,
};

struct item_layout {
    /* Packed, and repeated until they fill an item: a single UINT8 describes any struct. */
    struct item_field fields[ITEM_MAX_FIELDS];
    size_t item_size;
    size_t capacity;
    bool is_variable; /* there may be fewer items than that */
    bool has_scale;   /* as a convolution has */
    bool is_struct;   /* of the user's, so its bytes are no numbers */
    size_t columns;   /* if the items form a grid; else 0 */

    enum {
        TEXT_LINES,       /* an item on each line */
        TEXT_HEX,         /* the same, byte by byte */
        TEXT_ONE_LINE,    /* a space after each item */
        TEXT_SPACED_ROWS, /* a blank line before each row, and a space before each item */
    } text;
};

struct items {
    struct item_layout layout;
    size_t count;
    uint8_t *bytes; /* room for the capacity; owned */
    bool has_scale; /* not until it has come from the object or from a file */
    vx_uint32 scale;
};

/* Makes a full list of zeros. Free it also after a failure. */
enum status items_allocate(struct items *items, const struct item_layout *layout,
                           struct place place);
void items_free(struct items *items);

/* A place in a list: one field of one item. Zeroed, it is the first. */
struct item_cursor {
    size_t item, offset; /* the offset is in bytes, within the item */
    int field;
};

void items_advance(const struct items *items, struct item_cursor *cursor);
struct value items_get(const struct items *items, struct item_cursor cursor);
void items_set(struct items *items, struct item_cursor cursor, const struct value *value);

/* As a number, field `field` of an item. */
double items_number(const struct items *items, size_t item, int field);

/* How many numbers an item has. */
size_t items_field_count(const struct item_layout *layout);

static inline bool is_convolution_scale(vx_uint32 scale)
{
    return scale != 0 && (scale & (scale - 1)) == 0;
}
