/* What the picture formats share: the way from a file's picture to a frame, and back. */
#pragma once

#include "io/file.h"

/* Checks and sets the size of a picture whose channels and depth are known, and allocates it. */
enum status picture_file_allocate(const struct frame_file *file, struct picture *picture,
                                  int64_t width, int64_t height, int pixels_per_byte);

/* The same for one that picture_orient will turn: the size is as stored, and checked as turned. */
enum status picture_file_allocate_turned(const struct frame_file *file, struct picture *picture,
                                         int64_t width, int64_t height, int pixels_per_byte,
                                         int orientation);

/* Of a file that has just been opened: keeps its first picture `ahead`, to see what follows. */
enum status picture_file_count(struct frame_file *file, bool *has_several);

/* Decodes the picture ahead, whatever its format. The caller frees it in any case. */
enum status picture_file_decode(struct frame_file *file, struct picture *picture);

/* What is the same for all formats with a `decode` and an `encode`. */
#define PICTURE_FILE                                                        \
    .is_still = true, .peek = picture_file_peek, .read = picture_file_read, \
    .write = picture_file_write

enum status picture_file_skip(struct frame_file *file);
enum status picture_file_peek(struct frame_file *file, bool *has_frame);
enum status picture_file_read(struct frame_file *file, struct frame *frame);
enum status picture_file_write(struct frame_file *file, const struct frame *frame);

/* Resizes and converts a picture into the frame, as far as the request allows. */
enum status picture_file_import(struct frame_file *file, struct picture *picture,
                                struct frame *frame);
