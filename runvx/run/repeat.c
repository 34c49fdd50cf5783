#include "run/repeat.h"

#include "io/location.h"
#include "script/attach.h"
#include "script/node.h"

static bool has_host_kernel(const struct graph *graph)
{
    VEC_EACH(node, graph->nodes) {
        vx_int32 launch = 0;
        vxQueryNode(node->handle, RVX_NODE_LAUNCH, &launch, sizeof launch);
        if (launch < 0 && is_user_node(node))
            return true;
    }
    return false;
}

const char *why_unrepeatable(const struct loop *loop)
{
    const struct session *session = loop->session;
    VEC_EACH(each, session->attachments) {
        const struct transfer_request *request = &(*each)->transfer.request;
        if (request->verb == VERB_CAMERA ||
            (names_source(*each) && !location_is_file(request->path)))
            return "it reads a pipe, a camera or a URL";
    }
    if (loop->range.kind == FRAMES_LIVE)
        return "its frames may never end";
    for (int i = 0; !session->settings.repeatable && i < loop->graph_count; i++) {
        if (has_host_kernel(loop->graphs[i]))
            return "a kernel on the host may have side effects; if it has none, give --repeatable";
    }
    return NULL;
}
