/* What cameras and phones put into a JPEG file besides the photograph. */
#pragma once

#include "io/file.h"

struct jpeg_extras {
    int64_t pixels;
    int attached; /* pictures that its multi-picture index says follow it */
    bool has_exif, has_xmp;
};

/* Takes note of a segment, given without its length. True if it is the first that holds EXIF. */
bool jpeg_note_segment(struct jpeg_extras *extras, int marker, const uint8_t *data, size_t size);

/* Sets the orientation, if the EXIF segment has one. */
enum status jpeg_orientation(const struct frame_file *file, const uint8_t *data, size_t size,
                             int *orientation);

/* After a photograph, passes over its previews, depth and gain maps, and the maker's data. */
void jpeg_pass_trailer(FILE *stream, struct jpeg_extras photograph);
