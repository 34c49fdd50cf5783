/* The Netpbm formats: PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6), and PAM (P7). */
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "io/picture_file.h"

struct header {
    int kind; /* the digit after the P */
    int width, height, channels, max;
    char tuple_type[8]; /* its start */
};

static int next_character(FILE *stream)
{
    int c = getc(stream);
    if (c == '#') {
        while (c != EOF && c != '\n' && c != '\r')
            c = getc(stream);
    }
    return c;
}

static int next_visible(FILE *stream)
{
    int c;
    do {
        c = next_character(stream);
    } while (isspace(c));
    return c;
}

/* Takes the one character after the number too. -1 if there is no number. */
static int read_number(FILE *stream)
{
    int c = next_visible(stream), value = isdigit(c) ? 0 : -1;
    for (; isdigit(c); c = next_character(stream)) {
        if (value > (INT_MAX - 9) / 10)
            return -1;
        value = value * 10 + c - '0';
    }
    return c == EOF || isspace(c) ? value : -1;
}

static bool read_pam_fields(FILE *stream, struct header *header)
{
    char word[16];
    while (ungetc(next_visible(stream), stream) != EOF && fscanf(stream, "%15s", word) == 1) {
        if (strcmp(word, "WIDTH") == 0)
            header->width = read_number(stream);
        else if (strcmp(word, "HEIGHT") == 0)
            header->height = read_number(stream);
        else if (strcmp(word, "DEPTH") == 0)
            header->channels = read_number(stream);
        else if (strcmp(word, "MAXVAL") == 0)
            header->max = read_number(stream);
        else if (strcmp(word, "TUPLTYPE") != 0 ||
                 fscanf(stream, "%*[ \t]%7[^\n]%*[^\n]", header->tuple_type) == EOF)
            return strcmp(word, "ENDHDR") == 0 && getc(stream) == '\n';
    }
    return false;
}

static bool read_header(FILE *stream, struct header *header)
{
    int kind = getc(stream) == 'P' ? getc(stream) - '0' : 0;
    *header = (struct header){.kind = kind};
    if (kind >= 1 && kind <= 6) {
        header->width = read_number(stream);
        header->height = read_number(stream);
        header->channels = kind % 3 == 0 ? 3 : 1;
        header->max = kind % 3 == 1 ? 1 : read_number(stream);
    } else if (kind != 7 || !read_pam_fields(stream, header)) {
        return false;
    }
    return header->width >= 0 && header->height >= 0 && header->channels >= 1 &&
           header->channels <= 4 && header->max >= 1 && header->max <= UINT16_MAX;
}

/* One sample of a text or a bitmap file, in which 1 is black; -1 if it is not there. */
static int read_sample(FILE *stream, int kind, size_t x, int *byte)
{
    if (kind == 4) {
        if (x % 8 == 0)
            *byte = getc(stream);
        return *byte == EOF ? -1 : !(*byte & 0x80 >> x % 8);
    }
    if (kind == 1) {
        int digit = next_visible(stream);
        return digit == '0' ? 1 : digit == '1' ? 0 : -1;
    }
    return read_number(stream);
}

static bool read_row(FILE *stream, int kind, struct picture *picture, int y)
{
    size_t count = picture_row_samples(picture), bytes = picture_row_bytes(picture);
    uint8_t *row = picture_row(picture, y);
    bool is_binary = kind > 4;
    if (is_binary && fread(row, 1, bytes, stream) < bytes)
        return false;
    if (is_binary && picture->max == UINT8_MAX)
        return true;

    int byte = 0;
    for (size_t x = 0; x < count; x++) {
        int value = !is_binary                 ? read_sample(stream, kind, x, &byte)
                    : picture_is_wide(picture) ? row[2 * x] << 8 | row[2 * x + 1]
                                               : row[x];
        if (value < 0 || value > picture->max)
            return false;
        picture_set(picture, y * count + x, value);
    }
    return true;
}

static enum status pnm_decode(struct frame_file *file, struct picture *picture)
{
    struct header header;
    if (!read_header(file->stream, &header))
        return file_damaged(file, "its PNM header is not valid");

    picture->channels = header.channels;
    picture->max = header.max;
    int pixels_per_byte = header.kind == 4 ? 8 : 1;
    enum status status =
        picture_file_allocate(file, picture, header.width, header.height, pixels_per_byte);
    for (int y = 0; status == STATUS_OK && y < picture->height; y++) {
        if (!read_row(file->stream, header.kind, picture, y))
            status = file_damaged(file, "a sample is not a number up to its maximum value");
    }
    if (status == STATUS_OK && header.channels == 4 && starts_with(header.tuple_type, "CMYK"))
        picture_cmyk_to_rgb(picture, false);
    return status;
}

/* Writes each sample `copies` times, which turns grey into RGB. */
static enum status write_samples(FILE *stream, const struct picture *picture, int copies)
{
    size_t count = picture_row_samples(picture) * picture->height;
    if (copies == 1 && !picture_is_wide(picture)) {
        (void)fwrite(picture->samples, 1, count, stream);
        return STATUS_OK;
    }
    for (size_t i = 0; i < count; i++) {
        int value = picture_get(picture, i);
        for (int copy = 0; copy < copies; copy++) {
            if (picture_is_wide(picture))
                (void)putc_unlocked(value >> 8, stream);
            (void)putc_unlocked(value & 0xff, stream);
        }
    }
    return STATUS_OK;
}

static enum status pnm_encode(struct frame_file *file, const struct picture *picture)
{
    int channels = file->format == &ppm_format ? 3 : picture->channels;
    (void)fprintf(file->stream, "P%d\n%d %d\n%d\n", channels == 3 ? 6 : 5, picture->width,
                  picture->height, picture->max);
    return write_samples(file->stream, picture, channels / picture->channels);
}

static enum status pam_encode(struct frame_file *file, const struct picture *picture)
{
    static const char *const types[] = {"GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"};
    (void)fprintf(file->stream,
                  "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nTUPLTYPE %s\nENDHDR\n",
                  picture->width, picture->height, picture->channels, picture->max,
                  types[picture->channels - 1]);
    return write_samples(file->stream, picture, 1);
}

static enum status pbm_encode(struct frame_file *file, const struct picture *picture)
{
    if (picture_loss(picture, frame_format_find(VX_DF_IMAGE_U1)))
        return file_unwritable(file, "PBM holds only 0 and 255, and the image has other values");

    (void)fprintf(file->stream, "P4\n%d %d\n", picture->width, picture->height);
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = picture_row(picture, y);
        for (int start = 0; start < picture->width; start += 8) {
            int byte = 0;
            for (int bit = 0; bit < 8 && bit < picture->width - start; bit++)
                byte |= row[start + bit] ? 0 : 0x80 >> bit;
            (void)putc_unlocked(byte, file->stream);
        }
    }
    return STATUS_OK;
}

#define NETPBM_FORMAT(title, ending, image_formats, encoder)                                   \
    {                                                                                          \
        .name = (title), .endings = (ending), .images = (image_formats), .pixels = PIXELS_RGB, \
        PICTURE_FILE, .decode = pnm_decode, .encode = (encoder),                               \
    }

const struct file_format pbm_format = NETPBM_FORMAT("PBM", ".pbm ", "U001 U008", pbm_encode);
const struct file_format pgm_format = NETPBM_FORMAT("PGM", ".pgm ", GREY_IMAGES, pnm_encode);
const struct file_format ppm_format =
    NETPBM_FORMAT("PPM", ".ppm ", GREY_IMAGES " RGB2 RGB4 " YUV_IMAGES, pnm_encode);
const struct file_format pnm_format =
    NETPBM_FORMAT("PNM", ".pnm ", GREY_IMAGES " RGB2 RGB4 " YUV_IMAGES, pnm_encode);
const struct file_format pam_format = NETPBM_FORMAT("PAM", ".pam ", INTEGER_IMAGES, pam_encode);
