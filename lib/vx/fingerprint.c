#include "vx/fingerprint.h"

#include <xxhash.h>

#include "cl/buffer.h"
#include "vx/context.h"
#include "vx/erosion.h"
#include "vx/handle.h"

#define MIX(hash, value) (*(hash) = XXH3_64bits_withSeed(&(value), sizeof(value), *(hash)))

static bool mix_contents(uint64_t *hash, struct buffer *buffer)
{
    struct diag diag = {0};
    void *bytes;
    if (buffer_map(buffer, ACCESS_READ, &diag, &bytes) != VX_SUCCESS) {
        diag_free(&diag); /* lowering will meet it too */
        return false;
    }
    *hash = XXH3_64bits_withSeed(bytes, buffer_size(buffer), *hash);
    buffer_unmap(buffer, ACCESS_READ);
    return true;
}

static bool mix_object(uint64_t *hash, struct object *object)
{
    if (object_has_views(object) || handle_backs(object))
        return false;
    const uint64_t identity[] = {object->reference.serial, object->reference.name[0] != '\0',
                                 object->reshapes, object->is_virtual, erosion_hash(object)};
    MIX(hash, identity);
    MIX(hash, object->meta);
    if (object->is_virtual)
        MIX(hash, object->declared);

    bool is_known = true;
    for (vx_size i = 0; object->items && i < object->meta.count && is_known; i++)
        is_known = mix_object(hash, object->items[i]);
    return is_known;
}

static bool mix_argument(uint64_t *hash, vx_node node, int param)
{
    const struct node_arg *arg = &node->args[param];
    const uint64_t role[] = {arg->is_transient, arg->is_feedback, (uintptr_t)arg->place.delay};
    MIX(hash, role);
    if (!arg->object)
        return true;
    struct object *object = node_object(node, param, 0);
    bool is_baked = node->kernel->params[param].is_baked && object->buffers[0];
    return mix_object(hash, object) && (!is_baked || mix_contents(hash, object->buffers[0]));
}

static bool mix_node(uint64_t *hash, vx_node node)
{
    const uint64_t identity[] = {node->reference.serial, node->reference.name[0] != '\0',
                                 node->reference.context->keeps_virtuals};
    MIX(hash, identity);
    MIX(hash, node->border);
    bool is_known = !node->kernel->user && !node->kernel->network && !node->is_replicated;
    for (int i = 0; i < node->kernel->param_count && is_known; i++)
        is_known = mix_argument(hash, node, i);
    return is_known;
}

uint64_t fingerprint_of(const vx_node *nodes, int count)
{
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        if (!mix_node(&hash, nodes[i]))
            return 0;
    }
    return hash;
}
