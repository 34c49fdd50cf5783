#include "golden/compare/samples.h"

#include <string.h>

#include "gdf/value.h"

static void load_any(double *values, vx_enum type, const uint8_t *bytes, size_t count)
{
    struct value value = {.type = type};
    size_t size = value_size(type);
    for (size_t i = 0; i < count; i++) {
        memcpy(&value.as, bytes + i * size, size);
        values[i] = (double)value_number(&value);
    }
}

/* A loop over a whole block vectorises. */
#define WIDEN(values, type, bytes, count)              \
    do {                                               \
        type block[SAMPLE_BLOCK] = {0};                \
        memcpy(block, bytes, (count) * sizeof *block); \
        for (int i = 0; i < SAMPLE_BLOCK; i++)         \
            (values)[i] = block[i];                    \
    } while (0)

void samples_load(double values[SAMPLE_BLOCK], vx_enum type, const uint8_t *bytes, size_t first,
                  size_t count)
{
    if (type == VX_TYPE_BOOL) {
        for (size_t bit = first; bit < first + count; bit++)
            values[bit - first] = bytes[bit / 8] >> bit % 8 & 1;
        return;
    }

    bytes += first * value_size(type);
    if (type == VX_TYPE_UINT8)
        WIDEN(values, uint8_t, bytes, count);
    else if (type == VX_TYPE_INT16)
        WIDEN(values, int16_t, bytes, count);
    else if (type == VX_TYPE_UINT16)
        WIDEN(values, uint16_t, bytes, count);
    else if (type == VX_TYPE_INT32)
        WIDEN(values, int32_t, bytes, count);
    else if (type == VX_TYPE_FLOAT32)
        WIDEN(values, float, bytes, count);
    else
        load_any(values, type, bytes, count);
}
