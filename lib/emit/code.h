/* Writing a stage's code, with a variable for each instruction: t1, t2, ... */
#pragma once

#include "emit/emit.h"

struct coder {
    struct emitter *emitter;
    int stage;
    const struct instruction *code;
    const struct operand *operands;
    int count, operand_count;
    int ordered_size;
    bool is_paired;
    int open_loops;
    bool is_in_line; /* an instruction's expression is being put together */
    int missing; /* the first instruction that it names too soon; it is then put together again */
    struct progress *progress; /* code.c's: for each instruction, and then for each operand */
};

/* code.c */

/* The variable or literal that an instruction is, once its lines have been written. */
struct snippet code_name(struct coder *coder, int index);

/* The array of a window's taps, likewise. */
struct snippet code_window(struct coder *coder, int index);

/* convert.c: an instruction's result in another form. */

struct snippet code_lanes(struct coder *coder, int index, enum lane lane);
struct snippet code_plain(struct coder *coder, int index, enum lane lane);
struct snippet code_mask(struct coder *coder, int index, enum lane lane);
struct snippet code_convert(const struct coder *coder, struct snippet value, enum lane from,
                            enum lane to);

/* "m8" to "m64" */
const char *mask_name(enum lane lane);

/* operations.c: the expression that computes an instruction, other than a loop's. */
struct snippet code_operation(struct coder *coder, const struct instruction *at);

static inline bool code_is_dealt(const struct coder *coder)
{
    return coder->ordered_size < ALL_IN_ORDER;
}
