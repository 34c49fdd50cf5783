/* The values of scalars, between text and memory. What is printed reads back as the same value. */
#pragma once

#include <VX/vx.h>

#include "gdf/word.h"

enum {
    VALUE_STRING_SIZE = 256,
};

/* A value as the library holds it. STRING is a user struct of VALUE_STRING_SIZE bytes. */
struct value {
    vx_enum type;
    union {
        vx_int8 i8;
        vx_uint8 u8;
        vx_int16 i16;
        vx_uint16 u16;
        vx_int32 i32;
        vx_uint32 u32;
        vx_int64 i64;
        vx_uint64 u64;
        vx_float32 f32;
        vx_float64 f64;
        char string[VALUE_STRING_SIZE];
    } as;
};

/* In bytes; 0 for a type whose values have no text form. */
size_t value_size(vx_enum type);
bool value_is_real(vx_enum type);
/* An integer or a real, and not a BOOL, an ENUM or the like. */
bool value_is_number(vx_enum type);

bool text_to_value(const char *text, vx_enum type, struct value *value);
/* As spreadsheets and NumPy write numbers: 010 is ten, and 3.0 or 1e3 may be an integer. */
bool decimal_to_value(const char *text, vx_enum type, struct value *value);

/* A value in a script. 010 is eight to the first, as scalars have it, and ten to the second. */
enum status parse_value(struct word word, vx_enum type, struct value *value);
enum status parse_decimal_value(struct word word, vx_enum type, struct value *value);

/* Appends what a text of this type should look like: "an integer from 0 to 255". */
void value_print_expected(struct text *text, vx_enum type);
void value_print(struct text *text, const struct value *value);

/* FLOAT16. A real is rounded to the nearest. */
double half_to_real(vx_uint16 half);
vx_uint16 real_to_half(double real);

/* 0 for a string. */
long double value_number(const struct value *value);

/* Element `index` of packed values, which need no alignment. A 64-bit integer may be rounded. */
double value_number_at(vx_enum type, const void *values, size_t index);

/* A float type rounds to nearest. False on overflow, or if an integer type cannot be exact. */
bool value_from_number(long double number, vx_enum type, struct value *value);

/* Whether `value` is one of the bounds or lies between them. NaN equals only NaN. */
bool value_within(const struct value *value, const struct value *low, const struct value *high);

/* The two have one type. NaN equals NaN, but 0 does not equal -0. */
bool value_equals(const struct value *value, const struct value *other);
