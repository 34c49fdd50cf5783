/* Video files, written through ffmpeg, which takes raw frames and is told what they are. */
#include <string.h>

#include "io/formats/video.h"
#include "io/known.h"
#include "io/stored.h"

enum {
    GIF_MAX_RATE = 50, /* it counts hundredths of a second, and players ignore a delay of one */
};

static const struct container {
    const char *endings, *muxer;
    enum {
        CODEC_H264,  /* states its matrix and range; allows 4:2:0 only in even sizes */
        CODEC_VP9,   /* states them too */
        CODEC_MPEG4, /* always BT.601 in restricted range */
        CODEC_MPEG1, /* the same, and only at a few rates */
        CODEC_GIF,
    } codec;
} containers[] = {
    {".mp4 .m4v ", "mp4", CODEC_H264}, {".mov ", "mov", CODEC_H264},
    {".mkv ", "matroska", CODEC_H264}, {".webm ", "webm", CODEC_VP9},
    {".avi ", "avi", CODEC_MPEG4},     {".mpg .mpeg ", "mpeg", CODEC_MPEG1},
    {".gif ", "gif", CODEC_GIF},
};

/* Deep colour is written with no loss, in the containers that know a codec for it. */
static const struct lossless {
    const char *image, *endings, *codec;
    const char *option, *value;
} lossless_codecs[] = {
    {"RGB4", ".mkv .mov .avi ", "ffv1", "-level", "1"}, /* one slice, so any size will do */
    {"P010", ".mkv ", "ffv1", "-level", "1"},           /* the others lose its range */
    {"F332", ".mkv .mov ", "exr", "-compression", "zip16"},
};

static const struct lossless *lossless_for(const struct frame_format *image)
{
    for (size_t i = 0; i < ARRAY_COUNT(lossless_codecs); i++) {
        if (strcmp(lossless_codecs[i].image, image->name) == 0)
            return &lossless_codecs[i];
    }
    return NULL;
}

const char *video_lossless_endings(const struct frame_format *image)
{
    const struct lossless *lossless = lossless_for(image);
    return lossless ? lossless->endings : "";
}

static const struct container *container_for(const char *path)
{
    for (size_t i = 0; i < ARRAY_COUNT(containers); i++) {
        if (known_has_ending(path, containers[i].endings))
            return &containers[i];
    }
    return NULL;
}

enum status video_start(struct frame_file *file)
{
    if (file_is_pipe(file))
        return video_refuse_pipe(file);
    if (container_for(file->path))
        return STATUS_OK;
    return fail_input(file->request->place,
                      "cannot write '%s': that kind of video is only read; use .mp4, .mkv or .y4m",
                      file->path);
}

/* At any other rate ffmpeg would drop or repeat frames. */
static struct ratio mpeg1_rate(struct ratio wanted)
{
    static const struct ratio rates[] = {{24000, 1001}, {24, 1},       {30000, 1001}, {30, 1},
                                         {50, 1},       {60000, 1001}, {60, 1}};
    for (size_t i = 0; i < ARRAY_COUNT(rates); i++) {
        if ((int64_t)wanted.over * rates[i].under == (int64_t)wanted.under * rates[i].over)
            return rates[i];
    }
    return (struct ratio){25, 1};
}

/* The scaler has a word of its own for BT.2020. */
static const char *scaler_matrix(enum colour_matrix matrix)
{
    return matrix == MATRIX_BT2020 ? "bt2020" : ffmpeg_matrix_name(matrix);
}

static void print_colour(struct text *text, struct frame_colour colour)
{
    text_printf(text, "setparams=colorspace=%s:range=%s", ffmpeg_matrix_name(colour.matrix),
                ffmpeg_range_name(colour.is_restricted));
}

/* Most players know no other sampling than 4:2:0. */
static void print_filters(struct text *text, const struct frame_shape *sent,
                          const struct container *container, struct frame_colour out)
{
    text_printf(text, "scale=in_color_matrix=%s:in_range=%s", scaler_matrix(sent->colour.matrix),
                ffmpeg_range_name(sent->colour.is_restricted));
    if (container->codec == CODEC_GIF)
        return;
    bool is_odd = sent->width % 2 || sent->height % 2;
    text_printf(text, ":out_color_matrix=%s:out_range=%s,format=%s,", scaler_matrix(out.matrix),
                ffmpeg_range_name(out.is_restricted),
                is_odd && container->codec == CODEC_H264 ? "yuv444p" : "yuv420p");
    print_colour(text, out);
}

static enum status start_writer(struct frame_file *file)
{
    const struct frame_shape *sent = &file->stored.shape;
    const struct container *container = container_for(file->path);
    struct frame_colour out = {MATRIX_BT601, .is_restricted = true};
    if (frame_is_yuv(sent->format) && container->codec <= CODEC_VP9)
        out = sent->colour;
    struct clip clip = clip_for_output(file->request->input, sent->width, sent->height);
    if (container->codec == CODEC_MPEG1)
        clip.rate = mpeg1_rate(clip.rate);
    if (container->codec == CODEC_GIF && clip.rate.over / clip.rate.under >= GIF_MAX_RATE)
        clip.rate = (struct ratio){GIF_MAX_RATE, 1};

    char size[32], rate[32];
    (void)snprintf(size, sizeof size, "%dx%d", sent->width, sent->height);
    (void)snprintf(rate, sizeof rate, "%d/%d", clip.rate.over, clip.rate.under);
    struct text filters = {0};
    const struct lossless *lossless = lossless_for(file->request->shape.format);
    if (lossless && frame_is_yuv(sent->format))
        print_colour(&filters, out);
    else if (lossless)
        text_printf(&filters, "null");
    else
        print_filters(&filters, sent, container, out);
    text_printf(&filters, ",setsar=%d/%d:max=65535", clip.aspect.over, clip.aspect.under);

    /* Without -xerror, a disk that fills up at the end of the file is no failure to ffmpeg. */
    struct ffmpeg_command command = {0};
    FFMPEG_ADD(&command, "-xerror", "-f", "rawvideo", "-pixel_format",
               video_pixels_for(file->request->shape.format), "-video_size", size, "-framerate",
               rate, "-i", "pipe:0");
    FFMPEG_ADD(&command, VIDEO_EXACT_SCALING, "-vf", text_string(&filters));
    if (lossless)
        FFMPEG_ADD(&command, "-c:v", lossless->codec, lossless->option, lossless->value);
    else
        FFMPEG_ADD(&command, "-q:v", "2");

    /* Given the temporary's name, it could make the file again after a killed run removed it. */
    FFMPEG_ADD(&command, "-f", container->muxer, "-y", "file:/proc/self/fd/1");
    struct place place = file->request->place;
    enum status status = filters.failed ? fail_memory(place)
                                        : ffmpeg_start(&file->ffmpeg, place, file->path,
                                                       output_stream(file->output), &command);
    text_free(&filters);
    if (status == STATUS_OK)
        file->stream = file->ffmpeg.stream;
    return status;
}

/* ffmpeg waits for the first frame, since a clip that is read may yet change its colour. */
static enum status start_with(struct frame_file *file, struct frame_shape shape)
{
    if (!frame_is_yuv(shape.format))
        shape.colour = (struct frame_colour){.matrix = MATRIX_BT601};
    int depth;
    shape.format = video_pixels_named(video_pixels_for(shape.format), &depth);
    enum status status = stored_allocate(file, shape, depth);
    return status == STATUS_OK ? start_writer(file) : status;
}

enum status video_finish(struct frame_file *file)
{
    return ffmpeg_wait(&file->ffmpeg, false);
}

enum status video_write(struct frame_file *file, const struct frame *frame)
{
    enum status status = file->index == 0 ? start_with(file, frame->shape) : STATUS_OK;
    if (status == STATUS_OK)
        status = stored_write(file, frame);
    return status == STATUS_OK && ferror(file->stream) ? video_finish(file) : status;
}
