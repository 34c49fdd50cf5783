/* OpenEXR, through its core library: the data window of a flat picture, at its finest level. */
#include <OpenEXR/openexr.h>
#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "base/arith.h"
#include "io/formats/exr_rgba.h"
#include "io/lazy.h"
#include "io/picture_file.h"
#include "io/seekable.h"

// clang-format off
#define EXR_FUNCTIONS(X)                                                                          \
    X(exr_start_read) X(exr_start_write) X(exr_finish) X(exr_get_count)                           \
    X(exr_get_storage) X(exr_get_channels) X(exr_get_compression) X(exr_get_data_window)          \
    X(exr_get_scanlines_per_chunk) X(exr_get_tile_sizes) X(exr_read_scanline_chunk_info)          \
    X(exr_read_tile_chunk_info) X(exr_decoding_initialize) X(exr_decoding_run)                    \
    X(exr_decoding_choose_default_routines) X(exr_decoding_destroy) X(exr_add_part)               \
    X(exr_initialize_required_attr_simple) X(exr_add_channel) X(exr_write_header)                 \
    X(exr_write_scanline_chunk_info) X(exr_encoding_initialize) X(exr_encoding_run)               \
    X(exr_encoding_choose_default_routines) X(exr_encoding_destroy)
// clang-format on

LAZY_LIBRARY(libexr, SONAME_OpenEXRCore, EXR_FUNCTIONS);

/* The library's calls return 0 for success. */
struct exr {
    struct frame_file *file;
    struct seekable bytes;
    exr_context_t context;
    char message[200];
    const char *names[4]; /* of the picture's channels */
    bool takes_rgba;      /* see exr_rgba.h */
};

static const vx_enum types[] = {
    [EXR_PIXEL_UINT] = VX_TYPE_UINT32,
    [EXR_PIXEL_HALF] = VX_TYPE_FLOAT16,
    [EXR_PIXEL_FLOAT] = VX_TYPE_FLOAT32,
};

static exr_pixel_type_t type_of(const struct picture *picture)
{
    return picture->type == VX_TYPE_UINT32    ? EXR_PIXEL_UINT
           : picture->type == VX_TYPE_FLOAT16 ? EXR_PIXEL_HALF
                                              : EXR_PIXEL_FLOAT;
}

/* The library holds a lock while it reports, so the handler cannot ask it whose error this is. */
static _Thread_local struct exr *current;

static void on_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code;
    if (!*current->message)
        (void)snprintf(current->message, sizeof current->message, "%s", message);
}

static int64_t on_read(exr_const_context_t context, void *owner, void *bytes, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    return seekable_read(owner, offset, bytes, size);
}

static int64_t on_write(exr_const_context_t context, void *owner, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    return seekable_write(owner, offset, bytes, size);
}

static int64_t on_size(exr_const_context_t context, void *owner)
{
    (void)context;
    return seekable_size(owner);
}

static exr_context_initializer_t settings_for(struct exr *exr)
{
    current = exr;
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = on_error;
    settings.user_data = &exr->bytes;
    settings.read_fn = on_read;
    settings.write_fn = on_write;
    settings.size_fn = on_size;
    settings.max_tile_width = settings.max_tile_height = RVX_MAX_SIDE;
    settings.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    return settings;
}

/* It reads its header in blocks, so a read beyond the end says nothing. */
static enum status fail_damaged(struct exr *exr)
{
    exr->bytes.is_cut = false;
    return seekable_damaged(&exr->bytes, exr->file,
                            *exr->message ? exr->message : "it is not valid EXR");
}

static enum status fail_unread(const struct exr *exr, const char *what)
{
    return fail_input(exr->file->request->place, "'%s' is an EXR file with %s, which is not read",
                      exr->file->path, what);
}

static bool has_channel(const exr_attr_chlist_t *list, const char *name)
{
    for (int i = 0; i < list->num_channels; i++) {
        if (strcmp(list->entries[i].name.str, name) == 0)
            return true;
    }
    return false;
}

/* -1 for one that the picture leaves out. */
static int channel_index(const struct exr *exr, const char *name)
{
    for (int i = 0; i < 4 && exr->names[i]; i++) {
        if (strcmp(exr->names[i], name) == 0)
            return i;
    }
    return -1;
}

/* A channel that is alone is grey whatever its name, as for a depth map. */
static enum status choose_channels(struct exr *exr, const exr_attr_chlist_t *list,
                                   struct picture *picture)
{
    if (has_channel(list, "R") && has_channel(list, "G") && has_channel(list, "B")) {
        memcpy(exr->names, (const char *[4]){"R", "G", "B"}, sizeof exr->names);
        picture->channels = 3;
    } else if (has_channel(list, "Y") && has_channel(list, "RY") && has_channel(list, "BY")) {
        memcpy(exr->names, (const char *[4]){"Y", "RY", "BY"}, sizeof exr->names);
        picture->channels = 3;
        exr->takes_rgba = true;
    } else if (list->num_channels == 1 || has_channel(list, "Y")) {
        exr->names[picture->channels++] = list->num_channels == 1 ? list->entries->name.str : "Y";
    } else {
        return fail_unread(exr, "several channels, but neither RGB nor Y");
    }
    if (list->num_channels > 1 && has_channel(list, "A"))
        exr->names[picture->channels++] = "A";
    if (list->num_channels > picture->channels && exr->file->request->is_golden) {
        return fail_input(exr->file->request->place,
                          "'%s' has channels besides colour and alpha, which cannot be compared",
                          exr->file->path);
    }

    if (exr->takes_rgba) {
        picture->type = VX_TYPE_FLOAT16;
        bool is_colour = has_channel(list, "Y") || picture->channels >= 3;
        return is_colour ? STATUS_OK
                         : fail_unread(exr, "DWA compression of other data than colour");
    }
    for (int i = 0; i < list->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &list->entries[i];
        if (channel->x_sampling != 1 || channel->y_sampling != 1)
            return fail_unread(exr, "subsampled channels");
        if (channel->pixel_type >= ARRAY_COUNT(types))
            return fail_damaged(exr);
        if (channel_index(exr, channel->name.str) < 0)
            continue;
        bool is_mixed = picture->type && picture->type != types[channel->pixel_type];
        picture->type = is_mixed ? VX_TYPE_FLOAT64 : types[channel->pixel_type];
    }
    return STATUS_OK;
}

/* An unpacked chunk holds rows, and each row its channels one after another. */
static void place_chunk(const struct exr *exr, const exr_decode_pipeline_t *chunk,
                        struct picture *picture, int left, int top)
{
    const uint8_t *from = chunk->unpacked_buffer;
    size_t width = chunk->chunk.width;
    for (int y = top; y < top + chunk->chunk.height; y++) {
        for (int c = 0; c < chunk->channel_count; c++) {
            const exr_coding_channel_info_t *channel = &chunk->channels[c];
            vx_enum type = types[channel->data_type];
            size_t size = value_size(type);
            int index = channel_index(exr, channel->channel_name);
            for (size_t x = 0; index >= 0 && x < width; x++) {
                size_t at = ((size_t)y * picture->width + left + x) * picture->channels + index;
                if (type == picture->type)
                    memcpy((uint8_t *)picture->samples + at * size, from + x * size, size);
                else
                    ((double *)picture->samples)[at] = value_number_at(type, from, x);
            }
            from += width * size;
        }
    }
}

static bool fits(const exr_decode_pipeline_t *chunk, int width, int height)
{
    size_t pixel_bytes = 0;
    for (int c = 0; c < chunk->channel_count; c++)
        pixel_bytes += chunk->channels[c].bytes_per_element;
    const exr_chunk_info_t *info = &chunk->chunk;
    return info->width == width && info->height == height &&
           info->unpacked_size == pixel_bytes * width * height &&
           (info->compression != EXR_COMPRESSION_NONE || info->packed_size == info->unpacked_size);
}

/* With no place to put the channels, the library only unpacks the chunk. */
static bool read_chunk(struct exr *exr, const exr_chunk_info_t *info, struct picture *picture,
                       vx_rectangle_t area)
{
    exr_decode_pipeline_t chunk = EXR_DECODE_PIPELINE_INITIALIZER;
    bool is_read = !libexr.exr_decoding_initialize(exr->context, 0, info, &chunk) &&
                   fits(&chunk, area.end_x - area.start_x, area.end_y - area.start_y) &&
                   !libexr.exr_decoding_choose_default_routines(exr->context, 0, &chunk);
    chunk.unpack_and_convert_fn = NULL;
    if (info->packed_size == info->unpacked_size)
        chunk.decompress_fn = NULL; /* it is stored plain, which version 3.1 forgets for B44 */
    exr->bytes.is_cut = false;
    is_read = is_read && !libexr.exr_decoding_run(exr->context, 0, &chunk) &&
              chunk.unpacked_buffer && !exr->bytes.is_cut;
    if (is_read)
        place_chunk(exr, &chunk, picture, area.start_x, area.start_y);
    libexr.exr_decoding_destroy(exr->context, &chunk);
    return is_read;
}

static bool read_chunks(struct exr *exr, bool is_tiled, int first_row, struct picture *picture)
{
    int32_t width = picture->width, height = 0;
    if (is_tiled ? libexr.exr_get_tile_sizes(exr->context, 0, 0, 0, &width, &height)
                 : libexr.exr_get_scanlines_per_chunk(exr->context, 0, &height))
        return false;
    bool ok = width > 0 && height > 0;
    for (int y = 0; ok && y < picture->height; y += height) {
        for (int x = 0; ok && x < picture->width; x += width) {
            exr_chunk_info_t info;
            vx_rectangle_t area = {x, y, min_of(x + width, picture->width),
                                   min_of(y + height, picture->height)};
            ok = !(is_tiled ? libexr.exr_read_tile_chunk_info(exr->context, 0, x / width,
                                                              y / height, 0, 0, &info)
                            : libexr.exr_read_scanline_chunk_info(exr->context, 0, first_row + y,
                                                                  &info)) &&
                 read_chunk(exr, &info, picture, area);
        }
    }
    return ok;
}

static enum status read_picture(struct exr *exr, struct picture *picture)
{
    exr_context_initializer_t settings = settings_for(exr);
    int parts;
    exr_storage_t storage;
    exr_compression_t compression;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    if (libexr.exr_start_read(&exr->context, "EXR", &settings) ||
        libexr.exr_get_count(exr->context, &parts) ||
        libexr.exr_get_storage(exr->context, 0, &storage) ||
        libexr.exr_get_compression(exr->context, 0, &compression) ||
        libexr.exr_get_data_window(exr->context, 0, &window) ||
        libexr.exr_get_channels(exr->context, 0, &channels))
        return fail_damaged(exr);
    if (parts > 1)
        return fail_unread(exr, "more than one part");
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return fail_unread(exr, "deep data");

    exr->takes_rgba = compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB;
    exr->bytes.reached = 0;
    enum status status = choose_channels(exr, channels, picture);
    if (status == STATUS_OK) {
        status = picture_file_allocate(exr->file, picture, (int64_t)window.max.x - window.min.x + 1,
                                       (int64_t)window.max.y - window.min.y + 1,
                                       compression == EXR_COMPRESSION_NONE);
    }
    if (status != STATUS_OK)
        return status;
    if (exr->takes_rgba) {
        (void)fseeko(exr->file->stream, 0, SEEK_END);
        status = exr_read_rgba(exr->file, &exr->bytes, window.min.x, window.min.y, picture);
        return status == STATUS_OK ? file_check_lossy(exr->file, "EXR with DWA or chroma") : status;
    }
    if (!read_chunks(exr, storage == EXR_STORAGE_TILED, window.min.y, picture))
        return fail_damaged(exr);
    seekable_pass(&exr->bytes, exr->file);

    /* Each of these shortens one type of sample, and keeps the others. */
    bool is_lossy = compression == EXR_COMPRESSION_PXR24
                        ? picture->type != VX_TYPE_FLOAT16 && picture->type != VX_TYPE_UINT32
                        : compression >= EXR_COMPRESSION_B44 && picture->type != VX_TYPE_FLOAT32 &&
                              picture->type != VX_TYPE_UINT32;
    return is_lossy ? file_check_lossy(exr->file, "EXR with this compression") : STATUS_OK;
}

static enum status exr_decode(struct frame_file *file, struct picture *picture)
{
    struct exr exr = {.file = file};
    enum status status = lazy_load(&libexr_library, file->request->place, file->path);
    if (status == STATUS_OK)
        status = seekable_to_read(&exr.bytes, file);
    if (status == STATUS_OK)
        status = read_picture(&exr, picture);
    if (exr.context)
        libexr.exr_finish(&exr.context);
    current = NULL;
    return status;
}

static bool write_chunk(struct exr *exr, const struct picture *picture, int y)
{
    exr_chunk_info_t info;
    exr_encode_pipeline_t chunk = EXR_ENCODE_PIPELINE_INITIALIZER;
    if (libexr.exr_write_scanline_chunk_info(exr->context, 0, y, &info) ||
        libexr.exr_encoding_initialize(exr->context, 0, &info, &chunk))
        return false;
    for (int c = 0; c < chunk.channel_count; c++) {
        exr_coding_channel_info_t *channel = &chunk.channels[c];
        int index = channel_index(exr, channel->channel_name);
        channel->encode_from_ptr = picture_row(picture, y) + index * picture_sample_bytes(picture);
        channel->user_pixel_stride = picture_pixel_bytes(picture);
        channel->user_line_stride = picture_row_bytes(picture);
    }
    bool is_written = !libexr.exr_encoding_choose_default_routines(exr->context, 0, &chunk) &&
                      !libexr.exr_encoding_run(exr->context, 0, &chunk);
    libexr.exr_encoding_destroy(exr->context, &chunk);
    return is_written;
}

static bool write_picture(struct exr *exr, const struct picture *picture)
{
    exr_context_initializer_t settings = settings_for(exr);
    int part;
    int32_t rows = 0;
    bool ok = !libexr.exr_start_write(&exr->context, "EXR", EXR_WRITE_FILE_DIRECTLY, &settings) &&
              !libexr.exr_add_part(exr->context, NULL, EXR_STORAGE_SCANLINE, &part) &&
              !libexr.exr_initialize_required_attr_simple(exr->context, 0, picture->width,
                                                          picture->height, EXR_COMPRESSION_ZIP);
    for (int c = 0; ok && c < picture->channels; c++) {
        ok = !libexr.exr_add_channel(exr->context, 0, exr->names[c], type_of(picture),
                                     EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    ok = ok && !libexr.exr_write_header(exr->context) &&
         !libexr.exr_get_scanlines_per_chunk(exr->context, 0, &rows);
    for (int y = 0; ok && y < picture->height; y += rows)
        ok = write_chunk(exr, picture, y);
    return exr->context && !libexr.exr_finish(&exr->context) && ok;
}

static enum status exr_encode(struct frame_file *file, const struct picture *picture)
{
    struct exr exr = {.file = file, .names = {picture->channels == 1 ? "Y" : "R", "G", "B"}};
    enum status status = lazy_load(&libexr_library, file->request->place, file->path);
    if (status == STATUS_OK)
        status = seekable_to_write(&exr.bytes, file);
    if (status == STATUS_OK) {
        status = write_picture(&exr, picture) ? seekable_finish(&exr.bytes, file)
                                              : seekable_unwritable(&exr.bytes, file, exr.message);
    }
    seekable_close(&exr.bytes);
    current = NULL;
    return status;
}

const struct file_format exr_format = {
    .name = "EXR",
    .endings = ".exr ",
    .images = "F016 F032 F332 U032 RGB4",
    .has_floats = true,
    .pixels = PIXELS_RGB,
    .holds_one = true,
    PICTURE_FILE,
    .decode = exr_decode,
    .encode = exr_encode,
};
