/* Descriptions of images and pyramids. */
#include <string.h>

#include "base/arith.h"
#include "gdf/constants.h"
#include "script/declaration.h"
#include "script/filling.h"
#include "script/pixel.h"
#include "transfer/image_access.h"

enum {
    WIDEST_PIXEL = 12, /* bytes */
};

/* W,H,FMT from field `first` on. Only a virtual object may leave them open. */
static struct shape field_shape(struct declaration *declaration, int first, bool is_virtual)
{
    struct shape shape = {0};
    shape.width = field_integer(declaration, first, "the width", !is_virtual, RVX_MAX_SIDE);
    shape.height = field_integer(declaration, first + 1, "the height", !is_virtual, RVX_MAX_SIDE);
    shape.format = field_format(declaration, first + 2);
    if (declaration->status == STATUS_OK && shape.format == VX_DF_IMAGE_VIRT && !is_virtual)
        declaration->status = fail_input(declaration->fields[first + 2].place,
                                         "only a virtual object can have the format VIRT");
    return declaration->shape ? *declaration->shape : shape;
}

static enum status set_colour(vx_image image, struct word word, struct colour_claim *declared)
{
    vx_enum value;
    bool is_range = text_to_enum(word.text, &value) && VX_ENUM_TYPE(value) == VX_ENUM_COLOR_RANGE;
    if (!is_range && parse_enum_in(word, VX_ENUM_COLOR_SPACE, "colour space", &value) != STATUS_OK)
        return STATUS_BAD_INPUT;

    struct colour_claim claim = {image_colour_of(value, value), .has_matrix = !is_range,
                                 .has_range = is_range};
    declared->colour = colour_with(declared->colour, claim);
    declared->has_matrix |= !is_range;
    declared->has_range |= is_range;

    vx_enum attribute = is_range ? VX_IMAGE_RANGE : VX_IMAGE_SPACE;
    return check_vx(word.place, vxSetImageAttribute(image, attribute, &value, sizeof value),
                    is_range ? "set the channel range" : "set the colour space");
}

static vx_reference plain_image(struct declaration *declaration, bool is_virtual)
{
    struct shape shape = field_shape(declaration, 0, is_virtual);
    if (declaration->status != STATUS_OK)
        return NULL;

    struct session *session = declaration->session;
    vx_image image =
        declaration->object->is_virtual
            ? vxCreateVirtualImage(session->graph->handle, shape.width, shape.height, shape.format)
            : vxCreateImage(session->context, shape.width, shape.height, shape.format);
    struct colour_claim *declared = &declaration->object->origin.declared;
    for (int i = 3; i < declaration->count && vxGetStatus((vx_reference)image) == VX_SUCCESS; i++)
        declaration_holds(declaration, set_colour(image, declaration->fields[i], declared));
    return (vx_reference)image;
}

vx_reference create_image(struct declaration *declaration)
{
    return plain_image(declaration, false);
}

vx_reference create_virtual_image(struct declaration *declaration)
{
    return plain_image(declaration, true);
}

vx_reference create_uniform_image(struct declaration *declaration)
{
    struct shape shape = field_shape(declaration, 0, false);
    vx_pixel_value_t value = {.reserved = {0}};
    if (declaration->status == STATUS_OK && declaration->count > 3)
        declaration->status = parse_pixel(declaration->fields[3], shape.format, &value);
    if (!declaration_holds(declaration,
                           note_filled(&declaration->object->region, declaration->keyword.place)))
        return NULL;
    return (vx_reference)vxCreateUniformImage(declaration->session->context, shape.width,
                                              shape.height, shape.format, &value);
}

/* A region or a plane shares the colour of the image that field 0 names. */
static void join_parent(struct declaration *declaration)
{
    struct object *parent = field_object(declaration, 0).object;
    declaration->object->whole = parent->whole ? parent->whole : parent;
}

vx_reference create_image_from_roi(struct declaration *declaration)
{
    vx_image parent = (vx_image)field_parent(declaration, VX_TYPE_IMAGE);
    struct word word = declaration->fields[1];
    int64_t edges[4] = {0};
    enum status status =
        word_is_list(word, "rect")
            ? parse_integer_list(word, 4, 4, 0, INT32_MAX, edges)
            : fail_input(word.place, "expected rect{X0;Y0;X1;Y1}, found '%s'", word.text);
    if (!declaration_holds(declaration, status))
        return NULL;
    join_parent(declaration);
    vx_rectangle_t rect = {edges[0], edges[1], edges[2], edges[3]};

    /* A plane of chroma has coordinates of its own, so a part of it counts as all of it. */
    struct region *region = &declaration->object->region;
    if (region->axes[AXIS_CHANNEL].start == 0) {
        region_narrow(region, 0, rect.start_x, rect.end_x);
        region_narrow(region, 1, rect.start_y, rect.end_y);
    }
    return (vx_reference)vxCreateImageFromROI(parent, &rect);
}

vx_reference create_image_from_channel(struct declaration *declaration)
{
    vx_image parent = (vx_image)field_parent(declaration, VX_TYPE_IMAGE);
    vx_enum channel = field_enum(declaration, 1, VX_ENUM_CHANNEL, "channel");
    if (declaration->status != STATUS_OK)
        return NULL;
    join_parent(declaration);
    int index = channel - (channel >= VX_CHANNEL_Y ? VX_CHANNEL_Y : VX_CHANNEL_0);
    region_narrow(&declaration->object->region, AXIS_CHANNEL, index, index + 1);
    return (vx_reference)vxCreateImageFromChannel(parent, channel);
}

/* {W;H;STRIDE_X;STRIDE_Y}, and zeroed memory for it. */
static void *lend_plane(struct declaration *declaration, struct word word,
                        vx_imagepatch_addressing_t *addressing)
{
    int64_t numbers[4];
    if (!declaration_holds(declaration, parse_integer_list(word, 4, 4, 0, INT32_MAX, numbers)))
        return NULL;
    int64_t width = numbers[0], height = numbers[1], stride_x = numbers[2], stride_y = numbers[3];
    if (max_of(width, height) > RVX_MAX_SIDE || width * height > RVX_MAX_PIXELS)
        declaration->status =
            fail_input(word.place, "the plane is %dx%d, expected at most %d a side and %d pixels",
                       (int)width, (int)height, RVX_MAX_SIDE, RVX_MAX_PIXELS);
    *addressing = (vx_imagepatch_addressing_t){
        .dim_x = width,
        .dim_y = height,
        .stride_x = (vx_int32)stride_x,
        .stride_y = (vx_int32)stride_y,
        .stride_x_bits = stride_x == 0,
    };
    /* Enough for the last row, whatever the strides claim. */
    int64_t span = max_of(height - 1, 0) * stride_y + max_of(stride_y, width * stride_x);
    return lend_memory(declaration, span, (size_t)(width + 1) * WIDEST_PIXEL);
}

static enum status split_planes(struct word word, struct words *planes)
{
    for (size_t at = 0; planes->count < FRAME_MAX_PLANES; at++) {
        size_t length = strcspn(word.text + at, "+");
        enum status status = words_add(planes, word, at, length);
        at += length;
        if (status != STATUS_OK || !word.text[at])
            return status;
    }
    return fail_input(word.place, "an image has at most %d planes", FRAME_MAX_PLANES);
}

vx_reference create_image_from_handle(struct declaration *declaration)
{
    struct session *session = declaration->session;
    vx_df_image format = field_format(declaration, 0);
    vx_enum memory_type = field_enum(declaration, 2, VX_ENUM_MEMORY_TYPE, "memory type");

    vx_imagepatch_addressing_t addressing[FRAME_MAX_PLANES] = {0};
    void *memory[FRAME_MAX_PLANES] = {0};
    struct words planes = {0};
    declaration_holds(declaration, split_planes(declaration->fields[1], &planes));
    for (int i = 0; declaration->status == STATUS_OK && i < planes.count; i++)
        memory[i] = lend_plane(declaration, planes.at[i], &addressing[i]);
    words_free(&planes);
    if (declaration->status != STATUS_OK)
        return NULL;
    session->has_handles = true;
    return (vx_reference)vxCreateImageFromHandle(session->context, format, addressing, memory,
                                                 memory_type);
}

static vx_float32 field_scale(struct declaration *declaration, int index)
{
    struct word word = declaration->fields[index];
    if (word_is(word, "half"))
        return VX_SCALE_PYRAMID_HALF;
    if (word_is(word, "orb"))
        return VX_SCALE_PYRAMID_ORB;

    double scale;
    if (text_to_real(word.text, &scale) && scale > 0 && scale <= 1)
        return (vx_float32)scale;
    declaration_holds(
        declaration,
        fail_input(word.place, "the scale is '%s', expected half, orb or a number above 0, up to 1",
                   word.text));
    return 0;
}

static vx_reference any_pyramid(struct declaration *declaration, bool is_virtual)
{
    vx_size levels =
        field_integer(declaration, 0, "the number of levels", 1, RVX_MAX_PYRAMID_LEVELS);
    vx_float32 scale = field_scale(declaration, 1);
    struct shape shape = field_shape(declaration, 2, is_virtual);
    if (declaration->status != STATUS_OK)
        return NULL;

    struct session *session = declaration->session;
    if (declaration->object->is_virtual)
        return (vx_reference)vxCreateVirtualPyramid(session->graph->handle, levels, scale,
                                                    shape.width, shape.height, shape.format);
    return (vx_reference)vxCreatePyramid(session->context, levels, scale, shape.width, shape.height,
                                         shape.format);
}

vx_reference create_pyramid(struct declaration *declaration)
{
    return any_pyramid(declaration, false);
}

vx_reference create_virtual_pyramid(struct declaration *declaration)
{
    return any_pyramid(declaration, true);
}
