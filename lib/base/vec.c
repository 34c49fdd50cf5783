#include "base/vec.h"

#include <limits.h>
#include <string.h>

bool vec_reserve(void *elements, int *capacity, int count, size_t element_size)
{
    if (count <= *capacity)
        return true;
    if (count > INT_MAX / 2)
        return false;

    void *array;
    memcpy(&array, elements, sizeof array);
    int grown = count < 4 ? 8 : 2 * count;
    array = reallocarray(array, grown, element_size);
    if (!array)
        return false;
    memcpy(elements, &array, sizeof array);
    *capacity = grown;
    return true;
}
