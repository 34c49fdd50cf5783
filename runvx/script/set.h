/* The `set` statement, and the values that it shares with the command line. */
#pragma once

#include "script/statements.h"

extern const struct commands set_commands;

/* N, S:E, eof, live or default, and `loop`, with commas between them. */
enum status parse_frames(struct word word, struct frame_range *range);

/* PREFIX,KIND[,KIND...] */
enum status check_dump_config(struct word word);
