#include "golden/comparison.h"

#include <math.h>

#include "io/output.h"
#include "report/gallery.h"
#include "transfer/files.h"

extern const struct transfer_ops image_compare, scalar_compare, items_compare, tensor_compare;

const struct transfer_ops *comparison_find(vx_enum object_type)
{
    switch (object_type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        return &image_compare;
    case VX_TYPE_SCALAR:
        return &scalar_compare;
    case VX_TYPE_TENSOR:
        return &tensor_compare;
    case VX_TYPE_ARRAY:
    case VX_TYPE_MATRIX:
    case VX_TYPE_CONVOLUTION:
    case VX_TYPE_LUT:
    case VX_TYPE_DISTRIBUTION:
    case VX_TYPE_REMAP:
        return &items_compare;
    default:
        return NULL;
    }
}

enum status transfers_add_finding(struct transfers *all, struct finding *finding,
                                  struct place place)
{
    struct batch *outputs = output_use_batch(NULL); /* a report outlives a run that is broken off */
    enum status status = all->gallery ? gallery_add(all->gallery, finding, place) : STATUS_OK;
    output_use_batch(outputs);
    return findings_add(all->findings, finding) ? status : fail_memory(place);
}

void transfer_measure(struct transfer *transfer, double largest_error, uint64_t differing,
                      uint64_t compared)
{
    double share = compared > 0 ? (double)differing / (double)compared : 0;
    transfer->largest_error =
        isnan(largest_error) ? INFINITY : fmax(transfer->largest_error, largest_error);
    transfer->differing_share = fmax(transfer->differing_share, share);
}

enum status transfer_mismatch(struct transfer *transfer, struct mismatch *mismatch)
{
    const struct transfer_request *request = &transfer->request;
    struct finding finding = mismatch->finding;
    struct text detail = {0};
    text_printf(&detail, "'%s'", request->name);
    if (type_of(request->object) == VX_TYPE_PYRAMID)
        text_printf(&detail, " level %d", finding.level);
    text_printf(&detail, " differs from '%s' in frame %d: %s", finding.golden, transfer->frame,
                text_string(&mismatch->detail));

    finding.line = text_string(&mismatch->line);
    finding.detail = text_string(&detail);
    finding.kind = "compare";
    finding.object = request->name;
    finding.script = request->place.file;
    finding.script_line = request->place.line;
    finding.frame = transfer->frame;

    transfer->mismatches++;
    transfer_measure(transfer, finding.largest_error, finding.count, finding.total);
    enum status status = mismatch->line.failed || mismatch->detail.failed || detail.failed
                             ? fail_memory(request->place)
                             : transfers_add_finding(request->all, &finding, request->place);
    text_free(&mismatch->line);
    text_free(&mismatch->detail);
    text_free(&detail);
    return status;
}

/* A default err{} is for integers. Floats ignore such a default, and bits do if it is alone. */
static bool suits_samples(const struct tolerance *tolerance, int bits, bool is_float)
{
    bool is_alone = !tolerance->outlier_percent && !tolerance->psnr && !tolerance->ssim;
    return tolerance->bounds != BOUNDS_ERR || !(is_float || (bits == 1 && is_alone));
}

enum status transfer_fit_tolerance(struct transfer *transfer, struct tolerance *tolerance, int bits,
                                   bool is_float)
{
    struct word options = {transfer->request.settings->default_tolerance, transfer->request.place};
    if (options.text && tolerance_is_exact(tolerance)) {
        struct tolerance given = {0};
        enum status status = tolerance_parse_all(&given, options);
        if (status != STATUS_OK)
            return status;
        bool suits_object = !given.ssim || type_of(transfer->request.object) != VX_TYPE_TENSOR;
        if (suits_object && suits_samples(&given, bits, is_float))
            *tolerance = given;
        transfer->has_default_tolerance = !tolerance_is_exact(tolerance);
    }
    return tolerance_fit(tolerance, bits, is_float, options.place);
}

enum status check_no_golden_left(const struct transfer *compare)
{
    struct place place = compare->request.place;
    struct sequence files = transfer_files(compare, 0);
    char *later;
    enum status status = sequence_find_from(&files, compare->frame + 1, place, &later);
    if (later)
        status = fail_with(place, STATUS_MISMATCH,
                           "golden '%s' was never compared, because the run ended with frame %d",
                           later, compare->frame);
    free(later);
    return status;
}
