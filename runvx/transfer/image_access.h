/* The pixels of a vx_image as a frame, and an image or a pyramid as a list of images. */
#pragma once

#include "io/frames.h"
#include "transfer/transfer.h"

struct mapped_image {
    vx_image image;
    struct frame frame;
    vx_map_id maps[FRAME_MAX_PLANES];
    int map_count;
};

/* From values of VX_IMAGE_SPACE and VX_IMAGE_RANGE. */
struct frame_colour image_colour_of(vx_enum space, vx_enum range);

/* Leaves alone an image that is not YUV. Returns whether anything changed. */
bool image_set_colour(vx_image image, struct frame_colour colour);

/* Maps every plane or, after a failure, none. With VX_WRITE_ONLY, each must be written whole. */
enum status image_map(struct place place, vx_image image, vx_enum usage,
                      struct mapped_image *mapped);
enum status image_unmap(struct place place, struct mapped_image *mapped);

/* An image, or one level of a pyramid, and its file. */
struct level {
    vx_image image;
    struct frames_request request; /* to be completed before the source or sink is opened */
    struct frame_source *source;
    struct frame_sink *sink;
};

struct levels {
    struct level *at;
    int count;
    float scale;       /* from each level to the next */
    struct clip input; /* for sinks: the clip that the run reads, if any */
};

/* Lists the images of a transfer's object. Close the list even after a failure. */
enum status levels_open(struct levels *levels, const struct transfer *transfer);
void levels_close(struct levels *levels);

enum status levels_open_sources(struct levels *levels);
enum status levels_open_sinks(struct levels *levels);

/* Takes a level's source to the frame that its transfer is stepping, unless it is to carry on. */
void level_cue(const struct level *level, const struct transfer *transfer);

enum status levels_write(struct levels *levels, int frame);
enum status levels_finish_sinks(struct levels *levels);
