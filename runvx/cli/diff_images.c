/* `runvx diff` of images. */
#include <limits.h>
#include <string.h>

#include "base/arith.h"
#include "base/path.h"
#include "cli/diff.h"
#include "golden/compare/frames.h"
#include "golden/kinds.h"
#include "golden/ledger.h"
#include "golden/unheld.h"
#include "io/frames.h"
#include "io/output.h"
#include "report/preview.h"

struct side {
    const struct diff_file *file;
    struct frame_shape stated; /* by the file; without a format if it states none */
    struct frame_source *source;
    struct frame frame;
};

struct image_diff {
    struct diff *diff;
    struct side sides[2];
    bool is_shape_given;

    struct ledger ledger;
    char *picture_pattern;
    struct frame_sink *picture;
};

/* Of two formats with one type of sample, the richer holds whatever the other does. */
static int richness(const struct frame_format *format)
{
    int channels = strlen(format->channels);
    return frame_is_yuv(format) ? 4 - format->x_shift - format->y_shift
           : channels == 1      ? 1
                                : 2 + channels;
}

/* Video takes on the shape of the other file, if that has one. */
static enum status probe_sides(struct image_diff *images)
{
    struct diff *diff = images->diff;
    struct side *a = &images->sides[0], *b = &images->sides[1];
    enum status status = STATUS_OK;
    for (int pass = 0; pass < 2 && !a->stated.format && !b->stated.format; pass++) {
        struct frame_shape stated[2] = {0};
        for (int i = 0; status == STATUS_OK && i < 2; i++)
            status = frames_probe(diff->place, diff->files[i].pattern, pass == 1, &stated[i]);
        a->stated = stated[0];
        b->stated = stated[1];
    }
    return status;
}

static enum status choose_shape(struct image_diff *images)
{
    struct diff *diff = images->diff;
    const struct side *a = &images->sides[0], *b = &images->sides[1];
    if (!a->stated.format || !b->stated.format) {
        diff->shape = a->stated.format ? a->stated : b->stated;
        return diff->shape.format
                   ? STATUS_OK
                   : fail_input(diff->place, "neither file states its size and format; give them, "
                                             "as in image:640,480,U008");
    }

    diff->shape = richness(a->stated.format) >= richness(b->stated.format) ? a->stated : b->stated;
    if (a->stated.width == b->stated.width && a->stated.height == b->stated.height &&
        a->stated.format->sample_type == b->stated.format->sample_type)
        return STATUS_OK;
    printf("ERROR: '%s' is %dx%d %s, but '%s' is %dx%d %s\n", a->file->name, a->stated.width,
           a->stated.height, a->stated.format->name, b->file->name, b->stated.width,
           b->stated.height, b->stated.format->name);
    return STATUS_MISMATCH;
}

static enum status open_side(struct diff *diff, struct side *side)
{
    /* A shape that was chosen to hold a file loses nothing of it. */
    struct frames_request request = {
        .place = diff->place,
        .pattern = side->file->pattern,
        .shape = diff->shape,
        .is_golden = true,
        .is_probed = side->stated.format != NULL,
        .is_tolerant = side->stated.format || tolerance_allows_error(&diff->tolerance),
    };
    if (!frame_allocate(&side->frame, &diff->shape))
        return fail_memory(diff->place);
    return source_open(&side->source, &request);
}

static struct sequence files_of(const struct diff *diff, const char *pattern)
{
    return (struct sequence){
        .pattern = pattern, .width = diff->shape.width, .height = diff->shape.height};
}

static enum status open_picture(struct image_diff *images)
{
    struct diff *diff = images->diff;
    for (const struct side *side = images->sides; side < images->sides + 2; side++) {
        struct sequence files = files_of(diff, side->file->pattern);
        const struct claim *claim = ledger_claim(&images->ledger, ROLE_INPUT, side->file->name);
        enum status status =
            ledger_enter_sequence(&images->ledger, claim, &files, 0, INT_MAX, diff->place);
        if (status != STATUS_OK)
            return status;
    }
    struct frames_request request = {
        .place = diff->place,
        .pattern = images->picture_pattern = path_as_pattern(diff->difference),
        .shape = {frame_format_find(VX_DF_IMAGE_RGB), diff->shape.width, diff->shape.height, {0}},
    };
    return request.pattern ? sink_open(&images->picture, &request) : fail_memory(diff->place);
}

static enum status prepare(struct image_diff *images)
{
    struct diff *diff = images->diff;
    enum status status = images->is_shape_given ? STATUS_OK : probe_sides(images);
    if (status == STATUS_OK && !images->is_shape_given)
        status = choose_shape(images);
    if (status == STATUS_OK)
        status = frames_fit_tolerance(&diff->tolerance, diff->shape.format, diff->place);
    for (int i = 0; status == STATUS_OK && i < 2; i++)
        status = open_side(diff, &images->sides[i]);
    return status == STATUS_OK && diff->difference ? open_picture(images) : status;
}

/* Draws the frame that was compared last. */
static enum status draw_difference(struct image_diff *images)
{
    struct diff *diff = images->diff;
    int frame = diff->frames - 1;
    struct compared_images pair = {&images->sides[0].frame, &images->sides[1].frame,
                                   frame_whole(&diff->shape)};
    struct sequence files = files_of(diff, images->picture_pattern);
    char *name = sequence_file(&files, frame);
    enum status status =
        name ? ledger_check_output(&images->ledger, NULL, "the difference", name, diff->place)
             : fail_memory(diff->place);
    free(name);
    if (status != STATUS_OK)
        return status;

    struct previews previews = {0};
    status = previews_make(&previews, &pair)
                 ? sink_write(images->picture, frame, &previews.difference)
                 : fail_memory(diff->place);
    previews_free(&previews);
    return status;
}

static enum status compare_frame(struct image_diff *images)
{
    struct diff *diff = images->diff;
    const struct frame_format *format = diff->shape.format;
    tolerance_lower_peak(&diff->tolerance, max_of(kind_max(images->sides[0].source, format),
                                                  kind_max(images->sides[1].source, format)));
    struct frame_difference difference =
        frames_compare(&images->sides[0].frame, &images->sides[1].frame, frame_whole(&diff->shape),
                       &diff->tolerance);

    struct text text = {0};
    bool holds = kinds_agree(&text, images->sides[0].source, images->sides[1].source,
                             diff->shape.format, !images->is_shape_given);
    if (holds && !difference.holds)
        frames_describe(&text, &difference, diff->shape.format, &diff->tolerance);
    holds &= difference.holds;
    for (int i = 0; holds && i < 2; i++) {
        holds = unheld_holds(&text, images->sides[i].source, &images->sides[1 - i].frame,
                             frame_whole(&diff->shape), &diff->tolerance, i == 1);
    }
    diff_add_frame(diff, &difference.tally, holds ? NULL : text_string(&text));
    text_free(&text);
    if (!images->picture)
        return STATUS_OK;
    bool is_first_failure = !holds && diff->failed_frames == 1;
    bool is_wanted = is_first_failure || path_is_numbered(images->picture_pattern);
    return is_wanted ? draw_difference(images) : STATUS_OK;
}

/* Sets `*longer` to the side that has a frame, if only one has. */
static enum status read_frames(struct image_diff *images, bool *has_both,
                               const struct diff_file **longer)
{
    struct diff *diff = images->diff;
    bool has_frame[2] = {false, false};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < 2; i++) {
        struct side *side = &images->sides[i];
        status = source_peek(side->source, &has_frame[i]);
        if (status == STATUS_OK && has_frame[i])
            status = source_read(side->source, &side->frame);
        else if (status == STATUS_OK)
            status = diff_check_end(diff, side->file);
    }
    *has_both = status == STATUS_OK && has_frame[0] && has_frame[1];
    *longer = has_frame[0] != has_frame[1] ? &diff->files[has_frame[1]] : NULL;
    return status == STATUS_MISMATCH ? STATUS_BAD_INPUT : status;
}

static enum status compare_files(struct image_diff *images)
{
    struct diff *diff = images->diff;
    const struct diff_file *longer;
    bool has_both;
    enum status status;
    while ((status = read_frames(images, &has_both, &longer)) == STATUS_OK && has_both) {
        status = compare_frame(images);
        if (status != STATUS_OK)
            return status;
    }

    /* With no failure to show, the last frame is drawn, so that no older picture is mistaken. */
    if (status == STATUS_OK && images->picture && diff->failed_frames == 0 && !longer &&
        !path_is_numbered(images->picture_pattern))
        status = draw_difference(images);
    if (status == STATUS_OK && images->picture)
        status = sink_finish(images->picture);
    if (status != STATUS_OK)
        return status;
    char what[32];
    (void)snprintf(what, sizeof what, "%dx%d %s", diff->shape.width, diff->shape.height,
                   diff->shape.format->name);
    return diff_conclude(diff, what, longer);
}

enum status diff_images(struct diff *diff)
{
    struct image_diff images = {
        .diff = diff,
        .sides = {{.file = &diff->files[0]}, {.file = &diff->files[1]}},
        .is_shape_given = diff->shape.format != NULL,
    };
    struct batch pictures = {0};
    struct batch *outer = output_use_batch(&pictures);
    enum status status = prepare(&images);
    if (status == STATUS_OK)
        status = compare_files(&images);
    output_use_batch(outer);
    if (status == STATUS_OK || status == STATUS_MISMATCH)
        status = first_failure(batch_publish(&pictures, diff->place), status);

    batch_discard(&pictures);
    sink_close(&images.picture);
    free(images.picture_pattern);
    ledger_free(&images.ledger);
    for (int i = 0; i < 2; i++) {
        source_close(&images.sides[i].source);
        frame_free(&images.sides[i].frame);
    }
    return status;
}
