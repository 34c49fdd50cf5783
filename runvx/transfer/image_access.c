#include "transfer/image_access.h"

#include <VX/vx_ext_runvx.h>

#include "transfer/files.h"

struct frame_colour image_colour_of(vx_enum space, vx_enum range)
{
    struct frame_colour colour = {.is_restricted = range == VX_CHANNEL_RANGE_RESTRICTED};
    if (space == VX_COLOR_SPACE_BT601_525 || space == VX_COLOR_SPACE_BT601_625)
        colour.matrix = MATRIX_BT601;
    if (space == RVX_COLOR_SPACE_BT2020)
        colour.matrix = MATRIX_BT2020;
    return colour;
}

static struct frame_shape shape_of_image(vx_image image)
{
    vx_uint32 width = 0, height = 0;
    vx_df_image code = VX_DF_IMAGE_VIRT;
    vx_enum space = VX_COLOR_SPACE_DEFAULT, range = VX_CHANNEL_RANGE_FULL;
    vxQueryImage(image, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &height, sizeof height);
    vxQueryImage(image, VX_IMAGE_FORMAT, &code, sizeof code);
    vxQueryImage(image, VX_IMAGE_SPACE, &space, sizeof space);
    vxQueryImage(image, VX_IMAGE_RANGE, &range, sizeof range);

    return (struct frame_shape){frame_format_find(code), (int)width, (int)height,
                                image_colour_of(space, range)};
}

bool image_set_colour(vx_image image, struct frame_colour colour)
{
    static const vx_enum spaces[MATRIX_COUNT] = {
        [MATRIX_BT709] = VX_COLOR_SPACE_BT709,
        [MATRIX_BT601] = VX_COLOR_SPACE_BT601_625,
        [MATRIX_BT2020] = RVX_COLOR_SPACE_BT2020,
    };
    struct frame_shape shape = shape_of_image(image);
    if (!shape.format || !frame_is_yuv(shape.format) || colour_is_same(shape.colour, colour))
        return false;
    vx_enum range = colour.is_restricted ? VX_CHANNEL_RANGE_RESTRICTED : VX_CHANNEL_RANGE_FULL;
    vxSetImageAttribute(image, VX_IMAGE_SPACE, &spaces[colour.matrix], sizeof *spaces);
    vxSetImageAttribute(image, VX_IMAGE_RANGE, &range, sizeof range);
    return true;
}

static enum status image_shape(struct place place, vx_image image, struct frame_shape *shape)
{
    *shape = shape_of_image(image);
    return shape->format ? STATUS_OK : fail_input(place, "the image has no format that files hold");
}

enum status image_map(struct place place, vx_image image, vx_enum usage,
                      struct mapped_image *mapped)
{
    *mapped = (struct mapped_image){.image = image};
    struct frame *frame = &mapped->frame;
    enum status status = image_shape(place, image, &frame->shape);
    if (status != STATUS_OK)
        return status;

    /* The last byte of a row of bits may be shared with pixels outside the image. */
    if (usage == VX_WRITE_ONLY && frame->shape.format->sample_bits == 1)
        usage = VX_READ_AND_WRITE;
    vx_rectangle_t whole = frame_whole(&frame->shape);
    for (int p = 0; p < frame_plane_count(frame->shape.format); p++) {
        vx_imagepatch_addressing_t layout;
        void *pixels;
        vx_status result =
            vxMapImagePatch(image, &whole, p, &mapped->maps[p], &layout, &pixels, usage,
                            VX_MEMORY_TYPE_HOST, VX_NOGAP_X | RVX_MAP_DISCARD);
        if (result != VX_SUCCESS) {
            image_unmap(place, mapped);
            return check_vx(place, result,
                            usage == VX_READ_ONLY ? "read the image" : "write to the image");
        }
        frame->planes[p] = pixels;
        frame->strides[p] = layout.stride_y;
        mapped->map_count++;
    }
    return STATUS_OK;
}

enum status image_unmap(struct place place, struct mapped_image *mapped)
{
    enum status status = STATUS_OK;
    while (mapped->map_count > 0) {
        vx_status result = vxUnmapImagePatch(mapped->image, mapped->maps[--mapped->map_count]);
        status = first_failure(status, check_vx(place, result, "hand back the image"));
    }
    return status;
}

static enum status open_level(struct level *level, const struct transfer_request *request,
                              vx_pyramid pyramid, int index)
{
    level->request = (struct frames_request){
        .place = request->place,
        .pattern = request->path,
        .is_level = pyramid,
        .level = index,
        .origin = pyramid ? NULL : request->origin,
        .backlog = request->all->backlog,
    };
    vx_image image = pyramid ? vxGetPyramidLevel(pyramid, index) : (vx_image)request->object;
    vx_status result =
        pyramid ? vxGetStatus((vx_reference)image) : vxRetainReference(request->object);
    if (result != VX_SUCCESS)
        return check_vx(request->place, result, "reach the image");
    level->image = image;
    return image_shape(request->place, image, &level->request.shape);
}

enum status levels_open(struct levels *levels, const struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    vx_pyramid pyramid = transfer_pyramid(transfer);
    if (pyramid)
        vxQueryPyramid(pyramid, VX_PYRAMID_SCALE, &levels->scale, sizeof levels->scale);
    int count = transfer_file_count(transfer);
    if (count > 1 && !path_is_numbered(request->path)) {
        return fail_input(request->argument.place,
                          "a pyramid has a file for each level, so '%s' needs a %%d for the level",
                          request->argument.text);
    }

    levels->at = calloc(count, sizeof *levels->at);
    if (!levels->at)
        return fail_memory(request->place);
    levels->count = count;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++)
        status = open_level(&levels->at[i], request, pyramid, i);
    return status;
}

void levels_close(struct levels *levels)
{
    VEC_EACH(level, *levels) {
        source_close(&level->source);
        sink_close(&level->sink);
        if (level->image)
            vxReleaseImage(&level->image);
    }
    free(levels->at);
    *levels = (struct levels){0};
}

enum status levels_open_sources(struct levels *levels)
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++)
        status = source_open(&levels->at[i].source, &levels->at[i].request);
    return status;
}

enum status levels_open_sinks(struct levels *levels)
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++) {
        levels->at[i].request.input = &levels->input;
        status = sink_open(&levels->at[i].sink, &levels->at[i].request);
    }
    return status;
}

static enum status write_level(struct level *level, int frame)
{
    struct mapped_image mapped;
    enum status status = image_map(level->request.place, level->image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    status = sink_write(level->sink, frame, &mapped.frame);
    return first_failure(status, image_unmap(level->request.place, &mapped));
}

void level_cue(const struct level *level, const struct transfer *transfer)
{
    bool is_still = !source_is_clip(level->source);
    if (transfer->steps == 0 || transfer->cue == CUE_SEEK || source_is_sequence(level->source) ||
        (is_still && transfer->cue == CUE_LAUNCH))
        source_seek(level->source, transfer->frame);
}

enum status levels_write(struct levels *levels, int frame)
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++)
        status = write_level(&levels->at[i], frame);
    return status;
}

enum status levels_finish_sinks(struct levels *levels)
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++)
        status = sink_finish(levels->at[i].sink);
    return status;
}
