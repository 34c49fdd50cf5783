/* TIFF, through libtiff: the file, its chain of pages, and writing. */
#include "io/formats/tiff.h"

#include <string.h>

#include "base/arith.h"
#include "io/picture_file.h"

enum {
    STRIP_BYTES = 256 << 10,
};

struct libtiff libtiff;

static struct lazy_library library = {
    .soname = SONAME_tiff,
    .names = (const char *const[]){TIFF_FUNCTIONS(LAZY_NAME) NULL},
    .functions = &libtiff,
};

static tmsize_t on_read(thandle_t owner, void *bytes, tmsize_t size)
{
    struct tiff *tiff = owner;
    size_t done = seekable_read(&tiff->bytes, tiff->position, bytes, size);
    tiff->position += done;
    return done;
}

static tmsize_t on_write(thandle_t owner, void *bytes, tmsize_t size)
{
    struct tiff *tiff = owner;
    size_t done = seekable_write(&tiff->bytes, tiff->position, bytes, size);
    tiff->position += done;
    return done;
}

static toff_t on_size(thandle_t owner)
{
    return seekable_size(&((struct tiff *)owner)->bytes);
}

static toff_t on_seek(thandle_t owner, toff_t offset, int from)
{
    struct tiff *tiff = owner;
    uint64_t origin = from == SEEK_END ? on_size(tiff) : from == SEEK_CUR ? tiff->position : 0;
    return tiff->position = origin + offset;
}

static int on_close(thandle_t owner)
{
    (void)owner;
    return 0;
}

PRINTF_LIKE(4, 0)
static int on_error(TIFF *handle, void *owner, const char *module, const char *format, va_list args)
{
    (void)handle, (void)module;
    struct tiff *tiff = owner;
    if (!*tiff->message)
        (void)vsnprintf(tiff->message, sizeof tiff->message, format, args);
    return 1;
}

/* Where data is corrupt a decoder warns and goes on. These few are about a file's style alone. */
PRINTF_LIKE(4, 0)
static int on_warning(TIFF *handle, void *owner, const char *module, const char *format,
                      va_list args)
{
    static const char *const harmless[] = {"ld-style", "progressive", "strip size exceeds"};
    bool is_harmless = !((struct tiff *)owner)->is_decoding;
    for (size_t i = 0; i < ARRAY_COUNT(harmless); i++)
        is_harmless |= strstr(format, harmless[i]) != NULL;
    return is_harmless ? 1 : on_error(handle, owner, module, format, args);
}

static void free_tiff(struct pages *pages)
{
    struct tiff *tiff = (struct tiff *)pages;
    if (tiff->handle)
        libtiff.TIFFCleanup(tiff->handle);
    seekable_close(&tiff->bytes);
    free(tiff);
}

/* Sets `file->pages` to a struct tiff. `mode` is that of TIFFOpen. */
static enum status open_tiff(struct frame_file *file, const char *mode)
{
    struct place place = file->request->place;
    enum status status = lazy_load(&library, place, file->path);
    if (status != STATUS_OK)
        return status;
    struct tiff *tiff = calloc(1, sizeof *tiff);
    if (!tiff)
        return fail_memory(place);
    tiff->pages.free = free_tiff;
    file->pages = &tiff->pages;

    bool writes = *mode == 'w';
    status = writes ? seekable_to_write(&tiff->bytes, file) : seekable_to_read(&tiff->bytes, file);
    if (status != STATUS_OK)
        return status;
    TIFFOpenOptions *options = libtiff.TIFFOpenOptionsAlloc();
    if (!options)
        return fail_memory(place);
    libtiff.TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, tiff);
    libtiff.TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, tiff);
    tiff->handle = libtiff.TIFFClientOpenExt("TIFF", mode, tiff, on_read, on_write, on_seek,
                                             on_close, on_size, NULL, NULL, options);
    libtiff.TIFFOpenOptionsFree(options);
    if (writes)
        return tiff->handle ? STATUS_OK : seekable_unwritable(&tiff->bytes, file, tiff->message);
    return tiff->handle && !tiff->bytes.is_cut
               ? STATUS_OK
               : seekable_damaged(&tiff->bytes, file, tiff->message);
}

/* Rather than a thumbnail or a mask. */
static bool is_page(TIFF *handle)
{
    uint32_t kind = 0;
    uint16_t photometric = 0;
    libtiff.TIFFGetField(handle, TIFFTAG_SUBFILETYPE, &kind);
    libtiff.TIFFGetField(handle, TIFFTAG_PHOTOMETRIC, &photometric);
    return !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) && photometric != PHOTOMETRIC_MASK;
}

/* What is not read may look like a further picture, so the search for one is called off. */
static void leave_unread(struct tiff *tiff)
{
    tiff->bytes.reached = seekable_size(&tiff->bytes);
}

static enum status find_next_page(struct frame_file *file, struct tiff *tiff)
{
    tiff->pages.has_more = false;
    while (!tiff->pages.has_more && !libtiff.TIFFLastDirectory(tiff->handle)) {
        *tiff->message = '\0';
        if (!libtiff.TIFFReadDirectory(tiff->handle) || tiff->bytes.is_cut) {
            return seekable_damaged(&tiff->bytes, file,
                                    *tiff->message ? tiff->message : "its pages form a ring");
        }
        tiff->pages.has_more = is_page(tiff->handle);
        if (!tiff->pages.has_more)
            leave_unread(tiff);
    }
    if (!tiff->pages.has_more)
        seekable_pass(&tiff->bytes, file);
    return STATUS_OK;
}

/* Reading the last directory again gives its link to the next. */
static enum status catch_up(struct frame_file *file)
{
    struct tiff *tiff = (struct tiff *)file->pages;
    if (!libtiff.TIFFSetSubDirectory(tiff->handle, libtiff.TIFFCurrentDirOffset(tiff->handle)))
        return seekable_damaged(&tiff->bytes, file, tiff->message);
    return find_next_page(file, tiff);
}

static bool has_branches(TIFF *handle)
{
    uint16_t count;
    uint64_t offset, *offsets;
    return libtiff.TIFFGetField(handle, TIFFTAG_SUBIFD, &count, &offsets) ||
           libtiff.TIFFGetField(handle, TIFFTAG_EXIFIFD, &offset);
}

static enum status next_page(struct frame_file *file, struct picture *picture)
{
    struct tiff *tiff = (struct tiff *)file->pages;
    if (!picture || has_branches(tiff->handle))
        leave_unread(tiff);
    enum status status = picture ? tiff_decode_page(file, tiff, picture) : STATUS_OK;
    return status == STATUS_OK ? find_next_page(file, tiff) : status;
}

/* ImageJ and tifffile may give a stack one directory, and tell of the rest in its description. */
static bool is_bare_stack(TIFF *handle)
{
    const char *text = "";
    libtiff.TIFFGetField(handle, TIFFTAG_IMAGEDESCRIPTION, &text);
    const char *count = starts_with(text, "ImageJ=") ? strstr(text, "\nimages=") : NULL;
    bool has_more = count ? strtol(strchr(count, '=') + 1, NULL, 10) > 1
                          : strstr(text, "\"truncated\": true") != NULL;
    return has_more && libtiff.TIFFLastDirectory(handle);
}

/* One page that was saved from a stack may still have its description, but not its pixels. */
static enum status decode_bare_stack(struct frame_file *file, struct tiff *tiff,
                                     struct picture *picture)
{
    enum status status = tiff_decode_page(file, tiff, picture);
    if (status != STATUS_OK ||
        seekable_size(&tiff->bytes) <
            tiff->bytes.reached + picture->height * picture_row_bytes(picture))
        return status == STATUS_OK ? find_next_page(file, tiff) : status;
    return fail_input(file->request->place, "'%s' is a stack with no pages, which is not read",
                      file->path);
}

static enum status tiff_decode(struct frame_file *file, struct picture *picture)
{
    enum status status = open_tiff(file, "rm");
    if (status != STATUS_OK)
        return status;
    struct tiff *tiff = (struct tiff *)file->pages;
    tiff->pages.next = next_page;
    tiff->pages.catch_up = catch_up;
    if (is_bare_stack(tiff->handle))
        return decode_bare_stack(file, tiff, picture);

    /* A lone thumbnail counts as a page: it was saved from a larger file, and kept its mark. */
    if (is_page(tiff->handle) ||
        (libtiff.TIFFLastDirectory(tiff->handle) && !has_branches(tiff->handle)))
        return next_page(file, picture);
    leave_unread(tiff);
    status = find_next_page(file, tiff);
    if (status == STATUS_OK && !tiff->pages.has_more)
        return fail_input(file->request->place, "'%s' has no page, only thumbnails and masks",
                          file->path);
    return status == STATUS_OK ? next_page(file, picture) : status;
}

/* Only BigTIFF goes beyond 4 GiB, and not every program reads it. */
static enum status tiff_start(struct frame_file *file)
{
    return open_tiff(file, frame_bytes(&file->request->shape) < 1 << 30 ? "wl" : "wl8");
}

static void describe_page(TIFF *handle, const struct picture *picture, int strip_rows)
{
    vx_enum type = picture->type;
    int format = !type || type == VX_TYPE_UINT32                  ? SAMPLEFORMAT_UINT
                 : type == VX_TYPE_INT16 || type == VX_TYPE_INT32 ? SAMPLEFORMAT_INT
                                                                  : SAMPLEFORMAT_IEEEFP;
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, picture->width},
        {TIFFTAG_IMAGELENGTH, picture->height},
        {TIFFTAG_SAMPLESPERPIXEL, picture->channels},
        {TIFFTAG_BITSPERSAMPLE, 8 * picture_sample_bytes(picture)},
        {TIFFTAG_SAMPLEFORMAT, format},
        {TIFFTAG_PHOTOMETRIC, picture->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_ROWSPERSTRIP, strip_rows},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_ZIPQUALITY, 3},
        {TIFFTAG_PREDICTOR, type ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL},
    };
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++)
        libtiff.TIFFSetField(handle, fields[i][0], fields[i][1]);
    if (picture->channels == 4)
        libtiff.TIFFSetField(handle, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA});
}

static enum status tiff_encode(struct frame_file *file, const struct picture *picture)
{
    struct tiff *tiff = (struct tiff *)file->pages;
    size_t row_bytes = picture_row_bytes(picture);
    int strip_rows = min_of(divide_up(STRIP_BYTES, row_bytes), picture->height);
    describe_page(tiff->handle, picture, strip_rows);

    bool ok = true;
    for (int y = 0; ok && y < picture->height; y += strip_rows) {
        tmsize_t size = row_bytes * min_of(strip_rows, picture->height - y);
        ok = libtiff.TIFFWriteEncodedStrip(tiff->handle, y / strip_rows, picture_row(picture, y),
                                           size) == size;
    }
    ok = ok && libtiff.TIFFWriteDirectory(tiff->handle) && !*tiff->message;
    return ok ? STATUS_OK : seekable_unwritable(&tiff->bytes, file, tiff->message);
}

static enum status tiff_finish(struct frame_file *file)
{
    return seekable_finish(&((struct tiff *)file->pages)->bytes, file);
}

const struct file_format tiff_format = {
    .name = "TIFF",
    .endings = ".tif .tiff ",
    .pixels = PIXELS_RGB,
    .has_pages = true,
    .has_sign = true,
    PICTURE_FILE,
    .start = tiff_start,
    .finish = tiff_finish,
    .decode = tiff_decode,
    .encode = tiff_encode,
};
