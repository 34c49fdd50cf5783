/* Windows bitmaps: 1 to 32 bits a pixel, with a palette, run lengths or bit masks. */
#include <string.h>

#include "base/arith.h"
#include "io/picture_file.h"
#include "io/stream.h"

enum {
    FILE_HEADER_SIZE = 14,
    OS2_HEADER_SIZE = 12,
    BASIC_HEADER_SIZE = 40,
    ALPHA_HEADER_SIZE = 56, /* the first that has a mask for alpha */
    V4_HEADER_SIZE = 108,
    V5_HEADER_SIZE = 124,
};

enum packing {
    PACKING_NONE,
    PACKING_RUNS_8,
    PACKING_RUNS_4,
    PACKING_MASKS,
};

struct bitmap {
    FILE *stream;
    uint32_t position, pixels_start, end;
    int64_t width, height;
    bool is_top_down;
    uint32_t header_size, bits, packing, colours;
    uint32_t masks[4];
    uint8_t palette[256][3];
};

/* Little-endian. Callers notice the end of the file by feof. */
static uint32_t take(struct bitmap *bitmap, int bytes)
{
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint32_t)(getc_unlocked(bitmap->stream) & 0xff) << 8 * i;
    bitmap->position += bytes;
    return value;
}

static bool has_ended(const struct bitmap *bitmap)
{
    return feof(bitmap->stream) || ferror(bitmap->stream);
}

static bool skip_to(struct bitmap *bitmap, uint32_t position)
{
    while (bitmap->position < position && !has_ended(bitmap))
        take(bitmap, 1);
    return bitmap->position == position && !has_ended(bitmap);
}

static void read_masks(struct bitmap *bitmap)
{
    static const uint32_t masks_16[4] = {0x7c00, 0x3e0, 0x1f},
                          masks_24[4] = {0xff0000, 0xff00, 0xff};
    memcpy(bitmap->masks, bitmap->bits == 16 ? masks_16 : masks_24, sizeof bitmap->masks);
    int count = bitmap->header_size >= ALPHA_HEADER_SIZE ? 4 : 3;
    for (int i = 0; bitmap->packing == PACKING_MASKS && i < count; i++)
        bitmap->masks[i] = take(bitmap, 4);
}

static bool read_header(struct bitmap *bitmap)
{
    if (take(bitmap, 2) != ('B' | 'M' << 8))
        return false;
    bitmap->end = take(bitmap, 4);
    take(bitmap, 4); /* reserved */
    bitmap->pixels_start = take(bitmap, 4);
    bitmap->header_size = take(bitmap, 4);
    bool is_os2 = bitmap->header_size == OS2_HEADER_SIZE;
    if (!is_os2 &&
        (bitmap->header_size < BASIC_HEADER_SIZE || bitmap->header_size > V5_HEADER_SIZE))
        return false;

    bitmap->width = (int32_t)take(bitmap, is_os2 ? 2 : 4);
    int64_t height = (int32_t)take(bitmap, is_os2 ? 2 : 4);
    bitmap->height = llabs(height);
    bitmap->is_top_down = height < 0;
    take(bitmap, 2); /* planes */
    bitmap->bits = take(bitmap, 2);
    if (!is_os2) {
        bitmap->packing = take(bitmap, 4);
        skip_to(bitmap, FILE_HEADER_SIZE + 32);
        bitmap->colours = take(bitmap, 4);
        skip_to(bitmap, FILE_HEADER_SIZE + BASIC_HEADER_SIZE);
    }
    read_masks(bitmap);
    return skip_to(bitmap, max_of(bitmap->position, FILE_HEADER_SIZE + bitmap->header_size));
}

static bool is_known_packing(const struct bitmap *bitmap)
{
    uint32_t bits = bitmap->bits;
    switch (bitmap->packing) {
    case PACKING_NONE:
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 ||
               bits == 32;
    case PACKING_RUNS_8:
        return bits == 8;
    case PACKING_RUNS_4:
        return bits == 4;
    case PACKING_MASKS:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

static void read_palette(struct bitmap *bitmap)
{
    uint32_t most = bitmap->bits <= 8 ? 1U << bitmap->bits : 0;
    if (bitmap->colours == 0 || bitmap->colours > most)
        bitmap->colours = most;
    for (uint32_t i = 0; i < bitmap->colours; i++) {
        uint32_t colour = take(bitmap, bitmap->header_size == OS2_HEADER_SIZE ? 3 : 4);
        for (int channel = 0; channel < 3; channel++)
            bitmap->palette[i][channel] = colour >> (16 - 8 * channel);
    }
}

static uint8_t masked(uint32_t value, uint32_t mask)
{
    if (mask == 0)
        return 0;
    int shift = __builtin_ctz(mask);
    uint64_t sample = (value & mask) >> shift, max = mask >> shift;
    return max == 255 ? sample : (sample * 255 + max / 2) / max;
}

/* `row` counts rows as the file orders them. False for a colour that is not in the palette. */
static bool put_pixel(const struct bitmap *bitmap, struct picture *picture, int64_t x, int64_t row,
                      uint32_t value)
{
    if (x >= picture->width)
        return true; /* runs may cover a row's padding */
    int y = bitmap->is_top_down ? row : picture->height - 1 - row;
    uint8_t *pixel = picture_row(picture, y) + x * picture->channels;
    if (bitmap->bits > 8) {
        for (int channel = 0; channel < picture->channels; channel++)
            pixel[channel] = masked(value, bitmap->masks[channel]);
    } else if (value < bitmap->colours) {
        memcpy(pixel, bitmap->palette[value], 3);
    } else {
        return false;
    }
    return true;
}

/* Reads `count` pixels, and the padding that brings them to a multiple of `alignment` bytes. */
static bool read_pixels(struct bitmap *bitmap, struct picture *picture, int64_t x, int64_t row,
                        int count, int alignment)
{
    int bits = bitmap->bits;
    uint32_t unit = 0;
    for (int i = 0; i < count; i++) {
        int used = i * bits % 8;
        if (used == 0)
            unit = take(bitmap, divide_up(bits, 8));
        uint32_t value = bits >= 8 ? unit : unit >> (8 - bits - used) & ((1 << bits) - 1);
        if (!put_pixel(bitmap, picture, x + i, row, value))
            return false;
    }
    take(bitmap, -divide_up(count * bits, 8) & (alignment - 1));
    return !has_ended(bitmap);
}

static bool read_runs(struct bitmap *bitmap, struct picture *picture)
{
    enum {
        END_OF_ROW,
        END_OF_BITMAP,
        MOVE
    };
    bool ok = true;
    for (int64_t x = 0, row = 0; ok && row < picture->height;) {
        int count = take(bitmap, 1), code = take(bitmap, 1);
        if (has_ended(bitmap))
            return false;
        if (count > 0) {
            for (int i = 0; ok && i < count; i++) {
                int value = bitmap->bits == 8 ? code : i % 2 ? code & 15 : code >> 4;
                ok = put_pixel(bitmap, picture, x++, row, value);
            }
        } else if (code == END_OF_ROW) {
            x = 0;
            row++;
        } else if (code == END_OF_BITMAP) {
            break;
        } else if (code == MOVE) {
            x += take(bitmap, 1);
            row += take(bitmap, 1);
        } else {
            ok = read_pixels(bitmap, picture, x, row, code, 2);
            x += code;
        }
    }
    return ok;
}

static bool has_runs(const struct bitmap *bitmap)
{
    return bitmap->packing == PACKING_RUNS_8 || bitmap->packing == PACKING_RUNS_4;
}

static bool read_rows(struct bitmap *bitmap, struct picture *picture)
{
    if (has_runs(bitmap))
        return read_runs(bitmap, picture);
    for (int row = 0; row < picture->height; row++) {
        if (!read_pixels(bitmap, picture, 0, row, picture->width, 4))
            return false;
    }
    return true;
}

/*
 * Padding, a colour profile or the runs' last code may come before a pipe's next picture. The
 * stated size may be too large, though, and must not swallow that picture.
 */
static void skip_to_next(struct bitmap *bitmap)
{
    while (bitmap->position < bitmap->end && !has_ended(bitmap)) {
        if (take(bitmap, 1) == 'B' && stream_peek(bitmap->stream) == 'M') {
            (void)ungetc('B', bitmap->stream);
            return;
        }
    }
}

static enum status bmp_decode(struct frame_file *file, struct picture *picture)
{
    struct bitmap bitmap = {.stream = file->stream};
    if (!read_header(&bitmap) || !is_known_packing(&bitmap))
        return file_damaged(file, "its BMP header is not valid, or names an unknown compression");
    read_palette(&bitmap);
    if (!skip_to(&bitmap, bitmap.pixels_start))
        return file_damaged(file, "its pixels overlap its header");

    picture->channels = bitmap.masks[3] ? 4 : 3;
    picture->max = UINT8_MAX;
    int pixels_per_byte = has_runs(&bitmap) ? 0 : divide_up(8, bitmap.bits);
    enum status status =
        picture_file_allocate(file, picture, bitmap.width, bitmap.height, pixels_per_byte);
    if (status == STATUS_OK && !read_rows(&bitmap, picture))
        return file_damaged(file, "it uses a colour that is not in its palette");
    if (status == STATUS_OK && file_is_pipe(file))
        skip_to_next(&bitmap);
    return status;
}

static void put(FILE *stream, uint32_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        (void)putc_unlocked(value >> 8 * i & 0xff, stream);
}

/* Grey is written with a palette, and RGBA with masks. */
static void write_header(FILE *stream, const struct picture *picture, uint32_t pixels_size)
{
    enum {
        PIXELS_PER_METRE = 2835,
        SRGB = 0x73524742
    };
    bool has_alpha = picture->channels == 4;
    uint32_t header_size = has_alpha ? V4_HEADER_SIZE : BASIC_HEADER_SIZE;
    uint32_t colours = picture->channels == 1 ? 256 : 0;
    uint32_t start = FILE_HEADER_SIZE + header_size + 4 * colours;
    const uint32_t fields[V4_HEADER_SIZE / 4] = {
        header_size,
        picture->width,
        picture->height,
        1 | picture->channels * 8 << 16,
        has_alpha ? PACKING_MASKS : PACKING_NONE,
        pixels_size,
        PIXELS_PER_METRE,
        PIXELS_PER_METRE,
        colours,
        0,
        0xff0000,
        0xff00,
        0xff,
        0xff000000,
        SRGB,
    };

    (void)fputs("BM", stream);
    put(stream, start + pixels_size, 4);
    put(stream, 0, 4);
    put(stream, start, 4);
    for (uint32_t i = 0; i < header_size / 4; i++)
        put(stream, fields[i], 4);
    for (uint32_t i = 0; i < colours; i++)
        put(stream, i * 0x010101, 4);
}

static enum status bmp_encode(struct frame_file *file, const struct picture *picture)
{
    size_t row_bytes = picture_row_bytes(picture), stride = round_up(row_bytes, 4);
    if (stride * picture->height > INT32_MAX)
        return file_unwritable(file, "the image is too large for BMP");
    write_header(file->stream, picture, stride * picture->height);

    int channels = picture->channels;
    for (int y = picture->height - 1; y >= 0; y--) {
        const uint8_t *pixel = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++, pixel += channels) {
            for (int i = 0; i < channels; i++) /* blue comes first */
                put(file->stream, pixel[channels >= 3 && i < 3 ? 2 - i : i], 1);
        }
        put(file->stream, 0, stride - row_bytes);
    }
    return STATUS_OK;
}

const struct file_format bmp_format = {
    .name = "BMP",
    .endings = ".bmp .dib ",
    .images = BYTE_IMAGES,
    .pixels = PIXELS_RGB,
    PICTURE_FILE,
    .decode = bmp_decode,
    .encode = bmp_encode,
};
