#include "control/alike.h"

#include "base/names.h"
#include "common/region.h"
#include "op/check.h"
#include "op/tensor.h"

struct op_call alike_item_call(const struct op_call *call, int first, vx_size index)
{
    struct op_call item = *call;
    for (int param = first; param < op_param_count(call->op); param++) {
        item.args[param] = call->args[param].items[index];
        item.args[param].name = call->args[param].name;
    }
    return item;
}

static const char *count_name(vx_enum type)
{
    if (type == VX_TYPE_ARRAY)
        return "capacity";
    return type == VX_TYPE_PYRAMID ? "level count" : "count";
}

static vx_status check_attributes(struct op_call *call, int param, int model)
{
    const struct meta *a = &call->args[param].meta, *b = &call->args[model].meta;
    const struct {
        const char *name;
        double found, wanted;
        bool is_named;
    } attributes[] = {
        {count_name(a->type), (double)a->count, (double)b->count, false},
        {"scale", a->pyramid.scale, b->pyramid.scale, false},
        {"scale", a->convolution.scale, b->convolution.scale, false},
        {"origin column", a->matrix.origin.x, b->matrix.origin.x, false},
        {"origin row", a->matrix.origin.y, b->matrix.origin.y, false},
        {"offset", a->distribution.offset, b->distribution.offset, false},
        {"range", a->distribution.range, b->distribution.range, false},
        {"source width", a->remap.source_width, b->remap.source_width, false},
        {"source height", a->remap.source_height, b->remap.source_height, false},
        {"type", a->threshold.kind, b->threshold.kind, true},
        {"output format", a->threshold.output_format, b->threshold.output_format, true},
    };
    const char *like = call->op->params[model].name;
    for (size_t i = 0; i < ARRAY_COUNT(attributes); i++) {
        double found = attributes[i].found, wanted = attributes[i].wanted;
        if (found != wanted && attributes[i].is_named)
            return op_reject(call, param, VX_ERROR_INVALID_TYPE, "has %s %s, expected %s like %s",
                             attributes[i].name, name_of((vx_enum)found).text,
                             name_of((vx_enum)wanted).text, like);
        if (found != wanted)
            return op_reject(call, param, VX_ERROR_INVALID_PARAMETERS,
                             "has %s %.10g, expected %.10g like %s", attributes[i].name, found,
                             wanted, like);
    }
    return VX_SUCCESS;
}

static vx_status check_like(struct op_call *call, int param, int model)
{
    struct meta *meta = &call->args[param].meta;
    const struct meta *wanted = &call->args[model].meta;
    if (meta->type != wanted->type)
        return op_reject(call, param, VX_ERROR_INVALID_TYPE, "is of type %s, expected %s like %s",
                         name_of(meta->type).text, name_of(wanted->type).text,
                         call->op->params[model].name);
    if (meta->type == VX_TYPE_TENSOR) {
        vx_status status = op_require_elements_of(call, param, model);
        return status == VX_SUCCESS ? op_require_shape(call, param, op_shape(call, model)) : status;
    }

    if (format_is_open(meta->format)) {
        meta->image.space = wanted->image.space;
        meta->image.range = wanted->image.range;
    }
    if (meta->count == 0)
        meta->count = wanted->count;
    vx_status status = op_require_format(call, param, wanted->format);
    if (status == VX_SUCCESS)
        status = op_require_size(call, param, wanted->width, wanted->height);
    return status == VX_SUCCESS ? check_attributes(call, param, model) : status;
}

static vx_status check_input(struct op_call *call, int param)
{
    const struct meta *meta = &call->args[param].meta;
    if (meta->type == VX_TYPE_DELAY)
        return op_reject(call, param, VX_ERROR_INVALID_TYPE,
                         "is a delay, expected one of its slots");
    if (meta_lacks(meta))
        return op_reject(call, param, VX_ERROR_INVALID_PARAMETERS, "has items with no %s",
                         meta_lacks(meta));
    return VX_SUCCESS;
}

static void share_valid(struct op_call *call, int first, int output)
{
    vx_rectangle_t *valid = &call->args[output].meta.image.valid;
    *valid = meta_whole_image(&call->args[output].meta);
    for (int param = first; param < output; param++)
        *valid = region_overlap(*valid, call->args[param].meta.image.valid);
}

vx_status alike_check(struct op_call *call, int first)
{
    int output = op_param_count(call->op) - 1;
    vx_status status = VX_SUCCESS;
    for (int param = first; param < output && status == VX_SUCCESS; param++)
        status = check_input(call, param);
    for (int param = first + 1; param <= output && status == VX_SUCCESS; param++)
        status = check_like(call, param, first);
    if (status == VX_SUCCESS && call->args[output].meta.type == VX_TYPE_IMAGE)
        share_valid(call, first, output);

    /* A virtual pyramid that takes a new shape gets new levels, and is then checked again. */
    struct op_arg *items = call->args[output].items;
    for (vx_size i = 0; items && i < call->args[output].meta.count && status == VX_SUCCESS; i++) {
        struct op_call item = alike_item_call(call, first, i);
        if (call->args[output].meta.type == VX_TYPE_PYRAMID)
            share_valid(&item, first, output);
        else
            status = alike_check(&item, first);
        items[i].meta = item.args[output].meta;
        call->failed_param = item.failed_param;
    }
    return status;
}
