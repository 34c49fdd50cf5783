#include "golden/compare/points.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/arith.h"

static int raster_order(const void *left, const void *right)
{
    const struct point *a = left, *b = right;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

bool point_set_gather(struct point_set *set, const struct items *items, bool are_keypoints)
{
    *set = (struct point_set){.at = calloc(items->count + 1, sizeof *set->at),
                              .has_strength = are_keypoints};
    if (!set->at)
        return false;

    /* Coordinates are laid out as the start of a keypoint. */
    size_t size = items->layout.item_size;
    for (size_t i = 0; i < items->count; i++) {
        vx_keypoint_t item = {.tracking_status = 1};
        memcpy(&item, items->bytes + i * size, size);
        if (item.tracking_status)
            set->at[set->count++] =
                (struct point){.x = item.x, .y = item.y, .strength = item.strength, .index = i};
    }
    set->untracked = items->count - set->count;
    qsort(set->at, set->count, sizeof *set->at, raster_order);
    return true;
}

void point_set_free(struct point_set *set)
{
    free(set->at);
    *set = (struct point_set){0};
}

/* The first point that does not come before (x, y), or the end of the set. */
static const struct point *seek(const struct point_set *set, int64_t x, int64_t y)
{
    struct point wanted = {.x = x, .y = y};
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (raster_order(&set->at[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return set->at + low;
}

static bool strengths_agree(double a, double b, double tolerance)
{
    return a == b || fabs(a - b) <= tolerance || (isnan(a) && isnan(b));
}

static void find_partner(struct point *point, const struct point_set *others,
                         const struct point_tolerance *tolerance)
{
    int64_t dx = (int64_t)fmin(tolerance->x, UINT32_MAX);
    int64_t dy = (int64_t)fmin(tolerance->y, UINT32_MAX);
    const struct point *other = seek(others, point->x - dx, point->y - dy);
    while (other < others->at + others->count && other->y <= point->y + dy) {
        if (llabs(other->x - point->x) > dx) {
            other = seek(others, point->x - dx, other->y + (other->x > point->x));
            continue;
        }
        bool agrees = strengths_agree(point->strength, other->strength, tolerance->strength);
        if (agrees || (other->x == point->x && other->y == point->y)) {
            point->verdict = agrees ? POINT_MATCHED : POINT_OTHER_STRENGTH;
            point->partner = other;
        }
        if (agrees)
            return;
        other++;
    }
}

static void judge(struct point_set *set, const struct point_set *others,
                  const struct point_tolerance *tolerance, size_t *verdict_counts)
{
    for (size_t i = 0; i < set->count; i++) {
        find_partner(&set->at[i], others, tolerance);
        verdict_counts[set->at[i].verdict]++;
    }
}

struct point_match match_points(struct point_set *actual, struct point_set *golden,
                                const struct point_tolerance *tolerance)
{
    size_t found[POINT_MATCHED + 1] = {0}, expected[POINT_MATCHED + 1] = {0};
    judge(actual, golden, tolerance, found);
    judge(golden, actual, tolerance, expected);

    /* AMD's count, since scripts have percentages that were tuned to it. */
    size_t surplus = actual->count - found[POINT_MATCHED] + expected[POINT_OTHER_STRENGTH];
    struct point_match match = {.matched = expected[POINT_MATCHED],
                                .bad = max_of(expected[POINT_ALONE], surplus)};
    if (match.bad > 0)
        match.percent_bad = 100.0 * (double)match.bad / (double)(match.matched + match.bad);
    bool is_empty = actual->count + actual->untracked == 0;
    match.holds = match.percent_bad <= (is_empty ? 0 : tolerance->percent);
    return match;
}

const struct point *first_unmatched(const struct point_set *set)
{
    const struct point *first = NULL;
    for (const struct point *point = set->at; point < set->at + set->count; point++) {
        if (point->verdict != POINT_MATCHED && (!first || point->index < first->index))
            first = point;
    }
    return first;
}

void print_point(struct text *text, const struct point_set *set, const struct point *point)
{
    text_printf(text, "item %zu at x=%" PRId64 ", y=%" PRId64, point->index, point->x, point->y);
    if (set->has_strength) {
        text_printf(text, " with strength ");
        value_print(text, &(struct value){.type = VX_TYPE_FLOAT32, .as.f32 = point->strength});
    }
}

static void print_logged(struct text *text, const struct point_set *set, const struct point *point,
                         const char *side)
{
    text_printf(text, " %5" PRId64 " %5" PRId64, point->x, point->y);
    if (set->has_strength)
        text_printf(text, " %20.12e", point->strength);
    text_printf(text, " (%s:%06zu)", side, point->index);
}

void print_point_log(struct text *text, const struct point_set *actual,
                     const struct point_set *golden)
{
    static const char *const labels[] = {[POINT_ALONE] = "MISMATCH-WITH-CUR",
                                         [POINT_OTHER_STRENGTH] = "MISMATCH-STRENGTH",
                                         [POINT_MATCHED] = "MATCH"};
    for (const struct point *point = golden->at; point < golden->at + golden->count; point++) {
        text_printf(text, "%-17s --", labels[point->verdict]);
        print_logged(text, golden, point, "ref");
        if (point->partner)
            print_logged(text, actual, point->partner, "cur");
        text_printf(text, "\n");
    }
    for (const struct point *point = actual->at; point < actual->at + actual->count; point++) {
        if (point->verdict == POINT_MATCHED)
            continue;
        text_printf(text, "MISMATCH-WITH-REF --");
        print_logged(text, actual, point, "cur");
        text_printf(text, "\n");
    }
}
