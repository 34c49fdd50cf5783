/* Frames that an input still holds when a run with no count has ended. */
#pragma once

#include "script/session.h"

/* After the last launch. Warns of each such input, and then clears `session->inputs_ended`. */
void warn_of_unread_frames(struct session *session);
