/*
 * OpenVX 1.3.2 changed the value of VX_DF_IMAGE_RGBX from 'RGBA' to 'RGBX', and named the old one
 * VX_DF_IMAGE_RGBA. Their pixels are alike, so here they are one format: a settled meta always has
 * VX_DF_IMAGE_RGBA, and `says_rgbx` keeps the difference for queries alone.
 */
#pragma once

#include "vx/object.h"

/* Replaces RGBX with RGBA, and notes that it did. */
void rgbx_fold(struct meta *meta);

/* What a query gives for a format of a settled meta. */
vx_df_image rgbx_answer(vx_df_image format, bool says_rgbx);

/* A settled meta, with those answers as its formats. */
struct meta rgbx_unfold(struct meta meta);

/* Whether queries give the same for two settled metas that have the same formats. */
bool rgbx_are_alike(const struct meta *a, const struct meta *b);

/* Whether the object, or its items, has that format. */
bool rgbx_concerns(const struct object *object);

/*
 * Makes this thread's queries give one of the two values for both or, with 0, each object's own.
 * Returns the setting that it replaces.
 */
vx_df_image rgbx_answer_with(vx_df_image value);
