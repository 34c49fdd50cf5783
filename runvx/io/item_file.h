/* The file that holds one frame of a list of items: packed bytes, text, CSV or .npy. */
#pragma once

#include "io/data_file.h"
#include "io/items.h"

enum item_encoding {
    ITEMS_BINARY,
    ITEMS_TEXT,
    ITEMS_EITHER, /* read as binary or text, whichever it is, and written as text */
    ITEMS_CSV,
    ITEMS_NPY,
};

struct item_file {
    struct data_file data;
    enum item_encoding encoding;
    bool is_chosen;   /* an option gave the encoding, so the file's first bytes do not */
    bool needs_scale; /* else a file that is read may leave it out */
};

/* Replaces the list with all of the file, which must hold exactly one frame. */
enum status items_load(struct items *items, const struct item_file *file);
enum status items_save(const struct items *items, const struct item_file *file);

/* The rest is for the formats. */

/* A loader finds the list without a scale. In `text`, only \n ends a line. */
enum status items_load_text(struct items *items, const struct item_file *file, const char *text);
enum status items_load_csv(struct items *items, const struct item_file *file, const char *text);
enum status items_load_npy(struct items *items, const struct item_file *file, FILE *stream);

/* These write the scale if the list has one. */
enum status items_save_text(const struct items *items, FILE *stream, struct place place);
enum status items_save_csv(const struct items *items, const struct item_file *file, FILE *stream);
enum status items_save_npy(const struct items *items, FILE *stream, struct place place);

/* Reports a word that is no value of the type. */
enum status item_file_bad_value(const struct item_file *file, size_t line, const char *word,
                                vx_enum type);

/* Sets the field at the cursor and moves on, unless the list is full. */
enum status item_file_append(const struct item_file *file, size_t line, struct items *items,
                             struct item_cursor *cursor, const struct value *value);

/* Sets the count, and checks that the last item is whole and that none is missing. */
enum status item_file_end(const struct item_file *file, size_t line, struct items *items,
                          struct item_cursor end);
