/* One open file of frames, and what each file format provides. For use within io/. */
#pragma once

#include <sys/stat.h>

#include "io/ffmpeg.h"
#include "io/frames.h"
#include "io/output.h"
#include "io/picture.h"
#include "io/sequence.h"

struct frame_file;

/* The start of what a format keeps while it reads or writes a file of several pictures. */
struct pages {
    bool has_more;

    /* Decodes the next page, or skips it if `picture` is NULL. */
    enum status (*next)(struct frame_file *file, struct picture *picture);
    void (*free)(struct pages *pages);

    /* After the last page, looks for any that this run has written since. May be NULL. */
    enum status (*catch_up)(struct frame_file *file);
};

struct frame_file {
    const struct frames_request *request;
    const struct file_format *format;
    char *path;
    FILE *stream;       /* to read or to write; NULL while the file is closed */
    int index;          /* how many frames it has given or taken */
    void *buffer;       /* of a stream that is read */
    struct stat opened; /* zeroed, unless it is a regular file that this run only reads */
    off_t own_size;     /* when it was opened, if it is one that this run writes */

    const struct frame *likely; /* see source_expect */
    struct pages *pages;
    struct picture ahead;    /* decoded, and not taken yet */
    struct picture unheld;   /* see source_unheld */
    struct sample_kind kind; /* of the latest picture that was imported */

    struct output *output;
    struct ffmpeg ffmpeg;
    struct frame stored; /* for a format that lays frames out in its own way */
    struct checksum checksum;
    int stored_depth;
    struct clip clip; /* of video and Y4M, once a frame has been found */
    bool warned;      /* of resizing; outlasts closing, so that a sequence warns once */
};

struct file_format {
    const char *name;
    const char *endings; /* in lower case, each followed by a space */
    const char *images;  /* the image formats that it can be written from; NULL for all */
    enum {
        PIXELS_AS_IS,
        PIXELS_RGB, /* or grey */
        PIXELS_YUV, /* or grey */
        PIXELS_LOSSY,
    } pixels; /* how it stores them, which decides what it keeps exactly */

    bool is_still;   /* a file is one picture, unless it turns out to hold several */
    bool has_pages;  /* though a still, it is written with every frame */
    bool holds_one;  /* writing a second frame is an error; in other stills it replaces the first */
    bool has_sign;   /* `encode` gets S016 as signed numbers, not as two's complement */
    bool has_floats; /* `encode` gets RGB4 as floats of the same values */

    /* Those of its endings under which it keeps an image that `images` leaves out. May be NULL. */
    const char *(*lossless_endings)(const struct frame_format *image);

    /*
     * Reading; only `read` is required. `open` finds `stream` open, except for video. Without
     * `peek`, any byte starts a frame.
     */
    enum status (*open)(struct frame_file *file);
    enum status (*peek)(struct frame_file *file, bool *has_frame);
    enum status (*read)(struct frame_file *file, struct frame *frame);
    bool (*jump)(struct frame_file *file, int count);      /* skips frames unread, if it can */
    int64_t (*frames_left)(const struct frame_file *file); /* see source_frames_left */

    /* Writing, with `output` open. `start` and `finish` may be NULL. */
    enum status (*start)(struct frame_file *file);
    enum status (*write)(struct frame_file *file, const struct frame *frame);
    enum status (*finish)(struct frame_file *file);

    /* For picture_file_read and picture_file_write. The caller frees the picture in any case. */
    enum status (*decode)(struct frame_file *file, struct picture *picture);
    enum status (*encode)(struct frame_file *file, const struct picture *picture);
};

#define YUV_IMAGES     "YUYV UYVY NV12 NV21 IYUV YUV4"
#define BYTE_IMAGES    "U001 U008 RGB2 RGBA " YUV_IMAGES
#define GREY_IMAGES    "U001 U008 U016 S016"
#define INTEGER_IMAGES GREY_IMAGES " RGB2 RGBA RGB4 " YUV_IMAGES

extern const struct file_format raw_format, checksum_format, y4m_format, video_format, tiff_format;
extern const struct file_format png_format, apng_format, jpeg_format, bmp_format, npy_format,
    webp_format, exr_format, pfm_format;
extern const struct file_format pbm_format, pgm_format, ppm_format, pnm_format, pam_format;

/* Prepares a closed file, in the format that its name asks for. */
enum status file_prepare(struct frame_file *file, const struct frames_request *request);

/* Sets the format, and checks that it suits the image and the request. */
enum status file_take_format(struct frame_file *file, const struct file_format *format);

/* Whether the image can be written in the file's format, under the file's name. */
bool file_takes_image(const struct frame_file *file);

/* Reports that the file cannot hold the image, and which files can. */
enum status file_refuse_image(const struct frame_file *file);

/* Whether a format that is written from the image keeps its every value. */
bool file_format_keeps(const struct file_format *format, const struct frame_format *image);

/* The name of a common format that does, such as "PNG". */
const char *file_format_advised(const struct frame_format *image);

/* Sets `path` to the file that holds a frame. */
enum status file_name_frame(struct frame_file *file, int index);

struct sequence file_sequence(const struct frame_file *file);
bool file_is_sequence(const struct frame_file *file);

/* "-", or "-.y4m" and the like, which give a pipe a format. */
bool file_is_pipe(const struct frame_file *file);

/* Opens `path` for reading, in the format that its first bytes show, if they show one. */
enum status file_open(struct frame_file *file);

/* The part of file_open that sets `stream`, for every format but video. */
enum status file_open_stream(struct frame_file *file);

/* Fails if the file was written to since it was opened: its frames may then be a mixture. */
enum status file_check_unchanged(const struct frame_file *file);

/* Whether it is a file that this run is writing, and has added to since it was opened. */
bool file_has_grown(const struct frame_file *file);

/* How many more frames of this size the stream has, or -1 unless it is a regular file. */
int64_t file_frames_left(const struct frame_file *file, size_t frame_bytes);

/* Drops whatever was not committed. `path` stays, for the owner to free. */
void file_close(struct frame_file *file);

/* Refuses a golden whose format cannot hold the image exactly, unless there is a tolerance. */
enum status file_check_golden(const struct frame_file *file, const struct file_format *format);

/* The same for a picture that turns out to be compressed with a loss; `what` names its kind. */
enum status file_check_lossy(const struct frame_file *file, const char *what);

/* Reports an error of the stream if it has one, or else that the file is damaged or cut short. */
enum status file_damaged(const struct frame_file *file, const char *reason);

/* The same for a file that is being written. */
enum status file_unwritable(const struct frame_file *file, const char *reason);

/* A golden that is not what the run needs is a failed comparison; any other file is bad input. */
static inline enum status file_unfit(const struct frame_file *file)
{
    return file->request->is_golden ? STATUS_MISMATCH : STATUS_BAD_INPUT;
}

/*
 * Checks a size that the file states, before anything is allocated for it. `pixels_per_byte` is the
 * most that the format can pack, or 0 if it has no bound.
 */
enum status file_check_size(const struct frame_file *file, int64_t width, int64_t height,
                            int pixels_per_byte);

/* A frame's planes, with no padding. Returns how many bytes there were: frame_bytes, or too few. */
size_t raw_read_planes(FILE *stream, struct frame *frame);

/*
 * A format that holds such samples with no loss, though perhaps no image has it. Grey with alpha
 * gets RGBA, and FLOAT16 colour gets FLOAT32.
 */
const struct frame_format *probe_format_holding(vx_enum type, size_t channels);

/* The size and format of the frames in a .npy file, whose header this reads. */
enum status npy_probe(struct frame_file *file, struct frame_shape *shape);

/* Passes over a frame of a raw file if it is these very bytes. False if not, or if unknown. */
bool raw_skip_equal(FILE *stream, const struct frame *frame);
