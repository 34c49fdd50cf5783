/* Growable arrays of any element type. A zeroed VEC is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define ARRAY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define VEC(type)            \
    struct {                 \
        type *at;            \
        int count, capacity; \
    }

/* Appends a value, which may move the elements. False, with nothing changed, if out of memory. */
#define VEC_PUSH(vec, ...)                                                      \
    (vec_reserve(&(vec).at, &(vec).capacity, (vec).count + 1, sizeof *(vec).at) \
         ? ((vec).at[(vec).count] = (__VA_ARGS__), (vec).count++, true)         \
         : false)

/* Declares `item` as a pointer to each element in turn. The body must not push to `vec`. */
#define VEC_EACH(item, vec)                                                                   \
    for (__typeof__ (&*(vec).at)(item) = (vec).at; (item) && (item) < (vec).at + (vec).count; \
         (item)++)

#define VEC_FREE(vec) (free((vec).at), (vec).at = NULL, (vec).count = (vec).capacity = 0)

/* `elements` is the address of the array's pointer. */
bool vec_reserve(void *elements, int *capacity, int count, size_t element_size);
