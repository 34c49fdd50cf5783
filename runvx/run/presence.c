#include "run/presence.h"

#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/location.h"
#include "io/output.h"
#include "script/attach.h"
#include "transfer/files.h"

/* By its pattern too, since a survey knows neither the sizes nor the levels of what a let makes. */
static bool writes_file(const struct transfer_request *output, const char *name)
{
    char *wildcards = path_to_glob(output->path);
    bool matches = !wildcards || fnmatch(wildcards, name, 0) == 0;
    free(wildcards);
    return matches;
}

static bool is_written(const struct session *session, const char *pattern, const char *name)
{
    bool is_survey = session->mode == MODE_SURVEY;
    VEC_EACH(each, session->attachments) {
        const struct transfer_request *request = &(*each)->transfer.request;
        if (is_output(*each) &&
            (location_is_same(request->path, pattern) || (is_survey && writes_file(request, name))))
            return true;
    }
    return is_survey && ledger_has_written(session->ledger, name);
}

/* False sets errno. */
static bool is_readable(const char *name)
{
    const char *latest = output_latest(name);
    struct stat info;
    if (access(latest, R_OK) != 0 || stat(latest, &info) != 0)
        return false;
    errno = EISDIR;
    return !S_ISDIR(info.st_mode);
}

static enum status check_readable(const struct session *session, const char *pattern,
                                  const char *name, struct place place)
{
    if (is_readable(name))
        return STATUS_OK;
    int cause = errno;
    if (is_written(session, pattern, name))
        return STATUS_OK;
    errno = cause;
    return fail_file(place, STATUS_BAD_INPUT, cause == EISDIR ? "read" : "open", name);
}

static enum status check_first_files(const struct session *session, const struct transfer *transfer,
                                     struct place place)
{
    const char *pattern = transfer->request.path;
    if (path_is_url(pattern) || path_is_pipe(pattern))
        return STATUS_OK;

    enum status status = STATUS_OK;
    int frame = transfer_first_frame(transfer);
    for (int i = 0; status == STATUS_OK && i < transfer_file_count(transfer); i++) {
        struct sequence files = transfer_files(transfer, i);
        char *name = sequence_file(&files, frame);
        if (!name)
            return fail_memory(place);
        status = check_readable(session, pattern, name, place);
        if (status != STATUS_OK && frame == 0 && session->mode != MODE_CHECK &&
            type_of(transfer->request.object) == VX_TYPE_IMAGE)
            sequence_advise_on_start(&files, place);
        free(name);
    }
    return status;
}

static bool is_new(const struct attachment *attachment)
{
    return !attachment->launched && !attachment->finished;
}

enum status check_files_exist(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments) {
        const struct transfer *transfer = &(*each)->transfer;
        bool needs_golden = is_comparison(*each) && !session->settings.update;
        if (is_new(*each) && (transfer->request.verb == VERB_READ || needs_golden))
            status = first_failure(
                status, check_first_files(session, transfer, transfer->request.argument.place));
    }
    return status;
}

static bool reads_files(const struct attachment *attachment)
{
    return is_input(attachment) && attachment->transfer.request.verb != VERB_CAMERA;
}

enum status check_inputs_exist(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments) {
        const struct transfer *input = &(*each)->transfer;
        if (reads_files(*each) && !(*each)->finished && input->steps == 0)
            status = first_failure(status, check_first_files(session, input, input->request.place));
    }
    return status;
}

/* Looking ahead */

/* A survey puts an image of one pixel in the place of any object that it cannot work out. */
static bool may_stand_in(const struct transfer *transfer)
{
    return type_of(transfer->request.object) == VX_TYPE_IMAGE &&
           transfer_files(transfer, 0).width <= 1;
}

/* Opens the transfer, as the run will. If that fails, its faults go to `to`, which may be NULL. */
static bool try_opening(struct transfer *transfer, struct faults *to)
{
    struct faults *faults = transfer->request.place.faults, earlier = *faults;
    *faults = (struct faults){0};
    bool is_open = transfer->ops->open(transfer) == STATUS_OK;
    if (!is_open && to)
        faults_pass_on(faults, to);
    faults_free(faults);
    *faults = earlier;
    return is_open;
}

/* A word that names no file may be a value, which only the init can tell. */
static bool try_init(struct session *session, struct attachment *attachment)
{
    struct transfer *init = &attachment->transfer;
    struct faults unheard = {0};
    struct place nowhere = {.faults = &unheard};
    bool lacks_file = !attachment->lists_values && !may_stand_in(init) &&
                      !transfer_is_sequence(init) &&
                      check_first_files(session, init, nowhere) != STATUS_OK;
    faults_free(&unheard);
    return lacks_file && try_opening(init, session->request->missing);
}

/* A read's options may choose its first file. */
static bool try_read(struct transfer *read)
{
    return !(may_stand_in(read) && path_is_sized(read->request.path)) && try_opening(read, NULL);
}

void foresee_missing_inputs(struct session *session)
{
    VEC_EACH(each, session->attachments) {
        struct transfer *input = &(*each)->transfer;
        if (session->is_unforeseeable || !is_new(*each))
            continue;
        bool is_open = input->request.verb == VERB_INIT
                           ? try_init(session, *each)
                           : input->request.verb == VERB_READ && try_read(input);
        struct place place = input->request.place;
        place.faults = session->request->missing;
        if (is_open && reads_files(*each))
            (void)check_first_files(session, input, place);
    }
    session->is_unforeseeable |= session->has_modules; /* their kernels may write files */
}
