/* PFM: a header as PNM's, then 32-bit floats, grey or RGB, in rows from the bottom. */
#include <ctype.h>
#include <math.h>

#include "gdf/word.h"
#include "io/picture_file.h"
#include "io/stream.h"

/* Takes the one character after it too, or both of a CR LF. */
static bool read_word(FILE *stream, char word[static 32])
{
    if (fscanf(stream, "%31s", word) != 1)
        return false;
    int c = getc(stream);
    if (c == '\r' && stream_peek(stream) == '\n')
        c = getc(stream);
    return isspace(c);
}

static enum status pfm_decode(struct frame_file *file, struct picture *picture)
{
    char words[4][32];
    bool is_valid = true;
    for (int i = 0; is_valid && i < 4; i++)
        is_valid = read_word(file->stream, words[i]);

    /* The scale's sign gives the byte order. Its size names a unit, and changes no sample. */
    int64_t width, height;
    double scale;
    if (!is_valid || words[0][2] || !text_to_integer(words[1], &width) ||
        !text_to_integer(words[2], &height) || !text_to_real(words[3], &scale) || !isnormal(scale))
        return file_damaged(file, "its PFM header is not valid");

    picture->channels = words[0][1] == 'F' ? 3 : 1;
    picture->type = VX_TYPE_FLOAT32;
    enum status status = picture_file_allocate(file, picture, width, height, 1);
    for (int y = picture->height - 1; status == STATUS_OK && y >= 0; y--) {
        uint32_t *row = (uint32_t *)picture_row(picture, y);
        if (fread(row, picture_row_bytes(picture), 1, file->stream) < 1)
            return file_damaged(file, "");
        for (size_t x = 0; scale > 0 && x < picture_row_samples(picture); x++)
            row[x] = __builtin_bswap32(row[x]);
    }
    return status;
}

static enum status pfm_encode(struct frame_file *file, const struct picture *picture)
{
    (void)fprintf(file->stream, "P%c\n%d %d\n-1.0\n", picture->channels == 3 ? 'F' : 'f',
                  picture->width, picture->height);
    for (int y = picture->height - 1; y >= 0; y--)
        (void)fwrite(picture_row(picture, y), picture_row_bytes(picture), 1, file->stream);
    return STATUS_OK;
}

const struct file_format pfm_format = {
    .name = "PFM",
    .endings = ".pfm ",
    .images = "F032 F332 RGB4",
    .has_floats = true,
    .pixels = PIXELS_RGB,
    .has_pages = true,
    PICTURE_FILE,
    .decode = pfm_decode,
    .encode = pfm_encode,
};
