#include "io/formats/jpeg_extras.h"

#include <libexif/exif-data.h>
#include <string.h>

#include "io/known.h"
#include "io/lazy.h"
#include "io/stream.h"

enum {
    SOF0 = 0xc0,
    SOF2 = 0xc2,
    RST0 = 0xd0,
    SOI = 0xd8,
    EOI = 0xd9,
    APP1 = 0xe1,
    APP2 = 0xe2,
};

// clang-format off
#define EXIF_FUNCTIONS(X)                                                            \
    X(exif_data_new_from_data) X(exif_data_get_byte_order) X(exif_content_get_entry) \
    X(exif_get_short) X(exif_data_unref)
// clang-format on

LAZY_LIBRARY(libexif, SONAME_exif, EXIF_FUNCTIONS);

enum status jpeg_orientation(const struct frame_file *file, const uint8_t *data, size_t size,
                             int *orientation)
{
    enum status status = lazy_load(&libexif_library, file->request->place, file->path);
    if (status != STATUS_OK)
        return status;
    ExifData *exif = libexif.exif_data_new_from_data(data, size);
    if (!exif)
        return fail_memory(file->request->place);
    ExifEntry *entry = libexif.exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->size >= 2)
        *orientation = libexif.exif_get_short(entry->data, libexif.exif_data_get_byte_order(exif));
    libexif.exif_data_unref(exif);
    return STATUS_OK;
}

/* The entry NumberOfImages, in either byte order, as far as the low byte of its value. */
static int count_attached(const uint8_t *index, size_t size)
{
    static const char little[] = "\x01\xb0\4\0\1\0\0\0", big[] = "\xb0\x01\0\4\0\0\0\1\0\0\0";
    const uint8_t *at = memmem(index, size - 1, little, sizeof little - 1);
    if (at)
        return at[sizeof little - 1] - 1;
    at = memmem(index, size - 1, big, sizeof big - 1);
    return at ? at[sizeof big - 1] - 1 : 0;
}

bool jpeg_note_segment(struct jpeg_extras *extras, int marker, const uint8_t *data, size_t size)
{
    if (size < 6)
        return false;
    if (marker >= SOF0 && marker <= SOF2)
        extras->pixels = (int64_t)(data[1] << 8 | data[2]) * (data[3] << 8 | data[4]);
    if (marker == APP2 && memcmp(data, "MPF", 4) == 0)
        extras->attached = count_attached(data, size);
    extras->has_xmp |= marker == APP1 && memcmp(data, "http:", 5) == 0;
    bool is_first_exif = marker == APP1 && memcmp(data, "Exif", 5) == 0 && !extras->has_exif;
    extras->has_exif |= is_first_exif;
    return is_first_exif;
}

/* Goes to the end of the next JPEG picture, without decoding it. */
static struct jpeg_extras pass_picture(FILE *stream)
{
    struct jpeg_extras extras = {0};
    uint8_t data[UINT16_MAX];
    bool has_started = false;
    for (int last = 0, c; (c = getc(stream)) != EOF; last = c) {
        if (last != 0xff || c == 0xff)
            continue;
        if (c == EOI && has_started)
            break;
        has_started |= c == SOI;
        if (!has_started || c < SOF0 || (c >= RST0 && c <= EOI) || fread(data, 2, 1, stream) < 1)
            continue;
        int length = (data[0] << 8 | data[1]) - 2;
        jpeg_note_segment(&extras, c, data, length > 0 ? fread(data, 1, length, stream) : 0);
    }
    return extras;
}

/* Another photograph is as large, or has a camera's data or an index of its own. */
static bool belongs_to(struct jpeg_extras photograph, struct jpeg_extras next)
{
    return next.attached <= 0 &&
           (photograph.attached > 0 || (next.pixels < photograph.pixels && !next.has_exif));
}

void jpeg_pass_trailer(FILE *stream, struct jpeg_extras photograph)
{
    /* A pipe cannot go back, so only the index counts there. */
    if (ftello(stream) < 0) {
        while (photograph.attached-- > 0)
            pass_picture(stream);
        return;
    }
    if (!photograph.has_exif && !photograph.has_xmp && photograph.attached <= 0)
        return;

    for (;; photograph.attached--) {
        int c = stream_skip_padding(stream);
        off_t start = ftello(stream);
        const struct known_format *known = known_ahead(stream);
        if (!known || known->kind != KNOWN_PICTURE) {
            (void)fseeko(stream, 0, SEEK_END);
            return;
        }
        if (c != 0xff || !belongs_to(photograph, pass_picture(stream))) {
            (void)fseeko(stream, start, SEEK_SET);
            return;
        }
    }
}
