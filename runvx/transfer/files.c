#include "transfer/files.h"

static vx_pyramid pyramid_of(const struct transfer *transfer)
{
    vx_reference object = transfer->request.object;
    return type_of(object) == VX_TYPE_PYRAMID ? (vx_pyramid)object : NULL;
}

bool transfer_is_sequence(const struct transfer *transfer)
{
    const char *pattern = transfer->request.path;
    return !pyramid_of(transfer) && !path_is_url(pattern) && path_is_numbered(pattern);
}

int transfer_first_frame(const struct transfer *transfer)
{
    return transfer->own_start >= 0 ? transfer->own_start
                                    : transfer->request.settings->frames.first;
}

int transfer_file_count(const struct transfer *transfer)
{
    vx_size count = 1;
    vx_pyramid pyramid = pyramid_of(transfer);
    if (pyramid)
        vxQueryPyramid(pyramid, VX_PYRAMID_LEVELS, &count, sizeof count);
    return (int)count;
}

static char *image_file(const char *pattern, vx_image image, int number)
{
    vx_uint32 width = 0, height = 0;
    vxQueryImage(image, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &height, sizeof height);
    return path_expand(pattern, number, (int)width, (int)height);
}

char *transfer_file(const struct transfer *transfer, int frame, int index)
{
    const struct transfer_request *request = &transfer->request;
    if (type_of(request->object) == VX_TYPE_IMAGE)
        return image_file(request->path, (vx_image)request->object, frame);
    vx_pyramid pyramid = pyramid_of(transfer);
    if (!pyramid)
        return path_expand(request->path, frame, 0, 0);

    vx_image level = vxGetPyramidLevel(pyramid, index);
    char *name = image_file(request->path, level, index);
    vxReleaseImage(&level);
    return name;
}
