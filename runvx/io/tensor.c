#include "io/tensor.h"

#include <string.h>

#include "base/names.h"

size_t tensor_elements(const struct tensor_layout *layout)
{
    size_t count = 1;
    for (size_t i = 0; i < layout->rank; i++)
        count *= layout->dims[i];
    return count;
}

size_t tensor_bytes(const struct tensor_layout *layout)
{
    return tensor_elements(layout) * value_size(layout->type);
}

void tensor_get(const struct tensor *tensor, size_t index, struct value *value)
{
    size_t size = value_size(tensor->layout.type);
    value->type = tensor->layout.type;
    memcpy(&value->as, tensor->bytes + index * size, size);
}

void print_tensor_layout(struct text *text, const struct tensor_layout *layout)
{
    for (size_t i = 0; i < layout->rank; i++)
        text_printf(text, "%c%zu", i ? ',' : '{', layout->dims[i]);
    text_printf(text, "} %s", name_of(layout->type).text);
}

void print_tensor_index(struct text *text, const struct tensor_layout *layout, size_t index)
{
    for (size_t i = 0; i < layout->rank; index /= layout->dims[i++])
        text_printf(text, "%c%zu", i ? ',' : '{', index % layout->dims[i]);
    text_printf(text, "}");
}
