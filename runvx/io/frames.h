/*
 * Sources and sinks of frames. The name chooses the file format: by its ending, in any case, and
 * raw if that means nothing. It may be a numbered sequence, "-" for a pipe or, to read, a URL.
 */
#pragma once

#include "base/fault.h"
#include "io/clip.h"
#include "io/formats/checksum.h"
#include "io/picture.h"

struct frames_request {
    struct place place;
    const char *pattern; /* as path_resolve makes them; outlasts the source or sink */
    struct frame_shape shape;

    bool is_level; /* of a pyramid: the pattern takes `level`, where it would take the frame */
    int level;

    bool is_camera;    /* the pattern is a device or a URL */
    bool no_resize;    /* a picture of another size is an error, not a warning */
    bool is_golden;    /* never resized, and never converted with a loss... */
    bool is_tolerant;  /* ...unless the comparison has a tolerance */
    bool is_probed;    /* the shape is that of a first frame, and must hold all the others */
    bool wants_stored; /* video comes in its own pixel format, whatever the shape has */
    bool is_checksums; /* the file holds a checksum of `area` for each frame */
    vx_rectangle_t area;
    vx_image valid_in; /* if not NULL, there is also one of what is valid in this image */

    /* Either may be NULL, and both may change until the first frame. */
    const struct colour_origin *origin; /* of the image's colour */
    const struct clip *input;           /* whose rate and aspect an output takes */

    struct backlog *backlog; /* if not NULL, a sink may leave pictures to it */
};

/* What the samples of a file mean, as far as it says. Zeroed for a raw file. */
struct sample_kind {
    vx_enum type; /* these two as in a picture */
    int max;
    bool has_colour; /* it is a video that states or implies this */
    bool is_yuv;
    struct frame_colour colour;
};

struct frame_source;
struct frame_sink;

/* Both check that the format suits the image, and touch no file yet. */
enum status source_open(struct frame_source **source, const struct frames_request *request);
enum status sink_open(struct frame_sink **sink, const struct frames_request *request);

/*
 * The size of the file's frames, and a format that holds them with no loss, though perhaps no image
 * has it. There is no format for a raw file or a pipe, nor for video unless it `asks_ffmpeg`.
 */
enum status frames_probe(struct place place, const char *pattern, bool asks_ffmpeg,
                         struct frame_shape *shape);

/*
 * Whether each frame is in a file of its own, and whether there can be more than one at all. Of a
 * picture file the second is known only after source_peek.
 */
bool source_is_sequence(const struct frame_source *source);
bool source_is_clip(const struct frame_source *source);
bool source_is_video(const struct frame_source *source);

/* Whether a sink would keep every frame in a file of this name. */
bool source_is_written_as_clip(const struct frame_source *source);

/*
 * Names the frame that a golden should hold, or NULL, until the next call. A raw file that starts
 * with it is raw, even if these pixels happen to spell the header of another format.
 */
void source_expect(struct frame_source *source, const struct frame *frame);

/* Chooses the next frame. A still picture is one frame, whichever is chosen. */
void source_seek(struct frame_source *source, int index);

/* Whether there is a next frame. A missing file is an error, unless it ends a sequence. */
enum status source_peek(struct frame_source *source, bool *has_frame);

/* After a frame has been read: about how many more its file has, or -1 if it does not say. */
int64_t source_frames_left(const struct frame_source *source);

/* One of these takes the frame that source_peek found. */
enum status source_read(struct frame_source *source, struct frame *frame);
enum status source_read_checksum(struct frame_source *source, struct checksum *checksum);

/*
 * As source_read, but if it is quick to see that the frame equals `actual` byte for byte, sets
 * `*is_equal` and leaves `frame` alone.
 */
enum status source_read_unless_equal(struct frame_source *source, struct frame *frame,
                                     const struct frame *actual, bool *is_equal);

/*
 * The picture that the latest frame was made from, if it is a golden under a tolerance and has what
 * the image cannot hold, such as colour. Otherwise NULL.
 */
const struct picture *source_unheld(const struct frame_source *source);

/* Of the latest frame. */
struct sample_kind source_kind(const struct frame_source *source);

/* What the frame that source_peek found says about itself. Zeroed, unless it is video or Y4M. */
const struct clip *source_clip(const struct frame_source *source);

/* The file that source_peek last looked at. */
const char *source_file(const struct frame_source *source);

/* `index` numbers a sequence; any other file takes frames in the order in which they come. */
enum status sink_write(struct frame_sink *sink, int index, const struct frame *frame);

/* Puts a file of many frames in place. A sink that is closed without this leaves the old one. */
enum status sink_finish(struct frame_sink *sink);

/* Both accept NULL, and leave it. */
void source_close(struct frame_source **source);
void sink_close(struct frame_sink **sink);

/* Opens a sink, writes one frame, finishes and closes it. */
enum status sink_write_one(const struct frames_request *request, int index,
                           const struct frame *frame);
