/* `runvx diff`: compares two files of frames as `compare` would, with no script and no device. */
#include <VX/vx_ext_runvx.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/path.h"
#include "cli/commands.h"
#include "gdf/constants.h"
#include "gdf/fields.h"
#include "golden/compare/frames.h"
#include "golden/kinds.h"
#include "golden/ledger.h"
#include "golden/unheld.h"
#include "io/frames.h"
#include "io/output.h"
#include "report/preview.h"

struct side {
    const char *name;
    char *pattern;
    struct frame_shape stated; /* by the file; without a format if it states none */
    struct frame_source *source;
    struct frame frame;
};

struct diff {
    const struct options *options;
    struct place place;
    struct side sides[2]; /* expected and actual */
    struct frame_shape shape;
    bool is_shape_given; /* and so the values count, not the depth that they are stored in */
    struct tolerance tolerance;

    int frames, failed_frames;
    struct tally total;
    struct ledger ledger;
    char *picture_pattern;
    struct frame_sink *picture;
};

static enum status parse_shape_fields(struct frame_shape *shape, const struct word *fields)
{
    int64_t width = 0, height = 0;
    vx_df_image code = 0;
    enum status status = parse_integer(fields[0], "the width", 1, RVX_MAX_SIDE, &width);
    if (status == STATUS_OK)
        status = parse_integer(fields[1], "the height", 1, RVX_MAX_SIDE, &height);
    if (status == STATUS_OK && width * height > RVX_MAX_PIXELS)
        return fail_input(fields[0].place, "the image is %sx%s, expected at most %d pixels",
                          fields[0].text, fields[1].text, RVX_MAX_PIXELS);
    if (status == STATUS_OK)
        status = parse_format(fields[2], &code);
    *shape = (struct frame_shape){frame_format_find(code), (int)width, (int)height, {0}};
    if (status == STATUS_OK && !shape->format)
        return fail_input(fields[2].place, "no file holds a %s image", fields[2].text);
    return status;
}

static enum status parse_operand(struct diff *diff, struct word word)
{
    static const char keyword[] = "image:";
    if (strncasecmp(word.text, keyword, strlen(keyword)) != 0)
        return tolerance_parse_all(&diff->tolerance, word);
    struct words fields = {0};
    enum status status = split_fields(word_from(word, strlen(keyword)), &fields);
    if (status == STATUS_OK && fields.count != 3)
        status =
            fail_input(word.place, "found '%s', expected image:WIDTH,HEIGHT,FORMAT", word.text);
    if (status == STATUS_OK)
        status = parse_shape_fields(&diff->shape, fields.at);
    diff->is_shape_given = true;
    words_free(&fields);
    return status;
}

/* A name such as my%20dog.png is a sequence only if there is no such file. */
static char *pattern_of(const char *name)
{
    return access(name, F_OK) == 0 ? path_resolve(name, "", "") : strdup(name);
}

/* Of two formats with one type of sample, the richer holds whatever the other does. */
static int richness(const struct frame_format *format)
{
    int channels = strlen(format->channels);
    return frame_is_yuv(format) ? 4 - format->x_shift - format->y_shift
           : channels == 1      ? 1
                                : 2 + channels;
}

/* Video takes on the shape of the other file, if that has one. */
static enum status probe_sides(struct diff *diff)
{
    struct side *a = &diff->sides[0], *b = &diff->sides[1];
    enum status status = STATUS_OK;
    for (int pass = 0; pass < 2 && !a->stated.format && !b->stated.format; pass++) {
        struct frame_shape stated[2] = {0};
        for (int i = 0; status == STATUS_OK && i < 2; i++)
            status = frames_probe(diff->place, diff->sides[i].pattern, pass == 1, &stated[i]);
        a->stated = stated[0];
        b->stated = stated[1];
    }
    return status;
}

static enum status choose_shape(struct diff *diff)
{
    const struct side *a = &diff->sides[0], *b = &diff->sides[1];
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
    printf("ERROR: '%s' is %dx%d %s, but '%s' is %dx%d %s\n", a->name, a->stated.width,
           a->stated.height, a->stated.format->name, b->name, b->stated.width, b->stated.height,
           b->stated.format->name);
    return STATUS_MISMATCH;
}

static enum status open_side(struct diff *diff, struct side *side)
{
    /* A shape that was chosen to hold a file loses nothing of it. */
    struct frames_request request = {
        .place = diff->place,
        .pattern = side->pattern,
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

static enum status open_picture(struct diff *diff)
{
    for (const struct side *side = diff->sides; side < diff->sides + 2; side++) {
        struct sequence files = files_of(diff, side->pattern);
        const struct claim *claim = ledger_claim(&diff->ledger, ROLE_INPUT, side->name);
        enum status status =
            ledger_enter_sequence(&diff->ledger, claim, &files, 0, INT_MAX, diff->place);
        if (status != STATUS_OK)
            return status;
    }
    struct frames_request request = {
        .place = diff->place,
        .pattern = diff->picture_pattern = pattern_of(diff->options->difference),
        .shape = {frame_format_find(VX_DF_IMAGE_RGB), diff->shape.width, diff->shape.height, {0}},
    };
    return request.pattern ? sink_open(&diff->picture, &request) : fail_memory(diff->place);
}

static enum status prepare(struct diff *diff)
{
    const char *const *operands = diff->options->operands.at + 1;
    enum status status = STATUS_OK;
    for (int i = 2; status == STATUS_OK && i < diff->options->operands.count - 1; i++)
        status = parse_operand(diff, (struct word){operands[i], diff->place});
    for (int i = 0; status == STATUS_OK && i < 2; i++) {
        struct side *side = &diff->sides[i];
        side->name = operands[i];
        side->pattern = pattern_of(side->name);
        if (!side->pattern)
            return fail_memory(diff->place);
    }
    if (status == STATUS_OK && path_is_pipe(diff->sides[0].name) &&
        path_is_pipe(diff->sides[1].name))
        return fail_input(diff->place, "only one of the two can be standard input");

    if (status == STATUS_OK && !diff->is_shape_given)
        status = probe_sides(diff);
    if (status == STATUS_OK && !diff->is_shape_given)
        status = choose_shape(diff);
    if (status == STATUS_OK)
        status = frames_fit_tolerance(&diff->tolerance, diff->shape.format, diff->place);
    for (int i = 0; status == STATUS_OK && i < 2; i++)
        status = open_side(diff, &diff->sides[i]);
    return status == STATUS_OK && diff->options->difference ? open_picture(diff) : status;
}

static enum status draw_difference(struct diff *diff)
{
    struct compared_images images = {&diff->sides[0].frame, &diff->sides[1].frame,
                                     frame_whole(&diff->shape)};
    struct sequence files = files_of(diff, diff->picture_pattern);
    char *name = sequence_file(&files, diff->frames);
    enum status status =
        name ? ledger_check_output(&diff->ledger, NULL, "the difference", name, diff->place)
             : fail_memory(diff->place);
    free(name);
    if (status != STATUS_OK)
        return status;

    struct previews previews = {0};
    status = previews_make(&previews, &images)
                 ? sink_write(diff->picture, diff->frames, &previews.difference)
                 : fail_memory(diff->place);
    previews_free(&previews);
    return status;
}

static enum status compare_frame(struct diff *diff)
{
    const struct frame_format *format = diff->shape.format;
    tolerance_lower_peak(&diff->tolerance, max_of(kind_max(diff->sides[0].source, format),
                                                  kind_max(diff->sides[1].source, format)));
    struct frame_difference difference = frames_compare(
        &diff->sides[0].frame, &diff->sides[1].frame, frame_whole(&diff->shape), &diff->tolerance);
    diff->total.samples += difference.tally.samples;
    diff->total.squares += difference.tally.squares;
    diff->total.largest = fmax(diff->total.largest, difference.tally.largest);

    struct text text = {0};
    bool holds = kinds_agree(&text, diff->sides[0].source, diff->sides[1].source,
                             diff->shape.format, !diff->is_shape_given);
    if (holds && !difference.holds)
        frames_describe(&text, &difference, diff->shape.format, &diff->tolerance);
    holds &= difference.holds;
    for (int i = 0; holds && i < 2; i++) {
        holds = unheld_holds(&text, diff->sides[i].source, &diff->sides[1 - i].frame,
                             frame_whole(&diff->shape), &diff->tolerance, i == 1);
    }
    if (!holds)
        printf("frame %d: %s\n", diff->frames, text_string(&text));
    text_free(&text);
    diff->failed_frames += !holds;
    if (!diff->picture)
        return STATUS_OK;
    bool is_first_failure = !holds && diff->failed_frames == 1;
    bool is_wanted = is_first_failure || path_is_numbered(diff->picture_pattern);
    return is_wanted ? draw_difference(diff) : STATUS_OK;
}

/* Sets `*longer` to the side that has a frame, if only one has. */
static enum status read_frames(struct diff *diff, bool *has_both, const struct side **longer)
{
    bool has_frame[2] = {false, false};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < 2; i++) {
        struct side *side = &diff->sides[i];
        struct sequence files = files_of(diff, side->pattern);
        status = source_peek(side->source, &has_frame[i]);
        if (status == STATUS_OK && has_frame[i])
            status = source_read(side->source, &side->frame);
        else if (status == STATUS_OK && diff->frames == 0)
            status = fail_input(diff->place, "'%s' has no frame", side->name);
        else if (status == STATUS_OK)
            status = sequence_check_end(&files, diff->frames, diff->place);
    }
    *has_both = status == STATUS_OK && has_frame[0] && has_frame[1];
    *longer = has_frame[0] != has_frame[1] ? &diff->sides[has_frame[1]] : NULL;
    return status == STATUS_MISMATCH ? STATUS_BAD_INPUT : status;
}

static enum status conclude(const struct diff *diff, const struct side *longer)
{
    if (longer)
        printf("'%s' goes on after the %d frame(s) that both have\n", longer->name, diff->frames);
    bool holds = !longer && diff->failed_frames == 0;
    printf("%s: %d of %d frame(s) of %dx%d %s match; ", holds ? "OK" : "ERROR",
           diff->frames - diff->failed_frames, diff->frames, diff->shape.width, diff->shape.height,
           diff->shape.format->name);
    printf("largest error %.9g, PSNR %.2f dB\n", diff->total.largest,
           tally_psnr(&diff->total, &diff->tolerance));
    return holds ? STATUS_OK : STATUS_MISMATCH;
}

static enum status compare_files(struct diff *diff)
{
    const struct side *longer;
    bool has_both;
    enum status status;
    while ((status = read_frames(diff, &has_both, &longer)) == STATUS_OK && has_both) {
        status = compare_frame(diff);
        if (status != STATUS_OK)
            return status;
        diff->frames++;
    }

    /* With no failure to show, the last frame is drawn, so that no older picture is mistaken. */
    if (status == STATUS_OK && diff->picture && diff->failed_frames == 0 && !longer &&
        !path_is_numbered(diff->picture_pattern))
        status = draw_difference(diff);
    if (status == STATUS_OK && diff->picture)
        status = sink_finish(diff->picture);
    return status == STATUS_OK ? conclude(diff, longer) : status;
}

enum status command_diff(const struct options *options, struct place place)
{
    struct diff diff = {.options = options, .place = place};
    struct batch pictures = {0};
    struct batch *outer = output_use_batch(&pictures);
    enum status status = prepare(&diff);
    if (status == STATUS_OK)
        status = compare_files(&diff);
    output_use_batch(outer);
    if (status == STATUS_OK || status == STATUS_MISMATCH)
        status = first_failure(batch_publish(&pictures, place), status);

    batch_discard(&pictures);
    sink_close(&diff.picture);
    free(diff.picture_pattern);
    ledger_free(&diff.ledger);
    for (int i = 0; i < 2; i++) {
        source_close(&diff.sides[i].source);
        frame_free(&diff.sides[i].frame);
        free(diff.sides[i].pattern);
    }
    return status;
}
