#include "io/png_kit.h"

#include <zlib.h>

#include "support/files.h"

static void put_word(FILE *file, uint32_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        (void)putc(word >> shift & 0xff, file);
}

void put_chunk(FILE *file, const char *type, const void *bytes, size_t size)
{
    put_word(file, size);
    (void)fputs(type, file);
    (void)fwrite(bytes, 1, size, file);
    put_word(file, crc32(crc32(0, (const Bytef *)type, 4), bytes, size));
}

FILE *begin_png(uint32_t width, uint32_t height, uint8_t colour_type)
{
    FILE *file = fopen(temp_path("a.png"), "wb");
    assert_non_null(file);
    (void)fputs("\x89PNG\r\n\x1a\n", file);
    uint8_t header[13] = {[8] = 8, colour_type};
    for (int i = 0; i < 4; i++) {
        header[3 - i] = width >> 8 * i;
        header[7 - i] = height >> 8 * i;
    }
    put_chunk(file, "IHDR", header, sizeof header);
    return file;
}

void end_png(FILE *file, const void *rows, size_t size)
{
    uLongf packed_size = compressBound(size);
    Bytef *packed = scratch_alloc(packed_size);
    assert_int_equal(compress2(packed, &packed_size, rows, size, Z_BEST_COMPRESSION), Z_OK);
    put_chunk(file, "IDAT", packed, packed_size);
    put_chunk(file, "IEND", "", 0);
    assert_int_equal(fclose(file), 0);
}
