#include "io/formats/apng.h"

#include <string.h>
#include <zlib.h>

#include "io/animation.h"

enum {
    CONTROL_BYTES = 26,
    NUMBER_BYTES = 4, /* fcTL and fdAT start with their place among those two kinds */
};

struct apng {
    struct pages pages;
    png_structp png;
    png_infop info;
    png_unknown_chunkp next, end; /* `next` is an fcTL */
    struct picture canvas;
};

static bool is_named(png_const_unknown_chunkp chunk, const char *name)
{
    return memcmp(chunk->name, name, 4) == 0;
}

/* Its width is 0 if it is not valid. */
static struct patch patch_of(png_const_unknown_chunkp control, const struct picture *canvas)
{
    if (control->size != CONTROL_BYTES)
        return (struct patch){0};
    const uint8_t *data = control->data;
    int64_t width = png_get_uint_32(data + 4), height = png_get_uint_32(data + 8);
    int64_t x = png_get_uint_32(data + 12), y = png_get_uint_32(data + 16);
    if (height == 0 || x + width > canvas->width || y + height > canvas->height || data[24] > 2 ||
        data[25] > 1)
        return (struct patch){0};
    return (struct patch){x, y, width, height, .blends = data[25], .afterwards = data[24]};
}

/* NULL if the chunks after acTL are sound. `*bares` is set if the empty canvas ever shows. */
static const char *check_chunks(const struct apng *apng, uint32_t frames, bool *bares)
{
    const struct picture *canvas = &apng->canvas;
    uint32_t count = 0;
    for (png_unknown_chunkp chunk = apng->next; chunk < apng->end; chunk++) {
        bool is_control = is_named(chunk, "fcTL"), is_first = chunk == apng->next;
        bool is_default = !(chunk->location & PNG_AFTER_IDAT);
        if (chunk->size < NUMBER_BYTES || png_get_uint_32(chunk->data) != chunk - apng->next ||
            (is_first ? !is_control : is_default) || is_named(chunk, "acTL"))
            return "the chunks of its animation are out of order";
        if (!is_control)
            continue;

        struct patch patch = patch_of(chunk, canvas);
        bool is_whole = patch.width == canvas->width && patch.height == canvas->height;
        bool has_data = chunk + 1 < apng->end && is_named(chunk + 1, "fdAT");
        if (patch.width == 0 || has_data == is_default || (is_default && !is_whole))
            return "a frame of its animation is not valid";
        *bares |= patch.afterwards == PATCH_IS_CLEARED ||
                  (is_first && (!is_whole || patch.afterwards == PATCH_IS_UNDONE));
        count++;
    }
    return count == frames && count > 0 ? NULL : "it has not as many frames as it says";
}

static void put_chunk(FILE *stream, const char *name, const void *bytes, size_t size)
{
    uint8_t length[4], check[4];
    png_save_uint_32(length, size);
    png_save_uint_32(check, crc32(crc32(0, (const Bytef *)name, 4), size ? bytes : "", size));
    (void)fwrite(length, 1, 4, stream);
    (void)fputs(name, stream);
    (void)fwrite(bytes, 1, size, stream);
    (void)fwrite(check, 1, 4, stream);
}

static void put_colours(FILE *stream, const struct apng *apng, int type)
{
    png_colorp palette;
    png_bytep alphas;
    png_color_16p key;
    int count;
    if (type == PNG_COLOR_TYPE_PALETTE && png_get_PLTE(apng->png, apng->info, &palette, &count))
        put_chunk(stream, "PLTE", palette, count * sizeof *palette);
    if (!png_get_tRNS(apng->png, apng->info, &alphas, &count, &key))
        return;
    uint8_t samples[6];
    png_save_uint_16(samples, type == PNG_COLOR_TYPE_GRAY ? key->gray : key->red);
    png_save_uint_16(samples + 2, key->green);
    png_save_uint_16(samples + 4, key->blue);
    if (type == PNG_COLOR_TYPE_PALETTE)
        put_chunk(stream, "tRNS", alphas, count);
    else
        put_chunk(stream, "tRNS", samples, type == PNG_COLOR_TYPE_GRAY ? 2 : 6);
}

/* Writes the frame whose fcTL has just been taken as a file, and takes its fdAT chunks. */
static void put_frame(FILE *stream, struct apng *apng, struct patch patch)
{
    uint8_t header[13] = {
        [8] = png_get_bit_depth(apng->png, apng->info),
        [9] = png_get_color_type(apng->png, apng->info),
        [12] = png_get_interlace_type(apng->png, apng->info),
    };
    png_save_uint_32(header, patch.width);
    png_save_uint_32(header + 4, patch.height);
    (void)fputs("\x89PNG\r\n\x1a\n", stream);
    put_chunk(stream, "IHDR", header, sizeof header);
    put_colours(stream, apng, header[9]);
    for (; apng->next < apng->end && is_named(apng->next, "fdAT"); apng->next++)
        put_chunk(stream, "IDAT", apng->next->data + NUMBER_BYTES, apng->next->size - NUMBER_BYTES);
    put_chunk(stream, "IEND", "", 0);
}

static enum status decode_patch(struct frame_file *file, struct apng *apng, struct patch patch,
                                struct picture *pixels)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (stream)
        put_frame(stream, apng, patch);
    stream = stream && fclose(stream) == 0 ? fmemopen(bytes, size, "rb") : NULL;
    enum status status =
        stream ? png_decode_stream(file, stream, pixels) : fail_memory(file->request->place);
    if (stream)
        (void)fclose(stream);
    free(bytes);
    return status;
}

/* `pixels` are those of the default image, or zeroed. They are freed. */
static enum status play(struct frame_file *file, struct picture pixels, struct picture *frame)
{
    struct apng *apng = (struct apng *)file->pages;
    struct patch patch = patch_of(apng->next, &apng->canvas);
    patch.blends &= png_get_uint_32(apng->next->data) > 0; /* the first has nothing below it */
    apng->next++;
    enum status status = pixels.samples ? STATUS_OK : decode_patch(file, apng, patch, &pixels);
    if (status == STATUS_OK && !animation_step(&apng->canvas, patch, &pixels, frame))
        status = fail_memory(file->request->place);
    picture_free(&pixels);
    apng->pages.has_more = status == STATUS_OK && apng->next < apng->end;
    return status;
}

static enum status next_frame(struct frame_file *file, struct picture *picture)
{
    struct picture passed = {0};
    enum status status = play(file, (struct picture){0}, picture ? picture : &passed);
    picture_free(&passed);
    return status;
}

static void free_apng(struct pages *pages)
{
    struct apng *apng = (struct apng *)pages;
    png_destroy_read_struct(&apng->png, &apng->info, NULL);
    picture_free(&apng->canvas);
    free(apng);
}

enum status apng_begin(struct frame_file *file, png_structp *png, png_infop *info,
                       struct picture *picture)
{
    png_unknown_chunkp chunks;
    int count = png_get_unknown_chunks(*png, *info, &chunks);
    if (count == 0)
        return STATUS_OK;

    /* The first fcTL may come before acTL. */
    if (count > 1 && is_named(&chunks[1], "acTL")) {
        png_unknown_chunk first = chunks[0];
        chunks[0] = chunks[1];
        chunks[1] = first;
    }
    if (!is_named(chunks, "acTL") || chunks->size != 8)
        return file_damaged(file, "its animation has no valid acTL chunk");

    struct apng *apng = calloc(1, sizeof *apng);
    if (!apng)
        return fail_memory(file->request->place);
    *apng = (struct apng){
        {.next = next_frame, .free = free_apng}, *png, *info, chunks + 1, chunks + count, *picture};
    apng->canvas.samples = NULL;
    file->pages = &apng->pages;
    png_set_error_fn(*png, NULL, NULL, NULL); /* the decoder's context ends here */
    png_set_mem_fn(*png, NULL, NULL, NULL);
    *png = NULL;
    *info = NULL;

    bool bares = false;
    const char *fault = check_chunks(apng, png_get_uint_32(chunks->data), &bares);
    if (fault)
        return file_damaged(file, fault);
    apng->canvas.channels += bares && picture->channels % 2;
    if (!picture_allocate(&apng->canvas))
        return fail_memory(file->request->place);

    if (apng->next->location & PNG_AFTER_IDAT)
        picture_free(picture); /* it is only for programs that know no animation */
    struct picture pixels = *picture;
    picture->samples = NULL;
    return play(file, pixels, picture);
}
