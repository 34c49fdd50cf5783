/* Frames that an input still holds when a run with no count has ended. */
#pragma once

#include "script/session.h"

/* After the last launch. Warns of each such input, and corrects `session->ending`. */
void warn_of_unread_frames(struct session *session);
