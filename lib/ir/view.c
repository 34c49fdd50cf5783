#include "ir/view.h"

#include <stdint.h>

int strided_count(const struct strided *elements)
{
    int count = 1;
    for (int i = 0; i < STRIDED_DIMS; i++)
        count *= elements->dims[i];
    return count;
}

static bool continues(const struct strided *elements, int inner, int outer)
{
    return elements->strides[outer] == (int64_t)elements->strides[inner] * elements->dims[inner];
}

void strided_simplify(struct strided *a, struct strided *b)
{
    int rank = 0;
    for (int i = 0; i < STRIDED_DIMS; i++) {
        int extent = a->dims[i];
        if (extent == 1)
            continue;
        if (rank > 0 && continues(a, rank - 1, i) && continues(b, rank - 1, i)) {
            extent *= a->dims[--rank];
        } else {
            a->strides[rank] = a->strides[i];
            b->strides[rank] = b->strides[i];
        }
        a->dims[rank] = b->dims[rank] = extent;
        rank++;
    }
    for (int i = rank; i < STRIDED_DIMS; i++) {
        a->dims[i] = b->dims[i] = 1;
        a->strides[i] = b->strides[i] = i == 0;
    }
}

bool strided_is_packed(struct strided elements)
{
    strided_simplify(&elements, &elements);
    return elements.strides[0] == 1 && elements.dims[1] == 1;
}

bool strided_has_rows(struct strided elements, int width)
{
    strided_simplify(&elements, &elements);
    return width == 1 || (elements.strides[0] <= 1 && elements.dims[0] % width == 0);
}

void strided_swap(struct strided *elements, int a, int b)
{
    struct strided before = *elements;
    elements->dims[a] = before.dims[b];
    elements->dims[b] = before.dims[a];
    elements->strides[a] = before.strides[b];
    elements->strides[b] = before.strides[a];
}

/*
 * Nothing more can be merged after simplifying, so each new dimension must lie within an old one.
 */
bool strided_reshape(struct strided *elements, const int dims[STRIDED_DIMS])
{
    struct strided old = *elements, new = *elements;
    strided_simplify(&old, &old);
    for (int i = 0, source = 0; i < STRIDED_DIMS; i++) {
        if (old.dims[source] % dims[i] != 0)
            return false;
        new.dims[i] = dims[i];
        new.strides[i] = old.strides[source];
        old.dims[source] /= dims[i];
        if (old.dims[source] > 1)
            old.strides[source] *= dims[i];
        else
            source++;
    }
    *elements = new;
    return true;
}

bool strided_part(struct strided *elements, int part, int parts)
{
    struct strided run = *elements;
    strided_simplify(&run, &run);
    int outermost = STRIDED_DIMS - 1;
    while (outermost > 0 && run.dims[outermost] == 1)
        outermost--;
    if (run.dims[outermost] % parts != 0)
        return false;
    run.dims[outermost] /= parts;
    run.first += part * run.dims[outermost] * run.strides[outermost];
    *elements = run;
    return true;
}

const struct order logical_order = {{0, 1, 2, 3, 4, 5}};

static bool has_place(const struct strided *elements, int dimension)
{
    return elements->dims[dimension] > 1 && elements->strides[dimension] > 0;
}

/* Dimensions that take no room stay where they are. */
struct order order_in_memory(const struct strided *elements)
{
    struct order order = logical_order;
    for (int *a = order.at; a < order.at + STRIDED_DIMS; a++) {
        for (int *b = a + 1; b < order.at + STRIDED_DIMS; b++) {
            if (has_place(elements, *a) && has_place(elements, *b) &&
                elements->strides[*b] < elements->strides[*a]) {
                int nearer = *b;
                *b = *a;
                *a = nearer;
            }
        }
    }
    return order;
}

struct strided in_order(struct strided elements, struct order order)
{
    struct strided permuted = elements;
    for (int i = 0; i < STRIDED_DIMS; i++) {
        permuted.dims[i] = elements.dims[order.at[i]];
        permuted.strides[i] = elements.strides[order.at[i]];
    }
    return permuted;
}
