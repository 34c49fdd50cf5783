#include "io/ffmpeg.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/signals.h"
#include "io/stream.h"

enum {
    MAX_ARGUMENTS = 48,
    MAX_MESSAGE = 400,
};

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
    error = posix_spawnp(&ffmpeg->pid, argv[0], actions, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Returns an errno value, as posix_spawn does. */
static int spawn(struct ffmpeg *ffmpeg, int pipe_end, FILE *output, const char *const *arguments)
{
    const char *argv[MAX_ARGUMENTS] = {"ffmpeg", "-nostdin", "-loglevel", "error"};
    for (int count = 4; *arguments; count++) {
        assert(count < MAX_ARGUMENTS - 1);
        argv[count] = *arguments++;
    }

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
    if (!error)
        error = spawn_with(ffmpeg, &actions, (char **)argv);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int connect_and_spawn(struct ffmpeg *ffmpeg, FILE *output, const char *const *arguments)
{
    int ends[2];
    ffmpeg->messages = fdopen(memfd_create("ffmpeg", MFD_CLOEXEC), "r");
    if (!ffmpeg->messages || pipe2(ends, O_CLOEXEC) != 0)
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
                         const char *const *arguments)
{
    *ffmpeg = (struct ffmpeg){.is_writer = output != NULL, .place = place, .path = path};
    int error = connect_and_spawn(ffmpeg, output, arguments);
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

    char message[MAX_MESSAGE] = "";
    (void)fseek(ffmpeg->messages, 0, SEEK_SET);
    bool complained = fgets(message, sizeof message, ffmpeg->messages);
    if (ok && !(strict && complained))
        return STATUS_OK;
    message[strcspn(message, "\n")] = '\0';
    return fail_with(ffmpeg->place, ffmpeg->is_writer ? STATUS_SYSTEM : STATUS_BAD_INPUT,
                     "ffmpeg cannot %s '%s': %s", verb_of(ffmpeg), ffmpeg->path,
                     complained ? message : "it failed and gave no reason");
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
    *ffmpeg = (struct ffmpeg){0};
}
