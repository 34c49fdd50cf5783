/* The eight orientations of TIFF and EXIF. */
#include <string.h>

#include "io/picture.h"

bool picture_orient(struct picture *picture, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return true;
    bool transposes = orientation_transposes(orientation);
    struct picture upright = *picture;
    upright.width = transposes ? picture->height : picture->width;
    upright.height = transposes ? picture->width : picture->height;
    if (!picture_allocate(&upright))
        return false;

    /* Whether the stored picture starts at the right, and at the bottom, of the upright one. */
    bool from_right = orientation % 4 >= 2, from_bottom = (orientation - 1) % 4 >= 2;
    size_t size = picture_pixel_bytes(picture);
    for (int y = 0; y < upright.height; y++) {
        size_t down = from_bottom ? upright.height - 1 - y : y;
        for (int x = 0; x < upright.width; x++) {
            size_t across = from_right ? upright.width - 1 - x : x;
            const uint8_t *pixel = transposes ? picture_row(picture, across) + down * size
                                              : picture_row(picture, down) + across * size;
            memcpy(picture_row(&upright, y) + x * size, pixel, size);
        }
    }
    picture_free(picture);
    *picture = upright;
    return true;
}
