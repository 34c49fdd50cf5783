#include "onnx/model.h"

#include "cl/buffer.h"

vx_status model_damaged(const struct onnx_model *model, struct diag *diag, const char *format, ...)
{
    struct text cause = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&cause, format, args);
    va_end(args);
    make_printable(cause.chars);
    diag_report(diag, VX_ERROR_INVALID_FORMAT, "'%s' is damaged: %s", model->path,
                text_string(&cause));
    text_free(&cause);
    return VX_ERROR_INVALID_FORMAT;
}

/* Once they have served to link it, names are only shown. They are the model's own to change. */
static void make_names_printable(struct onnx_model *model)
{
    VEC_EACH(value, model->values)
        make_printable((char *)value->name);
    VEC_EACH(node, model->nodes)
        make_printable((char *)node->name);
}

static vx_status load(struct onnx_model *model, const char *const *names, int name_count,
                      struct diag *diag)
{
    if (read_model_file(model, diag) != VX_SUCCESS ||
        link_model(model, names, name_count, diag) != VX_SUCCESS)
        return diag->status;
    make_names_printable(model);

    struct gaps gaps = {0};
    check_support(model, &gaps);
    vx_status status = gaps_report(&gaps, model->path, diag);
    VEC_EACH(value, model->values) {
        if (status == VX_SUCCESS && value->is_needed && value_is_stored(value))
            status = load_constant(model, value, diag);
        if (value->dense) { /* loaded, or never to be */
            free(value->dense->raw_data.data);
            value->dense->raw_data = (ProtobufCBinaryData){0};
        }
    }
    return status;
}

vx_status onnx_open(const char *path, const char *const *names, int name_count, struct diag *diag,
                    struct onnx_model **out)
{
    struct onnx_model *model = calloc(1, sizeof *model);
    bool has_memory = model && (model->path = strdup(path));
    vx_status status = has_memory ? load(model, names, name_count, diag) : diag_no_memory(diag);
    if (status != VX_SUCCESS)
        onnx_close(model);
    *out = status == VX_SUCCESS ? model : NULL;
    return status;
}

void onnx_close(struct onnx_model *model)
{
    if (!model)
        return;
    VEC_EACH(value, model->values) {
        free((void *)value->constant.elements);
        buffer_free(&(struct buffer *){value->constant.buffer});
    }
    onnx__model_proto__free_unpacked(model->proto, NULL);
    free(model->path);
    VEC_FREE(model->values);
    VEC_FREE(model->nodes);
    VEC_FREE(model->links);
    VEC_FREE(model->order);
    free(model);
}

const struct onnx_port *onnx_port(const struct onnx_model *model, int index)
{
    return index < model->port_count ? &model->ports[index] : NULL;
}
