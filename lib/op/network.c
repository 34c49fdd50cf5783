#include "op/network.h"

int64_t tensor_element(const struct network_tensor *tensor, int64_t index)
{
    switch (formula_type(tensor->type)) {
    case VX_TYPE_UINT8:
        return ((const uint8_t *)tensor->elements)[index];
    case VX_TYPE_INT8:
        return ((const int8_t *)tensor->elements)[index];
    case VX_TYPE_UINT16:
        return ((const uint16_t *)tensor->elements)[index];
    case VX_TYPE_INT16:
        return ((const int16_t *)tensor->elements)[index];
    case VX_TYPE_INT32:
        return ((const int32_t *)tensor->elements)[index];
    case VX_TYPE_INT64:
        return ((const int64_t *)tensor->elements)[index];
    default: {
        uint32_t bits;
        memcpy(&bits, (const char *)tensor->elements + index * sizeof bits, sizeof bits);
        return bits;
    }
    }
}
