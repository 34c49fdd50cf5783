/* PNG, through libpng. Samples are taken as they are stored: no gamma and no colour profile. */
#include "io/formats/apng.h"
#include "io/picture_file.h"

enum {
    DEFLATE_MAX_RATIO = 1032
};

/* libpng reports an error by a long jump. Only functions that own nothing call setjmp. */
struct codec {
    png_structp png;
    png_infop info;
    char message[128];
    bool is_out_of_memory;
    bool is_patch; /* of an animation, whose size has been checked */
};

static void on_error(png_structp png, png_const_charp message)
{
    struct codec *codec = png_get_error_ptr(png);
    (void)snprintf(codec->message, sizeof codec->message, "%s", message);
    png_longjmp(png, 1);
}

/* libpng has only words for a lack of memory, which is no fault of the file. */
static png_voidp on_allocate(png_structp png, png_alloc_size_t size)
{
    struct codec *codec = png_get_mem_ptr(png);
    void *block = malloc(size);
    codec->is_out_of_memory |= !block;
    return block;
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* Before libpng allocates its rows, so the channels are those that the header implies. */
static enum status allocate_picture(struct codec *codec, const struct frame_file *file,
                                    struct picture *picture)
{
    png_structp png = codec->png;
    png_infop info = codec->info;
    int depth = png_get_bit_depth(png, info), type = png_get_color_type(png, info);
    bool has_alpha = type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
    picture->channels = (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + has_alpha;
    picture->max = depth == 16 ? UINT16_MAX : UINT8_MAX;
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    if (codec->is_patch)
        return picture_allocate(picture) ? STATUS_OK : fail_memory(file->request->place);
    return picture_file_allocate(file, picture, picture->width, picture->height,
                                 DEFLATE_MAX_RATIO * 8 / (depth * png_get_channels(png, info)));
}

/*
 * Turns the indices at the start of each row into colours. libpng would do it, but makes black of
 * an index that is not in the palette.
 */
static void apply_palette(struct codec *codec, struct picture *picture)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(codec->png, codec->info, &colours, &colour_count);
    png_get_tRNS(codec->png, codec->info, &alphas, &alpha_count, NULL);
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = picture_row(picture, y);
        for (int x = picture->width - 1; x >= 0; x--) {
            int index = row[x];
            if (index >= colour_count)
                png_error(codec->png, "it uses a colour that is not in its palette");
            uint8_t *pixel = row + x * picture->channels;
            pixel[0] = colours[index].red;
            pixel[1] = colours[index].green;
            pixel[2] = colours[index].blue;
            if (picture->channels == 4)
                pixel[3] = index < alpha_count ? alphas[index] : UINT8_MAX;
        }
    }
}

static void read_rows(struct codec *codec, struct picture *picture)
{
    png_structp png = codec->png;
    bool has_palette = png_get_color_type(png, codec->info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette)
        png_set_packing(png);
    else
        png_set_expand(png);
    png_set_check_for_invalid_index(png, 0); /* some versions miss one; see apply_palette */
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, codec->info);
    if (png_get_rowbytes(png, codec->info) > picture_row_bytes(picture))
        png_error(png, "its rows do not fit its header");

    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, picture_row(picture, y), NULL);
    }
    if (has_palette)
        apply_palette(codec, picture);
    png_read_end(png, codec->info);
}

static enum status read_picture(struct codec *codec, struct frame_file *file, FILE *stream,
                                struct picture *picture)
{
    png_structp png = codec->png;
    if (setjmp(png_jmpbuf(png)))
        return codec->is_out_of_memory ? fail_memory(file->request->place)
                                       : file_damaged(file, codec->message);

    /* With the chunks that hold no pixels skipped, whatever is still wrong is damage. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)APNG_CHUNKS, 3);
    png_set_chunk_cache_max(png, 0);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png, 0);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* we have our own */
    png_set_chunk_malloc_max(png, 0); /* or a large chunk is an error, even if it is skipped */
    png_init_io(png, stream);
    png_read_info(png, codec->info);

    enum status status = allocate_picture(codec, file, picture);
    if (status == STATUS_OK)
        read_rows(codec, picture);
    return status;
}

enum status png_decode_stream(struct frame_file *file, FILE *stream, struct picture *picture)
{
    struct codec codec = {.is_patch = stream != file->stream};
    codec.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &codec, on_error, on_warning,
                                         &codec, on_allocate, NULL);
    codec.info = png_create_info_struct(codec.png);
    enum status status = codec.info ? read_picture(&codec, file, stream, picture)
                                    : fail_memory(file->request->place);
    if (status == STATUS_OK)
        status = apng_begin(file, &codec.png, &codec.info, picture);
    png_destroy_read_struct(&codec.png, &codec.info, NULL);
    return status;
}

static enum status png_decode(struct frame_file *file, struct picture *picture)
{
    return png_decode_stream(file, file->stream, picture);
}

static bool write_picture(struct codec *codec, FILE *stream, const struct picture *picture)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    png_structp png = codec->png;
    if (setjmp(png_jmpbuf(png)))
        return false;

    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_init_io(png, stream);
    png_set_compression_level(png, 3); /* the higher levels are several times slower */
    png_set_IHDR(png, codec->info, picture->width, picture->height,
                 picture_is_wide(picture) ? 16 : 8, types[picture->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, codec->info);
    png_set_swap(png);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, picture_row(picture, y));
    png_write_end(png, NULL);
    return true;
}

static enum status png_encode(struct frame_file *file, const struct picture *picture)
{
    struct codec codec = {0};
    codec.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &codec, on_error, on_warning,
                                          &codec, on_allocate, NULL);
    codec.info = png_create_info_struct(codec.png);
    enum status status = STATUS_OK;
    if (!codec.info)
        status = fail_memory(file->request->place);
    else if (!write_picture(&codec, file->stream, picture))
        status = codec.is_out_of_memory ? fail_memory(file->request->place)
                                        : file_unwritable(file, codec.message);
    png_destroy_write_struct(&codec.png, &codec.info);
    return status;
}

const struct file_format png_format = {
    .name = "PNG",
    .endings = ".png ",
    .images = INTEGER_IMAGES,
    .pixels = PIXELS_RGB,
    PICTURE_FILE,
    .decode = png_decode,
    .encode = png_encode,
};

/* Animations are only read, and this ending must not seem to promise more. */
const struct file_format apng_format = {
    .name = "PNG",
    .endings = ".apng ",
    .images = INTEGER_IMAGES,
    .pixels = PIXELS_RGB,
    .holds_one = true,
    PICTURE_FILE,
    .decode = png_decode,
    .encode = png_encode,
};
