/* `compare` of images and pyramids, with frames or with checksums. */
#include <inttypes.h>
#include <math.h>

#include "golden/compare/frames.h"
#include "golden/comparison.h"
#include "golden/kinds.h"
#include "golden/unheld.h"
#include "io/area.h"
#include "transfer/image_access.h"

struct comparison {
    struct levels levels;
    struct frame expected; /* of the first level's size; the others use a corner of it */
    struct tolerance tolerance;
    bool has_rect, is_checksums;
    vx_rectangle_t rect;
};

static enum status parse_rect(struct comparison *comparison, struct word option)
{
    if (comparison->has_rect)
        return refuse_repeat(option);
    int64_t at[4];
    enum status status = parse_integer_list(option, 4, 4, 0, INT32_MAX, at);
    if (status != STATUS_OK)
        return status;
    const struct frame_shape *shape = &comparison->levels.at[0].request.shape;
    comparison->has_rect = true;
    comparison->rect = (vx_rectangle_t){at[0], at[1], at[2], at[3]};
    if (area_is_empty(comparison->rect) || at[2] > shape->width || at[3] > shape->height) {
        return fail_input(option.place,
                          "%s is empty or outside the %dx%d image; it is rect{x0;y0;x1;y1}, with "
                          "the end excluded",
                          option.text, shape->width, shape->height);
    }
    return STATUS_OK;
}

static enum status parse_option(struct transfer *transfer, struct word option)
{
    struct comparison *comparison = transfer->state;
    if (word_is_list(option, "rect"))
        return parse_rect(comparison, option);
    if (is_tolerance_option(option))
        return tolerance_parse(&comparison->tolerance, option);
    if (word_is(option, "checksum-save-instead-of-test"))
        transfer->only_records = true;
    else if (!word_is(option, "checksum"))
        return transfer_unknown_option(transfer, option,
                                       "rect{x0;y0;x1;y1}, " TOLERANCE_OPTIONS
                                       ", checksum or checksum-save-instead-of-test");
    comparison->is_checksums = true;
    transfer->kind = "CHECKSUM";
    return STATUS_OK;
}

/* From level to level the rectangle is rounded inwards. */
static void complete_requests(struct comparison *comparison, bool is_golden)
{
    vx_rectangle_t rect = comparison->rect;
    float scale = comparison->levels.scale;
    VEC_EACH(level, comparison->levels) {
        struct frames_request *request = &level->request;
        vx_rectangle_t whole = frame_whole(&request->shape);
        request->area = comparison->has_rect ? area_intersect(rect, whole) : whole;
        request->is_golden = is_golden;
        request->is_tolerant = tolerance_allows_error(&comparison->tolerance);
        request->is_checksums = comparison->is_checksums;
        rect = (vx_rectangle_t){ceilf(rect.start_x * scale), ceilf(rect.start_y * scale),
                                floorf(rect.end_x * scale), floorf(rect.end_y * scale)};
    }
}

static enum status complete_tolerance(struct transfer *transfer)
{
    struct comparison *comparison = transfer->state;
    struct tolerance *tolerance = &comparison->tolerance;
    struct place place = transfer->request.place;
    if (comparison->is_checksums && !tolerance_is_exact(tolerance))
        return fail_input(place, "a checksum is exact, so a tolerance cannot go with it");
    const struct frame_format *format = comparison->levels.at[0].request.shape.format;
    if (comparison->is_checksums)
        return STATUS_OK;
    return transfer_fit_tolerance(transfer, tolerance, format->sample_bits, frame_is_float(format));
}

static enum status compare_open(struct transfer *transfer)
{
    struct comparison *comparison = transfer->state;
    const struct transfer_request *request = &transfer->request;
    enum status status = levels_open(&comparison->levels, transfer);
    for (int i = 0; status == STATUS_OK && i < request->option_count; i++)
        status = parse_option(transfer, request->options[i]);
    if (status == STATUS_OK)
        status = complete_tolerance(transfer);
    if (status != STATUS_OK)
        return status;

    transfer->units = comparison->levels.count;
    complete_requests(comparison, !transfer->only_records);
    VEC_EACH(level, comparison->levels)
        level->request.valid_in = request->settings->valid_region ? level->image : NULL;
    if (transfer->only_records)
        return levels_open_sinks(&comparison->levels);

    status = levels_open_sources(&comparison->levels);
    const struct frame_source *source = comparison->levels.at[0].source;
    if (status == STATUS_OK && source_is_written_as_clip(source) && !source_is_sequence(source))
        transfer->golden = GOLDEN_CLIP;
    if (status == STATUS_OK && source_is_video(source))
        transfer->golden = GOLDEN_VIDEO;
    return status;
}

static enum status report(struct transfer *transfer, const struct level *level,
                          struct mismatch *mismatch)
{
    mismatch->finding.golden = source_file(level->source);
    mismatch->finding.level = level->request.level;
    return transfer_mismatch(transfer, mismatch);
}

static enum status compare_checksum(struct transfer *transfer, struct level *level,
                                    const struct frame *frame)
{
    struct checksum golden;
    enum status status = source_read_checksum(level->source, &golden);
    struct checksum found = frame_checksum(frame, level->request.area, level->request.valid_in);
    struct checksum_difference difference = checksums_compare(&golden, &found);
    const char *expected = difference.expected, *actual = difference.actual;
    if (status != STATUS_OK || !expected)
        return status;

    struct mismatch mismatch = {.finding = {.count = 1, .total = 1}};
    text_printf(&mismatch.line,
                "ERROR: %s CHECKSUM MISMATCHED for %s with frame#%d of %s [%s instead of %s]",
                level->request.is_level ? "pyramid" : "image", transfer->request.name,
                transfer->frame, source_file(level->source), actual, expected);
    text_printf(&mismatch.detail, "expected checksum %s, actual %s", expected, actual);
    return report(transfer, level, &mismatch);
}

static vx_rectangle_t valid_area(const struct level *level)
{
    return area_valid_in(level->image, level->request.area);
}

static vx_rectangle_t compared_area(const struct transfer *transfer, const struct level *level)
{
    return transfer->request.settings->valid_region ? valid_area(level) : level->request.area;
}

static enum status report_difference(struct transfer *transfer, const struct level *level,
                                     const struct frame *expected, const struct frame *actual,
                                     const struct frame_difference *difference)
{
    const struct comparison *comparison = transfer->state;
    const struct frame_format *format = actual->shape.format;
    const struct sample_difference *first = &difference->first;
    struct mismatch mismatch = {.finding = frames_finding(difference, format)};
    text_printf(&mismatch.line,
                "ERROR: Image COMPARE MISMATCHED %s plane#%d %" PRIu64
                "-pixel(s) with frame#%d of %s",
                transfer->request.name, first->plane, difference->failed_pixels[first->plane],
                transfer->frame, source_file(level->source));
    frames_describe(&mismatch.detail, difference, format, &comparison->tolerance);

    vx_rectangle_t valid = valid_area(level);
    if (!area_is_empty(valid) &&
        frames_compare(expected, actual, valid, &comparison->tolerance).holds) {
        text_printf(&mismatch.detail,
                    "; only pixels outside the valid region rect{%u;%u;%u;%u} differ, and "
                    "--valid-region leaves those out",
                    valid.start_x, valid.start_y, valid.end_x, valid.end_y);
    }

    struct compared_images images = {expected, actual, compared_area(transfer, level)};
    mismatch.finding.images = &images;
    return report(transfer, level, &mismatch);
}

static enum status compare_unheld(struct transfer *transfer, const struct level *level,
                                  const struct frame *actual)
{
    const struct comparison *comparison = transfer->state;
    struct mismatch mismatch = {.finding = {.count = 1, .total = 1}};
    if (unheld_holds(&mismatch.detail, level->source, actual, compared_area(transfer, level),
                     &comparison->tolerance, false))
        return STATUS_OK;
    text_printf(&mismatch.line, "ERROR: Image COMPARE MISMATCHED %s with frame#%d of %s",
                transfer->request.name, transfer->frame, source_file(level->source));
    return report(transfer, level, &mismatch);
}

static enum status compare_pixels(struct transfer *transfer, struct level *level,
                                  const struct frame *actual)
{
    struct comparison *comparison = transfer->state;
    const struct transfer_request *request = &transfer->request;
    if (!comparison->expected.storage && !frame_allocate(&comparison->expected, &actual->shape))
        return fail_memory(request->place);
    struct frame expected = comparison->expected;
    expected.shape = actual->shape;
    bool is_equal;
    enum status status = source_read_unless_equal(level->source, &expected, actual, &is_equal);
    if (status != STATUS_OK)
        return status;

    vx_rectangle_t area = compared_area(transfer, level);
    if (area_is_empty(area) && level->request.level == 0) {
        return fail_with(request->place, STATUS_MISMATCH,
                         "'%s' has no valid pixel to compare, with --valid-region", request->name);
    }
    if (is_equal && tolerance_judge(&comparison->tolerance, 0, 0) == SAMPLE_HOLDS)
        return STATUS_OK;
    if (is_equal)
        expected = *actual;
    tolerance_lower_peak(&comparison->tolerance, kind_max(level->source, actual->shape.format));
    struct frame_difference difference =
        frames_compare(&expected, actual, area, &comparison->tolerance);
    const struct tally *tally = &difference.tally;
    transfer_measure(transfer, tally->largest, tally->unequal, tally->samples);
    if (difference.holds)
        return compare_unheld(transfer, level, actual);
    return report_difference(transfer, level, &expected, actual, &difference);
}

static enum status compare_frame(struct transfer *transfer, struct level *level,
                                 const struct frame *actual)
{
    bool has_frame;
    source_expect(level->source, actual);
    enum status status = source_peek(level->source, &has_frame);
    source_expect(level->source, NULL);
    transfer->is_still = !source_is_clip(level->source);
    if (status != STATUS_OK)
        return status;
    transfer->ended = !has_frame;
    if (!has_frame) {
        return fail_with(transfer->request.place, STATUS_MISMATCH,
                         "the golden '%s' %s frame %d of '%s'", source_file(level->source),
                         source_is_sequence(level->source) ? "is missing, for" : "ends before",
                         transfer->frame, transfer->request.name);
    }
    return level->request.is_checksums ? compare_checksum(transfer, level, actual)
                                       : compare_pixels(transfer, level, actual);
}

static enum status compare_level(struct transfer *transfer, struct level *level)
{
    struct place place = transfer->request.place;
    level_cue(level, transfer);
    struct mapped_image mapped;
    enum status status = image_map(place, level->image, VX_READ_ONLY, &mapped);
    if (status != STATUS_OK)
        return status;
    status = compare_frame(transfer, level, &mapped.frame);
    return first_failure(status, image_unmap(place, &mapped));
}

static enum status compare_step(struct transfer *transfer, int frame)
{
    struct levels *levels = &((struct comparison *)transfer->state)->levels;
    if (transfer->only_records)
        return levels_write(levels, frame);
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < levels->count; i++)
        status = compare_level(transfer, &levels->at[i]);
    return status;
}

static enum status check_used_up(const struct transfer *transfer, struct level *level)
{
    bool has_frame;
    enum status status = source_peek(level->source, &has_frame);
    if (status != STATUS_OK || !has_frame)
        return status;
    return fail_with(transfer->request.place, STATUS_MISMATCH,
                     "the golden '%s' has more frames than the run, which compared %d of '%s'",
                     source_file(level->source), transfer->steps, transfer->request.name);
}

static enum status compare_finish(struct transfer *transfer, bool expect_end)
{
    struct levels *levels = &((struct comparison *)transfer->state)->levels;
    if (transfer->only_records)
        return levels_finish_sinks(levels);
    enum status status = STATUS_OK;
    for (int i = 0; expect_end && status == STATUS_OK && i < levels->count; i++)
        status = check_used_up(transfer, &levels->at[i]);
    return status;
}

static void compare_close(struct transfer *transfer)
{
    struct comparison *comparison = transfer->state;
    frame_free(&comparison->expected);
    levels_close(&comparison->levels);
}

const struct transfer_ops image_compare = {
    .state_size = sizeof(struct comparison),
    .open = compare_open,
    .step = compare_step,
    .finish = compare_finish,
    .close = compare_close,
};
