#include "run/loop.h"

#include <limits.h>

#include "base/signals.h"
#include "base/status_line.h"
#include "report/activity.h"
#include "run/forecast.h"
#include "run/overlap.h"

/* The steps that have been started and not finished, in a ring. */
struct queue {
    struct step *steps;
    int capacity, first, count;
    int limit;        /* on `count`, for the present */
    int most_frames;  /* see overlap_most_frames() */
    int frame, index; /* of the next step to start */
};

static struct step *step_at(const struct queue *queue, int position)
{
    return &queue->steps[(queue->first + position) % queue->capacity];
}

/* Asked again for each frame, since an input may show that it is a clip only once it is read. */
static bool wants_frame(const struct loop *loop, int frame)
{
    if (loop->session->request->replay == REPLAY_TIME &&
        frame - loop->range.first == STOPWATCH_FRAMES)
        return false;
    if (loop->range.kind != FRAMES_DEFAULT)
        return frame < (loop->range.kind == FRAMES_COUNTED ? loop->range.end : INT_MAX);
    VEC_EACH(each, loop->session->attachments) {
        if (is_active(*each) && (*each)->transfer.extends_frames)
            return frame < INT_MAX;
    }
    return frame == 0;
}

static bool may_start(const struct loop *loop, const struct queue *queue)
{
    const struct step *newest = queue->count > 0 ? step_at(queue, queue->count - 1) : NULL;
    if (newest &&
        (queue->count >= queue->limit || newest->status != STATUS_OK || newest->exhausted))
        return false;
    return queue->index > 0 ||
           (wants_frame(loop, queue->frame) && (!newest || overlap_may_read(loop, queue->frame)));
}

/* The first frame runs alone, since it may be the only one. */
static void set_limit(const struct loop *loop, struct queue *queue)
{
    if (queue->frame - loop->range.first == 1)
        queue->most_frames = overlap_most_frames(loop);
    int frames = overlap_frames(loop, queue->most_frames);
    queue->limit = frames > 1 ? frames * steps_per_frame(loop) : 1;
}

static void start_next(struct loop *loop, struct queue *queue)
{
    if (queue->index == 0)
        set_limit(loop, queue);
    struct step *step = step_at(queue, queue->count++);
    *step = (struct step){queue->frame, queue->index, .is_overtaken = queue->limit > 1};
    queue->index = (queue->index + 1) % steps_per_frame(loop);
    queue->frame += queue->index == 0;

    /* Every place in the script reports to one list, so the step's own stands in for that. */
    struct faults *faults = loop->place.faults, reported = *faults;
    bool is_early = queue->count > 1;
    if (is_early)
        *faults = (struct faults){0};
    step->status = step_start(loop, step);
    if (is_early) {
        step->faults = *faults;
        *faults = reported;
    }
}

static void drop_oldest(struct loop *loop, struct queue *queue)
{
    step_close(loop, step_at(queue, 0));
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
}

/* A live launch may have no other end than the user's, or the going of whoever reads its lines. */
static enum status check_audience(const struct loop *loop)
{
    FILE *console = loop->session->console.stream;
    if (signals_pending())
        return STATUS_QUIT;
    if (console && ferror(console))
        return fail_with(loop->place, STATUS_SYSTEM, "cannot write to standard output");
    return STATUS_OK;
}

static void count_frame(const struct loop *loop)
{
    if (!status_line_is_open())
        return;
    if (loop->frame == loop->range.first)
        activity_expect_frames(forecast_frames(loop));
    activity_count_frame();
}

/* False if the launch is to stop here. */
static bool finish_oldest(struct loop *loop, struct queue *queue, enum status *status)
{
    struct session *session = loop->session;
    struct step *step = step_at(queue, 0);
    loop->frame = step->frame;
    loop->exhausted = step->exhausted;
    faults_pass_on(&step->faults, loop->place.faults);
    *status = step_finish(loop, step);
    bool ends_frame = step->index == steps_per_frame(loop) - 1;
    drop_oldest(loop, queue);

    session->result->first_frame = loop->range.first;
    session->result->end_frame = loop->frame + (ends_frame && *status == STATUS_OK);
    if (*status == STATUS_OK && ends_frame)
        count_frame(loop);
    if (*status == STATUS_OK && (ends_frame || loop->exhausted) && loop->range.kind == FRAMES_LIVE)
        *status = check_audience(loop);
    return *status == STATUS_OK && !loop->exhausted &&
           !(ends_frame && loop->mismatched && !session->settings.has_reports);
}

enum status run_frames(struct loop *loop)
{
    struct queue queue = {
        .capacity = OVERLAP_MAX_FRAMES * steps_per_frame(loop),
        .most_frames = 1,
        .frame = loop->range.first,
    };
    queue.steps = calloc(queue.capacity, sizeof *queue.steps);
    if (!queue.steps)
        return fail_memory(loop->place);

    enum status status = STATUS_OK;
    do {
        while (may_start(loop, &queue))
            start_next(loop, &queue);
    } while (queue.count > 0 && finish_oldest(loop, &queue, &status));
    while (queue.count > 0)
        drop_oldest(loop, &queue);
    free(queue.steps);
    return status;
}
