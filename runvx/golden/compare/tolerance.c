#include "golden/compare/tolerance.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "golden/compare/ssim.h"

enum status refuse_repeat(struct word option)
{
    return fail_input(option.place,
                      "%s would replace an earlier option; compare twice to apply both",
                      option.text);
}

static enum status set_bounds(struct tolerance *tolerance, struct word option, bool is_err,
                              const double *values)
{
    if (tolerance->bounds != BOUNDS_EXACT)
        return fail_input(option.place, "%s is a second bound on each sample; give one",
                          option.text);
    tolerance->bounds = is_err ? BOUNDS_ERR : BOUNDS_CLOSE;
    tolerance->min = is_err ? values[0] : -values[0];
    tolerance->max = is_err ? values[1] : values[0];
    tolerance->relative = is_err ? 0 : values[1];
    return STATUS_OK;
}

static enum status take_err(struct tolerance *tolerance, struct word option, const double *values)
{
    if (values[0] > values[1])
        return fail_input(option.place, "%s allows nothing; it is err{min;max}", option.text);
    return set_bounds(tolerance, option, true, values);
}

static enum status take_close(struct tolerance *tolerance, struct word option, const double *values)
{
    if (values[0] < 0 || values[1] < 0)
        return fail_input(option.place, "%s is negative; it is close{abs;rel}", option.text);
    return set_bounds(tolerance, option, false, values);
}

static enum status take_outliers(struct tolerance *tolerance, struct word option,
                                 const double *values)
{
    if (values[0] <= 0 || values[0] > 100 || values[1] <= 0)
        return fail_input(option.place,
                          "%s needs a percentage above 0, up to 100, and a limit above 0",
                          option.text);
    if (tolerance->outlier_percent)
        return refuse_repeat(option);
    tolerance->outlier_percent = values[0];
    tolerance->outlier_limit = values[1];
    return STATUS_OK;
}

/* `peak` is NaN if the option has none. */
static enum status take_peak(struct tolerance *tolerance, struct word option, double peak)
{
    if (isnan(peak))
        return STATUS_OK;
    if (tolerance->has_peak && tolerance->peak != peak)
        return fail_input(option.place, "%s gives a second peak; psnr{} and ssim{} share one",
                          option.text);
    tolerance->has_peak = true;
    tolerance->peak = peak;
    return STATUS_OK;
}

static enum status take_psnr(struct tolerance *tolerance, struct word option, const double *values)
{
    if (values[0] <= 0 || values[1] <= 0)
        return fail_input(option.place, "%s needs values above 0; it is psnr{dB[;peak]}",
                          option.text);
    if (tolerance->psnr)
        return refuse_repeat(option);
    tolerance->psnr = values[0];
    return take_peak(tolerance, option, values[1]);
}

static enum status take_ssim(struct tolerance *tolerance, struct word option, const double *values)
{
    if (values[0] <= 0 || values[0] > 1 || values[1] <= 0)
        return fail_input(
            option.place,
            "%s needs a minimum above 0, up to 1, and a peak above 0; it is ssim{min[;peak]}",
            option.text);
    if (tolerance->ssim)
        return refuse_repeat(option);
    tolerance->ssim = values[0];
    return take_peak(tolerance, option, values[1]);
}

static const struct form {
    const char *keyword;
    int least; /* of its two values */
    enum status (*take)(struct tolerance *tolerance, struct word option, const double *values);
} forms[] = {
    {"err", 2, take_err},   {"close", 2, take_close}, {"outliers", 2, take_outliers},
    {"psnr", 1, take_psnr}, {"ssim", 1, take_ssim},
};

static const struct form *form_of(struct word option)
{
    for (size_t i = 0; i < ARRAY_COUNT(forms); i++) {
        if (word_is_list(option, forms[i].keyword))
            return &forms[i];
    }
    return NULL;
}

bool is_tolerance_option(struct word option)
{
    return form_of(option) != NULL;
}

enum status tolerance_parse(struct tolerance *tolerance, struct word option)
{
    const struct form *form = form_of(option);
    if (!form)
        return fail_input(option.place, "'%s' is not a tolerance; there are " TOLERANCE_OPTIONS,
                          option.text);
    double values[2] = {NAN, NAN};
    enum status status = parse_real_list(option, form->least, 2, values);
    return status == STATUS_OK ? form->take(tolerance, option, values) : status;
}

enum status tolerance_parse_all(struct tolerance *tolerance, struct word options)
{
    struct words words = {0};
    enum status status = STATUS_OK;
    size_t at = 0;
    while (status == STATUS_OK && options.text[at += strspn(options.text + at, " \t,")]) {
        size_t length = strcspn(options.text + at, "}");
        length += options.text[at + length] == '}';
        status = words_add(&words, options, at, length);
        if (status == STATUS_OK)
            status = tolerance_parse(tolerance, words.at[words.count - 1]);
        at += length;
    }
    words_free(&words);
    return status;
}

static bool bounds_whole(const struct tolerance *tolerance)
{
    return tolerance->psnr || tolerance->ssim || tolerance->has_mean_square;
}

bool tolerance_is_exact(const struct tolerance *tolerance)
{
    return tolerance->bounds == BOUNDS_EXACT && !tolerance->outlier_percent &&
           !bounds_whole(tolerance);
}

bool tolerance_allows_error(const struct tolerance *tolerance)
{
    return tolerance->min || tolerance->max || tolerance->relative || tolerance->outlier_percent ||
           (tolerance->bounds == BOUNDS_NONE &&
            (tolerance->psnr || tolerance->ssim || tolerance->mean_square));
}

/* Whether it would hold even if every sample were off by `span`, either way. */
static bool cannot_fail(const struct tolerance *tolerance, double span)
{
    double ssim = ssim_of_flat(0, span, tolerance->peak);
    struct tally worst = {.samples = 2, .ssim = {ssim, ssim, 0}};
    tally_add(&worst, tolerance, 0, span);
    tally_add(&worst, tolerance, span, 0);
    bool both_count = worst.outside == 0 || tolerance->outlier_percent == 100;
    return both_count && tally_holds(&worst, tolerance);
}

enum status tolerance_fit(struct tolerance *tolerance, int bits, bool is_float, struct place place)
{
    double span = is_float ? 1 : ldexp(1, bits) - 1;
    if (!tolerance->peak)
        tolerance->peak = span;
    if (tolerance->bounds == BOUNDS_EXACT && bounds_whole(tolerance) && !tolerance->outlier_percent)
        tolerance->bounds = BOUNDS_NONE;

    /* As in AMD's runvx, integers drop the fractions of err{}, and bits ignore it. */
    if (tolerance->bounds == BOUNDS_ERR && !is_float) {
        tolerance->min = bits == 1 ? 0 : trunc(tolerance->min);
        tolerance->max = bits == 1 ? 0 : trunc(tolerance->max);
    }

    if (is_float || !cannot_fail(tolerance, span))
        return STATUS_OK;
    return fail_input(
        place, "this tolerance accepts any %d-bit samples, so the comparison cannot fail", bits);
}

void tolerance_lower_peak(struct tolerance *tolerance, int max)
{
    if (!tolerance->has_peak && max > 0)
        tolerance->peak = fmin(tolerance->peak, max);
}

static inline bool is_in_bounds(const struct tolerance *tolerance, double expected, double actual)
{
    if (tolerance->bounds == BOUNDS_EXACT)
        return expected == actual && !signbit(expected) == !signbit(actual);
    double error = actual - expected, slack = tolerance->relative * fabs(expected);
    return tolerance->bounds == BOUNDS_NONE ||
           (error >= tolerance->min - slack && error <= tolerance->max + slack);
}

static bool is_same_number(double expected, double actual)
{
    return expected == actual || (isnan(expected) && isnan(actual));
}

enum sample_verdict tolerance_judge(const struct tolerance *tolerance, double expected,
                                    double actual)
{
    if (!isfinite(expected) || !isfinite(actual))
        return is_same_number(expected, actual) ? SAMPLE_HOLDS : SAMPLE_FAILS;
    if (is_in_bounds(tolerance, expected, actual))
        return SAMPLE_HOLDS;
    bool is_outlier =
        tolerance->outlier_percent && fabs(actual - expected) <= tolerance->outlier_limit;
    return is_outlier ? SAMPLE_OUTLIER : SAMPLE_FAILS;
}

static inline void add_error(struct tally *tally, double error)
{
    tally->largest = error > tally->largest ? error : tally->largest;
    tally->squares += error * error;
    tally->unequal += error != 0;
}

enum sample_verdict tally_add(struct tally *tally, const struct tolerance *tolerance,
                              double expected, double actual)
{
    enum sample_verdict verdict = tolerance_judge(tolerance, expected, actual);
    tally->outside += verdict != SAMPLE_HOLDS;
    tally->failures += verdict == SAMPLE_FAILS;
    if (!is_same_number(expected, actual))
        add_error(tally, isnan(actual - expected) ? INFINITY : fabs(actual - expected));
    return verdict;
}

size_t tally_add_holding(struct tally *tally, const struct tolerance *tolerance,
                         const double *expected, const double *actual, size_t count)
{
    struct tally sum = *tally; /* in registers */
    size_t i = 0;
    for (; i < count; i++) {
        double error = fabs(actual[i] - expected[i]);
        if (!isfinite(error) || !is_in_bounds(tolerance, expected[i], actual[i]))
            break;
        add_error(&sum, error);
    }
    *tally = sum;
    return i;
}

double tally_mean_square(const struct tally *tally)
{
    return tally->squares / (double)tally->samples;
}

double tally_psnr(const struct tally *tally, const struct tolerance *tolerance)
{
    if (tally->squares == 0)
        return INFINITY;
    return 20 * log10(tolerance->peak) - 10 * log10(tally_mean_square(tally));
}

/* The margin keeps a share such as 0.3% of 1000 from falling just short of 3. */
static uint64_t outliers_allowed(const struct tally *tally, const struct tolerance *tolerance)
{
    return (uint64_t)(tolerance->outlier_percent * (double)tally->samples / 100 * (1 + 1e-14));
}

static bool meets_psnr(const struct tally *tally, const struct tolerance *tolerance)
{
    return !tolerance->psnr || tally_psnr(tally, tolerance) >= tolerance->psnr;
}

double ssim_shown(double ssim)
{
    return floor(ssim * 1e6) / 1e6;
}

/* Good channels, such as an opaque alpha, must not carry a ruined one. */
static bool meets_ssim(const struct tally *tally, const struct tolerance *tolerance)
{
    return !tolerance->ssim ||
           (tally->ssim.mean >= tolerance->ssim && tally->ssim.least >= tolerance->ssim / 2);
}

static void explain_ssim(struct text *text, struct similarity ssim, double min)
{
    text_printf(text, "; SSIM %.6f", ssim_shown(ssim.mean));
    if (ssim.mean >= min) {
        text_printf(text, ", but channel %c has %.6f, below half of %.15g", ssim.least_channel,
                    ssim_shown(ssim.least), min);
        return;
    }
    text_printf(text, ", below %.15g", min);
    if (ssim.least_channel)
        text_printf(text, " (channel %c has %.6f)", ssim.least_channel, ssim_shown(ssim.least));
}

static bool meets_mean_square(const struct tally *tally, const struct tolerance *tolerance)
{
    return !tolerance->has_mean_square || tally_mean_square(tally) <= tolerance->mean_square;
}

bool tally_holds(const struct tally *tally, const struct tolerance *tolerance)
{
    return tally->failures == 0 && tally->outside <= outliers_allowed(tally, tolerance) &&
           meets_psnr(tally, tolerance) && meets_ssim(tally, tolerance) &&
           meets_mean_square(tally, tolerance);
}

void tally_explain(struct text *text, const struct tally *tally, const struct tolerance *tolerance)
{
    uint64_t allowed = outliers_allowed(tally, tolerance);
    if (tolerance->outlier_percent && tally->outside > allowed)
        text_printf(text, "; %g%% allows %" PRIu64, tolerance->outlier_percent, allowed);
    if (tolerance->outlier_percent && tally->failures > 0)
        text_printf(text, "; %" PRIu64 " beyond the limit of %g", tally->failures,
                    tolerance->outlier_limit);
    if (!meets_psnr(tally, tolerance))
        text_printf(text, "; PSNR %.2f dB, below %g",
                    floor(tally_psnr(tally, tolerance) * 100) / 100, tolerance->psnr);
    if (!meets_ssim(tally, tolerance))
        explain_ssim(text, tally->ssim, tolerance->ssim);
    if (!meets_mean_square(tally, tolerance))
        text_printf(text, "; mean squared error %g, above %g", tally_mean_square(tally),
                    tolerance->mean_square);
}
