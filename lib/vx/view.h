/*
 * What views of images and of tensors share: a root's list of them, and the fitting of open ones.
 * object.h declares the rest of view.c, which any file may ask of any object.
 */
#pragma once

#include "vx/object.h"

/* Takes a view that is ending off its root's list, if it is there. */
void view_unlist(struct object *view);

/* Makes all of a root's views open again, before the root gets another shape. */
void views_reopen(struct object *root);

/* Fits the views of an open root to the shape that it has now, or says which does not fit. */
vx_status views_fit(struct object *root, struct diag *diag);
