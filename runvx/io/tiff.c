#include "io/tiff.h"

#include <stdint.h>
#include <stdio.h>

enum {
    TAG_COMPRESSION = 259,
    TYPE_SHORT = 3,
    OLD_JPEG = 6,
    JPEG = 7,
};

static uint32_t take(FILE *file, int bytes, bool is_big_endian)
{
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint32_t)(getc(file) & 0xff) << 8 * (is_big_endian ? bytes - 1 - i : i);
    return value;
}

/* 0 if the first directory does not say. */
static uint32_t read_compression(FILE *file)
{
    bool is_big = take(file, 4, true) >> 24 == 'M';
    if (fseek(file, take(file, 4, is_big), SEEK_SET) != 0)
        return 0;
    for (uint32_t left = take(file, 2, is_big); left > 0 && !feof(file); left--) {
        uint32_t tag = take(file, 2, is_big), type = take(file, 2, is_big);
        take(file, 4, is_big); /* the count */
        uint32_t value = take(file, 4, is_big);
        if (tag == TAG_COMPRESSION)
            return type != TYPE_SHORT ? value : is_big ? value >> 16 : value & 0xffff;
    }
    return 0;
}

bool tiff_holds_jpeg(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    uint32_t compression = read_compression(file);
    (void)fclose(file);
    return compression == OLD_JPEG || compression == JPEG;
}
