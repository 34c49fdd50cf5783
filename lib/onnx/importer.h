/*
 * What an operator is imported with. It reads the current node, and adds steps to the network.
 *
 * Once the node is refused, every call here does nothing, and gives tensor 0, which has no axes.
 * So an operator checks only what it must know to go on.
 */
#pragma once

#include "onnx/model.h"

/* What a later node may gain from knowing about a tensor. */
struct origin {
    /* It is `integers` * `scale`, where those are within `reach` of 0. */
    tensor_id integers, scale;
    int64_t reach;
    bool is_sum; /* of products of such */

    /* It is `unpadded` among zeros. */
    tensor_id unpadded;
    int64_t before[TENSOR_MAX_DIMS];
};

struct imported {
    struct network network; /* first, so that the rest can be found */
    VEC(void *) blocks;
    VEC(struct buffer *) buffers;
};

struct importer {
    const struct onnx_model *model;
    struct imported *imported;
    struct network *network;
    VEC(struct origin) origins; /* one for each tensor */
    struct gaps gaps;
    int64_t held_bytes; /* of the constants that it has made */
    bool is_out_of_memory;

    const struct model_node *node;
    VEC(tensor_id) inputs, outputs;
    bool is_refused;
};

/* build.c */

/* Each returns 0, which is also false. */
tensor_id refuse(struct importer *im, const char *format, ...) PRINTF_LIKE(2, 3);
tensor_id run_out_of_memory(struct importer *im);

/* Valid until the next tensor is made. */
static inline struct network_tensor *tensor_at(const struct importer *im, tensor_id id)
{
    return &im->network->tensors.at[id];
}

static inline struct extents shape_of(const struct importer *im, tensor_id id)
{
    return tensor_at(im, id)->shape;
}

static inline vx_enum type_of(const struct importer *im, tensor_id id)
{
    return tensor_at(im, id)->type;
}

static inline int64_t count_of(const struct importer *im, tensor_id id)
{
    return extents_count(&tensor_at(im, id)->shape);
}

#define EXTENTS(...) ((struct extents){(int)ARRAY_COUNT(((int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})

/* The product of the extents from `first` to before `end`. */
int64_t extents_product(const struct extents *shape, int first, int end);

/* "[1,3,224,224]" */
struct shape_text extents_text(struct extents shape);

tensor_id add_tensor(struct importer *im, struct network_tensor tensor);

/* Zeros, for the caller to fill in. NULL once the node is refused. */
void *new_constant(struct importer *im, vx_enum type, struct extents shape, tensor_id *out);
tensor_id real(struct importer *im, float number);
tensor_id integer(struct importer *im, vx_enum type, int64_t number);

/* INT32: first, first + step, and so on. */
tensor_id progression(struct importer *im, int64_t first, int64_t step, int64_t count);

/* Does it at once if it can. `inputs` end with -1. */
tensor_id add_step(struct importer *im, struct step step, vx_enum type, struct extents shape,
                   const tensor_id *inputs);
#define TENSORS(...) ((const tensor_id[]){__VA_ARGS__, -1})

/* The shape that two repeat to, as in NumPy. Refuses if there is none. */
struct extents broadcast(struct importer *im, struct extents a, struct extents b);

/* An integer result keeps its low bits. See struct step for `formula`. */
#define MAP(im, type, formula, ...) map(im, type, formula, TENSORS(__VA_ARGS__))
tensor_id map(struct importer *im, vx_enum type, const char *formula, const tensor_id *inputs);

/* As ONNX's Cast. A float is cut towards zero, and saturates. */
tensor_id cast(struct importer *im, tensor_id id, vx_enum type);

/* The same to the nearest, for what has been interpolated. */
tensor_id round_back(struct importer *im, tensor_id id, vx_enum type);

/* moves.c */

tensor_id reshape(struct importer *im, tensor_id id, struct extents shape);
tensor_id expand(struct importer *im, tensor_id id, struct extents shape);

/* Axis i of the result is axes[i]. */
tensor_id transpose(struct importer *im, tensor_id id, const int *axes);
#define TRANSPOSE(im, id, ...) transpose(im, id, (const int[TENSOR_MAX_DIMS]){__VA_ARGS__})
tensor_id move_axis(struct importer *im, tensor_id id, int from, int to);

/* A list, or one number, so that it repeats along all but one of `rank` axes. */
tensor_id along_axis(struct importer *im, tensor_id id, int axis, int rank);

/* `step` may be negative. */
tensor_id slice(struct importer *im, tensor_id id, int axis, int64_t start, int64_t count,
                int64_t step);
tensor_id concat(struct importer *im, const tensor_id *pieces, int axis);
tensor_id pad(struct importer *im, tensor_id id, int axis, int64_t before, int64_t after,
              tensor_id value);

/* As ONNX's Gather and GatherElements. An index that is out of range gives 0. */
tensor_id gather(struct importer *im, tensor_id id, int axis, tensor_id indices);
tensor_id gather_elements(struct importer *im, tensor_id id, int axis, tensor_id indices);
#define NO_INDEX INT32_MIN

/* axes.c */

/* A bit for each axis from `first` to before `end`. */
static inline unsigned axes_from(int first, int end)
{
    return first < end ? (1U << end) - (1U << first) : 0;
}

/* Over the axes of a mask, which keep an extent of 1. See STEP_REDUCE. */
tensor_id reduce(struct importer *im, tensor_id id, unsigned mask, vx_enum operation);

/* A step of those that take three axes, along one, of which it leaves `length` elements. */
tensor_id along_rows(struct importer *im, struct step step, tensor_id id, int axis, vx_enum type,
                     int64_t length);

/* See STEP_RANK. */
tensor_id find_extremes(struct importer *im, tensor_id id, int axis, vx_enum operation,
                        int64_t count);

/* fold.c */

bool step_is_foldable(const struct network *network, const struct step *step);

/* Works out such a step on the host. False if memory ran out. */
bool compute_step(const struct network *network, const struct step *step, void *elements);

/* node.c */

/* 0 if it is left out. */
static inline tensor_id input(const struct importer *im, int index)
{
    return index < im->inputs.count ? im->inputs.at[index] : 0;
}

bool wants_output(const struct importer *im, int index);
void set_output(struct importer *im, int index, tensor_id id);

/* NULL if the node has none. */
const Onnx__AttributeProto *find_attribute(const struct importer *im, const char *name);
int64_t int_attribute(struct importer *im, const char *name, int64_t otherwise);
float float_attribute(struct importer *im, const char *name, float otherwise);
bool attribute_is(const struct importer *im, const char *name, const char *word);

struct list {
    int count; /* 0 if it is not given */
    const int64_t *at;
};

/* An attribute, or else the input, which is how later opsets give it. Either may be NULL or -1. */
struct list int_list(struct importer *im, const char *name, int index);

/* The elements of a constant, in this type. Refuses one that is not known before the graph runs. */
const void *known_elements(struct importer *im, tensor_id id, vx_enum type);

/* From 0; a negative one counts from the end. Refuses one that is out of range. */
int axis_of(struct importer *im, int64_t axis, int rank);

/* A bit for each. Refuses one that is named twice. */
unsigned axis_mask(struct importer *im, struct list axes, int rank);

/* These refuse the node, and return false, unless it holds. */
bool require_rank(struct importer *im, tensor_id id, int least, int most);
bool require_type(struct importer *im, tensor_id id, vx_enum type);
bool require_count(struct importer *im, tensor_id id, int64_t count);
bool require_indices(struct importer *im, tensor_id id);

/* That `id` repeats to this shape, and to no larger one. */
bool require_within(struct importer *im, tensor_id id, struct extents shape);
