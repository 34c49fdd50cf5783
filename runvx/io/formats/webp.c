/* WebP, through libwebp. It is written with no loss, and as an animation if it gets two frames. */
#include <string.h>
#include <webp/demux.h>
#include <webp/encode.h>

#include "io/animation.h"
#include "io/lazy.h"
#include "io/picture_file.h"
#include "io/seekable.h"

enum {
    HEADER_BYTES = 12,    /* RIFF, the size of what follows, and WEBP */
    ANIMATION_BYTES = 44, /* up to the first frame, as it is written here */
    FORMAT_LOSSLESS = 2,
    FRAME_MILLISECONDS = 40,
};

// clang-format off
#define WEBP_FUNCTIONS(X)                                                                    \
    X(WebPGetFeaturesInternal) X(WebPDecodeRGBInto) X(WebPDecodeRGBAInto)                    \
    X(WebPConfigInitInternal) X(WebPPictureInitInternal) X(WebPEncode) X(WebPPictureFree)    \
    X(WebPMemoryWrite) X(WebPMemoryWriterClear)
#define DEMUX_FUNCTIONS(X)                                                                   \
    X(WebPDemuxInternal) X(WebPDemuxGetI) X(WebPDemuxGetFrame) X(WebPDemuxDelete)
// clang-format on

LAZY_LIBRARY(libwebp, SONAME_webp, WEBP_FUNCTIONS);
LAZY_LIBRARY(libdemux, SONAME_webpdemux, DEMUX_FUNCTIONS);

struct reader {
    struct pages pages;
    uint8_t *bytes;
    size_t size; /* of the file, when it was last read */
    WebPDemuxer *demuxer;
    struct picture canvas;
    int taken, painted, count; /* frames, which libwebp numbers from 1 */
};

static void free_reader(struct pages *pages)
{
    struct reader *reader = (struct reader *)pages;
    libdemux.WebPDemuxDelete(reader->demuxer);
    picture_free(&reader->canvas);
    free(reader->bytes);
    free(reader);
}

static enum status decode_patch(struct frame_file *file, WebPData data, struct picture *pixels)
{
    WebPBitstreamFeatures features;
    if (libwebp.WebPGetFeaturesInternal(data.bytes, data.size, &features, WEBP_DECODER_ABI_VERSION))
        return file_damaged(file, "a frame has no valid header");
    pixels->channels = features.has_alpha ? 4 : 3;
    if (!picture_allocate(pixels))
        return fail_memory(file->request->place);
    size_t stride = picture_row_bytes(pixels);
    if (!(features.has_alpha ? libwebp.WebPDecodeRGBAInto : libwebp.WebPDecodeRGBInto)(
            data.bytes, data.size, pixels->samples, stride * pixels->height, stride))
        return file_damaged(file, "its pixels cannot be decoded");
    return features.format == FORMAT_LOSSLESS ? STATUS_OK : file_check_lossy(file, "lossy WebP");
}

/* The first frame has nothing to blend with, and keeps the colours of what is transparent. */
static enum status paint(struct frame_file *file, struct reader *reader, struct picture *picture)
{
    WebPIterator frame;
    if (!libdemux.WebPDemuxGetFrame(reader->demuxer, ++reader->painted, &frame))
        return file_damaged(file, "a frame is missing");
    struct patch patch = {
        frame.x_offset,
        frame.y_offset,
        frame.width,
        frame.height,
        .blends = frame.blend_method == WEBP_MUX_BLEND && reader->painted > 1,
        .afterwards =
            frame.dispose_method == WEBP_MUX_DISPOSE_NONE ? PATCH_STAYS : PATCH_IS_CLEARED,
    };
    struct picture pixels = {.width = frame.width, .height = frame.height, .max = UINT8_MAX};
    enum status status = decode_patch(file, frame.fragment, &pixels);
    picture_free(picture);
    if (status == STATUS_OK && !animation_step(&reader->canvas, patch, &pixels, picture))
        status = fail_memory(file->request->place);
    picture_free(&pixels);
    return status;
}

static bool fills_canvas(const struct reader *reader, const WebPIterator *frame)
{
    return frame->width == reader->canvas.width && frame->height == reader->canvas.height;
}

static bool hides_all(const struct reader *reader, int number)
{
    WebPIterator frame;
    return libdemux.WebPDemuxGetFrame(reader->demuxer, number, &frame) &&
           fills_canvas(reader, &frame) && frame.blend_method == WEBP_MUX_NO_BLEND;
}

/* Frames that were passed over are painted only if this one lets them show. */
static enum status next_frame(struct frame_file *file, struct picture *picture)
{
    struct reader *reader = (struct reader *)file->pages;
    reader->pages.has_more = ++reader->taken < reader->count;
    if (picture && hides_all(reader, reader->taken))
        reader->painted = reader->taken - 1;
    enum status status = STATUS_OK;
    while (picture && status == STATUS_OK && reader->painted < reader->taken)
        status = paint(file, reader, picture);
    return status;
}

static bool may_be_transparent(const struct reader *reader)
{
    WebPIterator frame;
    for (int i = 1; libdemux.WebPDemuxGetFrame(reader->demuxer, i, &frame); i++) {
        if (frame.has_alpha || frame.dispose_method != WEBP_MUX_DISPOSE_NONE ||
            (i == 1 && !fills_canvas(reader, &frame)))
            return true;
    }
    return false;
}

static enum status read_whole(struct frame_file *file, struct reader *reader)
{
    uint8_t header[HEADER_BYTES];
    uint32_t rest;
    if (fread(header, sizeof header, 1, file->stream) < 1 || memcmp(header + 8, "WEBP", 4) != 0)
        return file_damaged(file, "it has no WebP header");
    memcpy(&rest, header + 4, sizeof rest);
    size_t size = (size_t)rest + 8;
    if (size <= sizeof header ||
        (S_ISREG(file->opened.st_mode) && size > (size_t)file->opened.st_size))
        return file_damaged(file, "it is not as long as its header says");
    reader->bytes = malloc(size);
    if (!reader->bytes)
        return fail_memory(file->request->place);
    memcpy(reader->bytes, header, sizeof header);
    reader->size = size;
    return fread(reader->bytes + sizeof header, size - sizeof header, 1, file->stream) == 1
               ? STATUS_OK
               : file_damaged(file, "");
}

static enum status list_frames(struct frame_file *file, struct reader *reader, size_t size)
{
    libdemux.WebPDemuxDelete(reader->demuxer);
    reader->demuxer = libdemux.WebPDemuxInternal(&(WebPData){reader->bytes, size}, false, NULL,
                                                 WEBP_DEMUX_ABI_VERSION);
    if (!reader->demuxer)
        return file_damaged(file, "its chunks are not valid");
    reader->count = libdemux.WebPDemuxGetI(reader->demuxer, WEBP_FF_FRAME_COUNT);
    return STATUS_OK;
}

/*
 * Reads the frames that this run has added, behind the file's header, as an animation of their own.
 * If the file was a still, it has been rewritten with that picture as its first frame.
 */
static enum status catch_up(struct frame_file *file)
{
    struct reader *reader = (struct reader *)file->pages;
    struct seekable bytes = {.descriptor = fileno(file->stream)};
    size_t end = seekable_size(&bytes);
    if (end <= reader->size)
        return STATUS_OK;
    bool was_still = reader->size == (size_t)file->own_size && reader->count == 1;
    size_t start = was_still ? ANIMATION_BYTES : reader->size, size = ANIMATION_BYTES + end - start;
    free(reader->bytes);
    reader->bytes = malloc(size);
    if (!reader->bytes)
        return fail_memory(file->request->place);
    if (seekable_read(&bytes, 0, reader->bytes, ANIMATION_BYTES) +
            seekable_read(&bytes, start, reader->bytes + ANIMATION_BYTES, end - start) <
        size)
        return seekable_damaged(&bytes, file, "");
    memcpy(reader->bytes + 4, &(uint32_t){size - 8}, 4);

    reader->size = end;
    reader->taken = was_still;
    reader->pages.has_more = true;
    picture_free(&reader->canvas);
    reader->canvas.channels = reader->bytes[HEADER_BYTES + 8] & ALPHA_FLAG ? 4 : 3;
    return picture_allocate(&reader->canvas) ? list_frames(file, reader, size)
                                             : fail_memory(file->request->place);
}

static enum status webp_decode(struct frame_file *file, struct picture *picture)
{
    struct place place = file->request->place;
    enum status status = lazy_load(&libwebp_library, place, file->path);
    if (status == STATUS_OK)
        status = lazy_load(&libdemux_library, place, file->path);
    if (status != STATUS_OK)
        return status;
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return fail_memory(place);
    reader->pages = (struct pages){.next = next_frame, .free = free_reader, .catch_up = catch_up};
    file->pages = &reader->pages;

    status = read_whole(file, reader);
    if (status == STATUS_OK)
        status = list_frames(file, reader, reader->size);
    if (status != STATUS_OK)
        return status;

    const WebPDemuxer *demuxer = reader->demuxer;
    reader->canvas.max = UINT8_MAX;
    reader->canvas.width = libdemux.WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    reader->canvas.height = libdemux.WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    reader->canvas.channels = may_be_transparent(reader) ? 4 : 3;
    status = picture_file_allocate(file, &reader->canvas, reader->canvas.width,
                                   reader->canvas.height, 0);
    return status == STATUS_OK ? next_frame(file, picture) : status;
}

/* libwebp would join frames only at the end, but the file has to be whole after each. */
struct writer {
    struct pages pages;
    struct seekable bytes;
    uint64_t size;
    WebPMemoryWriter first; /* the first frame, as a file of its own */
};

static void free_writer(struct pages *pages)
{
    struct writer *writer = (struct writer *)pages;
    libwebp.WebPMemoryWriterClear(&writer->first);
    seekable_close(&writer->bytes);
    free(writer);
}

static enum status webp_start(struct frame_file *file)
{
    struct place place = file->request->place;
    enum status status = lazy_load(&libwebp_library, place, file->path);
    if (status != STATUS_OK)
        return status;
    struct writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return fail_memory(place);
    writer->pages.free = free_writer;
    file->pages = &writer->pages;
    return seekable_to_write(&writer->bytes, file);
}

static void put(struct writer *writer, const void *bytes, size_t size)
{
    writer->size += seekable_write(&writer->bytes, writer->size, bytes, size);
}

/* The low bytes of a number, which come first here as in the file. */
static void put_number(struct writer *writer, uint64_t value, size_t size)
{
    put(writer, &value, size);
}

static void put_size(struct writer *writer, const struct picture *picture)
{
    put_number(writer, picture->width - 1, 3);
    put_number(writer, picture->height - 1, 3);
}

static void put_frame(struct writer *writer, const struct picture *picture, WebPMemoryWriter still)
{
    put(writer, "ANMF", 4);
    put_number(writer, 16 + still.size - HEADER_BYTES, 4);
    put_number(writer, 0, 6); /* its place */
    put_size(writer, picture);
    put_number(writer, FRAME_MILLISECONDS, 3);
    put_number(writer, 2, 1); /* no blending */
    put(writer, still.mem + HEADER_BYTES, still.size - HEADER_BYTES);
}

static void begin_animation(struct writer *writer, const struct picture *picture)
{
    writer->size = HEADER_BYTES;
    put(writer, "VP8X\x0a\0\0\0", 8);
    put_number(writer, ANIMATION_FLAG | (picture->channels == 4 ? ALPHA_FLAG : 0), 4);
    put_size(writer, picture);
    put(writer, "ANIM\6\0\0\0", 8);
    put_number(writer, 0, 6); /* no background, and no end */
    put_frame(writer, picture, writer->first);
}

static bool compress(const struct picture *picture, WebPMemoryWriter *still)
{
    WebPConfig config;
    WebPPicture webp;
    if (!libwebp.WebPConfigInitInternal(&config, WEBP_PRESET_DEFAULT, 25,
                                        WEBP_ENCODER_ABI_VERSION) ||
        !libwebp.WebPPictureInitInternal(&webp, WEBP_ENCODER_ABI_VERSION))
        return false;
    config.lossless = config.exact = true;
    config.method = 1; /* the higher ones are several times slower */

    size_t count = (size_t)picture->width * picture->height, step = picture->channels >= 3;
    uint32_t *argb = calloc(count, sizeof *argb);
    const uint8_t *pixel = picture->samples;
    for (size_t i = 0; argb && i < count; i++, pixel += picture->channels) {
        uint32_t alpha = picture->channels == 4 ? pixel[3] : UINT8_MAX;
        argb[i] = alpha << 24 | pixel[0] << 16 | pixel[step] << 8 | pixel[2 * step];
    }
    webp.use_argb = true;
    webp.argb = argb;
    webp.argb_stride = webp.width = picture->width;
    webp.height = picture->height;
    webp.writer = libwebp.WebPMemoryWrite;
    webp.custom_ptr = still;
    bool is_done = argb && libwebp.WebPEncode(&config, &webp);
    libwebp.WebPPictureFree(&webp);
    free(argb);
    return is_done;
}

static enum status webp_encode(struct frame_file *file, const struct picture *picture)
{
    struct writer *writer = (struct writer *)file->pages;
    if (picture->width > WEBP_MAX_DIMENSION || picture->height > WEBP_MAX_DIMENSION)
        return file_unwritable(file, "WebP has at most 16383 pixels on a side");
    WebPMemoryWriter still = {0};
    if (!compress(picture, &still)) {
        libwebp.WebPMemoryWriterClear(&still);
        return fail_memory(file->request->place);
    }

    if (file->index == 0) {
        put(writer, still.mem, still.size);
        writer->first = still;
    } else {
        if (file->index == 1)
            begin_animation(writer, picture);
        put_frame(writer, picture, still);
        libwebp.WebPMemoryWriterClear(&still);
        seekable_write(&writer->bytes, 4, &(uint32_t){writer->size - 8}, 4);
    }
    return writer->bytes.error || writer->size > UINT32_MAX
               ? seekable_unwritable(&writer->bytes, file, "WebP has at most 4 GiB")
               : STATUS_OK;
}

static enum status webp_finish(struct frame_file *file)
{
    return seekable_finish(&((struct writer *)file->pages)->bytes, file);
}

const struct file_format webp_format = {
    .name = "WebP",
    .endings = ".webp ",
    .images = BYTE_IMAGES,
    .pixels = PIXELS_RGB,
    .has_pages = true,
    PICTURE_FILE,
    .start = webp_start,
    .finish = webp_finish,
    .decode = webp_decode,
    .encode = webp_encode,
};
