#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

struct output {
    struct place place;
    char *path;      /* as it was given */
    char *target;    /* with its links followed; NULL if written directly */
    char *temporary; /* NULL if there is nothing to rename or remove */
    FILE *stream;
    struct output *next;
};

static struct output *volatile open_outputs;
static int reserved_stdout = -1;

static void remove_temporaries_and_die(int signal_number)
{
    for (const struct output *output = open_outputs; output; output = output->next) {
        if (output->temporary)
            unlink(output->temporary);
    }
    (void)raise(signal_number);
}

static void clean_up_on_signals(void)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = remove_temporaries_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < ARRAY_COUNT(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool output_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* Such a name stands for a file that is open already, which a rename would not reach. */
static bool is_descriptor(const char *path)
{
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. NULL sets errno. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length = is_descriptor(current) ? -1 : readlink(current, link, sizeof link);
        if (length < 0)
            return current;
        struct text next = {0};
        text_printf(&next, "%.*s%.*s", link[0] == '/' ? 0 : folder_length(current), current,
                    (int)length, link);
        free(current);
        current = text_take(&next);
    }
    errno = current ? ELOOP : ENOMEM;
    free(current);
    return NULL;
}

static int create_temporary(struct output *output)
{
    static unsigned serial;
    int descriptor;
    do {
        struct text name = {0};
        text_printf(&name, "%.*s.runvx-%d-%u.tmp", folder_length(output->target), output->target,
                    (int)getpid(), serial++);
        char *path = text_take(&name);
        descriptor = path ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (descriptor >= 0)
            output->temporary = path;
        else
            free(path);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

static int open_descriptor(struct output *output)
{
    if (output_is_stdout(output->path)) {
        output_reserve(output->path);
        return fcntl(reserved_stdout, F_DUPFD_CLOEXEC, 0);
    }

    output->target = follow_links(output->path);
    if (!output->target)
        return -1;
    struct stat old;
    bool exists = stat(output->target, &old) == 0;
    if (is_descriptor(output->target) || (exists && !S_ISREG(old.st_mode)))
        return open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (exists && access(output->target, W_OK) != 0)
        return -1;

    clean_up_on_signals();
    int descriptor = create_temporary(output);
    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

static enum status fail_writing(const struct output *output)
{
    return fail_file(output->place, STATUS_BAD_INPUT, "write", output->path);
}

enum status output_open(struct output **output, struct place place, const char *path)
{
    struct output *opened = calloc(1, sizeof *opened);
    *output = opened;
    if (!opened)
        return fail_memory(place);
    *opened = (struct output){.place = place, .path = strdup(path), .next = open_outputs};
    open_outputs = opened;

    /* A closed pipe and a file size limit are then errors like a full disk. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    int descriptor = opened->path ? open_descriptor(opened) : -1;
    opened->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (opened->stream)
        return STATUS_OK;

    enum status status = fail_file(place, STATUS_BAD_INPUT, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    output_discard(output);
    return status == STATUS_SYSTEM ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

FILE *output_stream(const struct output *output)
{
    return output->stream;
}

enum status output_flush(struct output *output)
{
    bool failed = fflush(output->stream) != 0 || ferror(output->stream);
    return failed ? fail_writing(output) : STATUS_OK;
}

const char *output_working_path(const struct output *output)
{
    return output->temporary ? output->temporary : output->path;
}

static enum status put_in_place(struct output *output)
{
    FILE *stream = output->stream;
    output->stream = NULL;
    char *temporary = output->temporary;
    if (fclose(stream) != 0 || (temporary && rename(temporary, output->target) != 0))
        return fail_writing(output);
    output->temporary = NULL;
    free(temporary);
    return STATUS_OK;
}

enum status output_commit(struct output **output)
{
    if (!*output)
        return STATUS_OK;
    enum status status = output_flush(*output);
    if (status == STATUS_OK)
        status = put_in_place(*output);
    output_discard(output);
    return status;
}

void output_discard(struct output **output)
{
    struct output *closing = *output;
    if (!closing)
        return;
    if (closing->stream)
        (void)fclose(closing->stream);
    if (closing->temporary)
        unlink(closing->temporary);

    struct output *volatile *link = &open_outputs;
    while (*link != closing)
        link = &(*link)->next;
    *link = closing->next;

    free(closing->temporary);
    free(closing->target);
    free(closing->path);
    free(closing);
    *output = NULL;
}

enum status output_save(struct place place, const char *path, const void *bytes, size_t size)
{
    struct output *output;
    enum status status = output_open(&output, place, path);
    if (status != STATUS_OK)
        return status;
    (void)fwrite(bytes, 1, size, output->stream);
    return output_commit(&output);
}

const char *output_latest(const char *path)
{
    for (const struct output *output = open_outputs; output; output = output->next) {
        if (output->temporary && strcmp(output->path, path) == 0)
            return output->temporary;
    }
    return path;
}

void output_reserve(const char *path)
{
    if (!output_is_stdout(path) || reserved_stdout >= 0)
        return;
    reserved_stdout = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

enum status output_make_folders(struct place place, const char *path, size_t length)
{
    char *folder = strndup(path, length);
    if (!folder)
        return fail_memory(place);
    enum status status = STATUS_OK;
    for (size_t end = 1; status == STATUS_OK && end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        folder[end] = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            status = fail_file(place, STATUS_BAD_INPUT, "create", folder);
        folder[end] = path[end];
    }
    free(folder);
    return status;
}

enum status output_make_parents(struct place place, const char *path)
{
    return output_make_folders(place, path, folder_length(path));
}
