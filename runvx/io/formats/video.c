/* Video files, URLs and cameras, read through ffmpeg, which sends raw frames and describes them. */
#include "io/formats/video.h"

#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "io/location.h"
#include "io/stored.h"
#include "io/stream.h"

/* ffmpeg takes the format of a list that loses least: the clip's own, if that is there. */
#define DEEP(name)    name "9le|" name "10le|" name "12le|" name "14le|" name "16le"
#define DEEP_YUV      DEEP("yuv420p") "|" DEEP("yuv422p") "|" DEEP("yuv444p")
#define YUV(sampling) "yuv" sampling "p|yuvj" sampling "p"
#define NOT_YUV       "rgb24|rgba|rgb48le|rgba64le|gray|ya8|ya16le|" DEEP("gray")

static const char as_rgb[] = FFMPEG_DESCRIBED("format=" NOT_YUV);
static const char as_stored[] = FFMPEG_DESCRIBED(
    "format=" NOT_YUV "|" DEEP("gbrp") "|" YUV("420") "|" YUV("422") "|" YUV("444") "|" DEEP_YUV);
static const char as_floats[] = FFMPEG_DESCRIBED("format=grayf32le|gbrpf32le");

/* By how often chroma is halved. */
static const char *const as_yuv[] = {
    FFMPEG_DESCRIBED("format=" YUV("444")),
    FFMPEG_DESCRIBED("format=" YUV("422")),
    FFMPEG_DESCRIBED("format=" YUV("420")),
};

/* Whether the text starts with one of the names, each of which is followed by a bar. */
static bool starts_with_any(const char *text, const char *names)
{
    for (size_t length; *names; names += length + 1) {
        length = strcspn(names, "|");
        if (strncmp(text, names, length) == 0)
            return true;
    }
    return false;
}

static bool is_yuv(const struct frame_note *note)
{
    return starts_with_any(note->pixel_format, "yu|yv|uy|nv|p0|p2|p4|y2|xv|vuy|ayuv|");
}

static bool is_grey(const struct frame_note *note)
{
    return starts_with_any(note->pixel_format, "gray|ya|mono|");
}

static bool is_float(const struct frame_note *note)
{
    return strstr(note->pixel_format, "f32") || strstr(note->pixel_format, "f16");
}

static bool is_deep(const struct frame_note *note)
{
    return strstr(note->pixel_format, "le") || strstr(note->pixel_format, "be");
}

static bool is_deep_colour(const struct frame_format *image)
{
    return image->channels[0] == 'R' && image->sample_bits > 8;
}

static bool is_live(const struct frame_file *file)
{
    return file->request->is_camera || path_is_url(file->path);
}

static bool is_exact_golden(const struct frame_file *file)
{
    return file->request->is_golden && !file->request->is_tolerant;
}

static bool wants_stored(const struct frame_file *file)
{
    return file->request->wants_stored || is_exact_golden(file);
}

static enum status start_reader(struct frame_file *file, const char *decoder, const char *filters)
{
    struct ffmpeg_command command = {0};
    if (decoder)
        FFMPEG_ADD(&command, "-c:v", decoder);
    if (!is_live(file))
        FFMPEG_ADD(&command, "-xerror");
    if (file->request->is_camera && !path_is_url(file->path))
        FFMPEG_ADD(&command, "-f", "v4l2");

    /* With "file:" in front, no name can be taken for a protocol. v4l2 opens it as it stands. */
    struct text input = {0};
    text_printf(&input, "%s%s", is_live(file) ? "" : "file:", output_latest(file->path));
    FFMPEG_ADD(&command, "-i", text_string(&input), "-map", "0:v:0", "-map_metadata", "-1",
               "-map_chapters", "-1");

    /* Every frame once and at its own size. Its time stamp could only get in the way. */
    FFMPEG_ADD(&command, "-fps_mode", "passthrough", "-bsf:v", "setts=ts=N", "-noautoscale");
    FFMPEG_ADD(&command, VIDEO_EXACT_SCALING, "-vf", filters, "-f", "rawvideo", "pipe:1");

    struct place place = file->request->place;
    enum status status = input.failed
                             ? fail_memory(place)
                             : ffmpeg_start(&file->ffmpeg, place, file->path, NULL, &command);
    text_free(&input);
    file->stream = file->ffmpeg.stream;
    return status;
}

enum status video_refuse_pipe(const struct frame_file *file)
{
    return fail_input(file->request->place, "a pipe cannot carry video; use - or -.y4m");
}

static const char *first_filters(const struct frame_file *file)
{
    const struct frame_format *image = file->request->shape.format;
    if (wants_stored(file) || image->sample_bits >= 16)
        return as_stored;
    return frame_is_yuv(image) ? as_yuv[image->x_shift + image->y_shift] : as_rgb;
}

static enum status video_open(struct frame_file *file)
{
    struct place place = file->request->place;
    if (file_is_pipe(file))
        return video_refuse_pipe(file);
    const char *latest = output_latest(file->path);
    if (!path_is_url(file->path) && access(latest, R_OK) != 0)
        return fail_file(place, file_unfit(file), "open", file->path);
    enum status status = is_live(file) ? STATUS_OK : video_check_end(file, latest);
    return status == STATUS_OK ? start_reader(file, NULL, first_filters(file)) : status;
}

static enum status await_frame(struct frame_file *file, bool *has_frame)
{
    struct ffmpeg *ffmpeg = &file->ffmpeg;
    *has_frame = stream_peek(file->stream) != EOF;
    if (!*has_frame)
        return ffmpeg_wait(ffmpeg, !is_live(file));

    /* A decoder patches up a damaged frame, and the run may end before ffmpeg does. */
    enum status status = is_live(file) ? STATUS_OK : ffmpeg_check(ffmpeg);
    if (status != STATUS_OK || ffmpeg_notes_advance(&ffmpeg->notes, ffmpeg->report))
        return status;
    return fail_with(file->request->place, STATUS_SYSTEM,
                     "ffmpeg does not describe the frames of '%s'; version 5.1 or later does",
                     file->path);
}

/* Whether the first frame shows that ffmpeg should not be the one to fit the clip to the image. */
static bool needs_own_conversion(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    const struct frame_note *decoded = &file->ffmpeg.notes.decoded,
                            *sent = &file->ffmpeg.notes.sent;
    const char *format = decoded->pixel_format;
    if (!frame_is_yuv(request->shape.format) || is_exact_golden(file) || is_grey(decoded) ||
        strcmp(format, sent->pixel_format) == 0)
        return false;

    /* It turns RGB into BT.601, which the script may have ruled out. */
    if (!is_yuv(decoded)) {
        struct frame_colour made = sent->stated.colour;
        return request->origin &&
               !colour_is_same(made, colour_with(made, request->origin->declared));
    }

    /* It dithers deep samples, and version 5 loses a full range that the format does not imply. */
    return is_deep(decoded) || (!decoded->stated.colour.is_restricted && !strstr(format, "yuvj"));
}

/* For grey of up to 16 bits and for 8-bit colour, ffmpeg scales floats so that 1 is white. */
static bool takes_floats_by_value(const struct frame_file *file)
{
    const struct frame_format *image = file->request->shape.format;
    return wants_stored(file) || !picture_suits(image) || is_deep_colour(image);
}

/* The filters that the first frame shows to be the right ones, or NULL if the first were. */
static const char *second_filters(const struct frame_file *file)
{
    const struct frame_note *decoded = &file->ffmpeg.notes.decoded;
    if (is_float(decoded) && takes_floats_by_value(file))
        return as_floats;

    /* A clip of 8 bits gives every colour image the values that it gives RGB2. */
    if (is_deep_colour(file->request->shape.format) && is_yuv(decoded) && !is_deep(decoded))
        return is_exact_golden(file) ? NULL : as_rgb;
    return needs_own_conversion(file) ? as_stored : NULL;
}

/* Any conversion of floats by ffmpeg goes through integers, and so clips and rounds them. */
static enum status check_floats(const struct frame_file *file)
{
    const struct ffmpeg_notes *notes = &file->ffmpeg.notes;
    if (!is_float(&notes->decoded) || !takes_floats_by_value(file) ||
        strcmp(notes->decoded.pixel_format, notes->sent.pixel_format) == 0)
        return STATUS_OK;
    return fail_input(file->request->place,
                      "'%s' is %s video, which ffmpeg cannot send with no loss; use a file of "
                      "gbrpf32le or grayf32le video, or EXR pictures",
                      file->path, notes->decoded.pixel_format);
}

/* These codecs can keep every value. Whether they did, the comparison shows. */
static bool may_be_lossless(const char *codec)
{
    return starts_with_any(codec, "ffv1|rawvideo|png|apng|huffyuv|ffvhuff|utvideo|magicyuv|qtrle|"
                                  "v210|v308|v410|ljpeg|jpegls|jpeg2000|tiff|bmp|zlib|hevc|vp9|av1|"
                                  "exr|pfm|h264 (High 4:4:4|h264 (CAVLC 4:4:4|");
}

static bool is_only_rearranged(const struct ffmpeg_notes *notes)
{
    return strcmp(notes->decoded.pixel_format, notes->sent.pixel_format) == 0 ||
           starts_with_any(notes->decoded.pixel_format,
                           "nv12|nv21|nv16|nv24|yuyv422|uyvy422|yvyu422|bgr24|bgr0|rgb0|0rgb|0bgr|"
                           "bgra|argb|abgr|gbrp|gbrap|pal8|mono|gray16be|ya16be|rgb48be|rgba64be|");
}

static enum status check_exact_golden(const struct frame_file *file)
{
    const struct ffmpeg_notes *notes = &file->ffmpeg.notes;
    const struct frame_format *image = file->request->shape.format;
    bool is_clip_yuv = is_yuv(&notes->sent);

    /* Restricted range has too few steps for grey. */
    bool suits = strlen(image->channels) == 1
                     ? !is_clip_yuv || !notes->sent.stated.colour.is_restricted
                     : is_clip_yuv == frame_is_yuv(image);
    bool is_lossy = !may_be_lossless(notes->codec);
    if (!is_lossy && suits && is_only_rearranged(notes))
        return STATUS_OK;
    const char *culprit = is_lossy ? notes->codec : notes->decoded.pixel_format;
    return fail_input(file->request->place,
                      "'%s' cannot be an exact golden: its %.*s video does not keep every value of "
                      "a %s image; use a raw or %s file, or give a tolerance such as err{-4;4}",
                      file->path, (int)strcspn(culprit, " ,\n"), culprit, image->name,
                      file_format_advised(image));
}

static enum status check_matrix(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    bool is_declared = request->origin && request->origin->declared.has_matrix;
    if (!file->ffmpeg.notes.sent.has_foreign_matrix || !frame_is_yuv(request->shape.format) ||
        is_declared)
        return STATUS_OK;
    return fail_input(request->place,
                      "'%s' has a colour matrix other than BT.601, BT.709 or BT.2020; to take its "
                      "samples as they are, declare one, as in image:%d,%d,%s,BT709",
                      file->path, request->shape.width, request->shape.height,
                      request->shape.format->name);
}

/* A change of a clip's pixel format or colour is treated like a change of its size. */
static enum status note_change(struct frame_file *file, const struct frame_note *before)
{
    const struct frames_request *request = file->request;
    const struct frame_note *now = &file->ffmpeg.notes.decoded;
    bool has_same_format = strcmp(before->pixel_format, now->pixel_format) == 0;
    if (has_same_format && colour_is_same(before->stated.colour, now->stated.colour))
        return STATUS_OK;

    const char *what = has_same_format ? "matrix or range" : "pixel format";
    if (request->is_golden || request->no_resize)
        return fail_with(request->place, file_unfit(file), "'%s' changes its %s at frame %d",
                         file->path, what, file->index);
    if (!file->warned)
        warn_at(request->place, "'%s' changes its %s at frame %d, and is converted", file->path,
                what, file->index);
    file->warned = true;
    return STATUS_OK;
}

/* Makes `clip` and `stored` describe the frame ahead. */
static enum status adopt_notes(struct frame_file *file)
{
    const struct ffmpeg_notes *notes = &file->ffmpeg.notes;
    const struct frame_note *sent = &notes->sent;
    int depth;
    struct frame_shape shape = {video_pixels_named(sent->pixel_format, &depth), sent->width,
                                sent->height, sent->stated.colour};
    if (!shape.format)
        return file_damaged(file, "its pixel format is unknown");
    enum status status = file_check_size(file, shape.width, shape.height, 0);
    if (status != STATUS_OK)
        return status;

    file->clip = (struct clip){shape.width,  shape.height, notes->rate,
                               sent->aspect, sent->stated, .kind = CLIP_OTHER};
    if (frame_is_yuv(shape.format))
        file->clip.kind = is_yuv(&notes->decoded) ? CLIP_YUV : CLIP_CONVERTED;
    file->clip.stated.has_matrix |= file->clip.kind == CLIP_CONVERTED;

    struct frame_shape *stored = &file->stored.shape;
    stored->colour = shape.colour;
    bool fits = stored->format == shape.format && file->stored_depth == depth &&
                stored->width == shape.width && stored->height == shape.height;
    return fits ? STATUS_OK : stored_allocate(file, shape, depth);
}

/* NULL if ffmpeg's own choice will do. */
static const char *decoder_for_alpha(const struct frame_file *file)
{
    const struct ffmpeg_notes *notes = &file->ffmpeg.notes;
    if (!notes->has_side_alpha || !strchr(file->request->shape.format->channels, 'A'))
        return NULL;
    return starts_with(notes->codec, "vp9") ? "libvpx-vp9" : "libvpx";
}

static enum status await_first_frame(struct frame_file *file, bool *has_frame)
{
    enum status status = await_frame(file, has_frame);
    const char *decoder = decoder_for_alpha(file);
    const char *filters = decoder ? first_filters(file) : second_filters(file);
    if (status == STATUS_OK && *has_frame && filters && location_is_file(file->path)) {
        ffmpeg_stop(&file->ffmpeg);
        status = start_reader(file, decoder, filters);
        if (status == STATUS_OK)
            status = await_frame(file, has_frame);
    }
    if (status != STATUS_OK || !*has_frame)
        return status;
    return is_exact_golden(file) ? check_exact_golden(file) : check_matrix(file);
}

static enum status video_peek(struct frame_file *file, bool *has_frame)
{
    struct ffmpeg *ffmpeg = &file->ffmpeg;
    *has_frame = ffmpeg->described > file->index;
    if (*has_frame)
        return STATUS_OK;

    struct frame_note before = ffmpeg->notes.decoded;
    enum status status =
        file->index == 0 ? await_first_frame(file, has_frame) : await_frame(file, has_frame);
    if (status == STATUS_OK && *has_frame && file->index > 0)
        status = note_change(file, &before);
    if (status == STATUS_OK && *has_frame)
        status = check_floats(file);
    if (status == STATUS_OK && *has_frame)
        status = adopt_notes(file);
    ffmpeg->described += *has_frame && status == STATUS_OK;
    return status;
}

/* Release 0.1.0 wrote its lossy video with no matrix, and with a range that may be untrue. */
static bool states_colour(const struct frame_file *file)
{
    return is_exact_golden(file) || file->clip.stated.has_matrix ||
           !starts_with_any(file->ffmpeg.notes.codec, "h264|vp9|mpeg1video|mpeg4|");
}

static enum status video_read(struct frame_file *file, struct frame *frame)
{
    enum status status = stored_read(file, frame);
    return status == STATUS_OK && states_colour(file)
               ? stored_check_colour(file, frame->shape.colour)
               : status;
}

static int64_t video_frames_left(const struct frame_file *file)
{
    const struct ffmpeg_notes *notes = &file->ffmpeg.notes;
    if (notes->duration <= 0 || notes->rate.under <= 0)
        return -1;
    double frames = notes->duration * notes->rate.over / notes->rate.under + 0.5;
    return frames >= 1 && frames < INT32_MAX ? (int64_t)frames - file->index : -1;
}

const struct file_format video_format = {
    .name = "video",
    .endings = ".avi .mp4 .m4v .mov .mkv .webm .mpg .mpeg .gif .3gp .m2v .vob .ts .mts .m2ts .h264 "
               ".264 .h265 .265 .hevc .flv .wmv .asf .ogv .ivf .nut .mjpg .mjpeg .mxf ",
    .images = BYTE_IMAGES,
    .lossless_endings = video_lossless_endings,
    .pixels = PIXELS_LOSSY,
    .open = video_open,
    .peek = video_peek,
    .read = video_read,
    .frames_left = video_frames_left,
    .start = video_start,
    .write = video_write,
    .finish = video_finish,
};
