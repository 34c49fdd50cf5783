#include "io/stream.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/crew.h"

enum {
    BUFFER_BYTES = 64 << 10,
    PIPE_BYTES = 1 << 20,
    PIECE_BYTES = 128 << 10,
    MIN_SHARED_BYTES = 1 << 20, /* half of it takes as long to copy as a thread does to wake */
};

int stream_skip_padding(FILE *stream)
{
    int c;
    do {
        c = getc(stream);
    } while (isspace(c) || c == 0);
    return ungetc(c, stream);
}

/* aligned_alloc() would leave scraps that fragment the heap, over a long sequence of files. */
void *stream_enlarge_buffer(FILE *stream)
{
    char *buffer = malloc(BUFFER_BYTES + STREAM_ALIGNMENT);
    if (buffer)
        (void)setvbuf(stream, stream_align(buffer), _IOFBF, BUFFER_BYTES);
    return buffer;
}

void stream_enlarge_pipe(int descriptor)
{
    (void)fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
}

/* Some bytes of a file, and as many in memory. */
struct span {
    char *bytes;
    size_t size, piece_size;
    off_t offset;
    int descriptor;
    atomic_bool has_failed;
};

static void read_piece(void *context, int piece)
{
    struct span *span = context;
    size_t at = piece * span->piece_size;
    ssize_t size = min_of(span->size - at, span->piece_size);
    if (pread(span->descriptor, span->bytes + at, size, span->offset + (off_t)at) != size)
        span->has_failed = true;
}

/* Through a buffer that stays in the processor's cache. */
static void match_piece(void *context, int piece)
{
    struct span *span = context;
    _Alignas(STREAM_ALIGNMENT) char buffer[BUFFER_BYTES];
    size_t start = piece * span->piece_size, end = min_of(start + span->piece_size, span->size);
    for (size_t at = start; at < end && !span->has_failed; at += sizeof buffer) {
        ssize_t size = min_of(end - at, sizeof buffer);
        if (pread(span->descriptor, buffer, size, span->offset + (off_t)at) != size ||
            memcmp(buffer, span->bytes + at, size) != 0)
            span->has_failed = true;
    }
}

/* Leaves the stream where it was, unless every piece is done. */
static bool share_out(FILE *stream, void *bytes, size_t size, void (*run)(void *, int))
{
    struct span span = {
        .bytes = bytes,
        .size = size,
        .piece_size = size < MIN_SHARED_BYTES ? MIN_SHARED_BYTES : PIECE_BYTES,
        .offset = ftello(stream),
        .descriptor = fileno(stream),
    };
    struct stat info;
    if (fstat(span.descriptor, &info) != 0 || !S_ISREG(info.st_mode) || span.offset < 0)
        return false;
    crew_share(divide_up(size, span.piece_size), run, &span);
    return !span.has_failed && fseeko(stream, span.offset + (off_t)size, SEEK_SET) == 0;
}

size_t stream_read(FILE *stream, void *bytes, size_t size)
{
    bool is_read = size >= MIN_SHARED_BYTES && share_out(stream, bytes, size, read_piece);
    return is_read ? size : fread(bytes, 1, size, stream);
}

bool stream_skip_equal(FILE *stream, const void *bytes, size_t size)
{
    return share_out(stream, (void *)bytes, size, match_piece);
}

bool stream_is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
