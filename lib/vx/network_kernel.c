/* A kernel that is imported from a model's file. */
#include <strings.h>

#include "vx/context.h"
#include "vx/network.h"

void network_kernel_free(struct network_kernel *network)
{
    if (network)
        onnx_close(network->model);
    free(network);
}

vx_status network_report(void *context_or_node, struct diag *diag)
{
    enum {
        ROOM = VX_MAX_LOG_MESSAGE_LEN - sizeof "onnx: "
    };
    vx_node node = reference_is(context_or_node, VX_TYPE_NODE) ? context_or_node : NULL;
    vx_status status = diag->status;
    for (const char *rest = text_string(&diag->message); *rest;) {
        size_t length = strlen(rest);
        const char *cut =
            length > ROOM && !(node && node->listener) ? memrchr(rest, '\n', ROOM) : NULL;
        length = cut ? (size_t)(cut - rest) : length;
        if (node)
            node_reject(node, -1, status, "%.*s", (int)length, rest);
        else
            reference_fail(context_or_node, status, "%.*s", (int)length, rest);
        rest += length + (cut != NULL);
    }
    diag_free(diag);
    return status;
}

static vx_kernel create_kernel(vx_context context, struct onnx_model *model)
{
    struct network_kernel *network = calloc(1, sizeof *network);
    vx_kernel kernel = network ? kernel_create(context, RVX_KERNEL_ONNX, "org.runvx.onnx") : NULL;
    if (!kernel) {
        onnx_close(model);
        free(network);
        return reference_error(context, VX_ERROR_NO_MEMORY, "out of memory");
    }
    network->model = model;
    for (const struct onnx_port *port; (port = onnx_port(model, kernel->param_count));) {
        network->params[kernel->param_count++] = (struct op_param){
            .name = port->name,
            .direction = port->is_input ? VX_INPUT : VX_OUTPUT,
            .type = VX_TYPE_TENSOR,
            .is_optional = port->is_input && port->is_empty_list,
            .is_baked = port->decides_shape,
        };
        network->input_count += port->is_input;
    }
    kernel->network = network;
    kernel->params = network->params;
    kernel->is_final = true;
    return reference_hand_out(kernel);
}

vx_kernel rvxImportNetwork(vx_context context, const vx_char *path, const vx_char *const names[],
                           vx_size count)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return NULL;
    bool is_given = path && (names || count == 0) && count <= ONNX_MAX_PORTS;
    for (vx_size i = 0; i < count && is_given; i++)
        is_given = names[i] != NULL;
    if (!is_given)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "a network needs a path, and at most %d names", ONNX_MAX_PORTS);

    struct diag diag = {0};
    struct onnx_model *model;
    if (onnx_open(path, names, (int)count, &diag, &model) != VX_SUCCESS)
        return reference_logged_error(context, network_report(context, &diag));
    return create_kernel(context, model);
}

vx_kernel vxImportKernelFromURL(vx_context context, const vx_char *type, const vx_char *url)
{
    static const char scheme[] = "file://";
    if (!type || strcasecmp(type, "onnx") != 0)
        return reference_error(context, VX_ERROR_NOT_SUPPORTED,
                               "a kernel of type '%s' cannot be imported; the only type is 'onnx'",
                               type ? type : "");
    return rvxImportNetwork(context, url && starts_with(url, scheme) ? url + strlen(scheme) : url,
                            NULL, 0);
}

vx_status rvxListNetworkFiles(vx_context context, const vx_char *path, rvx_file_f visit, void *user)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!path || !visit)
        return VX_ERROR_INVALID_PARAMETERS;
    struct diag diag = {0};
    onnx_list_files(path, visit, user, &diag);
    return network_report(context, &diag);
}

void network_describe_parameter(vx_kernel kernel, int index, struct meta *meta)
{
    const struct onnx_port *port = onnx_port(kernel->network->model, index);
    meta->format = port->type;
    meta->tensor.shape = port->shape;
}
