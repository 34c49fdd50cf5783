#include "script/unread.h"

#include "io/location.h"
#include "script/attach.h"
#include "transfer/files.h"

/* Whether it has a frame for each of the run's and an end, and can be asked without waiting. */
static bool is_clip(const struct attachment *input)
{
    const struct transfer *transfer = &input->transfer;
    switch (input->type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        return transfer->extends_frames && location_is_file(transfer->request.path);
    case VX_TYPE_SCALAR:
    case VX_TYPE_THRESHOLD:
        return location_is_file(transfer->request.path);
    default:
        return transfer_is_sequence(transfer);
    }
}

/* A frame that was not needed may be damaged, so nothing that the step reports counts. */
static bool has_frame(struct session *session, struct transfer *input, int frame)
{
    if (!input->ended && input->frame < frame) {
        struct faults *faults = &session->result->faults, reported = *faults;
        *faults = (struct faults){0};
        input->cue = CUE_NEXT;
        (void)input->ops->step(input, ++input->frame);
        faults_free(faults);
        *faults = reported;
    }
    return !input->ended;
}

void warn_of_unread_frames(struct session *session)
{
    const char *ender = NULL;
    VEC_EACH(each, session->attachments) {
        if (!ender && !(*each)->finished && (*each)->transfer.ended)
            ender = (*each)->transfer.request.argument.text;
    }

    int end = session->result->end_frame;
    VEC_EACH(each, session->attachments) {
        const struct attachment *input = *each;
        if (input->finished || !input->expect_end || !is_input(input) || !is_clip(input) ||
            !has_frame(session, &(*each)->transfer, end))
            continue;
        session->inputs_ended = false;
        const struct transfer_request *request = &input->transfer.request;
        if (ender)
            warn_at(request->place,
                    "input '%s' goes on at frame %d, where '%s' ended the run; init, in place of "
                    "read, keeps one picture for every frame",
                    request->argument.text, end, ender);
        else
            warn_at(request->place, "input '%s' goes on at frame %d; -frames:live runs it all",
                    request->argument.text, end);
    }
}
