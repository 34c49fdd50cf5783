/*
 * A window on the screen, which is an ffplay child process. The run does not depend on it: frames
 * that it is not ready for are dropped, and nothing here fails.
 */
#pragma once

#include <sys/types.h>

#include "base/fault.h"
#include "io/frame.h"

/* Zeroed, it has not been started. */
struct player {
    pid_t pid;     /* 0 unless it is running */
    bool has_gone; /* it could not start, or its window was closed */
    int socket;
    struct frame_shape shape;
    struct frame sending; /* ffplay has `sent` bytes of this, and must get the rest */
    size_t sent;
    struct frame waiting; /* the latest frame, if it came while another was being sent */
};

/* Whether there is a display, and the window is on it or may yet be. */
bool player_wants_frames(const struct player *player);

/* May take the canvas, and then leaves it zeroed. If ffplay cannot start, warns at `place`. */
void player_show(struct player *player, struct frame *canvas, const char *title,
                 struct place place);

/* Keeps a window on its frame for a while. Returns at once if there is no window. */
void player_linger(struct player *player, int milliseconds);

/* Frees the player. The window stays, with the last frame, until the user closes it. */
void player_leave(struct player *player);
