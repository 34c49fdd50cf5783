/* What kind of image a file holds, where the file says so. */
#include "io/file.h"

static vx_df_image format_of_y4m(const struct frame_format *stored)
{
    if (!frame_is_yuv(stored))
        return stored->sample_bits == 16 ? VX_DF_IMAGE_U16 : VX_DF_IMAGE_U8;
    return stored->y_shift   ? VX_DF_IMAGE_IYUV
           : stored->x_shift ? VX_DF_IMAGE_YUYV
                             : VX_DF_IMAGE_YUV4;
}

static enum status probe_y4m(struct frame_file *file, struct frame_shape *shape)
{
    enum status status = y4m_format.open(file);
    if (status != STATUS_OK)
        return status;
    *shape = file->stored.shape;

    /* Subsampled images have even sizes. */
    const struct frame_format *stored = shape->format;
    bool is_odd = (shape->width & stored->x_shift) || (shape->height & stored->y_shift);
    shape->format = frame_format_find(is_odd ? VX_DF_IMAGE_YUV4 : format_of_y4m(stored));
    return STATUS_OK;
}

static enum status probe_picture(struct frame_file *file, struct frame_shape *shape)
{
    static const vx_df_image by_channels[] = {VX_DF_IMAGE_U8, VX_DF_IMAGE_RGBX, VX_DF_IMAGE_RGB,
                                              VX_DF_IMAGE_RGBX};
    struct picture picture = {0};
    enum status status = file_open_stream(file);
    if (status == STATUS_OK)
        status = picture_file_decode(file, &picture);
    if (status == STATUS_OK && picture_is_wide(&picture) && picture.channels > 1)
        status = fail_input(file->request->place,
                            "'%s' has colour or alpha of over 8 bits, which no image format holds",
                            file->path);
    if (status == STATUS_OK) {
        vx_df_image code =
            picture_is_wide(&picture) ? VX_DF_IMAGE_U16 : by_channels[picture.channels - 1];
        *shape = (struct frame_shape){frame_format_find(code), picture.width, picture.height, {0}};
    }
    picture_free(&picture);
    return status;
}

enum status frames_probe(struct place place, const char *pattern, struct frame_shape *shape)
{
    struct frames_request request = {
        .place = place, .pattern = pattern, .shape.format = frame_format_find(VX_DF_IMAGE_U8)};
    struct frame_file file;
    *shape = (struct frame_shape){0};
    enum status status = file_prepare(&file, &request);
    if (status == STATUS_OK && !file_is_pipe(&file)) {
        if (file.format == &y4m_format)
            status = probe_y4m(&file, shape);
        else if (file.format == &npy_format)
            status = npy_probe(&file, shape);
        else if (file.format->decode)
            status = probe_picture(&file, shape);
    }
    file_close(&file);
    free(file.path);
    return status;
}
