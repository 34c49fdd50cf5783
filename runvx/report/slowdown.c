#include "report/slowdown.h"

#include <math.h>

#include "report/record.h"

enum {
    LONG_FRAME = 1000000, /* in nanoseconds; from here on, other processes are likely to cut in */
    CLOCK_TICKS = 2000,   /* a GPU's clock may step by a microsecond */
    MAX_CAUSES = 3,
    MAX_PARTS = 6,
    MAX_LINES = 8,
};

/* A neighbour that is hard on the caches slows some kernels by this much, and others not at all. */
static const double greatest_drift = 1.4;

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double yardstick(const json_t *speed, const char *key)
{
    return number_in(json_object_get(speed, "yardstick"), key);
}

static bool is_plausible(double figure)
{
    return figure > 1e-12 && figure < 1e15;
}

bool speed_is_whole(const json_t *speed)
{
    bool has_processors = yardstick(speed, "processor_ratio") > 0;
    return is_plausible(number_in(speed, "nanoseconds")) &&
           is_plausible(yardstick(speed, "nanoseconds")) &&
           is_plausible(yardstick(speed, "ratio")) &&
           (!has_processors || (is_plausible(number_in(speed, "processor")) &&
                                is_plausible(yardstick(speed, "processor_ratio"))));
}

/* How many times as long a frame takes, at least, allowing for the machine's own changes. */
static double factor_between(const json_t *speed, const json_t *old)
{
    double time = number_in(old, "nanoseconds");
    bool counts_processors = time >= LONG_FRAME && yardstick(old, "processor_ratio") > 0;
    const char *clock = counts_processors ? "processor" : "nanoseconds";
    const char *ratio = counts_processors ? "processor_ratio" : "ratio";
    double plain = number_in(speed, clock) / number_in(old, clock);
    double relative = yardstick(speed, ratio) / yardstick(old, ratio);

    /* Work that has stopped running in parallel takes no more processor time. */
    double machine = fmax(1, yardstick(speed, "nanoseconds") / yardstick(old, "nanoseconds"));
    double fastest = number_in(speed, "least") / time / machine;

    double factor = fmax(fmin(plain, relative), fmax(relative, fastest) / greatest_drift);
    return factor > 1 && (factor - 1) * time < CLOCK_TICKS ? 1 : factor;
}

static json_t *launches_in(const json_t *speed)
{
    return json_object_get(speed, "launches");
}

static bool set_time(json_t *object, const char *key, double nanoseconds)
{
    return json_object_set_new(object, key, json_integer(llround(nanoseconds))) == 0;
}

/* Launches are known by what they compute, as a whole and by each part. */
static bool index_launch(json_t *index, json_t *launch)
{
    const json_t *parts = json_object_get(launch, "parts");
    char *whole = json_dumps(parts, JSON_COMPACT);
    bool ok = whole && json_object_set(index, whole, launch) == 0;
    free(whole);
    for (size_t i = 0; ok && i < json_array_size(parts); i++) {
        const char *part = json_string_value(json_array_get(parts, i));
        if (number_in(launch, "share") >= number_in(json_object_get(index, part), "share"))
            ok = json_object_set(index, part, launch) == 0;
    }
    return ok;
}

/* The launch that computes the same or, if fusion has changed, the slowest to have a part of it. */
static json_t *heir_of(const json_t *index, const json_t *old)
{
    const json_t *parts = json_object_get(old, "parts");
    char *whole = json_dumps(parts, JSON_COMPACT);
    json_t *heir = whole ? json_object_get(index, whole) : NULL, *slowest = NULL;
    free(whole);
    for (size_t i = 0; !heir && i < json_array_size(parts); i++) {
        json_t *launch = json_object_get(index, json_string_value(json_array_get(parts, i)));
        if (launch && number_in(launch, "share") >= number_in(slowest, "share"))
            slowest = launch;
    }
    return heir ? heir : slowest;
}

static bool compare_launches(json_t *speed, const json_t *old, double factor)
{
    size_t i;
    json_t *launch, *index = json_object();
    double total = number_in(old, "nanoseconds");
    bool ok = true;
    json_array_foreach(launches_in(speed), i, launch)
        ok = ok && index_launch(index, launch) && set_time(launch, "baseline", 0);
    json_array_foreach(launches_in(old), i, launch) {
        json_t *heir = heir_of(index, launch);
        ok = ok &&
             (!heir || set_time(heir, "baseline",
                                number_in(heir, "baseline") + number_in(launch, "share") * total));
    }
    json_array_foreach(launches_in(speed), i, launch)
        ok = ok &&
             set_time(launch, "growth",
                      number_in(launch, "share") * total * factor - number_in(launch, "baseline"));
    json_decref(index);
    return ok;
}

static bool note_texts(json_t *texts, const json_t *owner)
{
    size_t i;
    const json_t *line;
    bool ok = true;
    json_array_foreach(json_object_get(owner, "lines"), i, line)
        ok = ok && json_object_set(texts, record_string(line, "text"), json_true()) == 0;
    return ok;
}

static bool mark_lines(const json_t *owner, const json_t *old_texts)
{
    size_t i;
    json_t *line;
    bool ok = true;
    json_array_foreach(json_object_get(owner, "lines"), i, line) {
        bool is_new = !json_object_get(old_texts, record_string(line, "text"));
        ok = ok && json_object_set(line, "is_new", json_boolean(is_new)) == 0;
    }
    return ok;
}

static bool mark_new_lines(const json_t *speed, const json_t *old)
{
    size_t i;
    json_t *launch, *texts = json_object();
    bool ok = note_texts(texts, old);
    json_array_foreach(launches_in(old), i, launch)
        ok = ok && note_texts(texts, launch);
    json_array_foreach(launches_in(speed), i, launch)
        ok = ok && mark_lines(launch, texts);
    ok = ok && mark_lines(speed, texts);
    json_decref(texts);
    return ok;
}

bool slowdown_measure(json_t *speed, const json_t *old)
{
    double factor = factor_between(speed, old);
    return set_time(speed, "baseline", number_in(old, "nanoseconds")) &&
           json_object_set_new(speed, "slowdown", json_real(factor - 1)) == 0 &&
           compare_launches(speed, old, factor) && mark_new_lines(speed, old);
}

static void print_launch(struct text *text, const json_t *launch)
{
    const json_t *parts = json_object_get(launch, "parts");
    json_int_t count = record_integer(launch, "count");
    if (json_is_null(json_object_get(launch, "launch")))
        text_printf(text, "a kernel on the host");
    else
        text_printf(text, "launch %lld", record_integer(launch, "launch"));
    if (count > 1)
        text_printf(text, " and %lld like it", count - 1);
    if (*record_string(launch, "graph"))
        text_printf(text, " of graph %s", record_string(launch, "graph"));
    for (size_t i = 0; i < json_array_size(parts) && i < MAX_PARTS; i++)
        text_printf(text, "%s%s", i ? ", " : " (", json_string_value(json_array_get(parts, i)));
    text_printf(text, "%s)", json_array_size(parts) > MAX_PARTS ? ", ..." : "");
}

/* Those of its lines that are new, or those that are not. */
static void print_lines(struct text *text, const json_t *owner, bool are_new, const char *label)
{
    size_t i, count = 0;
    const json_t *line;
    json_array_foreach(json_object_get(owner, "lines"), i, line) {
        if (json_is_true(json_object_get(line, "is_new")) == are_new && count++ < MAX_LINES)
            text_printf(text, "%s:%lld: note: %s: %s\n", record_string(line, "script"),
                        record_integer(line, "line"), label, record_string(line, "text"));
    }
    if (count > MAX_LINES)
        text_printf(text, "runvx: note: and %zu more line(s)\n", count - MAX_LINES);
}

/* The one that grew most, of those that grew less than `below`. */
static const json_t *next_cause(const json_t *speed, double below)
{
    size_t i;
    const json_t *launch, *cause = NULL;
    json_array_foreach(launches_in(speed), i, launch) {
        double growth = number_in(launch, "growth");
        if (growth < below && growth > number_in(cause, "growth"))
            cause = launch;
    }
    return cause;
}

void slowdown_describe(struct text *reason, struct text *causes, const json_t *speed, double limit)
{
    double before = number_in(speed, "baseline"), slowdown = number_in(speed, "slowdown");
    text_printf(
        reason,
        "a frame is at least %.10g%% slower than the baseline, and the limit is %g%%: %.3g ms, was %.3g",
        floor(1000 * slowdown + 1e-6) / 10, 100 * limit, before * (1 + slowdown) / 1e6,
        before / 1e6);

    /* Small changes in the other launches are mostly noise. */
    double unexplained = 0.8 * before * slowdown, growth = INFINITY;
    const json_t *cause;
    for (int i = 0; i < MAX_CAUSES && unexplained > 0 && (cause = next_cause(speed, growth)); i++) {
        double was = number_in(cause, "baseline");
        growth = number_in(cause, "growth");
        unexplained -= growth;
        text_printf(causes, "runvx: note: ");
        print_launch(causes, cause);
        text_printf(causes, " takes %.3g ms, ", (was + growth) / 1e6);
        text_printf(causes, was > 0 ? "was %.3g\n" : "and is new\n", was / 1e6);
        print_lines(causes, cause, true, "changed in it");
        print_lines(causes, cause, false, "in it");
    }
    print_lines(causes, speed, true, "also changed");
}
