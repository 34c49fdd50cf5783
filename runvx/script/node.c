#include "script/node.h"

#include "base/names.h"
#include "script/attribute.h"
#include "script/data.h"
#include "script/kernels.h"
#include "script/networks.h"
#include "script/objects.h"
#include "script/signature.h"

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
    struct node node = {.name = words[0]};
    vx_border_t border = {.mode = VX_BORDER_UNDEFINED};
    enum status status = STATUS_OK;
    if (word_is(node.name, NETWORK_KERNEL))
        status = read_network_node(session, &words, &count, &node.kernel);
    else if (session->mode != MODE_SURVEY)
        status = find_kernel(session->context, node.name, &node.kernel);
    if (session->mode == MODE_SURVEY)
        return status;

    for (int i = 1; i < count; i++) {
        if (!is_attribute(words[i]))
            status = first_failure(status, add_argument(session, &node, words[i]));
    }
    for (int i = 1; i < count; i++) {
        if (is_attribute(words[i]))
            status = first_failure(status, read_attribute(session, &node, words[i], &border));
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

/* Only users' kernels and models state no arithmetic, and of those only a model has layers. */
bool is_user_node(const struct node *node)
{
    const vx_char *arithmetic = "";
    if (node->kernel)
        vxQueryKernel(node->kernel, RVX_KERNEL_ARITHMETIC, &arithmetic, sizeof arithmetic);
    return !arithmetic && rvxDescribeLayer(node->handle, 0, &(rvx_layer_info_t){0}) != VX_SUCCESS;
}
