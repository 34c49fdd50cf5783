#include "vx/container.h"
#include "vx/graph.h"

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_OBJECT_ARRAY_ITEMTYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, object->meta.format);
    case VX_OBJECT_ARRAY_NUMITEMS:
        return ATTRIBUTE_GET(ptr, size, vx_size, object->meta.count);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class object_array_class = {
    .type = VX_TYPE_OBJECT_ARRAY,
    .settle = container_settle,
    .query = query,
};

vx_object_array vxCreateObjectArray(vx_context context, vx_reference exemplar, vx_size count)
{
    return container_new(context, NO_SCOPE, VX_TYPE_OBJECT_ARRAY, exemplar, count);
}

vx_object_array vxCreateVirtualObjectArray(vx_graph graph, vx_reference exemplar, vx_size count)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = vxGetContext((vx_reference)graph);
    return container_new(context, graph->scope, VX_TYPE_OBJECT_ARRAY, exemplar, count);
}

vx_status vxReleaseObjectArray(vx_object_array *array)
{
    return reference_release(array, VX_TYPE_OBJECT_ARRAY);
}

vx_status vxQueryObjectArray(vx_object_array array, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(array, VX_TYPE_OBJECT_ARRAY, attribute, ptr, size);
}

vx_reference vxGetObjectArrayItem(vx_object_array array, vx_uint32 index)
{
    return container_hand_out_item(array, VX_TYPE_OBJECT_ARRAY, index);
}
