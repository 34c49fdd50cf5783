#include "run/view/player.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long ffplay may go without reading, in milliseconds, before it is left behind. */
enum {
    FRAME_PATIENCE = 10,
    LAST_PATIENCE = 2000, /* a short run ends before ffplay has started */
};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool player_wants_frames(const struct player *player)
{
    return !player->has_gone && (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"));
}

/* Returns an errno value. The child outlives the run, so it keeps none of its streams open. */
static int spawn(pid_t *pid, int input, const struct frame_shape *shape, const char *title)
{
    char size[32];
    (void)snprintf(size, sizeof size, "%dx%d", shape->width, shape->height);
    const char *argv[] = {"ffplay", "-window_title", title,           "-probesize", "32",
                          "-f",     "rawvideo",      "-pixel_format", "rgb24",      "-video_size",
                          size,     "-framerate",    "240",           "pipe:0",     NULL};

    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    for (int stream = STDOUT_FILENO; !error && stream <= STDERR_FILENO; stream++)
        error = posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawnp(pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Unlike a pipe, a socket can be written to without the risk of SIGPIPE. */
static int start(struct player *player, const struct frame_shape *shape, const char *title)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    pid_t pid = 0;
    int error = spawn(&pid, ends[1], shape, title);
    close(ends[1]);
    if (error)
        close(ends[0]);
    else
        *player = (struct player){.pid = pid, .socket = ends[0], .shape = *shape};
    return error;
}

static void disconnect(struct player *player, bool closes_window)
{
    if (player->pid) {
        close(player->socket);
        if (closes_window)
            kill(player->pid, SIGKILL);
        waitpid(player->pid, NULL, closes_window ? 0 : WNOHANG);
    }
    frame_free(&player->sending);
    frame_free(&player->waiting);
    *player = (struct player){.has_gone = true};
}

static void send_frames(struct player *player, int patience)
{
    struct pollfd ready = {.fd = player->socket, .events = POLLOUT};
    while (player->sending.storage && poll(&ready, 1, patience) > 0) {
        size_t size = frame_bytes(&player->shape);
        ssize_t sent = send(player->socket, player->sending.planes[0] + player->sent,
                            size - player->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0) {
            if (errno != EAGAIN && errno != EINTR)
                disconnect(player, true);
            return;
        }
        player->sent += sent;
        if (player->sent == size) {
            frame_free(&player->sending);
            player->sending = player->waiting;
            player->waiting = (struct frame){0};
            player->sent = 0;
        }
    }
}

void player_show(struct player *player, struct frame *canvas, const char *title, struct place place)
{
    const struct frame_shape *shape = &canvas->shape;
    if (shape->width != player->shape.width || shape->height != player->shape.height)
        disconnect(player, true);
    int error = player->pid ? 0 : start(player, shape, title);
    if (error) {
        warn_at(place, "cannot show '%s', because ffplay did not start: %s; --view-dir saves views",
                title, strerror(error));
        player->has_gone = true;
        return;
    }

    struct frame *slot = player->sending.storage ? &player->waiting : &player->sending;
    frame_free(slot);
    *slot = *canvas;
    *canvas = (struct frame){0};
    send_frames(player, FRAME_PATIENCE);
}

void player_linger(struct player *player, int milliseconds)
{
    send_frames(player, milliseconds);
    /* With no events asked for, only the closing of the window ends this early. */
    if (player->pid)
        (void)poll(&(struct pollfd){.fd = player->socket}, 1, milliseconds);
}

void player_leave(struct player *player)
{
    send_frames(player, LAST_PATIENCE);
    disconnect(player, false);
}
