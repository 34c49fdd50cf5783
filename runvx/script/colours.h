/* How the matrix and range of a clip reach the YUV images that derive from it. */
#pragma once

#include "script/session.h"

/* A region or a plane of an image has that image's colour. */
struct colour_origin *origin_of(struct object *object);

/*
 * Opens the clips that YUV images are about to read, and sets the colour of those images and of
 * all that nodes make from them. A graph that this changes is left to be verified again.
 */
enum status follow_clip_colours(struct session *session);
