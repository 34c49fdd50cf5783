#include "vx/view.h"

#include "vx/context.h"
#include "vx/host.h"
#include "vx/node.h"
#include "vx/object_class.h"

/* Open views */

bool object_has_open_root(const struct object *object)
{
    const struct object *root = object_root(object);
    /* A scope can make a root real, and a view that did not fit it stays open. */
    return object->awaits_root || (root->is_virtual && meta_lacks(&root->declared));
}

const struct meta *object_known_meta(const struct object *object)
{
    return object_has_open_root(object) ? &object->declared : &object->meta;
}

vx_status object_fit_view(struct object *view, struct diag *diag)
{
    const struct object *root = view->root;
    if (meta_lacks(&root->meta))
        return VX_SUCCESS;
    struct diag cause = {0};
    vx_status status = root->class->fit(view, &cause);
    view->awaits_root = status != VX_SUCCESS;
    const char *name = argument_name(view), *why = text_string(&cause.message);
    if (status != VX_SUCCESS && name)
        diag_report(diag, status, "view '%s' does not fit its parent: %s", name, why);
    else if (status != VX_SUCCESS)
        diag_report(diag, status, "a view does not fit its parent: %s", why);
    diag_free(&cause);
    return status;
}

vx_status views_fit(struct object *root, struct diag *diag)
{
    if (root->views == 0 || !object_has_open_root(root))
        return VX_SUCCESS;
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&root->reference.context->lock);
    for (struct object *view = LIST_FIRST(&root->view_list); view && status == VX_SUCCESS;
         view = LIST_NEXT(view, view_link))
        status = object_fit_view(view, diag);
    pthread_mutex_unlock(&root->reference.context->lock);
    return status;
}

void views_reopen(struct object *root)
{
    pthread_mutex_lock(&root->reference.context->lock);
    for (struct object *view = LIST_FIRST(&root->view_list); view;
         view = LIST_NEXT(view, view_link)) {
        host_forget_mappings(view);
        view->meta = view->declared;
        view->awaits_root = true;
    }
    pthread_mutex_unlock(&root->reference.context->lock);
}

void object_list_view(struct object *view)
{
    view->awaits_root = object_has_open_root(view);
    if (view->awaits_root) {
        struct diag ignored = {0}; /* the next verification may give the root another shape */
        object_fit_view(view, &ignored);
        diag_free(&ignored);
    }
    pthread_mutex_lock(&view->reference.context->lock);
    LIST_INSERT_HEAD(&view->root->view_list, view, view_link);
    pthread_mutex_unlock(&view->reference.context->lock);
}

void view_unlist(struct object *view)
{
    pthread_mutex_lock(&view->reference.context->lock);
    if (view->view_link.le_prev)
        LIST_REMOVE(view, view_link);
    pthread_mutex_unlock(&view->reference.context->lock);
}

/* Sharing memory */

static bool is_within(const struct object *inner, const struct object *outer)
{
    while (inner && inner != outer)
        inner = inner->container;
    return inner != NULL;
}

bool object_overlaps(const struct object *a, const struct object *b)
{
    const struct object *a_root = object_root(a), *b_root = object_root(b);
    if (a_root == b_root && a != b)
        return object_has_open_root(a) || object_has_open_root(b) || a_root->class->overlaps(a, b);
    return is_within(a_root, b_root) || is_within(b_root, a_root);
}

struct box object_bounds(const struct object *object)
{
    if (object->root && !object_has_open_root(object))
        return object->root->class->bounds ? object->root->class->bounds(object) : object->box;
    struct box everything = {0};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        everything.end[i] = INT32_MAX;
    return everything;
}

bool object_has_views(const struct object *object)
{
    return object->root || object->views > 0;
}
