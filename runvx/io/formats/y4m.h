#pragma once

#include "io/file.h"

/* Whether a YUV4MPEG2 stream starts here. Nothing is consumed. */
bool y4m_is_ahead(FILE *stream);

/* Reads the header of a file that is open already. */
enum status y4m_read_header(struct frame_file *file);
