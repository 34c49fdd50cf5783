/* What a clip, in video or Y4M, says about itself. */
#pragma once

#include "io/frame.h"

/* 0:0 if it is not known. */
struct ratio {
    int over, under;
};

/* Two numbers with any one character between them: 25:1, 30000/1001 or 640x480. */
struct ratio ratio_of_text(const char *text);

struct clip {
    int width, height;
    struct ratio rate;   /* in frames a second */
    struct ratio aspect; /* of one pixel */

    /* The part that it does not state is BT.601 in restricted range, as other programs assume. */
    struct colour_claim stated;
    enum {
        CLIP_OTHER,     /* grey or RGB */
        CLIP_YUV,       /* as stored */
        CLIP_CONVERTED, /* to YUV by ffmpeg, so that its colour is beyond doubt */
    } kind;

    /* Release 0.1.0 wrote full range for every image that was not declared otherwise. */
    bool is_from_first_release;
};

/* What a YUV image takes over from a clip that is read into it. */
struct colour_claim clip_bequest(const struct clip *clip, struct colour_claim declared);

/* The rate and aspect of an output of this size. `input` is NULL if the run reads no clip. */
struct clip clip_for_output(const struct clip *input, int width, int height);
