#include "io/lookahead.h"

#include <limits.h>

#include "io/aside.h"
#include "io/stream.h"

struct guess {
    struct aside aside;
    int index;
    struct stat version; /* of the file; zeroed unless it was decoded with no fault */
};

struct lookahead {
    struct guess guesses[TASK_MAX_THREADS]; /* by frame, modulo the depth */
};

/* Anything but a regular file is left alone: opening a pipe would take its data. */
static void decode(struct task *task)
{
    struct guess *guess = (struct guess *)task;
    struct frame_file *file = &guess->aside.file;
    struct stat version;
    if (stat(file->path, &version) != 0 || !S_ISREG(version.st_mode))
        return;
    file->opened = version;
    file->stream = fopen(file->path, "rbe");
    bool is_read = file->stream && file->format->read(file, &guess->aside.frame) == STATUS_OK;
    bool has_more = true;
    file->index = 1;
    if (is_read && file->format->peek(file, &has_more) == STATUS_OK && !has_more &&
        !file->unheld.samples && guess->aside.faults.warnings == 0)
        guess->version = version;
    file_close(file);
}

static void start_guess(struct guess *guess, const struct frame_file *file, int index)
{
    bool is_ready = aside_prepare(&guess->aside, file, index);
    guess->index = index;
    guess->version = (struct stat){0};
    if (is_ready)
        task_start(&guess->aside.task, decode);
}

static bool take_guess(struct guess *guess, struct frame_file *file, struct frame *frame)
{
    task_wait(&guess->aside.task);
    if (!S_ISREG(guess->version.st_mode) || !stream_is_same_file(&guess->version, &file->opened))
        return false;
    frame_copy(frame, &guess->aside.frame);
    file->kind = guess->aside.file.kind;
    return true;
}

bool lookahead_read(struct lookahead **lookahead, struct frame_file *file, int index,
                    struct frame *frame)
{
    if (!aside_suits(file) || index > INT_MAX - 2 * TASK_MAX_THREADS)
        return false;
    if (!*lookahead)
        *lookahead = calloc(1, sizeof **lookahead);
    if (!*lookahead)
        return false;

    struct guess *guesses = (*lookahead)->guesses;
    int depth = task_limit(frame_bytes(&frame->shape));
    struct guess *own = &guesses[index % depth];
    bool is_taken = own->index == index && take_guess(own, file, frame);
    for (int next = index + 1; next <= index + depth; next++) {
        if (guesses[next % depth].index != next)
            start_guess(&guesses[next % depth], file, next);
    }
    return is_taken;
}

void lookahead_free(struct lookahead *lookahead)
{
    for (int i = 0; lookahead && i < TASK_MAX_THREADS; i++)
        aside_free(&lookahead->guesses[i].aside);
    free(lookahead);
}
