/* Files of checksums: a line for each frame. */
#include "io/formats/checksum.h"

#include <ctype.h>
#include <md5.h>
#include <string.h>

#include "base/arith.h"
#include "io/file.h"

/* Packs the pixels from bit 0 on, as the row of an image of that width would hold them. */
static void add_bits(MD5_CTX *md5, const uint8_t *row, int left, int width)
{
    for (int start = 0; start < width; start += 8) {
        uint8_t byte = 0;
        for (int bit = 0; bit < min_of(8, width - start); bit++) {
            int x = left + start + bit;
            byte |= (row[x / 8] >> x % 8 & 1) << bit;
        }
        MD5Update(md5, &byte, 1);
    }
}

void frame_checksum(const struct frame *frame, vx_rectangle_t area,
                    char checksum[CHECKSUM_DIGITS + 1])
{
    const struct frame_format *format = frame->shape.format;
    MD5_CTX md5;
    MD5Init(&md5);
    for (int p = 0; p < frame_plane_count(format); p++) {
        /* The start and the size are each rounded down, which existing checksums depend on. */
        struct plane_shape plane = frame_plane(&frame->shape, p);
        int left = area.start_x >> plane.x_shift, top = area.start_y >> plane.y_shift;
        int width = (area.end_x - area.start_x) >> plane.x_shift;
        int height = (area.end_y - area.start_y) >> plane.y_shift;
        size_t pixel_bytes = plane.pixel_samples * format->sample_bits / 8;
        for (int y = top; y < top + height; y++) {
            const uint8_t *row = frame_row(frame, p, y);
            if (format->sample_bits == 1)
                add_bits(&md5, row, left, width);
            else
                MD5Update(&md5, row + left * pixel_bytes, width * pixel_bytes);
        }
    }
    MD5End(&md5, checksum);
}

static enum status checksum_peek(struct frame_file *file, bool *has_frame)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    int c;
    do {
        c = getc(file->stream);
    } while (isspace(c) || (c > 0 && file->index == 0 && strchr(byte_order_mark, c)));
    *has_frame = ungetc(c, file->stream) != EOF;
    return ferror(file->stream) ? file_damaged(file, "") : STATUS_OK;
}

/* What follows a checksum on its line, such as the name that md5sum prints, is a remark. */
static enum status checksum_read(struct frame_file *file, struct frame *frame)
{
    (void)frame;
    int c = getc(file->stream), length = 0;
    for (; length < CHECKSUM_DIGITS && isxdigit(c); c = getc(file->stream))
        file->checksum[length++] = tolower(c);
    if (length < CHECKSUM_DIGITS || (c != EOF && !isspace(c))) {
        return fail_input(file->request->place, "entry %d of '%s' is not 32 hexadecimal digits",
                          file->index + 1, file->path);
    }
    while (c != EOF && c != '\n' && c != '\r')
        c = getc(file->stream);
    return STATUS_OK;
}

static enum status checksum_write(struct frame_file *file, const struct frame *frame)
{
    frame_checksum(frame, file->request->area, file->checksum);
    (void)fprintf(file->stream, "%s\n", file->checksum);
    return STATUS_OK;
}

const struct file_format checksum_format = {
    .name = "a checksum file",
    .peek = checksum_peek,
    .read = checksum_read,
    .write = checksum_write,
};
