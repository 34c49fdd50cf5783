#include "transfer/files.h"

vx_pyramid transfer_pyramid(const struct transfer *transfer)
{
    vx_reference object = transfer->request.object;
    return type_of(object) == VX_TYPE_PYRAMID ? (vx_pyramid)object : NULL;
}

bool transfer_is_sequence(const struct transfer *transfer)
{
    struct sequence files = {.pattern = transfer->request.path,
                             .is_level = transfer_pyramid(transfer)};
    return sequence_is_numbered(&files);
}

int transfer_first_frame(const struct transfer *transfer)
{
    return transfer->own_start >= 0 ? transfer->own_start
                                    : transfer->request.settings->frames.first;
}

int transfer_file_count(const struct transfer *transfer)
{
    vx_size count = 1;
    vx_pyramid pyramid = transfer_pyramid(transfer);
    if (pyramid)
        vxQueryPyramid(pyramid, VX_PYRAMID_LEVELS, &count, sizeof count);
    return (int)count;
}

static void take_size(struct sequence *files, vx_image image)
{
    vx_uint32 width = 0, height = 0;
    vxQueryImage(image, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &height, sizeof height);
    files->width = (int)width;
    files->height = (int)height;
}

struct sequence transfer_files(const struct transfer *transfer, int index)
{
    const struct transfer_request *request = &transfer->request;
    vx_pyramid pyramid = transfer_pyramid(transfer);
    struct sequence files = {.pattern = request->path, .is_level = pyramid, .level = index};
    if (pyramid) {
        vx_image level = vxGetPyramidLevel(pyramid, index);
        take_size(&files, level);
        vxReleaseImage(&level);
    } else if (type_of(request->object) == VX_TYPE_IMAGE) {
        take_size(&files, (vx_image)request->object);
    }
    return files;
}

char *transfer_file(const struct transfer *transfer, int frame, int index)
{
    struct sequence files = transfer_files(transfer, index);
    return sequence_file(&files, frame);
}
