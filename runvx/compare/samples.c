#include "compare/samples.h"

#include <string.h>

#include "value.h"

union block {
    uint8_t u8[SAMPLE_BLOCK];
    int16_t i16[SAMPLE_BLOCK];
    uint16_t u16[SAMPLE_BLOCK];
    int32_t i32[SAMPLE_BLOCK];
    float f32[SAMPLE_BLOCK];
};

static void load_any(double *values, vx_enum type, const uint8_t *bytes, size_t count)
{
    struct value value = {.type = type};
    size_t size = value_size(type);
    for (size_t i = 0; i < count; i++) {
        memcpy(&value.as, bytes + i * size, size);
        values[i] = (double)value_number(&value);
    }
}

#define WIDEN(values, member, bytes, count)                          \
    do {                                                             \
        union block block;                                           \
        memcpy(block.member, bytes, (count) * sizeof *block.member); \
        for (size_t i = 0; i < (count); i++)                         \
            (values)[i] = block.member[i];                           \
    } while (0)

void samples_load(double *values, vx_enum type, const uint8_t *bytes, size_t first, size_t count)
{
    if (type == VX_TYPE_BOOL) {
        for (size_t bit = first; bit < first + count; bit++)
            values[bit - first] = bytes[bit / 8] >> bit % 8 & 1;
        return;
    }

    bytes += first * value_size(type);
    if (type == VX_TYPE_UINT8)
        WIDEN(values, u8, bytes, count);
    else if (type == VX_TYPE_INT16)
        WIDEN(values, i16, bytes, count);
    else if (type == VX_TYPE_UINT16)
        WIDEN(values, u16, bytes, count);
    else if (type == VX_TYPE_INT32)
        WIDEN(values, i32, bytes, count);
    else if (type == VX_TYPE_FLOAT32)
        WIDEN(values, f32, bytes, count);
    else
        load_any(values, type, bytes, count);
}
