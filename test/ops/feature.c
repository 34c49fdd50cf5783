#include "ops/feature.h"

struct gradient sobel_gradient(const struct call *call, int size, int x, int y)
{
    static const int slopes[][7] = {{-1, 0, 1}, {-1, -2, 0, 2, 1}, {-1, -4, -5, 0, 5, 4, 1}};
    static const int weights[][7] = {{1, 2, 1}, {1, 4, 6, 4, 1}, {1, 6, 15, 20, 15, 6, 1}};
    int radius = size / 2;
    struct gradient gradient = {0};
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            int64_t value = bordered(call, call->args[0], x + column - radius, y + row - radius);
            gradient.x += value * slopes[radius - 1][column] * weights[radius - 1][row];
            gradient.y += value * slopes[radius - 1][row] * weights[radius - 1][column];
        }
    }
    return gradient;
}

bool is_well_inside(const struct value *image, int margin, int x, int y)
{
    vx_rectangle_t valid = image->valid;
    return x - margin >= (int)valid.start_x && x + margin < (int)valid.end_x &&
           y - margin >= (int)valid.start_y && y + margin < (int)valid.end_y;
}

bool is_local_maximum(const float *score, int width)
{
    const float *above = score - width, *below = score + width;
    return *score >= above[-1] && *score >= above[0] && *score >= above[1] && *score >= score[-1] &&
           *score > score[1] && *score > below[-1] && *score > below[0] && *score > below[1];
}

void add_corner(struct value *corners, int x, int y, float strength)
{
    vx_keypoint_t *points = corners->data;
    if (corners->count < corners->width)
        points[corners->count++] = (vx_keypoint_t){x, y, strength, .tracking_status = 1};
}
