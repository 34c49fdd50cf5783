#include "transfer/transfer.h"

#include "io/output.h"
#include "report/gallery.h"

const char *verb_name(enum verb verb)
{
    static const char *const names[VERB_COUNT] = {
        [VERB_INIT] = "init",     [VERB_SCALE] = "scale",     [VERB_READ] = "read",
        [VERB_CAMERA] = "camera", [VERB_COMPARE] = "compare", [VERB_WRITE] = "write",
        [VERB_VIEW] = "view",
    };
    return names[verb];
}

enum status transfers_add_finding(struct transfers *all, struct finding *finding,
                                  struct place place)
{
    struct batch *outputs = output_use_batch(NULL); /* a report outlives a run that is broken off */
    enum status status = all->gallery ? gallery_add(all->gallery, finding, place) : STATUS_OK;
    output_use_batch(outputs);
    return findings_add(all->findings, finding) ? status : fail_memory(place);
}

enum status transfer_mismatch(struct transfer *transfer, const struct finding *finding)
{
    const struct transfer_request *request = &transfer->request;
    struct finding whole = *finding;
    whole.object = request->name;
    whole.script = request->place.file;
    whole.script_line = request->place.line;
    whole.frame = transfer->frame;

    transfer->mismatches++;
    return transfers_add_finding(request->all, &whole, request->place);
}

enum status transfer_unknown_option(const struct transfer *transfer, struct word option,
                                    const char *known)
{
    return fail_input(option.place, "%s of '%s' has no option '%s'; it takes %s",
                      verb_name(transfer->request.verb), transfer->request.name, option.text,
                      known ? known : "none");
}

enum status transfer_default_tolerance(struct transfer *transfer, struct tolerance *tolerance)
{
    struct word options = {transfer->request.settings->default_tolerance, transfer->request.place};
    if (!options.text || !tolerance_is_exact(tolerance))
        return STATUS_OK;
    enum status status = tolerance_parse_all(tolerance, options);
    transfer->has_default_tolerance = !tolerance_is_exact(tolerance);
    return status;
}

enum status transfer_no_options(struct transfer *transfer)
{
    if (transfer->request.option_count == 0)
        return STATUS_OK;
    return transfer_unknown_option(transfer, transfer->request.options[0], NULL);
}
