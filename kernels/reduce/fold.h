/* Reduces an axis to length 1, in passes whose order of arithmetic depends on the shape alone. */
#pragma once

#include "reduce/axis.h"
#include "reduce/fold_numbers.h"

struct fold {
    int operation;        /* FOLD_SUM or its like */
    enum extreme extreme; /* of a search */
    int fixed_point;      /* of what becomes a float */
    int limb;             /* from 0, the lowest */
};

static inline struct fold fold_search(enum extreme extreme)
{
    return (struct fold){.operation = FOLD_SEARCH, .extreme = extreme};
}

/* Into scratch: FLOAT32 or INT64 totals, or a search's INT32 indices. */
struct axis fold_axis(struct op_call *call, struct fold fold, const struct axis *source);

/* Into an output tensor, as by axis_finish(). */
void fold_to_output(struct op_call *call, struct fold fold, const struct axis *source, int shift,
                    int divisor, int param);

/* Writes the least or greatest elements into a plane of their type. */
void fold_extremes(struct op_call *call, enum extreme extreme, const struct axis *source,
                   struct operand output);
