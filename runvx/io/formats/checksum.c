#include "io/formats/checksum.h"

#include <ctype.h>
#include <md5.h>
#include <string.h>

#include "base/arith.h"
#include "gdf/word.h"
#include "io/area.h"
#include "io/file.h"

/* Packs the pixels from bit 0 on, as the row of an image of that width would hold them. */
static void add_bits(MD5_CTX *md5, const uint8_t *row, int left, int width)
{
    for (int start = 0; start < width; start += 8) {
        uint8_t byte = 0;
        for (int bit = 0; bit < min_of(8, width - start); bit++)
            byte |= row_get_bit(row, left + start + bit) << bit;
        MD5Update(md5, &byte, 1);
    }
}

/* Each NaN counts as the one that kernels store. */
static void add_floats(MD5_CTX *md5, const uint8_t *bytes, size_t count, size_t size)
{
    uint64_t infinity = size == 2 ? 0x7C00 : size == 4 ? 0x7F800000 : 0x7FF0000000000000;
    uint64_t magnitude = UINT64_MAX >> (65 - 8 * size);
    uint64_t quiet = (infinity | infinity >> 1) & magnitude;
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, bytes + i * size, size);
        if ((bits & magnitude) <= infinity)
            continue;
        MD5Update(md5, bytes + done * size, (i - done) * size);
        MD5Update(md5, (const uint8_t *)&quiet, size);
        done = i + 1;
    }
    MD5Update(md5, bytes + done * size, (count - done) * size);
}

/* The start and the size are each rounded down, which existing checksums depend on. */
static struct plane_area rounded_down(const struct frame_shape *shape, int p, vx_rectangle_t area)
{
    struct plane_shape plane = frame_plane(shape, p);
    int left = area.start_x >> plane.x_shift, top = area.start_y >> plane.y_shift;
    return (struct plane_area){
        .left = left,
        .right = left + ((area.end_x - area.start_x) >> plane.x_shift),
        .top = top,
        .bottom = top + ((area.end_y - area.start_y) >> plane.y_shift),
    };
}

enum coverage {
    COVER_BYTES,
    COVER_PIXELS,
};

static void digest(const struct frame *frame, vx_rectangle_t area, enum coverage coverage,
                   char digits[CHECKSUM_DIGITS + 1])
{
    const struct frame_format *format = frame->shape.format;
    MD5_CTX md5;
    MD5Init(&md5);
    for (int p = 0; p < frame_plane_count(format); p++) {
        struct plane_area part = coverage == COVER_BYTES ? rounded_down(&frame->shape, p, area)
                                                         : area_in_plane(&frame->shape, p, area);
        size_t samples = frame_plane(&frame->shape, p).pixel_samples,
               size = format->sample_bits / 8;
        size_t start = part.left * samples * size, count = (part.right - part.left) * samples;
        for (int y = part.top; y < part.bottom; y++) {
            const uint8_t *row = frame_row(frame, p, y);
            if (format->sample_bits == 1)
                add_bits(&md5, row, part.left, part.right - part.left);
            else if (coverage == COVER_PIXELS && frame_is_float(format))
                add_floats(&md5, row + start, count, size);
            else
                MD5Update(&md5, row + start, count * size);
            for (int i = 0; i < part.shared_count; i++)
                MD5Update(&md5, row + part.shared[i], 1);
        }
    }
    MD5End(&md5, digits);
}

/* Spares most frames a second pass of MD5. */
static bool may_differ_from_bytes(const struct frame *frame, vx_rectangle_t area)
{
    const struct frame_format *format = frame->shape.format;
    return frame_is_float(format) || ((area.start_x | area.end_x) & format->x_shift) ||
           ((area.start_y | area.end_y) & format->y_shift);
}

struct checksum frame_checksum(const struct frame *frame, vx_rectangle_t area, vx_image valid_in)
{
    struct checksum checksum = {0};
    digest(frame, area, COVER_BYTES, checksum.bytes);
    if (may_differ_from_bytes(frame, area))
        digest(frame, area, COVER_PIXELS, checksum.pixels);
    if (strcmp(checksum.pixels, checksum.bytes) == 0)
        *checksum.pixels = '\0';

    vx_rectangle_t valid = valid_in ? area_valid_in(valid_in, area) : area;
    if (!area_is_empty(valid) && memcmp(&valid, &area, sizeof area) != 0)
        digest(frame, valid, COVER_PIXELS, checksum.valid);
    return checksum;
}

static const char *or_else(const char *digits, const char *otherwise)
{
    return *digits ? digits : otherwise;
}

struct checksum_difference checksums_compare(const struct checksum *golden,
                                             const struct checksum *actual)
{
    const char *expected = or_else(golden->pixels, golden->bytes);
    const char *found = or_else(actual->pixels, actual->bytes);
    bool holds = strcmp(expected, found) == 0 ||
                 (!*golden->pixels && strcmp(golden->bytes, actual->bytes) == 0) ||
                 strcmp(or_else(golden->valid, expected), actual->valid) == 0;
    if (holds)
        return (struct checksum_difference){0};
    if (strcmp(golden->bytes, actual->bytes) != 0)
        return (struct checksum_difference){golden->bytes, actual->bytes};
    return (struct checksum_difference){expected, found};
}

static enum status checksum_peek(struct frame_file *file, bool *has_frame)
{
    int c;
    do {
        c = getc(file->stream);
    } while (isspace(c) || (c > 0 && file->index == 0 && strchr(BYTE_ORDER_MARK, c)));
    *has_frame = ungetc(c, file->stream) != EOF;
    return ferror(file->stream) ? file_damaged(file, "") : STATUS_OK;
}

/* Takes the word that starts here, and passes over the blanks after it. */
static bool take_digits(const char **text, char digits[CHECKSUM_DIGITS + 1])
{
    const char *word = *text;
    if (strspn(word, "0123456789abcdefABCDEF") != CHECKSUM_DIGITS ||
        (word[CHECKSUM_DIGITS] && !isspace((unsigned char)word[CHECKSUM_DIGITS])))
        return false;
    for (int i = 0; i < CHECKSUM_DIGITS; i++)
        digits[i] = (char)tolower((unsigned char)word[i]);
    *text = word + CHECKSUM_DIGITS + strspn(word + CHECKSUM_DIGITS, " \t");
    return true;
}

/* True also if the text does not start with the label. */
static bool take_labelled(const char **text, const char *label, char digits[CHECKSUM_DIGITS + 1])
{
    if (!starts_with(*text, label))
        return true;
    *text += strlen(label);
    return take_digits(text, digits);
}

/* What follows the digests on a line, such as the name that md5sum prints, is a remark. */
static enum status checksum_read(struct frame_file *file, struct frame *frame)
{
    (void)frame;
    char line[5 * CHECKSUM_DIGITS] = "";
    size_t length = 0;
    for (int c; (c = getc(file->stream)) != EOF && c != '\n' && c != '\r' && c != '\0';) {
        if (length < sizeof line - 1)
            line[length++] = (char)c;
    }

    const char *rest = line;
    struct checksum *checksum = &file->checksum;
    *checksum = (struct checksum){0};
    if (take_digits(&rest, checksum->bytes) && take_labelled(&rest, "pixels=", checksum->pixels) &&
        take_labelled(&rest, "valid=", checksum->valid))
        return STATUS_OK;
    return fail_input(file->request->place, "entry %d of '%s' is not 32 hexadecimal digits",
                      file->index + 1, file->path);
}

static enum status checksum_write(struct frame_file *file, const struct frame *frame)
{
    struct checksum checksum = frame_checksum(frame, file->request->area, file->request->valid_in);
    (void)fprintf(file->stream, "%s%s%s%s%s\n", checksum.bytes, *checksum.pixels ? " pixels=" : "",
                  checksum.pixels, *checksum.valid ? " valid=" : "", checksum.valid);
    return STATUS_OK;
}

const struct file_format checksum_format = {
    .name = "a checksum file",
    .peek = checksum_peek,
    .read = checksum_read,
    .write = checksum_write,
};
