/* A clip's frames as Y4M and ffmpeg lay them out, and their way into an image. */
#pragma once

#include "io/file.h"

/* Planar YUV, or grey if `channels` is 1, with room for samples of `depth` bits. NULL if none. */
const struct frame_format *stored_planar(int channels, int x_shift, int y_shift, int depth);

/* A stored frame has the chroma of an odd size rounded up. */
size_t stored_bytes(const struct frame_shape *shape);

/* Sets `file->stored`, whose samples use `depth` bits. */
enum status stored_allocate(struct frame_file *file, struct frame_shape shape, int depth);

/* Whether the whole frame was there. */
bool stored_fill(struct frame_file *file);

/* Takes the next frame from the stream, and converts it as far as the request allows. */
enum status stored_read(struct frame_file *file, struct frame *frame);

/* Converts the frame to the stored format, and puts that in the stream. */
enum status stored_write(struct frame_file *file, const struct frame *frame);

/* Refuses a golden that states another matrix or range than the image is known to have. */
enum status stored_check_colour(const struct frame_file *file, struct frame_colour image);
