#include "script/set.h"

#include <limits.h>
#include <string.h>

#include "gdf/fields.h"
#include "gdf/nearest.h"

static bool is_loop(struct word word)
{
    return word_is(word, "loop") || word_is(word, "ignore-eof");
}

static enum status parse_bounds(struct word word, const struct words *parts,
                                struct frame_range *range)
{
    int64_t bounds[2] = {0};
    int count = parts->count;
    if (count > 1 && is_loop(parts->at[count - 1])) {
        range->loop = true;
        count--;
    }
    bool is_valid = count <= 2;
    for (int i = 0; is_valid && i < count; i++) {
        int64_t *bound = &bounds[2 - count + i];
        is_valid = text_to_integer(parts->at[i].text, bound) && *bound >= 0;
    }
    if (!is_valid)
        return fail_input(word.place, "the frames are '%s', expected COUNT, FIRST:END, eof or live",
                          word.text);
    if (bounds[1] > MAX_FRAMES)
        return fail_input(word.place, "the frames are '%s', expected at most %d", word.text,
                          MAX_FRAMES);
    if (bounds[0] >= bounds[1])
        return fail_input(word.place, "the frames are '%s', which would run nothing", word.text);

    range->kind = FRAMES_COUNTED;
    range->first = (int)bounds[0];
    range->end = (int)bounds[1];
    return STATUS_OK;
}

static enum status parse_frames_item(struct word word, struct frame_range *range)
{
    if (is_loop(word)) {
        range->loop = true;
    } else if (word_is(word, "live")) {
        range->kind = FRAMES_LIVE;
    } else if (!word_is(word, "eof") && !word_is(word, "default")) {
        struct words parts = {0};
        enum status status = split_parts(word, &parts);
        if (status == STATUS_OK)
            status = parse_bounds(word, &parts, range);
        words_free(&parts);
        return status;
    }
    return STATUS_OK;
}

enum status parse_frames(struct word word, struct frame_range *range)
{
    struct frame_range parsed = {0};
    struct words items = {0};
    enum status status = split_fields(word, &items);
    for (int i = 0; status == STATUS_OK && i < items.count; i++)
        status = parse_frames_item(items.at[i], &parsed);
    words_free(&items);

    if (status == STATUS_OK && parsed.loop && parsed.kind == FRAMES_DEFAULT)
        return fail_input(word.place, "'loop' alone would never end; give a count, as in 100,loop");
    if (status == STATUS_OK)
        *range = parsed;
    return status;
}

enum status check_dump_config(struct word word)
{
    if (strchr(word.text, ','))
        return STATUS_OK;
    return fail_input(word.place, "expected PREFIX,KIND[,KIND...] such as out/,image, found '%s'",
                      word.text);
}

/* `set NAME` with no value asks for the current one. */
static enum status show(const struct call *call, const char *value)
{
    if (call->session->mode == MODE_RUN)
        console_printf(&call->session->console, "> current settings for %s: %s\n",
                       call->keyword.text, value);
    return STATUS_OK;
}

static enum status set_switch(const struct call *call, bool *setting)
{
    static const char *const values[] = {"off", "on"};
    if (call->count == 0)
        return show(call, values[*setting]);
    const char *const *value = FIND_KEYWORD(call->args[0], "value", values);
    if (value)
        *setting = value - values;
    return value ? STATUS_OK : STATUS_BAD_INPUT;
}

static enum status set_frames(const struct call *call)
{
    struct frame_range *range = &call->session->settings.frames;
    if (call->count == 0) {
        char bounds[32];
        (void)snprintf(bounds, sizeof bounds, "%d:%d", range->first, range->end);
        return show(call, range->kind == FRAMES_COUNTED ? bounds
                          : range->kind == FRAMES_LIVE  ? "live"
                                                        : "default");
    }
    /* The command line's `loop` holds for every launch that has a count. */
    struct frame_range before = *range;
    enum status status = parse_frames(call->args[0], range);
    range->is_spent = before.is_spent && range->first == before.first;
    range->loop |= call->session->request->settings.frames.loop && range->kind == FRAMES_COUNTED;
    return status;
}

static enum status set_compare(const struct call *call)
{
    static const char *const modes[] = {
        [COMPARE_ON] = "on", [COMPARE_OFF] = "off", [COMPARE_DISCARD] = "discard-errors"};
    enum compare_mode *setting = &call->session->settings.compare;
    if (call->count == 0)
        return show(call, modes[*setting]);
    const char *const *mode = FIND_KEYWORD(call->args[0], "value", modes);
    if (mode)
        *setting = mode - modes;
    return mode ? STATUS_OK : STATUS_BAD_INPUT;
}

static enum status set_verbose(const struct call *call)
{
    return set_switch(call, &call->session->settings.verbose);
}

static enum status set_dump_profile(const struct call *call)
{
    return set_switch(call, &call->session->settings.dump_profile);
}

static enum status set_dump_gdf(const struct call *call)
{
    return set_switch(call, &call->session->settings.dump_gdf);
}

static enum status set_use_schedule_graph(const struct call *call)
{
    return set_switch(call, &(bool){false});
}

static enum status set_wait(const struct call *call)
{
    int *setting = &call->session->settings.wait_ms;
    if (call->count == 0) {
        char wait[32];
        (void)snprintf(wait, sizeof wait, "%d milliseconds", *setting);
        return show(call, wait);
    }
    int64_t wait = 0;
    enum status status = word_is(call->args[0], "key")
                             ? STATUS_OK
                             : parse_integer(call->args[0], "the wait", 0, INT_MAX, &wait);
    if (status == STATUS_OK)
        *setting = (int)wait;
    return status;
}

static enum status set_dump_data_config(const struct call *call)
{
    enum status status = call->count > 0 ? check_dump_config(call->args[0]) : STATUS_OK;
    if (status == STATUS_OK)
        call->session->settings.dump_data = call->count > 0 ? call->args[0].text : NULL;
    return status;
}

static const struct command rows[] = {
    {"frames", set_frames, 0, 1, "[COUNT|FIRST:END|eof|live|default]",
     "The frames that a launch runs."},
    {"compare", set_compare, 0, 1, "[on|off|discard-errors]",
     "Whether comparisons run, and count."},
    {"verbose", set_verbose, 0, 1, "[on|off]", "Echoes statements, and reports each frame."},
    {"dump-profile", set_dump_profile, 0, 1, "[on|off]", "Prints timings after each launch."},
    {"dump-gdf", set_dump_gdf, 0, 1, "[on|off]",
     "Echoes statements, and prints each graph's plan."},
    {"dump-data-config", set_dump_data_config, 0, 1, "[PREFIX,KIND[,KIND...]]",
     "Writes every later object of these kinds to a file; with no value, stops."},
    {"wait", set_wait, 0, 1, "[MILLISECONDS]", "How long a view shows each frame."},
    {"use-schedule-graph", set_use_schedule_graph, 0, 1, "[on|off]", "Has no effect."},
};

const struct commands set_commands = {"setting", "set ", rows, ARRAY_COUNT(rows)};
