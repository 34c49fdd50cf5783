/* Descriptions of images and pyramids. */
#include <string.h>

#include "names.h"
#include "script/declaration.h"
#include "script/objects.h"
#include "script/pixel.h"

enum {
    MAX_PLANES = 3,
};

/* W,H,FMT from field `first` on. Only a virtual object may leave them open. */
static struct shape field_shape(struct declaration *declaration, int first, bool is_virtual)
{
    struct shape shape = {0};
    shape.width = field_integer(declaration, first, "the width", !is_virtual);
    shape.height = field_integer(declaration, first + 1, "the height", !is_virtual);
    shape.format = field_format(declaration, first + 2);
    if (declaration->status == STATUS_OK && shape.format == VX_DF_IMAGE_VIRT && !is_virtual)
        declaration->status = fail_input(declaration->fields[first + 2].place,
                                         "only a virtual object can have the format VIRT");
    return declaration->shape ? *declaration->shape : shape;
}

static enum status set_colour(vx_image image, struct word word)
{
    vx_enum value;
    bool is_range = text_to_enum(word.text, &value) && VX_ENUM_TYPE(value) == VX_ENUM_COLOR_RANGE;
    if (!is_range && parse_enum_in(word, VX_ENUM_COLOR_SPACE, "colour space", &value) != STATUS_OK)
        return STATUS_BAD_INPUT;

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
    for (int i = 3; i < declaration->count && vxGetStatus((vx_reference)image) == VX_SUCCESS; i++)
        declaration_holds(declaration, set_colour(image, declaration->fields[i]));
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
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateUniformImage(declaration->session->context, shape.width,
                                              shape.height, shape.format, &value);
}

vx_reference create_image_from_roi(struct declaration *declaration)
{
    vx_image parent = (vx_image)field_parent(declaration, VX_TYPE_IMAGE);
    struct word word = declaration->fields[1];
    int64_t edges[4] = {0};
    enum status status =
        word_is_list(word, "rect")
            ? parse_integer_list(word, 4, 4, 0, INT32_MAX, edges, NULL)
            : fail_input(word.place, "expected rect{X0;Y0;X1;Y1}, found '%s'", word.text);
    if (!declaration_holds(declaration, status))
        return NULL;
    vx_rectangle_t rect = {edges[0], edges[1], edges[2], edges[3]};
    return (vx_reference)vxCreateImageFromROI(parent, &rect);
}

vx_reference create_image_from_channel(struct declaration *declaration)
{
    vx_image parent = (vx_image)field_parent(declaration, VX_TYPE_IMAGE);
    vx_enum channel = field_enum(declaration, 1, VX_ENUM_CHANNEL, "channel");
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateImageFromChannel(parent, channel);
}

/* {W;H;STRIDE_X;STRIDE_Y}, and zeroed memory for it. */
static enum status lend_plane(struct session *session, struct word word,
                              vx_imagepatch_addressing_t *addressing, void **memory)
{
    enum {
        WIDEST_PIXEL = 12
    };
    int64_t numbers[4];
    enum status status = parse_integer_list(word, 4, 4, 0, INT32_MAX, numbers, NULL);
    if (status != STATUS_OK)
        return status;
    *addressing = (vx_imagepatch_addressing_t){
        .dim_x = numbers[0],
        .dim_y = numbers[1],
        .stride_x = (vx_int32)numbers[2],
        .stride_y = (vx_int32)numbers[3],
        .stride_x_bits = numbers[2] == 0,
    };
    /* Enough for the last row, whatever the strides claim. */
    size_t size = (size_t)(numbers[1] * numbers[3]) + numbers[0] * (numbers[2] + WIDEST_PIXEL);
    *memory = session_keep(session, calloc(size + 1, 1));
    return *memory ? STATUS_OK : fail_memory(word.place);
}

static enum status split_planes(struct word word, struct words *planes)
{
    enum status status = STATUS_OK;
    for (size_t at = 0, length; status == STATUS_OK && at <= strlen(word.text); at += length + 1) {
        length = strcspn(word.text + at, "+");
        status = words_add(planes, word, at, length);
    }
    if (status == STATUS_OK && planes->count > MAX_PLANES)
        return fail_input(word.place, "an image has at most %d planes", MAX_PLANES);
    return status;
}

vx_reference create_image_from_handle(struct declaration *declaration)
{
    struct session *session = declaration->session;
    vx_df_image format = field_format(declaration, 0);
    vx_enum memory_type = field_enum(declaration, 2, VX_ENUM_MEMORY_TYPE, "memory type");

    vx_imagepatch_addressing_t addressing[MAX_PLANES] = {0};
    void *memory[MAX_PLANES] = {0};
    struct words planes = {0};
    declaration_holds(declaration, split_planes(declaration->fields[1], &planes));
    for (int i = 0; declaration->status == STATUS_OK && i < planes.count; i++)
        declaration->status = lend_plane(session, planes.at[i], &addressing[i], &memory[i]);
    words_free(&planes);
    if (declaration->status != STATUS_OK)
        return NULL;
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
    vx_size levels = field_integer(declaration, 0, "the number of levels", 1);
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
