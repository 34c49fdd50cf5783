/*
 * Video files, URLs and cameras, through ffmpeg. The pipe carries Y4M for a YUV image and PAM
 * pictures for any other: both state their size, and neither loses anything.
 */
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/path.h"
#include "io/formats/y4m.h"

#define EXACT_SCALING "-sws_flags", "bicubic+accurate_rnd+bitexact"

static bool pipes_y4m(const struct frame_file *file)
{
    return file->format == &video_format && frame_is_yuv(file->request->shape.format);
}

/* A command line under construction. The strings are borrowed. */
struct command {
    const char *words[40];
    int count;
};

#define ADD(command, ...) add_words(command, (const char *[]){__VA_ARGS__, NULL})

static void add_words(struct command *command, const char *const *words)
{
    while (*words)
        command->words[command->count++] = *words++;
}

/* With "file:" in front, no name can be taken for an option or for a protocol. */
static enum status run_on(struct frame_file *file, struct command *command, int slot,
                          const char *prefix, const char *name)
{
    struct text target = {0};
    text_printf(&target, "%s%s", prefix, name);
    command->words[slot] = text_string(&target);
    struct place place = file->request->place;
    FILE *output = file->output ? output_stream(file->output) : NULL;
    enum status status =
        target.failed ? fail_memory(place)
                      : ffmpeg_start(&file->ffmpeg, place, file->path, output, command->words);
    text_free(&target);
    if (status == STATUS_OK)
        file->stream = file->ffmpeg.stream;
    return status;
}

static bool is_live(const struct frame_file *file)
{
    return file->request->is_camera || path_is_url(file->path);
}

static enum status start_reader(struct frame_file *file)
{
    static const char *const samplings[] = {"format=yuv444p|yuvj444p", "format=yuv422p|yuvj422p",
                                            "format=yuv420p|yuvj420p"};
    bool is_url = path_is_url(file->path), is_device = file->request->is_camera && !is_url;
    struct command command = {0};
    if (!is_live(file))
        ADD(&command, "-xerror");
    if (is_device)
        ADD(&command, "-f", "v4l2");
    ADD(&command, "-i", "");
    int slot = command.count - 1;

    /* Every frame once, whatever its time stamp. */
    ADD(&command, "-map", "0:v:0", "-vsync", "passthrough", EXACT_SCALING);
    const struct frame_format *image = file->request->shape.format;
    if (pipes_y4m(file))
        ADD(&command, "-vf", samplings[image->x_shift + image->y_shift], "-f", "yuv4mpegpipe");
    else
        ADD(&command, "-c:v", "pam", "-f", "image2pipe");
    ADD(&command, "pipe:1");

    /* The v4l2 input opens its name as it stands, as the value of -i. */
    return run_on(file, &command, slot, is_live(file) ? "" : "file:", output_latest(file->path));
}

static enum status refuse_pipe(const struct frame_file *file)
{
    return fail_input(file->request->place, "a pipe cannot carry %s; use - or -.y4m",
                      file->format->name);
}

static enum status video_open(struct frame_file *file)
{
    if (file_is_pipe(file))
        return refuse_pipe(file);
    if (!path_is_url(file->path) && access(output_latest(file->path), R_OK) != 0)
        return fail_file(file->request->place, file_unfit(file), "open", file->path);
    return start_reader(file);
}

static enum status video_peek(struct frame_file *file, bool *has_frame)
{
    *has_frame = ungetc(getc(file->stream), file->stream) != EOF;
    if (!*has_frame)
        return ffmpeg_wait(&file->ffmpeg, !is_live(file));
    if (!pipes_y4m(file) || file->stored.storage)
        return STATUS_OK;
    enum status status = y4m_read_header(file);
    return status == STATUS_OK ? video_peek(file, has_frame) : status;
}

static enum status video_read(struct frame_file *file, struct frame *frame)
{
    return pipes_y4m(file) ? y4m_format.read(file, frame) : picture_file_read(file, frame);
}

static const char *container_for(const char *path)
{
    static const char *const containers[][2] = {
        {".avi", "avi"},  {".mov", "mov"},   {".mkv", "matroska"}, {".webm", "webm"},
        {".mpg", "mpeg"}, {".mpeg", "mpeg"}, {".gif", "gif"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(containers); i++) {
        if (strcasecmp(strrchr(path, '.'), containers[i][0]) == 0)
            return containers[i][1];
    }
    return "mp4";
}

static enum status video_start(struct frame_file *file)
{
    if (file_is_pipe(file))
        return refuse_pipe(file);

    /* Without -xerror, a disk that fills up at the end of the file is no failure to ffmpeg. */
    struct command command = {0};
    ADD(&command, "-xerror", "-f", pipes_y4m(file) ? "yuv4mpegpipe" : "pam_pipe", "-i", "pipe:0",
        EXACT_SCALING);
    /* Most players know no other sampling, and most encoders allow it only in even sizes. */
    const struct frame_shape *shape = &file->request->shape;
    const char *container = container_for(file->path);
    if (shape->width % 2 == 0 && shape->height % 2 == 0 && strcmp(container, "gif") != 0)
        ADD(&command, "-pix_fmt", "yuv420p");
    ADD(&command, "-q:v", "2", "-f", container);
    ADD(&command, "-y", "");

    /* Given the temporary's name, it could make the file again after a killed run removed it. */
    enum status status = run_on(file, &command, command.count - 1, "file:", "/proc/self/fd/1");
    return status == STATUS_OK && pipes_y4m(file) ? y4m_format.start(file) : status;
}

static enum status video_finish(struct frame_file *file)
{
    return ffmpeg_wait(&file->ffmpeg, false);
}

static enum status video_write(struct frame_file *file, const struct frame *frame)
{
    enum status status =
        pipes_y4m(file) ? y4m_format.write(file, frame) : picture_file_write(file, frame);
    return status == STATUS_OK && ferror(file->stream) ? video_finish(file) : status;
}

static enum status encode_as_pam(struct frame_file *file, const struct picture *picture)
{
    return pam_format.encode(file, picture);
}

#define THROUGH_FFMPEG                                                                \
    .open = video_open, .peek = video_peek, .read = video_read, .start = video_start, \
    .write = video_write, .finish = video_finish, .encode = encode_as_pam

const struct file_format video_format = {
    .name = "video",
    .endings = ".avi .mp4 .m4v .mov .mkv .webm .mpg .mpeg .gif ",
    .images = "U001 U008 RGB2 RGBA " YUV_IMAGES,
    .pixels = PIXELS_LOSSY,
    THROUGH_FFMPEG,
};
