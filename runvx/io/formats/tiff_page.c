/* One page of a TIFF file, as a picture. libtiff unpacks strips and tiles; this lays them out. */
#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "base/arith.h"
#include "io/formats/tiff.h"
#include "io/picture_file.h"

struct page {
    struct frame_file *file;
    struct tiff *tiff;
    uint32_t width, height;
    uint16_t bits, samples, format, photometric, planar, compression, orientation;
    bool is_tiled;
    uint32_t block_width, block_height; /* of a strip or a tile */
};

static struct page read_tags(struct frame_file *file, struct tiff *tiff)
{
    TIFF *handle = tiff->handle;
    struct page page = {.file = file, .tiff = tiff, .is_tiled = libtiff.TIFFIsTiled(handle)};
    libtiff.TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &page.width);
    libtiff.TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &page.height);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_BITSPERSAMPLE, &page.bits);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLESPERPIXEL, &page.samples);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_SAMPLEFORMAT, &page.format);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_PLANARCONFIG, &page.planar);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_COMPRESSION, &page.compression);
    libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_ORIENTATION, &page.orientation);
    if (!libtiff.TIFFGetField(handle, TIFFTAG_PHOTOMETRIC, &page.photometric))
        page.photometric = page.bits == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;

    if (page.is_tiled) {
        libtiff.TIFFGetField(handle, TIFFTAG_TILEWIDTH, &page.block_width);
        libtiff.TIFFGetField(handle, TIFFTAG_TILELENGTH, &page.block_height);
    } else {
        libtiff.TIFFGetFieldDefaulted(handle, TIFFTAG_ROWSPERSTRIP, &page.block_height);
        page.block_width = page.width;
        page.block_height = min_of(page.block_height, page.height);
    }
    return page;
}

static enum status fail_damaged(const struct page *page, const char *reason)
{
    const struct tiff *tiff = page->tiff;
    return seekable_damaged(&tiff->bytes, page->file, *tiff->message ? tiff->message : reason);
}

static enum status fail_unread(const struct page *page, const char *what, int number)
{
    return fail_input(page->file->request->place, "'%s' is a TIFF with %s %d, which is not read",
                      page->file->path, what, number);
}

static enum status allocate(const struct page *page, struct picture *picture)
{
    return picture_file_allocate_turned(page->file, picture, page->width, page->height,
                                        page->compression == COMPRESSION_NONE ? 8 : 0,
                                        page->orientation);
}

static enum status choose_type(const struct page *page, struct picture *picture)
{
    int bits = page->bits;
    bool is_unsigned = page->format == SAMPLEFORMAT_UINT || page->format == SAMPLEFORMAT_VOID;
    if (is_unsigned && bits >= 1 && bits <= 16) {
        picture->max = (1 << bits) - 1;
        return STATUS_OK;
    }

    /* For 8, 16, 32 and 64 bits. No image has 64-bit integers, but NumPy makes them unasked. */
    static const vx_enum whole[] = {0, 0, VX_TYPE_UINT32, VX_TYPE_UINT32};
    static const vx_enum signs[] = {VX_TYPE_INT8, VX_TYPE_INT16, VX_TYPE_INT32, VX_TYPE_INT32};
    static const vx_enum reals[] = {0, VX_TYPE_FLOAT16, VX_TYPE_FLOAT32, VX_TYPE_FLOAT64};
    const vx_enum *types = is_unsigned                           ? whole
                           : page->format == SAMPLEFORMAT_INT    ? signs
                           : page->format == SAMPLEFORMAT_IEEEFP ? reals
                                                                 : NULL;
    if (!types)
        return fail_unread(page, "the sample format", page->format);
    if (bits == 8 || bits == 16 || bits == 32 || bits == 64)
        picture->type = types[log2_up(bits / 8)];
    return picture->type ? STATUS_OK : fail_unread(page, "samples of a bit depth of", bits);
}

/* Sizes other than whole words are packed from the high bit on. */
static int packed_sample(const uint8_t *row, size_t index, int bits)
{
    int value = 0;
    for (size_t bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

/* To every `step`-th sample from `at` on. False if a 64-bit integer needs more than 32. */
static bool place_samples(const struct page *page, struct picture *picture, size_t at, size_t step,
                          const uint8_t *row, size_t count)
{
    size_t size = picture_sample_bytes(picture);
    uint8_t *to = (uint8_t *)picture->samples + at * size;
    if (page->bits == 8 * size && step == 1) {
        memcpy(to, row, count * size);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (page->bits % 8) {
            picture_set(picture, at + i * step, packed_sample(row, i, page->bits));
            continue;
        }
        memcpy(to + i * step * size, row + i * (page->bits / 8), size);
        if (page->bits == 8 * size)
            continue;
        int64_t wide;
        memcpy(&wide, row + i * sizeof wide, sizeof wide);
        if (wide != (picture->type == VX_TYPE_INT32 ? (int64_t)(int32_t)wide : (uint32_t)wide))
            return false;
    }
    return true;
}

/* libtiff would take the header for a block at offset 0, and read on past a plain one's end. */
static bool read_block(const struct page *page, uint32_t index, uint8_t *block, tmsize_t size)
{
    TIFF *handle = page->tiff->handle;
    uint64_t least = page->compression == COMPRESSION_NONE ? size : 1;
    uint64_t offset = libtiff.TIFFGetStrileOffset(handle, index);
    uint64_t count = libtiff.TIFFGetStrileByteCount(handle, index);
    if (offset == 0 || count < least)
        return false;
    if (count > least && page->compression == COMPRESSION_NONE) /* its padding is the page's too */
        page->tiff->bytes.reached = max_of(
            page->tiff->bytes.reached, min_of(offset + count, seekable_size(&page->tiff->bytes)));
    tmsize_t got = page->is_tiled ? libtiff.TIFFReadEncodedTile(handle, index, block, size)
                                  : libtiff.TIFFReadEncodedStrip(handle, index, block, size);
    return got == size && !*page->tiff->message;
}

static enum status read_blocks(const struct page *page, struct picture *picture)
{
    size_t planes = page->planar == PLANARCONFIG_SEPARATE ? page->samples : 1;
    size_t samples = page->samples / planes;
    size_t row_bytes = (page->block_width * samples * page->bits + 7) / 8;
    if (row_bytes == 0 || page->block_height == 0 ||
        (uint64_t)page->block_width * page->block_height > RVX_MAX_PIXELS)
        return fail_damaged(page, "its tiles are of an impossible size");
    uint8_t *block = calloc(page->block_height, row_bytes);
    if (!block)
        return fail_memory(page->file->request->place);

    size_t across = divide_up(page->width, page->block_width);
    size_t down = divide_up(page->height, page->block_height);
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < planes * down * across; i++) {
        size_t left = i % across * page->block_width, top = i / across % down * page->block_height;
        size_t columns = min_of(page->block_width, page->width - left);
        size_t rows = min_of(page->block_height, page->height - top);
        if (!read_block(page, i, block, row_bytes * (page->is_tiled ? page->block_height : rows)))
            status = fail_damaged(page, "a strip or a tile is missing or too short");
        for (size_t y = 0; status == STATUS_OK && y < rows; y++) {
            size_t at = ((top + y) * page->width + left) * page->samples + i / across / down;
            if (!place_samples(page, picture, at, planes, block + y * row_bytes, columns * samples))
                status = fail_unread(page, "integers that need a bit depth of", page->bits);
        }
    }
    free(block);
    return status;
}

static void invert_grey(struct picture *picture)
{
    size_t end = picture_row_samples(picture) * picture->height;
    for (size_t at = 0; at < end; at += picture->channels) {
        if (picture->type)
            ((uint32_t *)picture->samples)[at] ^= UINT32_MAX;
        else
            picture_set(picture, at, picture->max - picture_get(picture, at));
    }
}

/* Programs spread an 8-bit colour over 16 bits in one of two ways, and the oldest not at all. */
static int palette_shift(uint16_t *const maps[3], int count, int *max)
{
    bool is_low = true, is_spread = true;
    for (int i = 0; i < 3 * count; i++) {
        int value = maps[i % 3][i / 3];
        is_low &= value <= UINT8_MAX;
        is_spread &= value % 256 == 0 || value % 257 == 0;
    }
    *max = is_low || is_spread ? UINT8_MAX : UINT16_MAX;
    return is_spread ? 8 : 0;
}

static enum status apply_palette(const struct page *page, struct picture *picture)
{
    uint16_t *maps[3];
    if (!libtiff.TIFFGetField(page->tiff->handle, TIFFTAG_COLORMAP, maps, maps + 1, maps + 2))
        return fail_damaged(page, "it lacks its palette");
    struct picture colours = *picture;
    colours.channels += 2;
    int shift = palette_shift(maps, picture->max + 1, &colours.max);
    if (!picture_allocate(&colours))
        return fail_memory(page->file->request->place);

    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        int index = picture_get(picture, i * picture->channels);
        for (int c = 0; c < 3; c++)
            picture_set(&colours, i * colours.channels + c, maps[c][index] >> shift);
        if (colours.channels == 4) {
            int64_t alpha = picture_get(picture, 2 * i + 1);
            picture_set(&colours, 4 * i + 3, alpha * colours.max / picture->max);
        }
    }
    picture_free(picture);
    *picture = colours;
    return STATUS_OK;
}

/* Three or four grey samples are colour: programs for maps and for arrays mark it so. */
static enum status check_colours(const struct page *page, const struct picture *picture)
{
    int least = 1, most = 4;
    bool suits_type = true;
    uint16_t inks = INKSET_CMYK;
    switch (page->photometric) {
    case PHOTOMETRIC_MINISBLACK:
        break;
    case PHOTOMETRIC_RGB:
        least = 3;
        break;
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_PALETTE:
        most = 2;
        suits_type = !picture->type || (picture->type == VX_TYPE_UINT32 && page->bits == 32 &&
                                        page->photometric == PHOTOMETRIC_MINISWHITE);
        break;
    case PHOTOMETRIC_SEPARATED:
        libtiff.TIFFGetField(page->tiff->handle, TIFFTAG_INKSET, &inks);
        least = 4, most = 5;
        suits_type = !picture->type && inks == INKSET_CMYK;
        break;
    case PHOTOMETRIC_CFA:
        most = 1;
        break;
    default:
        suits_type = false;
    }
    if (!suits_type)
        return fail_unread(page, "such samples in the colour model", page->photometric);
    return page->samples >= least && page->samples <= most
               ? STATUS_OK
               : fail_unread(page, "a channel count of", page->samples);
}

static enum status decode_samples(const struct page *page, struct picture *picture)
{
    picture->channels = page->samples;
    enum status status = choose_type(page, picture);
    if (status == STATUS_OK)
        status = check_colours(page, picture);
    if (status == STATUS_OK)
        status = allocate(page, picture);
    if (status == STATUS_OK)
        status = read_blocks(page, picture);
    if (status != STATUS_OK)
        return status;

    if (page->photometric == PHOTOMETRIC_MINISWHITE)
        invert_grey(picture);
    if (page->photometric == PHOTOMETRIC_SEPARATED)
        picture_cmyk_to_rgb(picture, false);
    return page->photometric == PHOTOMETRIC_PALETTE ? apply_palette(page, picture) : STATUS_OK;
}

/* YCbCr and Lab take arithmetic that libtiff has. It gives RGBA. */
static enum status decode_converted(const struct page *page, struct picture *picture)
{
    if (page->samples > 3)
        return fail_unread(page, "YCbCr or Lab and a channel count of", page->samples);
    *picture = (struct picture){.channels = 4, .max = UINT8_MAX};
    enum status status = allocate(page, picture);
    if (status != STATUS_OK)
        return status;

    char reason[1024] = "";
    TIFFRGBAImage image;
    if (!libtiff.TIFFRGBAImageBegin(&image, page->tiff->handle, true, reason))
        return fail_input(page->file->request->place, "cannot read '%s': %s", page->file->path,
                          reason);
    image.req_orientation = image.orientation; /* as stored, since it cannot transpose */
    bool is_read = libtiff.TIFFRGBAImageGet(&image, picture->samples, page->width, page->height);
    libtiff.TIFFRGBAImageEnd(&image);
    picture_drop_alpha(picture);
    return is_read && !*page->tiff->message ? STATUS_OK : fail_damaged(page, "it has no pixels");
}

static bool is_lossy(const struct page *page)
{
    return page->compression == COMPRESSION_JPEG || page->compression == COMPRESSION_OJPEG;
}

enum status tiff_decode_page(struct frame_file *file, struct tiff *tiff, struct picture *picture)
{
    struct page page = read_tags(file, tiff);
    if (!libtiff.TIFFIsCODECConfigured(page.compression))
        return fail_unread(&page, "the compression", page.compression);
    uint32_t slices = 1;
    libtiff.TIFFGetField(tiff->handle, TIFFTAG_IMAGEDEPTH, &slices);
    if (slices > 1)
        return fail_unread(&page, "a volume whose depth is", slices);

    *tiff->message = '\0';
    tiff->is_decoding = true;
    bool is_converted =
        page.photometric == PHOTOMETRIC_YCBCR || page.photometric == PHOTOMETRIC_CIELAB;
    enum status status =
        is_converted ? decode_converted(&page, picture) : decode_samples(&page, picture);
    tiff->is_decoding = false;
    if (status == STATUS_OK && !picture_orient(picture, page.orientation))
        return fail_memory(file->request->place);
    return status == STATUS_OK && is_lossy(&page)
               ? file_check_lossy(file, "a TIFF with JPEG compression")
               : status;
}
