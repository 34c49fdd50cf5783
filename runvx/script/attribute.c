#include "script/attribute.h"

#include "gdf/constants.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "script/device.h"
#include "script/objects.h"
#include "script/pixel.h"
#include "script/substitution.h"

bool is_attribute(struct word word)
{
    return word_starts_with(word, "attr:");
}

/* Of the first image or pyramid, whose pixels the border stands in for. */
static vx_df_image border_format(const struct node *node)
{
    VEC_EACH(argument, node->arguments) {
        vx_enum type = argument->ref ? type_of(argument->ref) : 0;
        if (type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID)
            return shape_of(argument->ref).format;
    }
    return VX_DF_IMAGE_U32;
}

/* As in AMD's runvx it is 32 bits, or four bytes, unless the pixels are floats or deep colour. */
static enum status parse_constant(struct word word, vx_df_image format, vx_pixel_value_t *pixel)
{
    bool is_deep = format == RVX_DF_IMAGE_F32 || format == RVX_DF_IMAGE_F32X3 ||
                   format == RVX_DF_IMAGE_RGB48 || format == RVX_DF_IMAGE_P010;
    return parse_pixel(word, is_deep ? format : VX_DF_IMAGE_VIRT, pixel);
}

static enum status parse_border(const struct words *fields, vx_df_image format, vx_border_t *border)
{
    enum status status = parse_enum_in(fields->at[0], VX_ENUM_BORDER, "border mode", &border->mode);
    if (status != STATUS_OK)
        return status;
    int most = border->mode == VX_BORDER_CONSTANT ? 2 : 1;
    if (fields->count > most)
        return fail_input(fields->at[most].place,
                          "unexpected '%s'; only CONSTANT takes a value, and only one",
                          fields->at[most].text);
    return fields->count == 2 && format != VX_DF_IMAGE_VIRT
               ? parse_constant(fields->at[1], format, &border->constant_value)
               : STATUS_OK;
}

static enum status read_border(struct session *session, struct word value, vx_df_image format,
                               vx_border_t *border)
{
    struct words fields = {0};
    enum status status = split_fields(value, &fields);
    if (status == STATUS_OK)
        status = substitute_all(session, &fields);
    if (status == STATUS_OK)
        status = parse_border(&fields, format, border);
    words_free(&fields);
    return status;
}

/* A node's affinity is checked and then ignored: a graph runs on one device. */
enum status read_attribute(struct session *session, struct node *node, struct word word,
                           vx_border_t *border)
{
    static const char *const attributes[] = {"border_mode", "affinity"};
    struct words parts = {0};
    enum status status = split_parts(word, &parts);
    if (status == STATUS_OK && parts.count != 3)
        status = fail_input(word.place, "expected attr:NAME:VALUE, found '%s'", word.text);
    if (status == STATUS_OK && !FIND_KEYWORD(parts.at[1], "attribute", attributes))
        status = STATUS_BAD_INPUT;
    if (status == STATUS_OK && word_is(parts.at[1], "affinity")) {
        status = parse_affinity(parts.at[2], &(struct affinity){0});
    } else if (status == STATUS_OK) {
        vx_df_image format = border_format(node);
        node->open_border = format == VX_DF_IMAGE_VIRT ? word : (struct word){0};
        status = read_border(session, parts.at[2], format, border);
    }
    words_free(&parts);
    return status;
}

enum status complete_borders(struct session *session, struct graph *graph)
{
    enum status status = STATUS_OK;
    VEC_EACH(node, graph->nodes) {
        vx_border_t border = {0};
        if (status != STATUS_OK || !node->open_border.text)
            continue;
        status = read_attribute(session, node, node->open_border, &border);
        if (status == STATUS_OK)
            status =
                check_vx(node->name.place,
                         vxSetNodeAttribute(node->handle, VX_NODE_BORDER, &border, sizeof border),
                         "set the border");
    }
    return status;
}
