/*
 * From syntax to terms: names, types, sizes, channels, borders, functions and loops. Whatever
 * takes an object or a graph is left to a host. Functions here return false once there is a fault.
 */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "base/nearest.h"
#include "expr/formula.h"
#include "expr/syntax.h"

/* gdf(5) states these. */
enum {
    MAX_DEPTH = 4096,        /* of operations that each take the result of the next */
    MAX_CALL_NESTING = 1024, /* of brackets and calls, with functions written out */
    MAX_STEPS = 1 << 20,     /* in evaluating one statement, with functions written out */
    MAX_SIZE = 1 << 16,      /* see struct weight */
    MAX_WORK = 1 << 24,
    MAX_LOCALS = 1024, /* parameters, lets and loop variables at one time */
    MAX_ARGUMENTS = 64,
    MAX_CHANNELS = FORMULA_MAX_ROOTS,
};

enum value_kind {
    /* These have a term for each channel. */
    VALUE_NUMBER, /* it has no size, though it may use coordinates that are yet to get one */
    VALUE_IMAGE,
    VALUE_TABLE, /* a grid too, whose subscripts are elements rather than neighbours */
    VALUE_TENSOR,

    VALUE_STRING,
    VALUE_WORD,   /* an enum, whose number is the one term */
    VALUE_LIMITS, /* range(low, high), as two terms */
    VALUE_OBJECT, /* one that only kernels can read */
};

struct value {
    enum value_kind kind;
    int rank, dims[RVX_MAX_TENSOR_DIMS]; /* the fastest first; an image has 2 */
    int channels;
    bool is_yuv;
    term_id terms[MAX_CHANNELS];
    vx_enum type; /* of its integers, if that is stated; VX_TYPE_BOOL for one bit */

    enum border border;
    term_id fill[MAX_CHANNELS];
    term_id sides[2]; /* of an image whose code is not to depend on its size; or 0 */
    term_id length;   /* of an array: how many of its elements there are */
    bool is_list;     /* an array as it is stored, or a field of one, with nothing done to it */
    void *object;     /* the host's, if the value is exactly what is in one */
    const char *text; /* of a string or a word */
};

struct evaluator;

struct evaluator_host {
    /* Sets `is_known` if there is such a name. */
    bool (*find)(struct evaluator *ev, const struct syntax *name, bool *is_known,
                 struct value *out);
    /* A SYNTAX_DEF, or NULL. */
    const struct syntax *(*find_function)(struct evaluator *ev, const char *name);
    /* Any function that is not the language's own, for `count` results. Sets `is_known` too. */
    bool (*call)(struct evaluator *ev, const struct syntax *call, bool *is_known, struct value *out,
                 int count);
    void (*offer_names)(struct evaluator *ev, struct nearest *nearest, bool are_functions);

    /* Each of these replaces `value`: a container by an item, */
    bool (*item)(struct evaluator *ev, const struct syntax *at, int64_t index, struct value *value);
    /* an array of structs by the field that `member` names, */
    bool (*field)(struct evaluator *ev, const struct syntax *member, struct value *value);
    /* and a tensor by an image of its elements in order. */
    bool (*flatten)(struct evaluator *ev, const struct syntax *at, struct value *value);
};

struct local {
    const char *name;
    struct value value;
};

/* The call of a function whose body is being evaluated. */
struct activation {
    const struct syntax *call;
    const struct activation *caller;
    int first_local;
};

/* Set `terms`, `fault` and `host`, and zero the rest. */
struct evaluator {
    struct terms *terms;
    struct expr_fault *fault;
    const struct evaluator_host *host; /* may be NULL for a passage of our own */

    VEC(struct local) locals;
    const struct activation *activation;
    int depth, steps, loop_depth;
    bool may_overflow; /* what does not fit 64 bits keeps its low ones, and is no fault */
    int unrolled_loop; /* 1 + the level of the loop that leave_loops() asks to unroll; or 0 */

    /*
     * Within wrap_u8() and its like, only the low 32 bits of the next result are wanted. An integer
     * that outgrows 64 bits is then cut down, which is no fault unless it goes on to meet a float.
     */
    bool only_wraps;
    int cuts;

    const char *choices; /* what the next name may be, if it is a kernel's enum */
};

/* evaluate.c */

bool evaluate(struct evaluator *ev, const struct syntax *syntax, struct value *out);

/* Several results are a kernel's outputs. */
bool evaluate_several(struct evaluator *ev, const struct syntax *syntax, struct value *out,
                      int count);

/* evaluate(), for a value that must be numeric, or a constant in `range` that `what` names. */
bool evaluate_numeric(struct evaluator *ev, const struct syntax *syntax, struct value *out);
bool evaluate_integer(struct evaluator *ev, const struct syntax *syntax, const char *what,
                      struct range range, int64_t *out);

/* `call` is where faults in a function of our own are shown. `out` may be among `args`. */
bool evaluate_function(struct evaluator *ev, const struct syntax *call, const struct syntax *def,
                       const struct value *args, int count, struct value *out);

bool check_argument_count(struct evaluator *ev, const struct syntax *call, int count, int least,
                          int most);

/* For a call with one result, which `count` names are to take. */
bool check_one_result(struct evaluator *ev, const struct syntax *call, int count);

/* For a name that a statement or a loop is about to define. */
bool check_new_name(struct evaluator *ev, const struct syntax *name);
bool push_local(struct evaluator *ev, const struct syntax *name, const struct value *value);
const struct local *find_local(const struct evaluator *ev, const char *name);

bool eval_fail(struct evaluator *ev, const struct syntax *at, const char *format, ...)
    PRINTF_LIKE(3, 4);

static inline bool eval_no_memory(struct evaluator *ev)
{
    (void)diag_no_memory(&ev->fault->diag);
    return false;
}

/* Reports what making terms may have run into: an overflow, or a limit. */
bool check_terms(struct evaluator *ev, const struct syntax *at, const struct value *value);

/*
 * For a value that must not depend on a loop's index, as a kernel's argument must not. If it does,
 * this fails with no fault, and evaluate_loop() starts that loop again with every turn written out.
 */
bool leave_loops(struct evaluator *ev, const struct value *value);

void evaluator_free(struct evaluator *ev);

/* value.c */

struct value value_of_term(term_id term);
bool value_is_float(const struct evaluator *ev, const struct value *value);
bool value_is_constant(const struct evaluator *ev, const struct value *value);

/* Whether it is a number that is the same at every pixel. */
bool value_is_uniform(const struct evaluator *ev, const struct value *value);

/* That of its samples: VX_TYPE_FLOAT32, the stated one, or 0. */
vx_enum value_type(const struct evaluator *ev, const struct value *value);
struct range value_range(const struct evaluator *ev, const struct value *value);
struct range type_range(vx_enum type);

static inline bool value_is_numeric(const struct value *value)
{
    return value->kind <= VALUE_TENSOR;
}

/* Beyond its rank, a value has extents of 1. */
static inline int value_extent(const struct value *value, int axis)
{
    return axis < value->rank ? value->dims[axis] : 1;
}

/* "an image of 640x480", "a string" */
struct description {
    char text[128];
};
struct description value_describe(const struct value *value);

/* The same terms and size, with nothing that says where they came from. */
struct value value_bare(const struct value *value);
void value_make_float(struct evaluator *ev, struct value *value);

/* Makes its terms again, with the size or the indices that `copy` gives. */
void value_remake(struct evaluator *ev, struct value *value, struct copy copy);

/* Gives a number the kind and size of `model`. */
bool value_give_size(struct evaluator *ev, const struct syntax *at, struct value *value,
                     const struct value *model);

/* Gives numeric values one size and one number of channels, or says why they have none. */
bool values_join(struct evaluator *ev, const struct syntax *at, struct value *values, int count);

/* values_join() of one value with a model. The value keeps its stated type. */
bool value_fit(struct evaluator *ev, const struct syntax *at, struct value *value,
               const struct value *model);

/* Rounds and saturates, and so states the type. */
bool value_convert(struct evaluator *ev, const struct syntax *at, struct value *value,
                   vx_enum type);

/* standard.c: the functions that are written in the language, as a SYNTAX_LIST. */
const struct syntax *standard_functions(void);
const struct syntax *find_standard(const char *name);
bool call_standard(struct evaluator *ev, const struct syntax *at, const char *name,
                   const struct value *args, int count, struct value *out);

/* operators.c */
bool evaluate_operator(struct evaluator *ev, const struct syntax *syntax, bool only_wraps,
                       struct value *out);
bool evaluate_choice(struct evaluator *ev, const struct syntax *syntax, struct value *out);

/* Joins `count` values, makes all floats if one is, and applies `op` to each channel. */
bool apply_op(struct evaluator *ev, const struct syntax *at, enum term_op op, struct value *args,
              int count, struct value *out);

/* access.c */
bool evaluate_subscript(struct evaluator *ev, const struct syntax *syntax, struct value *out);
bool evaluate_member(struct evaluator *ev, const struct syntax *syntax, struct value *out);
bool evaluate_method(struct evaluator *ev, const struct syntax *syntax, struct value *out);

/* loops.c */

/* Whether there is room for one more loop, or table, within those being evaluated. */
bool check_loop_depth(struct evaluator *ev, const struct syntax *call);

/* A call that has bounds. */
bool evaluate_loop(struct evaluator *ev, const struct syntax *call, struct value *out);

/* table.c: table(N, i, e). */
bool evaluate_table(struct evaluator *ev, const struct syntax *call, struct value *out);

/* builtins.c: sets `is_known` if it is one of the functions that are written in C. */
bool evaluate_builtin(struct evaluator *ev, const struct syntax *call, bool *is_known,
                      struct value *out);
void offer_builtins(struct nearest *nearest);
