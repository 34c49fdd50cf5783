#include "io/ffmpeg.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/signals.h"
#include "io/stream.h"

enum {
    MAX_MESSAGE = 400,
    REPORT_FILENO = 3,
};

/* Apart from standard error, on which any line is then a complaint. 32 is the level "info". */
static char report_setting[] = "FFREPORT=file=/proc/self/fd/3:level=32";

void ffmpeg_add(struct ffmpeg_command *command, const char *const *words)
{
    for (; *words; words++) {
        assert(command->count < (int)ARRAY_COUNT(command->words) - 1);
        command->words[command->count++] = *words;
    }
}

/* The caller frees the list. */
static char **environment_for(const struct ffmpeg *ffmpeg)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **list = calloc(count + 2, sizeof *list), **next = list;
    if (list && ffmpeg->report)
        *next++ = report_setting;
    for (char **each = environ; list && *each; each++) {
        if (!starts_with(*each, "FFREPORT="))
            *next++ = *each;
    }
    return list;
}

static const char *verb_of(const struct ffmpeg *ffmpeg)
{
    return ffmpeg->is_writer ? "write" : "read";
}

/* Ctrl-C reaches the child too, but a writer must complete its file. It ends with its pipe. */
static int spawn_with(struct ffmpeg *ffmpeg, const posix_spawn_file_actions_t *actions, char **argv)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    if (ffmpeg->is_writer)
        sigaddset(&blocked, SIGINT);
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    char **environment = environment_for(ffmpeg);
    error = environment
                ? posix_spawnp(&ffmpeg->pid, argv[0], actions, &attributes, argv, environment)
                : ENOMEM;
    free(environment);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Returns an errno value, as posix_spawn does. */
static int spawn(struct ffmpeg *ffmpeg, int pipe_end, FILE *output, const char *const *arguments)
{
    struct ffmpeg_command whole = {0};
    FFMPEG_ADD(&whole, "ffmpeg", "-nostdin", "-nostats", "-loglevel", "error");
    ffmpeg_add(&whole, arguments);

    int piped = ffmpeg->is_writer ? STDIN_FILENO : STDOUT_FILENO;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, pipe_end, piped);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->messages), STDERR_FILENO);
    if (!error)
        error = output ? posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO)
                       : posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                                          O_RDONLY, 0);
    if (!error && ffmpeg->report)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->report), REPORT_FILENO);
    if (!error)
        error = spawn_with(ffmpeg, &actions, (char **)whole.words);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int connect_and_spawn(struct ffmpeg *ffmpeg, FILE *output, const char *const *arguments)
{
    int ends[2];
    ffmpeg->messages = fdopen(memfd_create("ffmpeg", MFD_CLOEXEC), "r");
    if (!ffmpeg->is_writer)
        ffmpeg->report = fdopen(memfd_create("ffmpeg report", MFD_CLOEXEC), "r");
    if (!ffmpeg->messages || (!ffmpeg->is_writer && !ffmpeg->report) || pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    stream_enlarge_pipe(ends[0]);

    int ours = ends[ffmpeg->is_writer], theirs = ends[!ffmpeg->is_writer];
    ffmpeg->stream = fdopen(ours, ffmpeg->is_writer ? "wb" : "rb");
    int error = ffmpeg->stream ? spawn(ffmpeg, theirs, output, arguments) : errno;
    if (!ffmpeg->stream)
        close(ours);
    close(theirs);
    return error;
}

enum status ffmpeg_start(struct ffmpeg *ffmpeg, struct place place, const char *path, FILE *output,
                         const struct ffmpeg_command *command)
{
    *ffmpeg = (struct ffmpeg){.is_writer = output != NULL, .place = place, .path = path};
    int error = connect_and_spawn(ffmpeg, output, command->words);
    if (!error)
        return STATUS_OK;

    const char *verb = verb_of(ffmpeg);
    ffmpeg->pid = 0;
    ffmpeg_stop(ffmpeg);
    if (error == ENOENT) {
        return fail_with(place, STATUS_SYSTEM,
                         "cannot %s '%s' without ffmpeg, which is not on PATH; install it "
                         "(apt-get install ffmpeg), or use a raw, Y4M or PNG file",
                         verb, path);
    }
    return fail_with(place, STATUS_SYSTEM, "cannot start ffmpeg to %s '%s': %s", verb, path,
                     strerror(error));
}

static bool ends_well(struct ffmpeg *ffmpeg)
{
    int result = -1;
    while (waitpid(ffmpeg->pid, &result, 0) < 0 && errno == EINTR)
        continue;
    ffmpeg->pid = 0;
    return result == 0;
}

static enum status fail_saying(const struct ffmpeg *ffmpeg, const char *reason)
{
    return fail_with(ffmpeg->place, ffmpeg->is_writer ? STATUS_SYSTEM : STATUS_BAD_INPUT,
                     "ffmpeg cannot %s '%s': %.*s", verb_of(ffmpeg), ffmpeg->path,
                     (int)strcspn(reason, "\n"), reason);
}

enum status ffmpeg_check(const struct ffmpeg *ffmpeg)
{
    char message[MAX_MESSAGE] = "";
    bool has_complained = pread(fileno(ffmpeg->messages), message, sizeof message - 1, 0) > 0;
    return has_complained ? fail_saying(ffmpeg, message) : STATUS_OK;
}

enum status ffmpeg_wait(struct ffmpeg *ffmpeg, bool strict)
{
    if (!ffmpeg->pid)
        return STATUS_OK;
    bool ok = true;
    if (ffmpeg->is_writer) {
        ok = !ferror(ffmpeg->stream);
        ok &= fclose(ffmpeg->stream) == 0;
        ffmpeg->stream = NULL;
    }
    ok &= ends_well(ffmpeg);
    if (!ffmpeg->is_writer && signals_pending())
        return STATUS_OK; /* the same Ctrl-C ended it */

    enum status status = strict || !ok ? ffmpeg_check(ffmpeg) : STATUS_OK;
    return ok || status != STATUS_OK ? status : fail_saying(ffmpeg, "it failed and gave no reason");
}

void ffmpeg_stop(struct ffmpeg *ffmpeg)
{
    if (ffmpeg->pid) {
        kill(ffmpeg->pid, SIGKILL);
        ends_well(ffmpeg);
    }
    if (ffmpeg->stream)
        (void)fclose(ffmpeg->stream);
    if (ffmpeg->messages)
        (void)fclose(ffmpeg->messages);
    if (ffmpeg->report)
        (void)fclose(ffmpeg->report);
    *ffmpeg = (struct ffmpeg){0};
}
