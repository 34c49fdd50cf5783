#include "transfer/transfer.h"

const char *verb_name(enum verb verb)
{
    static const char *const names[VERB_COUNT] = {
        [VERB_INIT] = "init",     [VERB_SCALE] = "scale",     [VERB_READ] = "read",
        [VERB_CAMERA] = "camera", [VERB_COMPARE] = "compare", [VERB_WRITE] = "write",
        [VERB_VIEW] = "view",
    };
    return names[verb];
}

enum status transfer_unknown_option(const struct transfer *transfer, struct word option,
                                    const char *known)
{
    return fail_input(option.place, "%s of '%s' has no option '%s'; it takes %s",
                      verb_name(transfer->request.verb), transfer->request.name, option.text,
                      known ? known : "none");
}

enum status transfer_no_options(struct transfer *transfer)
{
    if (transfer->request.option_count == 0)
        return STATUS_OK;
    return transfer_unknown_option(transfer, transfer->request.options[0], NULL);
}
