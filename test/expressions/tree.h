/*
 * Expressions as the tests know them. Nothing here comes from the library: a script is made as a
 * tree, printed for the library to parse, and evaluated one number at a time.
 *
 * Every value is an array of four dimensions, in which an extent of 1 repeats. That covers numbers,
 * tables, tensors, and images, whose third dimension is the channel.
 */
#pragma once

#include "harness/value.h"

__extension__ typedef __int128 integer;

struct number {
    bool is_float;
    float real;
    integer whole;
};

enum dimension {
    ACROSS,
    DOWN,
    CHANNEL,
    BATCH,
    DIMENSIONS
};

enum {
    FRAMES = 3,
    MAX_OPERANDS = 3,
    MAX_NAMES = 128,
    MAX_FUNCTIONS = 64,
};

// clang-format off
enum op {
    /* Arithmetic, which needs only the operands' values at the same place. */
    NEGATE, NOT, COMPLEMENT, ABS, FLOOR, CEIL, ROUND, SQRT, CONVERT, WRAP_AROUND,
    TIMES, DIVIDE, QUOTIENT, REMAINDER, PLUS, MINUS, SHIFT_LEFT, SHIFT_RIGHT,
    LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, UNEQUAL, BIT_AND, BIT_XOR, BIT_OR, AND, OR,
    MINIMUM, MAXIMUM, CHOOSE, CLAMP, FMA,

    CONSTANT, NAME, VARIABLE, COLUMN, ROW, WIDTH, HEIGHT,
    GRID, BORDER, TO_TENSOR, TO_IMAGE, PICK_CHANNEL, JOIN_CHANNELS, PREVIOUS,
    NEIGHBOUR, AT, SAMPLE, ENTRY, MATRIX_ENTRY, TABLE,
    CALL, PARAMETER, BOX_3X3, MEDIAN_3X3,
    LOOP_SUM, LOOP_MIN, LOOP_MAX, LOOP_ARGMIN, LOOP_ARGMAX,
    IMAGE_SUM, IMAGE_MEAN, IMAGE_MIN, IMAGE_MAX, IMAGE_COUNT,
    OP_COUNT
};
// clang-format on

enum border {
    NEAREST,
    MIRROR,
    FILL
};

/* What a conversion gives, and what an object holds. */
struct depth {
    const char *name;
    vx_enum grey, colour, element; /* `colour` is 0 if there is no such format */
    int64_t low, high;
};

enum {
    DEPTH_U8,
    DEPTH_U16,
    DEPTH_S16,
    DEPTH_U32,
    DEPTH_S32,
    DEPTH_F32,
    DEPTH_COUNT
};
extern const struct depth depths[DEPTH_COUNT];

struct variable {
    const char *name;
    int first, last;
    int value; /* while its loop is evaluated */
};

struct expr {
    enum op op;
    const struct expr *operands[MAX_OPERANDS];
    struct number constant;
    const struct depth *depth;
    const struct name *name;
    struct variable *variables[2]; /* the last is the fastest */
    enum border border;            /* the second operand is what fills */
    int channel;
    int function; /* of a call, whose operands are the body and the argument */

    bool is_float;
    integer low, high; /* an integer lies in here, and perhaps in much less */
    int extents[DIMENSIONS];
    bool has_size;
    int rank; /* of a tensor */
};

/* An input, or what a `let` defines. */
struct name {
    const char *text;              /* NULL if the definition is written out where it is used */
    const struct expr *definition; /* NULL for an input */
    struct expr reference;         /* the expression that is this name */
    vx_enum type;                  /* of its object */
    const struct depth *depth;     /* NULL if it has no stated format */
    bool is_declared;              /* the test makes its object */
    bool has_odd_floats;           /* an input with NaN, infinities, denormals and any exponent */
    struct number *values[FRAMES];
};

struct script {
    struct name *names[MAX_NAMES]; /* each uses only earlier ones, but for previous() of itself */
    int name_count;
    const struct expr *functions[MAX_FUNCTIONS]; /* their bodies */
    int function_count;
};

static inline struct number whole(integer value)
{
    return (struct number){.whole = value};
}

static inline struct number real(float value)
{
    return (struct number){.is_float = true, .real = value};
}

/* arithmetic.c */
float to_float(struct number number);
struct number convert(struct number number, const struct depth *depth);
struct number calculate(enum op op, const struct number operands[MAX_OPERANDS],
                        const struct depth *depth);

/* evaluate.c */
int value_count(const struct expr *expr);
const struct expr *border_of(const struct expr *image); /* a BORDER, or NULL */
void evaluate_name(struct name *name, int frame);

/* print.c */
const char *print_def(const struct script *script, int function);
const char *print_let(const struct name *name);
const char *print_number(struct number number);
