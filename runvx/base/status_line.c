#include "base/status_line.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/clock.h"

#define ERASE    "\r\033[K"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON  "\033[?7h"

enum {
    MAX_LENGTH = 256,
    MARGIN = 3, /* the cursor, and the ^C that a terminal echoes */
    LONGEST_DRAWING_MS = 100,
};

static atomic_int terminal = -1;
static atomic_bool is_drawn, is_being_drawn;
static _Atomic uint64_t quiet_since;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_mid_line;

static bool is_smart_terminal(FILE *stream)
{
    const char *name = getenv("TERM");
    return name && strcmp(name, "dumb") != 0 && isatty(fileno(stream));
}

bool status_line_open(FILE *stream)
{
    quiet_since = clock_now();
    terminal = is_smart_terminal(stream) ? fileno(stream) : -1;
    return status_line_is_open();
}

bool status_line_is_open(void)
{
    return terminal >= 0;
}

/* Asked each time: a job may be sent to the background, and a forked child has other streams. */
static bool is_ours(int file)
{
    pid_t foreground = tcgetpgrp(file);
    return foreground > 0 ? foreground == getpgrp() : isatty(file);
}

/* False if a write would block, as it does after Ctrl-S. */
static bool is_ready(int file)
{
    return poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, 0) > 0;
}

static void erase(int file)
{
    if (atomic_exchange(&is_drawn, false) && is_ours(file))
        (void)!write(file, ERASE, strlen(ERASE));
}

/* How many bytes of the text fit on the line. No character has more columns than bytes. */
static int fitting_length(int file, const char *text)
{
    struct winsize size = {0};
    (void)ioctl(file, TIOCGWINSZ, &size);
    int room = size.ws_col > 0 ? max_of(size.ws_col - MARGIN, 0) : MAX_LENGTH;
    int length = 0;
    while (length < min_of(room, MAX_LENGTH) && (unsigned char)text[length] >= ' ')
        length++;
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

/* Wrapping is off for a terminal that does not tell its width. */
void status_line_draw(const char *text)
{
    pthread_mutex_lock(&lock);
    is_being_drawn = true;
    int file = terminal;
    if (file >= 0 && !is_mid_line && is_ours(file) && is_ready(file)) {
        char line[sizeof ERASE WRAP_OFF WRAP_ON + MAX_LENGTH];
        int length = snprintf(line, sizeof line, ERASE WRAP_OFF "%.*s" WRAP_ON,
                              fitting_length(file, text), text);
        is_drawn = true;
        (void)!write(file, line, length);
    }
    is_being_drawn = false;
    pthread_mutex_unlock(&lock);
}

void status_line_erase(void)
{
    pthread_mutex_lock(&lock);
    erase(terminal);
    pthread_mutex_unlock(&lock);
}

void status_line_close(void)
{
    pthread_mutex_lock(&lock);
    erase(atomic_exchange(&terminal, -1));
    pthread_mutex_unlock(&lock);
}

/* A pipe may lead to the terminal too, as through tee. */
static bool may_reach_terminal(FILE *stream)
{
    struct stat info;
    return isatty(fileno(stream)) || (fstat(fileno(stream), &info) == 0 && S_ISFIFO(info.st_mode));
}

void status_line_print(FILE *stream, const char *text)
{
    pthread_mutex_lock(&lock);
    bool is_beside = *text && status_line_is_open() && may_reach_terminal(stream);
    if (is_beside) {
        erase(terminal);
        is_mid_line = text[strlen(text) - 1] != '\n';
        quiet_since = clock_now();
    }
    (void)fputs(text, stream);
    (void)fflush(stream);
    pthread_mutex_unlock(&lock);
}

double status_line_quiet_time(void)
{
    uint64_t since = quiet_since;
    return (double)(clock_now() - since) / 1e9;
}

void status_line_expect_enter(void)
{
    pthread_mutex_lock(&lock);
    is_mid_line = false;
    pthread_mutex_unlock(&lock);
}

/* The wait has a limit, since the signal may have interrupted the drawing itself. */
void status_line_abandon(void)
{
    int file = atomic_exchange(&terminal, -1);
    for (int waited = 0; is_being_drawn && waited < LONGEST_DRAWING_MS; waited++)
        (void)poll(NULL, 0, 1);
    if (is_ready(file))
        erase(file);
}
