#include "golden/compare/points.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/arith.h"

enum {
    FEW_POINTS = 32
};

static int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int place_order(const struct point *point, int64_t x, int64_t y)
{
    return point->item.y != y ? order_of(point->item.y, y) : order_of(point->item.x, x);
}

/* By the bits of the fields from `first` on. */
static int field_order(const struct point *a, const struct point *b, size_t first)
{
    return memcmp((const char *)&a->item + first, (const char *)&b->item + first,
                  sizeof a->item - first);
}

static int item_order(const struct point *a, const struct point *b)
{
    int order = place_order(a, b->item.x, b->item.y);
    return order ? order : field_order(a, b, offsetof(vx_keypoint_t, strength));
}

static int raster_order(const void *left, const void *right)
{
    const struct point *a = left, *b = right;
    int order = item_order(a, b);
    return order ? order : order_of((int64_t)a->index, (int64_t)b->index);
}

static void make_nans_alike(vx_keypoint_t *item)
{
    float *fields[] = {&item->strength, &item->scale, &item->orientation, &item->error};
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++) {
        if (isnan(*fields[i]))
            *fields[i] = NAN;
    }
}

bool point_set_gather(struct point_set *set, const struct items *items, bool are_keypoints)
{
    *set = (struct point_set){.at = calloc(items->count + 1, sizeof *set->at),
                              .has_strength = are_keypoints};
    if (!set->at)
        return false;

    /* Coordinates are laid out as the start of a keypoint. */
    size_t size = items->layout.item_size;
    for (; set->count < items->count; set->count++) {
        struct point *point = &set->at[set->count];
        *point = (struct point){.item.tracking_status = 1, .index = set->count};
        memcpy(&point->item, items->bytes + set->count * size, size);
        make_nans_alike(&point->item);
        set->untracked += !point->item.tracking_status;
    }
    qsort(set->at, set->count, sizeof *set->at, raster_order);
    return true;
}

void point_set_free(struct point_set *set)
{
    free(set->at);
    *set = (struct point_set){0};
}

/* The first point that does not come before (x, y), or the end of the set. */
static struct point *seek(const struct point_set *set, int64_t x, int64_t y)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (place_order(&set->at[middle], x, y) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return set->at + low;
}

static bool strengths_agree(const struct point *point, const struct point *other, double tolerance)
{
    double a = point->item.strength, b = other->item.strength;
    return a == b || fabs(a - b) <= tolerance || (isnan(a) && isnan(b));
}

/* The next point that matches, after `last` or, if that is NULL, from the start. */
static struct point *next_match(const struct point *point, const struct point_set *others,
                                struct point *last, const struct point_tolerance *tolerance)
{
    int64_t x = point->item.x, dx = (int64_t)fmin(tolerance->x, UINT32_MAX);
    int64_t y = point->item.y, dy = (int64_t)fmin(tolerance->y, UINT32_MAX);
    struct point *other = last ? last + 1 : seek(others, x - dx, y - dy);
    while (other < others->at + others->count && other->item.y <= y + dy) {
        if (llabs(other->item.x - x) > dx)
            other = seek(others, x - dx, (int64_t)other->item.y + (other->item.x > x));
        else if (strengths_agree(point, other, tolerance->strength) &&
                 field_order(point, other, offsetof(vx_keypoint_t, scale)) == 0)
            return other;
        else
            other++;
    }
    return NULL;
}

static void pair(struct point *a, struct point *b)
{
    a->partner = b;
    b->partner = a;
    a->verdict = b->verdict = POINT_MATCHED;
}

/* Returns how many pairs there are. */
static size_t pair_equals(struct point_set *actual, struct point_set *golden)
{
    size_t count = 0;
    for (size_t i = 0, j = 0; i < actual->count && j < golden->count;) {
        int order = item_order(&actual->at[i], &golden->at[j]);
        if (order == 0)
            pair(&actual->at[i], &golden->at[j]);
        count += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return count;
}

static void part_all(struct point_set *set)
{
    for (struct point *point = set->at; point < set->at + set->count; point++) {
        point->partner = NULL;
        point->verdict = POINT_ALONE;
    }
}

/* Each point on the way to the free one takes the next, and so gives up its own partner. */
static void shift_partners(struct point *vacant)
{
    while (vacant) {
        struct point *taker = vacant->reached_from, *given_up = taker->partner;
        pair(taker, vacant);
        vacant = given_up;
    }
}

/*
 * Finds a point a partner, if need be by giving others new ones: a search, breadth first, for an
 * augmenting path. What a failed search has visited need not be visited again until one succeeds.
 */
static bool find_partner(struct point *point, const struct point_set *others, size_t visit,
                         const struct point_tolerance *tolerance)
{
    point->next_in_queue = NULL;
    for (struct point *last = point; point; point = point->next_in_queue) {
        for (struct point *other = NULL; (other = next_match(point, others, other, tolerance));) {
            if (other->visit == visit)
                continue;
            other->visit = visit;
            other->reached_from = point;
            if (!other->partner) {
                shift_partners(other);
                return true;
            }
            last = last->next_in_queue = other->partner;
            last->next_in_queue = NULL;
        }
    }
    return false;
}

static bool is_left_over(const struct point *point)
{
    return point->verdict == POINT_ALONE && point->item.tracking_status;
}

/* Returns how many golden points are in the right place with the wrong strength. */
static size_t pair_by_place(struct point_set *actual, struct point_set *golden, double tolerance)
{
    size_t count = 0;
    for (size_t i = 0, j = 0; i < actual->count && j < golden->count;) {
        struct point *found = &actual->at[i], *expected = &golden->at[j];
        int order = !is_left_over(found) ? -1
                    : !is_left_over(expected)
                        ? 1
                        : place_order(found, expected->item.x, expected->item.y);
        if (order == 0 && !strengths_agree(found, expected, tolerance)) {
            pair(found, expected);
            found->verdict = expected->verdict = POINT_OTHER_STRENGTH;
            count++;
        }
        i += order <= 0;
        j += order >= 0;
    }
    return count;
}

struct point_match match_points(struct point_set *actual, struct point_set *golden,
                                const struct point_tolerance *tolerance)
{
    struct point_match match = {0};

    /* In a dense set that has shifted, equal points are the wrong pairs, and slow to undo. */
    size_t left = min_of(actual->count, golden->count);
    left -= pair_equals(actual, golden);
    if (tolerance->is_given && left > FEW_POINTS) {
        part_all(actual);
        part_all(golden);
    }

    size_t visit = 1;
    for (struct point *point = golden->at; point < golden->at + golden->count; point++) {
        if (!point->partner && tolerance->is_given)
            visit += find_partner(point, actual, visit, tolerance);
        match.pairs += point->partner != NULL;
        match.matched += point->partner && point->item.tracking_status;
    }

    /* AMD's count, since scripts have percentages that were tuned to it. */
    size_t other_strength = pair_by_place(actual, golden, tolerance->strength);
    match.bad = max_of(golden->count - match.pairs - other_strength,
                       actual->count - match.pairs + other_strength);
    if (match.bad > 0)
        match.percent_bad = 100.0 * (double)match.bad / (double)(match.matched + match.bad);
    match.holds = match.percent_bad <= tolerance->percent;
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

static void print_field(struct text *text, const char *label, float number)
{
    text_printf(text, "%s ", label);
    value_print(text, &(struct value){.type = VX_TYPE_FLOAT32, .as.f32 = number});
}

static void print_unless_zero(struct text *text, const char *label, float number)
{
    if (number != 0 || signbit(number))
        print_field(text, label, number);
}

void print_point(struct text *text, const struct point_set *set, const struct point *point)
{
    const vx_keypoint_t *item = &point->item;
    text_printf(text, "item %zu at x=%d, y=%d", point->index, item->x, item->y);
    if (set->has_strength)
        print_field(text, " with strength", item->strength);
    print_unless_zero(text, ", scale", item->scale);
    print_unless_zero(text, ", orientation", item->orientation);
    if (item->tracking_status != 1)
        text_printf(text, ", status %d", item->tracking_status);
    print_unless_zero(text, ", error", item->error);
}

static void print_logged(struct text *text, const struct point_set *set, const struct point *point,
                         const char *side)
{
    text_printf(text, " %5d %5d", point->item.x, point->item.y);
    if (set->has_strength)
        text_printf(text, " %20.12e", point->item.strength);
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
