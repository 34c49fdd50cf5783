#include "io/stream.h"

#include <fcntl.h>
#include <stdlib.h>

enum {
    BUFFER_BYTES = 64 << 10,
    PIPE_BYTES = 1 << 20,
};

void *stream_enlarge_buffer(FILE *stream)
{
    char *buffer = aligned_alloc(STREAM_ALIGNMENT, BUFFER_BYTES);
    if (buffer)
        (void)setvbuf(stream, buffer, _IOFBF, BUFFER_BYTES);
    return buffer;
}

void stream_enlarge_pipe(int descriptor)
{
    (void)fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
}

bool stream_is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
