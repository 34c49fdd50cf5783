/*
 * The descriptor of an operation. Checking, the inference of virtual objects, valid regions,
 * lookup by name and the manual all follow from it. A file under kernels/ defines
 * `const struct op op_NAME = {`, and the build adds it to op_registry.
 */
#pragma once

#include <VX/vx.h>
#include <stdbool.h>

#include "base/diag.h"
#include "base/format.h"
#include "compile/plan.h"
#include "op/family.h"
#include "op/meta.h"

enum {
    OP_MAX_PARAMS = 16,
    OP_MAX_CHOICES = 16,
    OP_MAX_KEPT = 8,
    OP_BIDIRECTIONAL = VX_OUTPUT + 1, /* read, then written in place: the accumulate kernels */
};

struct op_param {
    const char *name;
    vx_enum direction;
    vx_enum type;
    /* The values of meta.format that it takes; none means any. Virtual outputs get the first. */
    vx_enum formats[OP_MAX_CHOICES];
    /* The values that a baked integer or enum may have; none means any. */
    vx_enum choices[OP_MAX_CHOICES];
    bool is_optional;
    bool is_baked;     /* its contents are read on the host, and may decide what code is made */
    bool is_size;      /* a baked number that decides how large the result is */
    bool has_own_size; /* an image that need not be the size of the first image */
};

/* Each gives the first fields of an op_param, so that others may follow: {IMAGE_IN(...), .x = y} */
// clang-format off
#define OBJECT_IN(label, kind, ...) \
    .name = (label), .direction = VX_INPUT, .type = (kind), .formats = {__VA_ARGS__}
#define OBJECT_OUT(label, kind, ...) \
    .name = (label), .direction = VX_OUTPUT, .type = (kind), .formats = {__VA_ARGS__}
#define IMAGE_IN(label, ...)   OBJECT_IN(label, VX_TYPE_IMAGE, __VA_ARGS__)
#define IMAGE_OUT(label, ...)  OBJECT_OUT(label, VX_TYPE_IMAGE, __VA_ARGS__)
#define IMAGE_IN_PLACE(label, ...) \
    .name = (label), .direction = OP_BIDIRECTIONAL, .type = VX_TYPE_IMAGE, .formats = {__VA_ARGS__}
#define SCALAR_IN(label, ...)  OBJECT_IN(label, VX_TYPE_SCALAR, __VA_ARGS__)
#define SCALAR_OUT(label, ...) OBJECT_OUT(label, VX_TYPE_SCALAR, __VA_ARGS__)
#define CHOICE_IN(label, data_type, ...) \
    SCALAR_IN(label, data_type), .choices = {__VA_ARGS__}, .is_baked = true
#define POLICY_IN(label) \
    CHOICE_IN(label, VX_TYPE_ENUM, VX_CONVERT_POLICY_WRAP, VX_CONVERT_POLICY_SATURATE)
// clang-format on

/* Where one plane of an argument is. Objects other than images have one, or none if they nest. */
struct op_storage {
    void *buffer; /* a struct buffer; only its identity matters here */
    size_t buffer_size;
    size_t offset, stride;
};

/* One argument of a node, as plain data. */
struct op_arg {
    struct meta meta;
    const char *name;  /* for messages; may be NULL */
    bool is_transient; /* virtual, and used only within this IR, as a whole */
    struct op_storage storage[FORMAT_MAX_PLANES];
    struct tensor_shape whole;    /* of the tensor that a view looks into, or else its own */
    struct tensor_shape declared; /* of a tensor, before its open rank or extents were inferred */
    const void *contents;         /* a baked argument's buffer, on the host */
    struct op_arg *items;         /* an object array's items, or a complete pyramid's images */

    /* Only where it stands in for one channel of an image, and then has no storage. */
    const struct op_arg *colour;
    struct operand *written;
};

/* One use of an operation. */
struct op_call {
    const struct op *op;
    struct op_arg args[OP_MAX_PARAMS];
    vx_border_t border;
    struct diag *diag;
    int failed_param; /* after a failed check: the parameter at fault, or -1 */

    /* Only while expanding. */
    struct ir *ir;
    const struct target *target;
    int node;
    int channel;          /* that an operation on each channel is at */
    struct operand *kept; /* OP_MAX_KEPT that each channel leaves to the next; zeros at first */
};

struct op {
    vx_enum id;
    const char *name;

    /* For `runvx kernels` and the manual. */
    enum op_family family;
    const char *summary;    /* what it is for, in one line of plain words */
    const char *keywords;   /* what else people call it, between blanks, the likeliest first */
    const char *example;    /* a whole script that reads no file */
    const char *arithmetic; /* exactly what it computes, in a few sentences */

    struct op_param params[OP_MAX_PARAMS];
    /* Under an undefined border, outputs' valid regions are the inputs' less this many pixels. */
    int radius;
    /*
     * `expand` is written for one channel, and runs for each. It then sees an image of several as
     * one of that channel's depth and size, and the border's constant likewise. `check` does not.
     */
    bool is_per_channel;
    /* Flushing denormals changes no result: it only moves floats, or rounds them coarsely. */
    bool is_same_when_flushed;

    /*
     * Optional: rules that `params` cannot state. It runs after inputs are checked and outputs
     * have their default size and valid region, and may complete or change the outputs' meta.
     */
    vx_status (*check)(struct op_call *call);

    /*
     * Says what to compute, through op/expand.h. Like `check`, it runs again before a frame only if
     * the fingerprint may have changed, so all that they read must be in vx/fingerprint.c.
     */
    void (*expand)(struct op_call *call);
};

/* Ends with NULL. */
extern const struct op *const op_registry[];

int op_param_count(const struct op *op);

/*
 * Checks the arguments, and completes the meta of the outputs: what a virtual object left open,
 * and each image's valid region. It needs `meta`, `name` and `contents`, but no storage.
 * A message begins with the parameter: "input 'frame' is RGB2, expected U008".
 */
vx_status op_check(struct op_call *call);

/* Adds the stages of a checked call to call->ir, under call->node. */
vx_status op_expand(struct op_call *call);

/* For `check`: reports "PARAM 'NAME' " and the rest of the sentence, and returns `status`. */
vx_status op_reject(struct op_call *call, int param, vx_status status, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* For `check`: gives an open output the format or size, or rejects one that has another. */
vx_status op_require_format(struct op_call *call, int param, vx_enum format);
vx_status op_require_size(struct op_call *call, int param, vx_uint32 width, vx_uint32 height);

/* A whole `check`: every image has the format of the first. */
vx_status op_require_one_format(struct op_call *call);

/* YUV samples keep their meaning, unless the application has set the output's space or range. */
void op_pass_colour(struct op_call *call, int input, int output);

/* For `check`, where the radius depends on an argument. Does nothing under a defined border. */
void op_shrink_valid(struct op_call *call, int param, int radius_x, int radius_y);

/* For `check`: rejects a baked integer, if it is given, that is not from `low` to `high`. */
vx_status op_require_between(struct op_call *call, int param, int64_t low, int64_t high);

/* The first image or pyramid, whose pixels a border stands in for. */
const struct op_arg *op_first_picture(const struct op_call *call);

static inline bool op_has(const struct op_call *call, int param)
{
    return call->args[param].meta.type != 0;
}

static inline vx_enum op_format(const struct op_call *call, int param)
{
    return call->args[param].meta.format;
}

/* The value of a baked scalar: any integer, enum or bool type; or FLOAT32. */
int64_t op_baked_int(const struct op_call *call, int param);
float op_baked_float(const struct op_call *call, int param);
