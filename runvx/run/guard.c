#include "run/guard.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/location.h"
#include "report/reports.h"
#include "run/view/view.h"
#include "script/attach.h"
#include "transfer/files.h"

/* A file with several roles has the last of them. */
enum role {
    ROLE_NONE,
    ROLE_OUTPUT,
    ROLE_GOLDEN,
    ROLE_INPUT,
    ROLE_SCRIPT,
};

struct known_file {
    char *key;
    enum role role;
    const char *name;                /* as the script has it */
    const struct attachment *writer; /* the latest */
};

/* A file goes by its location and, for the sake of hard links, by its inode. */
struct identity {
    char *location; /* NULL if the name is no file's */
    char inode[40]; /* empty if there is none yet */
};

static struct identity identify(const char *path)
{
    struct identity identity = {.location = location_is_file(path) ? location_of(path) : NULL};
    struct stat info;
    if (identity.location && stat(path, &info) == 0)
        (void)snprintf(identity.inode, sizeof identity.inode, "%jx:%jx", (uintmax_t)info.st_dev,
                       (uintmax_t)info.st_ino);
    return identity;
}

static struct known_file look_up(const struct session *session, const char *path)
{
    struct identity identity = identify(path);
    if (!identity.location)
        return (struct known_file){0};
    const struct known_file *file = table_find(&session->known_files, identity.location);
    const struct known_file *link = table_find(&session->known_files, identity.inode);
    free(identity.location);
    if (link && (!file || link->role > file->role))
        return *link;
    return file ? *file : (struct known_file){0};
}

static bool give_role(struct session *session, const char *key, enum role role, const char *name)
{
    struct known_file *file = table_enter(&session->known_files, key, sizeof *file);
    if (file && role > file->role)
        *file = (struct known_file){file->key, role, name, file->writer};
    return file != NULL;
}

/* An output's inode is not noted: writing the file gives it another. */
static enum status note(struct session *session, const char *path, enum role role, const char *name)
{
    struct identity identity = identify(path);
    bool noted = !identity.location || give_role(session, identity.location, role, name);
    if (noted && *identity.inode && role != ROLE_OUTPUT)
        noted = give_role(session, identity.inode, role, name);
    free(identity.location);
    return noted ? STATUS_OK : fail_memory(session->nowhere);
}

static enum status refuse(struct session *session, struct place place, const char *writer,
                          const char *path, struct known_file file)
{
    static const char *const nouns[] = {[ROLE_OUTPUT] = "output",
                                        [ROLE_GOLDEN] = "golden",
                                        [ROLE_INPUT] = "input",
                                        [ROLE_SCRIPT] = "script"};
    session->cut_short = true;
    return fail_input(place, "%s '%s' would replace the %s '%s'; %s", writer, path,
                      nouns[file.role], file.name ? file.name : path,
                      file.role == ROLE_GOLDEN && !session->result->blocks_reports
                          ? "drop the write, and record goldens with --update"
                          : "give it another name");
}

enum status guard_script(struct session *session, struct place place, const char *path)
{
    if (look_up(session, path).role == ROLE_OUTPUT)
        return refuse(session, place, "the output", path,
                      (struct known_file){.role = ROLE_SCRIPT, .name = path});
    return note(session, path, ROLE_SCRIPT, path);
}

enum status guard_output(struct session *session, struct place place, const char *path)
{
    struct known_file file = look_up(session, path);
    return file.role > ROLE_OUTPUT ? refuse(session, place, "the output", path, file)
                                   : note(session, path, ROLE_OUTPUT, NULL);
}

enum status guard_renewal(struct session *session, struct place place, const char *path)
{
    struct known_file file = look_up(session, path);
    return file.role > ROLE_GOLDEN ? refuse(session, place, "updating the golden", path, file)
                                   : STATUS_OK;
}

/* Sets `*exists` if the frame has a file already. */
static enum status protect_frame(struct session *session, const struct attachment *reader,
                                 int frame, bool *exists)
{
    const struct transfer *transfer = &reader->transfer;
    enum role role = is_comparison(reader) ? ROLE_GOLDEN : ROLE_INPUT;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < transfer_file_count(transfer); i++) {
        char *path = transfer_file(transfer, frame, i);
        *exists = path && access(path, F_OK) == 0;
        status = path ? note(session, path, role, transfer->request.argument.text)
                      : fail_memory(transfer->request.place);
        free(path);
    }
    return status;
}

/* All of a sequence is guarded, also where it lies outside the frames of this run. */
static enum status protect(struct session *session, struct attachment *reader)
{
    const struct transfer *transfer = &reader->transfer;
    int first = transfer_first_frame(transfer);
    char *path = transfer_file(transfer, first, 0);
    if (!path)
        return fail_memory(transfer->request.place);
    reader->is_guarded = true;
    reader->reads_back = look_up(session, path).role == ROLE_OUTPUT;
    free(path);

    enum status status = STATUS_OK;
    bool goes_on = !reader->reads_back;
    for (int frame = 0; status == STATUS_OK && goes_on && frame < INT_MAX; frame++) {
        bool exists = false;
        status = protect_frame(session, reader, frame, &exists);
        goes_on = transfer_is_sequence(transfer) && (exists || frame == 0 || frame < first);
        if (!exists && frame > 0 && frame < first)
            frame = first - 1;
    }
    return status;
}

static bool is_reader(const struct attachment *attachment)
{
    enum verb verb = attachment->transfer.request.verb;
    return verb == VERB_INIT || verb == VERB_READ || is_comparison(attachment);
}

/* Frees the path. */
static enum status check_path(struct session *session, struct place place, char *path)
{
    enum status status = path ? guard_output(session, place, path) : fail_memory(place);
    free(path);
    return status;
}

static void claim_output(struct session *session, const struct attachment *writer, const char *path)
{
    char *location = location_is_file(path) ? location_of(path) : NULL;
    struct known_file *file = location ? table_find(&session->known_files, location) : NULL;
    free(location);
    if (!file)
        return;
    if (file->writer && file->writer != writer && !file->writer->finished)
        warn_at(writer->transfer.request.argument.place,
                "'%s' is also written from '%s', and only one of the two is kept", path,
                file->writer->transfer.request.name);
    file->writer = writer;
}

static enum status check_outputs(struct session *session, const struct attachment *attachment,
                                 int frame, bool is_first)
{
    const struct transfer *transfer = &attachment->transfer;
    struct place place = transfer->request.argument.place;
    enum status status = STATUS_OK;
    if (transfer->log && (is_first || path_is_numbered(transfer->log)))
        status = check_path(session, place, path_expand(transfer->log, frame, 0, 0));
    if (view_is_saved(transfer))
        status = check_path(session, place, view_file(transfer, frame));
    if (!is_output(attachment) || !(is_first || transfer_is_sequence(transfer)))
        return status;
    for (int i = 0; status == STATUS_OK && i < transfer_file_count(transfer); i++) {
        char *path = transfer_file(transfer, frame, i);
        status = path ? guard_output(session, place, path) : fail_memory(place);
        if (status == STATUS_OK && !attachment->launched)
            claim_output(session, attachment, path);
        free(path);
    }
    return status;
}

static enum status check_all_outputs(struct session *session, int frame, bool is_first)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments) {
        if (!(*each)->finished)
            status = first_failure(status, check_outputs(session, *each, frame, is_first));
    }
    return status;
}

static enum status protect_readers(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->attachments) {
        if (status == STATUS_OK && is_reader(*each) && !(*each)->is_guarded)
            status = protect(session, *each);
    }
    return status;
}

enum status guard_launch(struct session *session)
{
    const char *trace = session->settings.record_trace;
    bool writes = session->settings.update || trace;
    VEC_EACH(each, session->attachments)
        writes |= is_output(*each) || (*each)->transfer.log || view_is_saved(&(*each)->transfer);

    enum status status = writes ? protect_readers(session) : STATUS_OK;
    const char *checked = session->settings.check_trace;
    if (status == STATUS_OK && checked)
        status = note(session, checked, ROLE_GOLDEN, checked);
    if (status == STATUS_OK && trace)
        status = guard_output(session, session->nowhere, trace);
    return status == STATUS_OK ? check_all_outputs(session, session->settings.frames.first, true)
                               : status;
}

static enum status check_report(struct session *session, const char *path)
{
    struct known_file file = *path ? look_up(session, path) : (struct known_file){0};
    if (file.role == ROLE_NONE)
        return STATUS_OK;
    session->result->blocks_reports = true;
    return refuse(session, session->nowhere, "the report", path, file);
}

enum status guard_reports(struct session *session)
{
    const struct reports *reports = session->request->reports;
    enum status status = reports ? protect_readers(session) : STATUS_OK;
    for (int i = 0; reports && status == STATUS_OK && i < REPORT_FILE_COUNT; i++) {
        char *path = reports_file(reports, i);
        status = path ? check_report(session, path) : fail_memory(session->nowhere);
        free(path);
    }
    return status;
}

enum status guard_frame(struct session *session, int frame)
{
    return check_all_outputs(session, frame, false);
}
