/* JPEG, through libjpeg-turbo, with its exact integer transform. */
#include <setjmp.h>

#include "io/formats/jpeg_extras.h"
#include "io/formats/jpeg_input.h"
#include "io/picture_file.h"

#include <jerror.h>

enum {
    QUALITY = 95,

    /* At most: a block takes a bit, and covers under 128 pixels on average. */
    HUFFMAN_PIXELS_PER_BYTE = 1024,
};

/* libjpeg reports an error by a long jump. Only functions that own nothing call setjmp. */
struct errors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
};

static void on_error(j_common_ptr jpeg)
{
    struct errors *errors = (struct errors *)jpeg->err;
    errors->manager.format_message(jpeg, errors->message);
    longjmp(errors->escape, 1);
}

/*
 * A warning means corrupt data, for which libjpeg would make up pixels. Two are only about header
 * fields that it does not use, and that some cameras fill in wrongly; one may be about padding.
 */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_EXTRANEOUS_DATA &&
        jpeg_input_is_padding((j_decompress_ptr)jpeg, (unsigned)jpeg->err->msg_parm.i[0]))
        return;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static bool is_out_of_memory(const struct errors *errors)
{
    int code = errors->manager.msg_code;
    return code == JERR_OUT_OF_MEMORY || code == JERR_NO_BACKING_STORE;
}

static struct jpeg_error_mgr *catch_errors(struct errors *errors)
{
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = on_error;
    errors->manager.emit_message = on_message;
    return &errors->manager;
}

static enum status read_extras(j_decompress_ptr jpeg, const struct frame_file *file,
                               struct jpeg_extras *extras, int *orientation)
{
    enum status status = STATUS_OK;
    extras->pixels = (int64_t)jpeg->image_width * jpeg->image_height;
    for (jpeg_saved_marker_ptr each = jpeg->marker_list; each; each = each->next) {
        if (jpeg_note_segment(extras, each->marker, each->data, each->data_length))
            status = jpeg_orientation(file, each->data, each->data_length, orientation);
    }
    return status;
}

static enum status read_picture(j_decompress_ptr jpeg, struct errors *errors,
                                struct jpeg_input *input, struct frame_file *file,
                                struct picture *picture)
{
    if (setjmp(errors->escape)) {
        if (is_out_of_memory(errors))
            return fail_memory(file->request->place);
        if (!ferror(file->stream))
            clearerr(file->stream); /* libjpeg reads ahead, so the end of the file says nothing */
        return file_damaged(file, errors->message);
    }

    jpeg_create_decompress(jpeg);
    jpeg->src = &input->manager;
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN) {
        return fail_input(file->request->place,
                          "'%s' is a JPEG with %d channels, which is not read", file->path,
                          jpeg->num_components);
    }

    struct jpeg_extras extras = {0};
    int orientation = 1;
    enum status status = read_extras(jpeg, file, &extras, &orientation);
    picture->channels = jpeg->num_components;
    picture->max = MAXJSAMPLE;
    if (status == STATUS_OK)
        status = picture_file_allocate_turned(file, picture, jpeg->image_width, jpeg->image_height,
                                              jpeg->arith_code ? 0 : HUFFMAN_PIXELS_PER_BYTE,
                                              orientation);
    if (status != STATUS_OK)
        return status;

    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){picture_row(picture, jpeg->output_scanline)}, 1);
    jpeg_finish_decompress(jpeg);
    jpeg_input_give_back(input);
    jpeg_pass_trailer(file->stream, extras);

    /* Photoshop stores the inks inverted, and every other program follows it. */
    if (jpeg->out_color_space == JCS_CMYK)
        picture_cmyk_to_rgb(picture, true);
    return picture_orient(picture, orientation) ? STATUS_OK : fail_memory(file->request->place);
}

static enum status jpeg_decode(struct frame_file *file, struct picture *picture)
{
    struct errors errors;
    struct jpeg_decompress_struct jpeg = {.err = catch_errors(&errors)};
    struct jpeg_input input = jpeg_input_from(file->stream);
    enum status status = read_picture(&jpeg, &errors, &input, file, picture);
    jpeg_destroy_decompress(&jpeg);
    free(input.bytes);
    return status;
}

static bool write_picture(j_compress_ptr jpeg, struct errors *errors, FILE *stream,
                          const struct picture *picture)
{
    if (setjmp(errors->escape))
        return false;

    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, stream);
    jpeg->image_width = picture->width;
    jpeg->image_height = picture->height;
    jpeg->input_components = picture->channels;
    jpeg->in_color_space = picture->channels == 1   ? JCS_GRAYSCALE
                           : picture->channels == 3 ? JCS_RGB
                                                    : JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1; /* full chroma */

    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){picture_row(picture, jpeg->next_scanline)}, 1);
    jpeg_finish_compress(jpeg);
    return true;
}

static enum status jpeg_encode(struct frame_file *file, const struct picture *picture)
{
    struct errors errors;
    struct jpeg_compress_struct jpeg = {.err = catch_errors(&errors)};
    enum status status = STATUS_OK;
    if (!write_picture(&jpeg, &errors, file->stream, picture))
        status = is_out_of_memory(&errors) ? fail_memory(file->request->place)
                                           : file_unwritable(file, errors.message);
    jpeg_destroy_compress(&jpeg);
    return status;
}

const struct file_format jpeg_format = {
    .name = "JPEG",
    .endings = ".jpg .jpeg .jpe .jfif .mpo ",
    .images = BYTE_IMAGES,
    .pixels = PIXELS_LOSSY,
    PICTURE_FILE,
    .decode = jpeg_decode,
    .encode = jpeg_encode,
};
