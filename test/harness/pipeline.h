/* A graph that exists twice, as references on the host and in the library, to compare the two. */
#pragma once

#include "harness/operation.h"
#include "support/openvx.h"

enum {
    MAX_SLOTS = 96,
    MAX_STEPS = 32
};

enum placement {
    REAL,
    VIRTUAL,
    IN_ROI
}; /* the last two apply to images and tensors only */

/* The value comes first, so that a pointer to it is a pointer to its slot. */
struct slot {
    struct value value;
    enum placement placement;
    bool is_written;
    vx_reference object;
    /* The image or tensor that holds an ROI. */
    struct value *parent;
    vx_reference parent_object;
    vx_rectangle_t roi;
};

struct pipeline {
    const char *schedule;
    bool is_fused;
    int width, height;
    struct rng rng;
    int frame;

    struct slot slots[MAX_SLOTS];
    struct call steps[MAX_STEPS];
    int slot_count, step_count;
    vx_graph graph;
};

extern const vx_enum border_modes[3];

struct size {
    int width, height;
};

/* A size to try, and the shape that tensors have meanwhile. */
struct trial_size {
    struct size size;
    int dims[MAX_DIMS];
    bool has_channels; /* the shape is a colour picture's, which needs another program */
};

/* From one pixel, through awkward widths, to several strips and tiles; then NULL. */
const struct trial_size *trial_size(int index);

/* Whether $THOROUGH asks for many more programs than a routine run can afford. */
bool is_thorough(void);

struct pipeline *pipeline_new(const char *schedule, bool is_fused, struct size size, uint64_t seed);

/* Adds an object. An image, pyramid or tensor with no size gets the pipeline's. */
struct value *pipeline_object(struct pipeline *pipeline, struct value description,
                              enum placement placement);
struct value *pipeline_image(struct pipeline *pipeline, vx_enum format, enum placement placement);

/* A real one, from a description such as IMAGE_IN(U8). */
#define OBJECT(pipeline, ...) pipeline_object(pipeline, (struct value)__VA_ARGS__, REAL)

/* Adds a node, after those that it depends on. A constant border gets a random value. */
#define PIPELINE_NODE(pipeline, kernel, border, ...) \
    pipeline_node(pipeline, operation_find(kernel), border, (struct value *[MAX_ARGS]){__VA_ARGS__})
struct call *pipeline_node(struct pipeline *pipeline, const struct operation *operation,
                           vx_enum border, struct value *const args[MAX_ARGS]);

/* Gives every object new contents, outputs too, so that a pixel left unwritten shows. */
void pipeline_randomize(struct pipeline *pipeline);

/* Runs one frame both ways, and fails the test unless every real output is the same. */
void pipeline_run(struct pipeline *pipeline);

void pipeline_release(struct pipeline *pipeline);

/* The number of frames that a check runs. */
int frame_count(void);

/* Random frames, then the release. Returns the number of launches. */
int pipeline_check(struct pipeline *pipeline);
