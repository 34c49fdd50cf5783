/* A golden holds one frame. Unless it is numbered, every frame is compared with it. */
#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "gdf/fields.h"
#include "golden/compare/items.h"
#include "golden/compare/points.h"
#include "golden/comparison.h"
#include "io/output.h"
#include "transfer/item_transfer.h"

enum {
    BOX_SCORE_FIELD = 4
};

struct comparison {
    int error_options;
    struct item_transfer actual; /* with the golden's file */
    struct items golden;
    double tolerances[ITEM_MAX_FIELDS];
    struct point_tolerance points;
    char *log_pattern;
    struct output *log;
};

static bool has_keypoints(const struct comparison *state)
{
    return state->actual.object.item_type == VX_TYPE_KEYPOINT;
}

static bool has_points(const struct comparison *state)
{
    return has_keypoints(state) || state->actual.object.item_type == VX_TYPE_COORDINATES2D;
}

static bool has_boxes(const struct comparison *state)
{
    return state->actual.object.item_type == RVX_TYPE_BOX;
}

static enum status parse_tolerances(struct word option, int least, int most, double *values)
{
    enum status status = parse_real_list(option, least, most, values);
    for (int i = 0; status == STATUS_OK && i < most; i++) {
        if (values[i] < 0)
            return fail_input(option.place, "'%s' has a negative tolerance", option.text);
    }
    return status;
}

static enum status parse_point_tolerance(struct comparison *state, struct word option)
{
    double values[4] = {0};
    int least = has_keypoints(state) ? 3 : 2;
    enum status status = parse_tolerances(option, least, least + 1, values);
    state->points = (struct point_tolerance){true, values[0], values[1],
                                             has_keypoints(state) ? values[2] : 0, values[least]};
    if (status == STATUS_OK && values[least] >= 100)
        return fail_input(option.place, "'%s' lets every point be wrong", option.text);
    return status;
}

static enum status parse_field_tolerances(struct comparison *state, struct word option, int count)
{
    vx_enum type = state->actual.object.items.layout.fields[0].type;
    enum status status = parse_tolerances(option, count, count, state->tolerances);
    if (status != STATUS_OK)
        return status;
    double limit = state->tolerances[0];
    struct tolerance same = {.bounds = BOUNDS_ERR, .min = -limit, .max = limit};
    return tolerance_fit(&same, 8 * (int)value_size(type), value_is_real(type), option.place);
}

/* Where scores are nearly equal, another candidate may win with nearly the same box. */
static enum status parse_box_tolerance(struct comparison *state, struct word option)
{
    enum status status = parse_field_tolerances(state, option, 2);
    double edge = state->tolerances[0], score = state->tolerances[1];
    const double by_field[] = {edge, edge, edge, edge, [BOX_SCORE_FIELD] = score, 0, INFINITY};
    memcpy(state->tolerances, by_field, sizeof by_field);
    return status;
}

static enum status parse_log(struct transfer *transfer, struct word option)
{
    struct comparison *state = transfer->state;
    size_t start = strlen("log{"), length = strlen(option.text);
    if (length < start + 2 || option.text[length - 1] != '}')
        return fail_input(option.place, "expected log{FILE}, found '%s'", option.text);

    const struct transfer_request *request = &transfer->request;
    struct words name = {0};
    enum status status = words_add(&name, option, start, length - start - 1);
    if (status == STATUS_OK)
        status = check_file_name(name.at[0], request->settings->root);
    if (status == STATUS_OK) {
        free(state->log_pattern);
        transfer->log = state->log_pattern =
            path_resolve(request->folder, request->settings->root, name.at[0].text);
        status = state->log_pattern ? STATUS_OK : fail_memory(option.place);
    }
    words_free(&name);
    return status;
}

static const char *own_options(const struct comparison *state)
{
    static const char *const by_count[] = {"", "err{T}, ", "err{X;Y}, "};
    if (has_boxes(state))
        return "err{EDGE;SCORE}, ";
    if (has_keypoints(state))
        return "err{X;Y;STRENGTH[;PERCENT]}, log{FILE}, ";
    return has_points(state) ? "err{X;Y[;PERCENT]}, log{FILE}, "
                             : by_count[state->actual.object.class->tolerances];
}

static enum status take_option(struct transfer *transfer, struct word option)
{
    struct comparison *state = transfer->state;
    int tolerances = state->actual.object.class->tolerances;
    if (item_transfer_take_option(&state->actual, option))
        return STATUS_OK;
    if (word_is_list(option, "err") && state->error_options++ > 0)
        return refuse_repeat(option);
    if (word_is_list(option, "err") && tolerances > 0)
        return parse_field_tolerances(state, option, tolerances);
    if (word_is_list(option, "err") && has_boxes(state))
        return parse_box_tolerance(state, option);
    if (word_is_list(option, "err") && has_points(state))
        return parse_point_tolerance(state, option);
    if (word_is_list(option, "log") && has_points(state))
        return parse_log(transfer, option);
    return item_transfer_refuse_option(&state->actual, transfer, option, own_options(state));
}

static enum status open_compare(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    const struct transfer_request *request = &transfer->request;
    enum status status = item_transfer_open(&state->actual, transfer);
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++)
        status = take_option(transfer, request->options[i]);
    if (status == STATUS_OK)
        status = item_transfer_check_name(&state->actual, transfer);
    if (status != STATUS_OK)
        return status;
    state->actual.file.data.is_tolerant = state->tolerances[0] > 0 || state->tolerances[1] > 0 ||
                                          state->tolerances[BOX_SCORE_FIELD] > 0 ||
                                          state->points.strength > 0;
    return items_allocate(&state->golden, &state->actual.object.items.layout, request->place);
}

/* AMD's line has figures in its middle, which the caller adds between these two calls. */
static struct mismatch start_mismatch(const struct comparison *state, size_t count, size_t total)
{
    struct mismatch mismatch = {.finding = {.golden = state->actual.name,
                                            .count = (int64_t)count,
                                            .total = (int64_t)total}};
    text_printf(&mismatch.line, "ERROR: %s COMPARE MISMATCHED ",
                name_of(state->actual.object.class->type).text);
    return mismatch;
}

static enum status report(struct transfer *transfer, struct mismatch *mismatch)
{
    text_printf(&mismatch->line, "for %s with frame#%d of %s", transfer->request.name,
                transfer->frame, mismatch->finding.golden);
    return transfer_mismatch(transfer, mismatch);
}

static void describe_first(struct mismatch *mismatch, const struct items *actual,
                           const struct items *golden, struct item_cursor first)
{
    struct value found = items_get(actual, first), expected = items_get(golden, first);
    text_printf(&mismatch->detail, "; the first is ");
    print_item_place(&mismatch->detail, &actual->layout, first);
    text_printf(&mismatch->detail, ": it is ");
    value_print(&mismatch->detail, &found);
    text_printf(&mismatch->detail, ", expected ");
    value_print(&mismatch->detail, &expected);

    struct finding *finding = &mismatch->finding;
    finding->has_position = finding->has_items = true;
    finding->x = (int64_t)first.item;
    finding->channel = first.field;
    finding->actual = (double)value_number(&found);
    finding->expected = (double)value_number(&expected);
}

static enum status compare_in_order(struct transfer *transfer)
{
    const struct comparison *state = transfer->state;
    const struct items *actual = &state->actual.object.items, *golden = &state->golden;
    struct item_difference difference =
        compare_items(actual, golden, state->error_options ? state->tolerances : NULL);
    if (state->error_options && transfer->request.settings->has_reports) {
        struct item_difference exact = compare_items(actual, golden, NULL);
        transfer_measure(transfer, exact.largest_error, exact.count, exact.total);
    }
    bool scales_differ = golden->has_scale && actual->scale != golden->scale;
    if (!golden->has_scale && actual->scale != 1 && transfer->steps == 0)
        warn_at(transfer->request.place,
                "'%s' has only coefficients, so the scale %u is not compared; to pin it, delete "
                "that golden and run --update",
                state->actual.name, actual->scale);
    if (difference.count == 0 && !scales_differ)
        return STATUS_OK;

    struct mismatch mismatch = start_mismatch(state, difference.count, difference.total);
    mismatch.finding.largest_error = difference.largest_error;
    if (actual->layout.is_variable)
        text_printf(&mismatch.line, "%zu/%zu ", difference.count, difference.total);
    if (scales_differ)
        text_printf(&mismatch.detail, "its scale is %u, expected %u; ", actual->scale,
                    golden->scale);
    if (actual->count != golden->count)
        text_printf(&mismatch.detail, "it has %zu item(s), expected %zu; ", actual->count,
                    golden->count);
    text_printf(&mismatch.detail, "%zu of %zu item(s) differ", difference.count, difference.total);
    if (difference.has_first)
        describe_first(&mismatch, actual, golden, difference.first);
    return report(transfer, &mismatch);
}

static void describe_unmatched(struct mismatch *mismatch, const struct point_set *set,
                               const char *adjective)
{
    const struct point *point = first_unmatched(set);
    if (!point)
        return;
    text_printf(&mismatch->detail, "; the first %s is ", adjective);
    print_point(&mismatch->detail, set, point);
}

static enum status report_points(struct transfer *transfer, const struct point_set *actual,
                                 const struct point_set *golden, struct point_match match)
{
    struct mismatch mismatch =
        start_mismatch(transfer->state, match.bad, match.matched + match.bad);
    text_printf(&mismatch.line, "[matched %zu; mismatched/missing %zu (%.3f%%)] ", match.matched,
                match.bad, match.percent_bad);
    if (actual->has_strength)
        text_printf(&mismatch.line, "[untracked %zu/%zu(ref) vs %zu/%zu] ", golden->untracked,
                    golden->count, actual->untracked, actual->count);
    text_printf(&mismatch.detail, "it has %zu point(s), and matches %zu of the %zu expected",
                actual->count, match.pairs, golden->count);
    describe_unmatched(&mismatch, golden, "missing");
    describe_unmatched(&mismatch, actual, "unexpected");
    return report(transfer, &mismatch);
}

/* A numbered log has a file for each frame. Any other takes them all. */
static enum status write_log(struct transfer *transfer, const struct point_set *actual,
                             const struct point_set *golden)
{
    struct comparison *state = transfer->state;
    struct place place = transfer->request.place;
    struct text text = {0};
    text_printf(&text, "frame#%d of %s\n", transfer->frame, state->actual.name);
    print_point_log(&text, actual, golden);

    char *name = path_expand(state->log_pattern, transfer->frame, 0, 0);
    enum status status = name && !text.failed ? STATUS_OK : fail_memory(place);
    if (status == STATUS_OK && !state->log)
        status = output_open(&state->log, place, name);
    if (status == STATUS_OK) {
        (void)fputs(text_string(&text), output_stream(state->log));
        status = path_is_numbered(state->log_pattern) ? output_commit(&state->log)
                                                      : output_flush(state->log);
    }
    free(name);
    text_free(&text);
    return status;
}

static enum status compare_as_sets(struct transfer *transfer)
{
    const struct comparison *state = transfer->state;
    struct point_set actual = {0}, golden = {0};
    enum status status = STATUS_OK;
    if (point_set_gather(&actual, &state->actual.object.items, has_keypoints(state)) &&
        point_set_gather(&golden, &state->golden, has_keypoints(state))) {
        struct point_match match = match_points(&actual, &golden, &state->points);
        transfer_measure(transfer, 0, match.bad, match.matched + match.bad);
        if (!match.holds)
            status = report_points(transfer, &actual, &golden, match);
        if (state->log_pattern)
            status = first_failure(status, write_log(transfer, &actual, &golden));
    } else {
        status = fail_memory(transfer->request.place);
    }
    point_set_free(&actual);
    point_set_free(&golden);
    return status;
}

static enum status step_compare(struct transfer *transfer, int frame)
{
    struct comparison *state = transfer->state;
    enum status status = item_transfer_name(&state->actual, transfer, frame);
    if (status == STATUS_OK && (transfer->steps == 0 || path_is_numbered(transfer->request.path)))
        status = items_load(&state->golden, &state->actual.file);
    if (status == STATUS_OK)
        status = item_object_fetch(&state->actual.object);
    if (status != STATUS_OK)
        return status;
    return has_points(state) ? compare_as_sets(transfer) : compare_in_order(transfer);
}

static enum status finish_compare(struct transfer *transfer, bool expect_end)
{
    struct comparison *state = transfer->state;
    (void)expect_end;
    return output_commit(&state->log);
}

static void close_compare(struct transfer *transfer)
{
    struct comparison *state = transfer->state;
    item_transfer_close(&state->actual);
    items_free(&state->golden);
    output_discard(&state->log);
    free(state->log_pattern);
}

const struct transfer_ops items_compare = {
    .state_size = sizeof(struct comparison),
    .open = open_compare,
    .step = step_compare,
    .finish = finish_compare,
    .close = close_compare,
};
