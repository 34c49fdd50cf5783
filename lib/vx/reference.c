#include "vx/reference.h"

#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "vx/context.h"
#include "vx/object.h"

enum {
    MAGIC = 0x78767572
};

void reference_init(vx_reference reference, vx_context context, vx_enum type,
                    void (*destroy)(vx_reference))
{
    reference->magic = MAGIC;
    reference->type = type;
    reference->context = context;
    reference->holders = 1;
    reference->destroy = destroy;
    reference->previous = reference->next = reference;
}

void *reference_create(vx_context context, vx_enum type, size_t size, void (*destroy)(vx_reference))
{
    vx_reference reference = calloc(1, size);
    if (!reference)
        return NULL;
    reference_init(reference, context, type, destroy);
    static _Atomic uint64_t last_serial;
    reference->serial = ++last_serial;

    pthread_mutex_lock(&context->lock);
    reference->next = &context->reference;
    reference->previous = context->reference.previous;
    reference->previous->next = reference->next->previous = reference;
    pthread_mutex_unlock(&context->lock);
    return reference;
}

static void leave_ring(vx_reference reference)
{
    pthread_mutex_lock(&reference->context->lock);
    reference->previous->next = reference->next;
    reference->next->previous = reference->previous;
    pthread_mutex_unlock(&reference->context->lock);
}

bool reference_is(const void *object, vx_enum type)
{
    const struct _vx_reference *reference = object;
    if (!reference || reference->magic != MAGIC)
        return false;
    return type == VX_TYPE_REFERENCE ? reference->type != VX_TYPE_ERROR : reference->type == type;
}

void *reference_hold(void *object)
{
    vx_reference reference = object;
    if (reference)
        reference->holders++;
    return object;
}

void reference_drop(void *object)
{
    vx_reference reference = object;
    if (!reference || --reference->holders > 0)
        return;

    /* A destructor may call the program, which may hold and drop this very object. */
    reference->holders = 1;
    if (reference->type != VX_TYPE_CONTEXT)
        leave_ring(reference);
    if (reference->destroy)
        reference->destroy(reference);
    explicit_bzero(&reference->magic, sizeof reference->magic);
    free(reference);
}

void *reference_hand_out(void *object)
{
    vx_reference reference = object;
    if (reference)
        reference->handles++;
    return object;
}

/* Turns one of the program's handles back into a hold, if it has any. */
static bool take_back(vx_reference reference)
{
    int handles = reference->handles;
    while (handles > 0 && !atomic_compare_exchange_weak(&reference->handles, &handles, handles - 1))
        continue;
    return handles > 0;
}

vx_status reference_release(void *handle, vx_enum type)
{
    vx_reference reference = NULL;
    if (handle)
        memcpy(&reference, handle, sizeof reference);
    if (!reference_is(reference, type))
        return VX_ERROR_INVALID_REFERENCE;
    if (!take_back(reference)) {
        return reference_fail(reference, VX_ERROR_INVALID_REFERENCE,
                              "this %s is borrowed, or was released already",
                              name_of(reference->type).text);
    }
    memset(handle, 0, sizeof reference);
    reference_drop(reference);
    return VX_SUCCESS;
}

void reference_each(vx_context context, vx_enum type, void (*visit)(vx_reference))
{
    /* Dropping one object may free any other, so the walk holds the one that it goes to next. */
    vx_reference reference = reference_hold(context->reference.next);
    while (reference != &context->reference) {
        if (reference_is(reference, type))
            visit(reference);
        vx_reference next = reference_hold(reference->next);
        reference_drop(reference);
        reference = next;
    }
    reference->holders--;
}

vx_status attribute_get(void *ptr, vx_size size, const void *value, size_t value_size)
{
    if (!ptr || size != value_size)
        return VX_ERROR_INVALID_PARAMETERS;
    memcpy(ptr, value, size);
    return VX_SUCCESS;
}

vx_status attribute_set(void *value, size_t value_size, const void *ptr, vx_size size)
{
    return ptr ? attribute_get(value, value_size, ptr, size) : VX_ERROR_INVALID_PARAMETERS;
}

vx_status attribute_report(void *object, vx_enum attribute, vx_status status)
{
    const char *cause = status == VX_ERROR_NOT_SUPPORTED ? "is unknown, or cannot be used this way"
                        : status == VX_ERROR_INVALID_PARAMETERS
                            ? "needs a pointer to a value of its own size"
                            : NULL;
    if (!cause)
        return status;
    return reference_fail(object, status, "%s attribute %#x %s",
                          name_of(((vx_reference)object)->type).text, (unsigned)attribute, cause);
}

vx_status vxGetStatus(vx_reference ref)
{
    if (reference_is(ref, VX_TYPE_ERROR))
        return (vx_status)(ref->context->errors - ref);
    return reference_is(ref, VX_TYPE_REFERENCE) ? VX_SUCCESS : VX_ERROR_NO_RESOURCES;
}

vx_context vxGetContext(vx_reference ref)
{
    return reference_is(ref, VX_TYPE_REFERENCE) ? ref->context : NULL;
}

vx_status vxRetainReference(vx_reference ref)
{
    if (!reference_is(ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    reference_hand_out(reference_hold(ref));
    return VX_SUCCESS;
}

vx_status vxReleaseReference(vx_reference *ref)
{
    return reference_release(ref, VX_TYPE_REFERENCE);
}

static vx_status query(vx_reference ref, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_REFERENCE_COUNT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, ref->handles);
    case VX_REFERENCE_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, ref->type);
    case VX_REFERENCE_ENQUEUE_COUNT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32,
                             object_from(ref) ? abs(object_loans(object_from(ref))) : 0);
    case VX_REFERENCE_NAME:
        return ATTRIBUTE_GET(ptr, size, vx_char *, ref->name);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxQueryReference(vx_reference ref, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    return attribute_report(ref, attribute, query(ref, attribute, ptr, size));
}

vx_status vxSetReferenceName(vx_reference ref, const vx_char *name)
{
    if (!reference_is(ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;

    /* By way of a copy, since `name` may be the one that a query gave out. */
    vx_char copy[VX_MAX_REFERENCE_NAME] = "";
    snprintf(copy, sizeof copy, "%s", name ? name : "");
    memcpy(ref->name, copy, sizeof copy);
    return VX_SUCCESS;
}

/* Hints may be ignored, and these are: there is one way to run a graph. */
vx_status vxHint(vx_reference ref, vx_enum hint, const void *data, vx_size data_size)
{
    (void)data, (void)data_size;
    if (!reference_is(ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    if (hint < VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_HINT) || hint > VX_HINT_PERFORMANCE_HIGH_SPEED)
        return reference_fail(ref, VX_ERROR_NOT_SUPPORTED, "unknown hint %#x", (unsigned)hint);
    return VX_SUCCESS;
}

vx_status vxDirective(vx_reference ref, vx_enum directive)
{
    if (!reference_is(ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;

    switch (directive) {
    case VX_DIRECTIVE_DISABLE_LOGGING:
    case VX_DIRECTIVE_ENABLE_LOGGING:
        ref->is_muted = directive == VX_DIRECTIVE_DISABLE_LOGGING;
        return VX_SUCCESS;
    case VX_DIRECTIVE_DISABLE_PERFORMANCE:
    case VX_DIRECTIVE_ENABLE_PERFORMANCE:
        if (ref->type != VX_TYPE_CONTEXT)
            return reference_fail(ref, VX_ERROR_NOT_SUPPORTED,
                                  "only a context takes a performance directive");
        ((vx_context)ref)->times_launches = directive == VX_DIRECTIVE_ENABLE_PERFORMANCE;
        return VX_SUCCESS;
    default:
        return reference_fail(ref, VX_ERROR_NOT_SUPPORTED, "unknown directive %#x",
                              (unsigned)directive);
    }
}
