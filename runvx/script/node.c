#include "script/node.h"

#include <strings.h>

#include "gdf/constants.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "script/data.h"
#include "script/device.h"
#include "script/kernels.h"
#include "script/objects.h"
#include "script/pixel.h"
#include "script/signature.h"
#include "script/substitution.h"

bool is_attribute(struct word word)
{
    return strncasecmp(word.text, "attr:", 5) == 0;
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
    return fields->count == 2 ? parse_pixel(fields->at[1], format, &border->constant_value)
                              : STATUS_OK;
}

static enum status set_border(struct session *session, struct word value, vx_df_image format,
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

/* A border's constant is 32 bits, or four bytes, unless a node takes floats or deep colour. */
static vx_df_image border_format(const struct node *node)
{
    VEC_EACH(argument, node->arguments) {
        bool is_image = argument->ref && type_of(argument->ref) == VX_TYPE_IMAGE;
        vx_df_image format = is_image ? shape_of(argument->ref).format : 0;
        if (format == RVX_DF_IMAGE_F32 || format == RVX_DF_IMAGE_RGB48 ||
            format == RVX_DF_IMAGE_F32X3 || format == RVX_DF_IMAGE_P010)
            return format;
    }
    return VX_DF_IMAGE_VIRT;
}

/* A node's affinity is checked and then ignored: a graph runs on one device. */
static enum status apply_attribute(struct session *session, const struct node *node,
                                   struct word word, vx_border_t *border)
{
    static const char *const attributes[] = {"border_mode", "affinity"};
    struct words parts = {0};
    enum status status = split_parts(word, &parts);
    if (status == STATUS_OK && parts.count != 3)
        status = fail_input(word.place, "expected attr:NAME:VALUE, found '%s'", word.text);
    if (status == STATUS_OK && !FIND_KEYWORD(parts.at[1], "attribute", attributes))
        status = STATUS_BAD_INPUT;
    if (status == STATUS_OK)
        status = word_is(parts.at[1], "affinity")
                     ? parse_affinity(parts.at[2], &(struct affinity){0})
                     : set_border(session, parts.at[2], border_format(node), border);
    words_free(&parts);
    return status;
}

static enum status add_argument(struct session *session, struct node *node, struct word word)
{
    struct argument argument = {.word = word};
    enum status status = STATUS_OK;
    if (word.text[0] == '!')
        status = create_enum(session, word, &argument.ref);
    else if (!word_is(word, "null"))
        status = find_object(session, word, &argument);
    return VEC_PUSH(node->arguments, argument) ? status : fail_memory(word.place);
}

static enum status check_argument(const struct node *node, int index)
{
    const struct argument *argument =
        index < node->arguments.count ? &node->arguments.at[index] : NULL;
    struct parameter parameter = describe_parameter(node->kernel, index);
    const char *kernel = short_kernel_name(node->name.text);
    if (!argument || !argument->ref) {
        if (parameter.info.is_optional)
            return STATUS_OK;
        return fail_input(argument ? argument->word.place : node->name.place,
                          "%s: argument %d (%s) is required", kernel, index + 1, parameter.name);
    }

    vx_enum type = type_of(argument->ref), expected = parameter.info.type;
    bool is_scalar_of_type = type == VX_TYPE_SCALAR && expected < VX_TYPE_REFERENCE;
    if (type == expected || expected == VX_TYPE_REFERENCE || is_scalar_of_type)
        return STATUS_OK;
    return fail_input(argument->word.place, "%s: argument %d (%s) is the %s '%s', expected type %s",
                      kernel, index + 1, parameter.name, name_of(type).text, argument->word.text,
                      name_of(expected).text);
}

static enum status check_arguments(const struct node *node)
{
    int count = parameter_count(node->kernel);
    enum status status = STATUS_OK;
    if (node->arguments.count > count)
        status = fail_input(node->arguments.at[count].word.place,
                            "%s takes at most %d argument(s), but is given %d",
                            short_kernel_name(node->name.text), count, node->arguments.count);
    for (int i = 0; status == STATUS_OK && i < count; i++)
        status = check_argument(node, i);
    if (status != STATUS_OK)
        note_signature(node);
    return status;
}

static enum status create_node(struct session *session, struct node *node,
                               const vx_border_t *border)
{
    node->handle = vxCreateGenericNode(session->graph->handle, node->kernel);
    enum status status =
        check_vx(node->name.place, vxGetStatus((vx_reference)node->handle), "create the node");
    if (status != STATUS_OK)
        return status;

    status = check_vx(node->name.place,
                      vxSetNodeAttribute(node->handle, VX_NODE_BORDER, border, sizeof *border),
                      "set the border");
    for (int i = 0; status == STATUS_OK && i < node->arguments.count; i++) {
        struct argument *argument = &node->arguments.at[i];
        argument->direction = describe_parameter(node->kernel, i).info.direction;
        if (argument->ref)
            status =
                check_vx(argument->word.place,
                         vxSetParameterByIndex(node->handle, i, argument->ref), "use the argument");
    }
    if (status == STATUS_OK && !VEC_PUSH(session->graph->nodes, *node))
        status = fail_memory(node->name.place);
    if (status != STATUS_OK)
        vxRemoveNode(&node->handle);
    return status;
}

/* Later checks must not blame the script again for what this node would have written. */
static void drop_node(struct session *session, struct node *node)
{
    session->graph->lost_node = true;
    VEC_EACH(argument, node->arguments) {
        if (argument->object && argument->object->is_virtual)
            argument->object->lost_writer = session->mode == MODE_CHECK;
    }
    VEC_FREE(node->arguments);
}

enum status add_node(struct session *session, const struct word *words, int count)
{
    if (session->mode == MODE_SURVEY)
        return STATUS_OK;
    struct node node = {.name = words[0]};
    vx_border_t border = {.mode = VX_BORDER_UNDEFINED};
    enum status status = find_kernel(session->context, node.name, &node.kernel);
    for (int i = 1; i < count; i++) {
        if (!is_attribute(words[i]))
            status = first_failure(status, add_argument(session, &node, words[i]));
    }
    for (int i = 1; i < count; i++) {
        if (is_attribute(words[i]))
            status = first_failure(status, apply_attribute(session, &node, words[i], &border));
    }
    if (status == STATUS_OK)
        status = check_arguments(&node);
    if (status == STATUS_OK)
        status = create_node(session, &node, &border);
    if (status != STATUS_OK)
        drop_node(session, &node);
    return status;
}

void note_signature(const struct node *node)
{
    struct text signature = {0};
    print_signature(&signature, node->kernel);
    note_at(node->name.place, "the kernel is %s", text_string(&signature));
    text_free(&signature);
}
