#include "run/overlap.h"

#include "base/arith.h"
#include "io/location.h"
#include "script/attach.h"
#include "script/node.h"
#include "script/objects.h"
#include "transfer/files.h"

enum {
    GPU_FRAMES = 3, /* one on its way there, one on its way back, and one in the host's hands */
    CPU_FRAMES = 2,
    MEMORY_BUDGET = 256 << 20,
    MAX_COPIED_ON_CPU = 256 << 10,
    LONG_FRAME_MS = 1,
};

/* A user's kernel must not run early, since it may print, keep a state or crash. */
static bool has_user_kernel(const struct graph *graph)
{
    VEC_EACH(node, graph->nodes) {
        if (is_user_node(node))
            return true;
    }
    return false;
}

/*
 * Whether the frame lies in regular files. Reading anything else early may block, use up input that
 * the run will not reach, or miss a file that is yet to be written.
 */
static bool is_stored(const struct transfer *input, int frame)
{
    bool is_file = input->request.verb != VERB_CAMERA;
    for (int i = 0; is_file && i < transfer_file_count(input); i++) {
        char *name = transfer_file(input, frame, i);
        is_file = name && location_is_file(name) && location_holds_data(name);
        free(name);
    }
    return is_file;
}

static bool can_read_ahead(const struct attachment *input)
{
    const struct transfer *transfer = &input->transfer;
    return input->lists_values ||
           (!input->reads_back && is_stored(transfer, transfer_first_frame(transfer)));
}

/* A shell goes on after a launch that stopped, and would show the frames that were dropped. */
static bool must_take_turns(const struct loop *loop)
{
    const struct session *session = loop->session;
    bool must = session->shells > 0 || loop->run->tracer || session->settings.dump_profile ||
                session->has_handles;
    for (int i = 0; i < loop->graph_count; i++)
        must |= has_user_kernel(loop->graphs[i]);
    VEC_EACH(each, session->attachments) {
        if (is_active(*each))
            must |= is_input(*each) ? !can_read_ahead(*each)
                                    : type_of((*each)->transfer.request.object) == VX_TYPE_DELAY;
    }
    return must;
}

/* What is copied when a run writes an output that an earlier frame still needs. */
static uint64_t copied_bytes(const struct attachment *attachment)
{
    struct object *root = attachment->object->region.root;
    vx_reference whole = root ? root->ref : attachment->transfer.request.object;
    bool is_image = whole == attachment->transfer.request.object && type_of(whole) == VX_TYPE_IMAGE;
    return is_image || is_input(attachment) ? 0 : rough_size(whole);
}

int overlap_most_frames(const struct loop *loop)
{
    const struct session *session = loop->session;
    if (must_take_turns(loop))
        return 1;

    uint64_t bytes = 0, copied = 0;
    VEC_EACH(each, session->attachments) {
        if (is_active(*each)) {
            bytes += max_of(rough_size((*each)->transfer.request.object), copied_bytes(*each));
            copied += copied_bytes(*each);
        }
    }
    if (bytes == 0)
        return OVERLAP_MAX_FRAMES;
    if (!session->is_gpu && copied > MAX_COPIED_ON_CPU)
        return 1;
    return min_of(session->is_gpu ? GPU_FRAMES : CPU_FRAMES, 1 + MEMORY_BUDGET / bytes);
}

/* Only short frames need many, and a launch that stops has to wait for them all. */
int overlap_frames(const struct loop *loop, int most)
{
    double milliseconds = 0;
    for (int i = 0; i < loop->graph_count; i++)
        milliseconds += loop->graphs[i]->timing.last;
    int enough = loop->session->is_gpu ? GPU_FRAMES : CPU_FRAMES;
    return milliseconds > LONG_FRAME_MS ? min_of(most, enough) : most;
}

bool overlap_may_read(const struct loop *loop, int frame)
{
    VEC_EACH(each, loop->session->attachments) {
        const struct transfer *input = &(*each)->transfer;
        if (!is_active(*each) || !is_input(*each) || input->ended || !transfer_is_sequence(input))
            continue;
        int64_t own = input->own_start >= 0 ? (int64_t)input->own_start + input->steps : frame;
        if (!is_stored(input, min_of(own, INT32_MAX)))
            return false;
    }
    return true;
}
