#include "gdf/value.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "gdf/constants.h"

enum kind {
    KIND_NONE,
    KIND_SIGNED,
    KIND_UNSIGNED,
    KIND_REAL,
    KIND_BOOL,
    KIND_ENUM,
    KIND_FORMAT,
    KIND_STRING,
};

struct layout {
    enum kind kind;
    size_t size;
};

static struct layout layout_of(vx_enum type)
{
    static const struct layout layouts[] = {
        [VX_TYPE_CHAR] = {KIND_SIGNED, 1},     [VX_TYPE_INT8] = {KIND_SIGNED, 1},
        [VX_TYPE_UINT8] = {KIND_UNSIGNED, 1},  [VX_TYPE_INT16] = {KIND_SIGNED, 2},
        [VX_TYPE_UINT16] = {KIND_UNSIGNED, 2}, [VX_TYPE_INT32] = {KIND_SIGNED, 4},
        [VX_TYPE_UINT32] = {KIND_UNSIGNED, 4}, [VX_TYPE_INT64] = {KIND_SIGNED, 8},
        [VX_TYPE_UINT64] = {KIND_UNSIGNED, 8}, [VX_TYPE_SIZE] = {KIND_UNSIGNED, sizeof(vx_size)},
        [VX_TYPE_FLOAT16] = {KIND_REAL, 2},    [VX_TYPE_FLOAT32] = {KIND_REAL, 4},
        [VX_TYPE_FLOAT64] = {KIND_REAL, 8},    [VX_TYPE_BOOL] = {KIND_BOOL, 4},
        [VX_TYPE_ENUM] = {KIND_ENUM, 4},       [VX_TYPE_DF_IMAGE] = {KIND_FORMAT, 4},
    };
    if (type >= VX_TYPE_USER_STRUCT_START && type <= VX_TYPE_USER_STRUCT_END)
        return (struct layout){KIND_STRING, VALUE_STRING_SIZE};
    return (size_t)type < ARRAY_COUNT(layouts) ? layouts[type] : layouts[VX_TYPE_INVALID];
}

size_t value_size(vx_enum type)
{
    return layout_of(type).size;
}

bool value_is_real(vx_enum type)
{
    return layout_of(type).kind == KIND_REAL;
}

bool value_is_number(vx_enum type)
{
    enum kind kind = layout_of(type).kind;
    return kind == KIND_SIGNED || kind == KIND_UNSIGNED || kind == KIND_REAL;
}

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
};

double half_to_real(vx_uint16 half)
{
    int exponent = half >> 10 & 31, fraction = half & 1023;
    double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                       : exponent == 0 ? ldexp(fraction, -24)
                                       : ldexp(1024 + fraction, exponent - 25);
    return half & HALF_SIGN ? -magnitude : magnitude;
}

/* A significand that rounds up to 2048 carries into the exponent, as it should. */
vx_uint16 real_to_half(double real)
{
    if (isnan(real))
        return HALF_NAN;
    double magnitude = fmin(fabs(real), 0x1p16);
    int exponent = ilogb(fmax(magnitude, 0x1p-14));
    int bits = (exponent + 14) * 1024 + (int)nearbyint(ldexp(magnitude, 10 - exponent));
    return (signbit(real) ? HALF_SIGN : 0) | (bits < HALF_INFINITY ? bits : HALF_INFINITY);
}

long double value_number(const struct value *value)
{
    struct layout layout = layout_of(value->type);
    if (layout.kind == KIND_REAL && layout.size == 2)
        return half_to_real(value->as.u16);
    if (layout.kind == KIND_REAL)
        return layout.size == 4 ? value->as.f32 : value->as.f64;

    bool is_unsigned = layout.kind == KIND_UNSIGNED;
    switch (layout.size) {
    case 1:
        return is_unsigned ? (long double)value->as.u8 : value->as.i8;
    case 2:
        return is_unsigned ? (long double)value->as.u16 : value->as.i16;
    case 4:
        return is_unsigned ? (long double)value->as.u32 : value->as.i32;
    case 8:
        return is_unsigned ? (long double)value->as.u64 : value->as.i64;
    default:
        return 0;
    }
}

double value_number_at(vx_enum type, const void *values, size_t index)
{
    struct value value;
    size_t size = value_size(type);
    value.type = type;
    memcpy(&value.as, (const char *)values + index * size, size);
    return (double)value_number(&value);
}

static uint64_t largest_of(struct layout layout)
{
    return UINT64_MAX >> (64 - 8 * layout.size + (layout.kind == KIND_SIGNED));
}

static void store_bits(struct value *value, size_t size, uint64_t bits)
{
    if (size == 1)
        value->as.u8 = (vx_uint8)bits;
    else if (size == 2)
        value->as.u16 = (vx_uint16)bits;
    else if (size == 4)
        value->as.u32 = (vx_uint32)bits;
    else
        value->as.u64 = bits;
}

bool value_from_number(long double number, vx_enum type, struct value *value)
{
    struct layout layout = layout_of(type);
    value->type = type;
    if (layout.kind != KIND_REAL) {
        if (!(number >= INT64_MIN && number <= UINT64_MAX))
            return false;
        store_bits(value, layout.size, number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number);
        return value_number(value) == number;
    }
    if (layout.size == 2)
        value->as.u16 = real_to_half((double)number);
    else if (layout.size == 4)
        value->as.f32 = (float)number;
    else
        value->as.f64 = (double)number;
    return isinf(number) || !isinf(value_number(value));
}

static bool text_to_signed(const char *text, struct layout layout, struct value *value)
{
    int64_t number, largest = (int64_t)largest_of(layout);
    bool is_integer = text_to_c_integer(text, &number);
    store_bits(value, layout.size, number);
    return is_integer && number >= -largest - 1 && number <= largest;
}

static bool text_to_unsigned(const char *text, struct layout layout, struct value *value)
{
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 0);
    store_bits(value, layout.size, number);
    return !strchr(text, '-') && end != text && !*end && !errno && number <= largest_of(layout);
}

static bool text_to_float(const char *text, struct layout layout, struct value *value)
{
    double real;
    if (!text_to_real(text, &real))
        return false;
    if (layout.size == 2)
        value->as.u16 = real_to_half(real);
    else if (layout.size == 4)
        value->as.f32 = strtof(text, NULL);
    else
        value->as.f64 = real;
    return isinf(real) || !isinf(value_number(value));
}

static bool text_to_bool(const char *text, struct value *value)
{
    value->as.i32 = !strcmp(text, "1") || !strcasecmp(text, "true");
    return value->as.i32 || !strcmp(text, "0") || !strcasecmp(text, "false");
}

/* AMD's runvx writes an enum as SHORT|LONG. */
static bool text_to_named(const char *text, struct value *value)
{
    const char *bar = strchr(text, '|');
    return text_to_enum(bar ? bar + 1 : text, &value->as.i32);
}

bool text_to_value(const char *text, vx_enum type, struct value *value)
{
    memset(value, 0, sizeof *value);
    value->type = type;
    struct layout layout = layout_of(type);
    switch (layout.kind) {
    case KIND_SIGNED:
        return text_to_signed(text, layout, value);
    case KIND_UNSIGNED:
        return text_to_unsigned(text, layout, value);
    case KIND_REAL:
        return text_to_float(text, layout, value);
    case KIND_BOOL:
        return text_to_bool(text, value);
    case KIND_ENUM:
        return text_to_named(text, value);
    case KIND_FORMAT:
        return text_to_format(text, &value->as.u32);
    case KIND_STRING:
        return snprintf(value->as.string, VALUE_STRING_SIZE, "%s", text) < VALUE_STRING_SIZE;
    default:
        return false;
    }
}

bool decimal_to_value(const char *text, vx_enum type, struct value *value)
{
    enum kind kind = layout_of(type).kind;
    if (kind != KIND_SIGNED && kind != KIND_UNSIGNED)
        return text_to_value(text, type, value);
    char *end;
    errno = 0;
    long double number = strtold(text, &end);
    memset(value, 0, sizeof *value);
    return end != text && !*end && !errno && value_from_number(number, type, value);
}

void value_print_expected(struct text *text, vx_enum type)
{
    struct layout layout = layout_of(type);
    if (layout.kind == KIND_SIGNED || layout.kind == KIND_UNSIGNED) {
        unsigned long long largest = largest_of(layout);
        long long least = layout.kind == KIND_SIGNED ? -(long long)largest - 1 : 0;
        text_printf(text, "an integer from %lld to %llu", least, largest);
    } else if (layout.kind == KIND_REAL) {
        text_printf(text, "a %s number", name_of(type).text);
    } else if (layout.kind == KIND_STRING) {
        text_printf(text, "at most %d bytes", VALUE_STRING_SIZE - 1);
    } else {
        text_printf(text, "%s",
                    layout.kind == KIND_BOOL   ? "0, 1, false or true"
                    : layout.kind == KIND_ENUM ? "an enum such as SATURATE"
                                               : "an image format such as U008");
    }
}

/* AMD's runvx ignores what follows a number, so scripts have 0.5f, and 3.0 for an integer. */
static bool has_harmless_tail(const char *text, vx_enum type, struct value *value)
{
    char number[VALUE_STRING_SIZE];
    bool is_real = value_is_real(type);
    int length = (int)strcspn(text, is_real ? "fF" : ".");
    const char *tail = text + length;
    return *tail && !tail[1 + (is_real ? 0 : strspn(tail + 1, "0"))] &&
           snprintf(number, sizeof number, "%.*s", length, text) < (int)sizeof number &&
           text_to_value(number, type, value);
}

enum status parse_value(struct word word, vx_enum type, struct value *value)
{
    if (text_to_value(word.text, type, value) || has_harmless_tail(word.text, type, value))
        return STATUS_OK;
    if (type == VX_TYPE_ENUM)
        return parse_enum(word, &value->as.i32);

    struct text expected = {0};
    value_print_expected(&expected, type);
    enum status status =
        fail_input(word.place, "the value is '%s', expected %s", word.text, text_string(&expected));
    text_free(&expected);
    return status;
}

enum status parse_decimal_value(struct word word, vx_enum type, struct value *value)
{
    int sign = *word.text == '-' || *word.text == '+';
    const char *digits = word.text + sign;
    while (digits[0] == '0' && isdigit((unsigned char)digits[1]))
        digits++;
    char plain[VALUE_STRING_SIZE];
    if (snprintf(plain, sizeof plain, "%.*s%s", sign, word.text, digits) < (int)sizeof plain)
        word.text = plain;
    return parse_value(word, type, value);
}

/* As %g, with more digits only where six would lose something. */
static void print_real(struct text *text, const struct value *value)
{
    char digits[32];
    for (int precision = 6; precision <= DBL_DECIMAL_DIG; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*Lg", precision, value_number(value));
        struct value read_back;
        if (text_to_value(digits, value->type, &read_back) &&
            value_within(value, &read_back, &read_back))
            break;
    }
    text_printf(text, "%s", digits);
}

void value_print(struct text *text, const struct value *value)
{
    enum kind kind = layout_of(value->type).kind;
    vx_enum named;
    if (kind == KIND_REAL)
        print_real(text, value);
    else if (kind == KIND_STRING)
        text_printf(text, "%.*s", VALUE_STRING_SIZE, value->as.string);
    else if (kind == KIND_FORMAT ||
             (kind == KIND_ENUM && text_to_enum(name_of(value->as.i32).text, &named)))
        text_printf(text, "%s", name_of(value->as.i32).text);
    else
        text_printf(text, "%.0Lf", value_number(value));
}

bool value_within(const struct value *value, const struct value *low, const struct value *high)
{
    if (layout_of(value->type).kind == KIND_STRING)
        return strncmp(value->as.string, low->as.string, VALUE_STRING_SIZE) >= 0 &&
               strncmp(value->as.string, high->as.string, VALUE_STRING_SIZE) <= 0;

    long double number = value_number(value);
    if (isnan(number))
        return isnan(value_number(low)) && isnan(value_number(high));
    return number >= value_number(low) && number <= value_number(high);
}

bool value_equals(const struct value *value, const struct value *other)
{
    long double number = value_number(value);
    return value_within(value, other, other) &&
           (isnan(number) || !signbit(number) == !signbit(value_number(other)));
}
