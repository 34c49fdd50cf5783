#include "run/overlap.h"

#include "base/arith.h"
#include "io/location.h"
#include "script/attach.h"
#include "script/objects.h"
#include "transfer/files.h"

enum {
    GPU_FRAMES = 3, /* one on its way there, one on its way back, and one in the host's hands */
    CPU_FRAMES = 2,
    MEMORY_BUDGET = 256 << 20,
    MAX_COPIED_ON_CPU = 256 << 10,
    LONG_FRAME_MS = 1,
};

/* A module's kernel on the host may print, or keep a state. */
static bool has_host_kernel(const struct graph *graph)
{
    VEC_EACH(node, graph->nodes) {
        const vx_char *arithmetic = "";
        vx_int32 launch = 0;
        if (node->kernel)
            vxQueryKernel(node->kernel, RVX_KERNEL_ARITHMETIC, &arithmetic, sizeof arithmetic);
        vxQueryNode(node->handle, RVX_NODE_LAUNCH, &launch, sizeof launch);
        if (!arithmetic && launch < 0)
            return true;
    }
    return false;
}

/* Reading anything else may block, or take what is not ours to take yet. */
static bool is_stored(const struct attachment *input, int frame)
{
    const struct transfer *transfer = &input->transfer;
    bool is_file = transfer->request.verb != VERB_CAMERA && !input->reads_back;
    if (transfer->own_start >= 0)
        frame = min_of((int64_t)transfer->own_start + transfer->steps, INT32_MAX);
    for (int i = 0; is_file && !input->lists_values && i < transfer_file_count(transfer); i++) {
        char *name = transfer_file(transfer, frame, i);
        is_file = name && location_is_file(name);
        free(name);
    }
    return is_file;
}

/* A shell goes on after a launch that stopped, and would show the frames that were dropped. */
static bool must_take_turns(const struct loop *loop)
{
    const struct session *session = loop->session;
    bool must = session->shells > 0 || loop->run->tracer || session->settings.dump_profile;
    for (int i = 0; i < loop->graph_count; i++)
        must |= has_host_kernel(loop->graphs[i]);
    VEC_EACH(each, session->attachments) {
        if (is_active(*each))
            must |= is_input(*each) ? !is_stored(*each, loop->frame)
                                    : type_of((*each)->transfer.request.object) == VX_TYPE_DELAY;
    }
    return must;
}

/* A run that writes an output which an earlier frame still needs copies it, but for a whole image.
 */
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
        if (is_active(*each) && is_input(*each) &&
            path_is_numbered((*each)->transfer.request.path) && !is_stored(*each, frame))
            return false;
    }
    return true;
}
