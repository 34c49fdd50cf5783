#include "run/unread.h"

#include <string.h>

#include "io/location.h"
#include "script/attach.h"
#include "transfer/files.h"

/* Whether it has a frame for each of the run's, and an end. */
static bool is_clip(const struct attachment *input)
{
    switch (input->type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        return input->transfer.extends_frames;
    case VX_TYPE_SCALAR:
    case VX_TYPE_THRESHOLD:
        return true;
    default:
        return transfer_is_sequence(&input->transfer);
    }
}

/* A frame that was not needed may be damaged, so nothing that the step reports counts. */
static bool has_frame(struct session *session, struct transfer *input, int frame)
{
    if (input->frame < frame) {
        struct faults *faults = &session->result->faults, reported = *faults;
        *faults = (struct faults){0};
        input->cue = CUE_NEXT;
        (void)input->ops->step(input, ++input->frame);
        faults_free(faults);
        *faults = reported;
    }
    return !input->ended;
}

/* `ender` is the input that ended the run, or NULL. */
static void check_input(struct session *session, struct transfer *input,
                        const struct transfer *ender)
{
    const struct transfer_request *request = &input->request;
    int end = session->result->end_frame;
    if (input->ended || (ender && strcmp(ender->request.path, request->path) == 0))
        return;
    if (!location_is_file(request->path)) { /* asking a pipe might wait for ever */
        session->ending = ENDED_EARLY;
        return;
    }
    if (!has_frame(session, input, end))
        return;

    session->ending = ENDED_EARLY;
    if (!ender)
        warn_at(request->place, "input '%s' goes on at frame %d; -frames runs more than one",
                request->argument.text, end);
    else
        warn_at(request->place, "input '%s' goes on at frame %d, where '%s' ended the run%s",
                request->argument.text, end, ender->request.argument.text,
                ender->steps == 1 ? "; init, in place of read, keeps one picture for every frame"
                                  : "");
}

void warn_of_unread_frames(struct session *session)
{
    const struct transfer *ender = NULL;
    VEC_EACH(each, session->attachments) {
        if (!ender && !(*each)->finished && (*each)->transfer.ended)
            ender = &(*each)->transfer;
    }
    VEC_EACH(each, session->attachments) {
        if (!(*each)->finished && (*each)->expect_end && is_input(*each) && is_clip(*each))
            check_input(session, &(*each)->transfer, ender);
    }
}
