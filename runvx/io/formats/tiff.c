#include "io/formats/tiff.h"

#include <stdint.h>
#include <stdio.h>

enum {
    TAG_KIND = 254,
    TAG_COMPRESSION = 259,
    TYPE_SHORT = 3,
    OLD_JPEG = 6,
    JPEG = 7,
    THUMBNAIL = 1,
    MASK = 4,
    MAX_DIRECTORIES = 100, /* their chain may be a ring */
};

static uint32_t take(FILE *file, int bytes, bool is_big_endian)
{
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint32_t)(getc(file) & 0xff) << 8 * (is_big_endian ? bytes - 1 - i : i);
    return value;
}

/* What it does not say is 0. */
struct directory {
    uint32_t kind, compression;
    uint32_t next;
    bool is_whole;
};

static struct directory read_directory(FILE *file, uint32_t offset, bool is_big)
{
    struct directory directory = {0};
    if (offset == 0 || fseek(file, offset, SEEK_SET) != 0)
        return directory;
    for (uint32_t left = take(file, 2, is_big); left > 0 && !feof(file); left--) {
        uint32_t tag = take(file, 2, is_big), type = take(file, 2, is_big);
        take(file, 4, is_big); /* the count */
        uint32_t value = take(file, 4, is_big);
        if (type == TYPE_SHORT)
            value = is_big ? value >> 16 : value & 0xffff;
        if (tag == TAG_KIND)
            directory.kind = value;
        if (tag == TAG_COMPRESSION)
            directory.compression = value;
    }
    directory.is_whole = !feof(file);
    directory.next = take(file, 4, is_big);
    return directory;
}

struct tiff_outline tiff_outline(const char *path)
{
    struct tiff_outline outline = {0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return outline;
    bool is_big = take(file, 4, true) >> 24 == 'M';
    struct directory directory = read_directory(file, take(file, 4, is_big), is_big);
    outline.holds_jpeg = directory.compression == OLD_JPEG || directory.compression == JPEG;
    for (int i = 0; i < MAX_DIRECTORIES && directory.is_whole && !outline.has_more_pages; i++) {
        directory = read_directory(file, directory.next, is_big);
        outline.has_more_pages = directory.is_whole && !(directory.kind & (THUMBNAIL | MASK));
    }
    (void)fclose(file);
    return outline;
}
