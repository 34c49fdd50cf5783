#include "io/clip.h"

#include <limits.h>
#include <stdlib.h>

struct ratio ratio_of_text(const char *text)
{
    char *end;
    long over = strtol(text, &end, 10), under = *end ? strtol(end + 1, NULL, 10) : 0;
    bool is_known = over > 0 && under > 0 && over <= INT_MAX && under <= INT_MAX;
    return is_known ? (struct ratio){(int)over, (int)under} : (struct ratio){0};
}

struct colour_claim clip_bequest(const struct clip *clip, struct colour_claim declared)
{
    struct colour_claim claim = clip->stated;
    if (clip->kind != CLIP_OTHER) {
        /* Scripts that declare a range, and the first release's files, rely on the default. */
        claim.has_matrix |= !declared.has_range && !clip->is_from_first_release;
        claim.has_range = true;
    }
    claim.has_matrix &= clip->kind != CLIP_OTHER && !declared.has_matrix;
    claim.has_range &= !declared.has_range;
    return claim;
}

struct clip clip_for_output(const struct clip *input, int width, int height)
{
    struct clip output = {.width = width, .height = height, .rate = {25, 1}, .aspect = {1, 1}};
    if (input && input->rate.over)
        output.rate = input->rate;
    if (input && input->aspect.over &&
        (int64_t)input->width * height == (int64_t)input->height * width)
        output.aspect = input->aspect;
    return output;
}
