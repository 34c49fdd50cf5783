/* The attributes, inputs and outputs of the node that is being imported. */
#include <inttypes.h>

#include "base/names.h"
#include "onnx/importer.h"

#define ATTRIBUTE_TYPE(name) ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__##name

bool wants_output(const struct importer *im, int index)
{
    int value = index < im->outputs.count ? node_outputs(im->model, im->node)[index] : -1;
    return value >= 0 && im->model->values.at[value].is_needed;
}

void set_output(struct importer *im, int index, tensor_id id)
{
    if (index < im->outputs.count)
        im->outputs.at[index] = id;
}

const Onnx__AttributeProto *find_attribute(const struct importer *im, const char *name)
{
    const Onnx__NodeProto *proto = im->node->proto;
    for (size_t i = 0; name && i < proto->n_attribute; i++) {
        if (strcmp(proto->attribute[i]->name, name) == 0)
            return proto->attribute[i];
    }
    return NULL;
}

static const Onnx__AttributeProto *typed_attribute(struct importer *im, const char *name,
                                                   Onnx__AttributeProto__AttributeType type,
                                                   const char *expected)
{
    const Onnx__AttributeProto *attribute = find_attribute(im, name);
    if (!attribute || attribute->type == type)
        return attribute;
    refuse(im, "the attribute '%s' is not %s", name, expected);
    return NULL;
}

int64_t int_attribute(struct importer *im, const char *name, int64_t otherwise)
{
    const Onnx__AttributeProto *attribute =
        typed_attribute(im, name, ATTRIBUTE_TYPE(INT), "an integer");
    return attribute ? attribute->i : otherwise;
}

float float_attribute(struct importer *im, const char *name, float otherwise)
{
    const Onnx__AttributeProto *attribute =
        typed_attribute(im, name, ATTRIBUTE_TYPE(FLOAT), "a float");
    return attribute ? attribute->f : otherwise;
}

bool attribute_is(const struct importer *im, const char *name, const char *word)
{
    const Onnx__AttributeProto *attribute = find_attribute(im, name);
    return attribute && attribute->s.len == strlen(word) &&
           memcmp(attribute->s.data, word, attribute->s.len) == 0;
}

static const char *name_for_message(const struct importer *im, tensor_id id)
{
    return tensor_at(im, id)->name ? tensor_at(im, id)->name : "an input";
}

const void *known_elements(struct importer *im, tensor_id id, vx_enum type)
{
    if (!tensor_at(im, id)->elements)
        refuse(im, "'%.200s' decides a shape, and is not known until the graph runs",
               name_for_message(im, id));
    id = cast(im, id, type);
    if (!tensor_at(im, id)->elements)
        refuse(im, "'%.200s' is too long", name_for_message(im, id));
    return im->is_refused ? NULL : tensor_at(im, id)->elements;
}

struct list int_list(struct importer *im, const char *name, int index)
{
    const Onnx__AttributeProto *attribute =
        typed_attribute(im, name, ATTRIBUTE_TYPE(INTS), "a list of integers");
    if (attribute)
        return (struct list){(int)attribute->n_ints, attribute->ints};
    tensor_id id = index < 0 ? 0 : input(im, index);
    const int64_t *numbers = id && count_of(im, id) > 0 && require_indices(im, id)
                                 ? known_elements(im, id, VX_TYPE_INT64)
                                 : NULL;
    return (struct list){numbers ? (int)count_of(im, id) : 0, numbers};
}

int axis_of(struct importer *im, int64_t axis, int rank)
{
    if (axis < -rank || axis >= rank)
        return refuse(im, "there is no axis %" PRId64 " among %d", axis, rank);
    return (int)(axis < 0 ? axis + rank : axis);
}

unsigned axis_mask(struct importer *im, struct list axes, int rank)
{
    unsigned mask = 0;
    for (int i = 0; i < axes.count && !im->is_refused; i++) {
        unsigned bit = 1U << axis_of(im, axes.at[i], rank);
        if (mask & bit)
            refuse(im, "axis %" PRId64 " is named twice", axes.at[i]);
        mask |= bit;
    }
    return mask;
}

bool require_rank(struct importer *im, tensor_id id, int least, int most)
{
    struct extents shape = shape_of(im, id);
    if (shape.rank < least || shape.rank > most)
        refuse(im, "'%.200s' is %s, expected %s%d dimension(s)", name_for_message(im, id),
               extents_text(shape).text,
               least == most        ? ""
               : shape.rank < least ? "at least "
                                    : "at most ",
               shape.rank < least ? least : most);
    return !im->is_refused;
}

bool require_type(struct importer *im, tensor_id id, vx_enum type)
{
    if (type_of(im, id) != type)
        refuse(im, "'%.200s' is %s, expected %s", name_for_message(im, id),
               name_of(type_of(im, id)).text, name_of(type).text);
    return !im->is_refused;
}

bool require_count(struct importer *im, tensor_id id, int64_t count)
{
    if (count_of(im, id) != count)
        refuse(im, "'%.200s' is %s, expected %" PRId64 " element(s)", name_for_message(im, id),
               extents_text(shape_of(im, id)).text, count);
    return !im->is_refused;
}

bool require_indices(struct importer *im, tensor_id id)
{
    return require_type(im, id, type_of(im, id) == VX_TYPE_INT32 ? VX_TYPE_INT32 : VX_TYPE_INT64);
}

bool require_within(struct importer *im, tensor_id id, struct extents shape)
{
    struct extents own = shape_of(im, id);
    bool fits = own.rank <= shape.rank;
    for (int i = 1; i <= own.rank && fits; i++)
        fits = own.at[own.rank - i] == 1 || own.at[own.rank - i] == shape.at[shape.rank - i];
    if (!fits)
        refuse(im, "'%.200s' is %s, which does not broadcast to %s", name_for_message(im, id),
               extents_text(own).text, extents_text(shape).text);
    return !im->is_refused;
}
