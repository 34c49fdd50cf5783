#include "io/stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/task.h"

enum {
    BUFFER_BYTES = 64 << 10,
    PIPE_BYTES = 1 << 20,
    MIN_PIECE_BYTES = 512 << 10, /* takes about as long to copy as a thread does to wake */
};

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

struct piece {
    struct task task;
    char *bytes;
    size_t size;
    off_t offset;
    int descriptor;
    bool is_done;
};

static void read_piece(struct task *task)
{
    struct piece *piece = (struct piece *)task;
    ssize_t got = pread(piece->descriptor, piece->bytes, piece->size, piece->offset);
    piece->is_done = got == (ssize_t)piece->size;
}

/* Through a buffer that stays in the processor's cache. */
static void match_piece(struct task *task)
{
    struct piece *piece = (struct piece *)task;
    _Alignas(STREAM_ALIGNMENT) char buffer[BUFFER_BYTES];
    for (size_t at = 0; at < piece->size; at += sizeof buffer) {
        ssize_t size = min_of(piece->size - at, sizeof buffer);
        if (pread(piece->descriptor, buffer, size, piece->offset + (off_t)at) != size ||
            memcmp(buffer, piece->bytes + at, size) != 0)
            return;
    }
    piece->is_done = true;
}

static int count_pieces(size_t size)
{
    return max_of(1, min_of(size / MIN_PIECE_BYTES, task_limit(0)));
}

/* Leaves the stream where it was, unless every piece is done. */
static bool share_out(FILE *stream, void *bytes, size_t size, void (*run)(struct task *task))
{
    off_t start = ftello(stream);
    struct stat info;
    if (fstat(fileno(stream), &info) != 0 || !S_ISREG(info.st_mode) || start < 0)
        return false;

    struct piece pieces[TASK_MAX_THREADS];
    int count = count_pieces(size);
    size_t share = size / count;
    for (int i = count - 1; i >= 0; i--) {
        pieces[i] = (struct piece){
            .bytes = (char *)bytes + i * share,
            .size = i == count - 1 ? size - i * share : share,
            .offset = start + (off_t)(i * share),
            .descriptor = fileno(stream),
        };
        if (i > 0)
            task_start(&pieces[i].task, run);
        else
            run(&pieces[i].task);
    }
    bool are_done = true;
    for (int i = 0; i < count; i++) {
        task_wait(&pieces[i].task);
        are_done &= pieces[i].is_done;
    }
    return are_done && fseeko(stream, start + (off_t)size, SEEK_SET) == 0;
}

size_t stream_read(FILE *stream, void *bytes, size_t size)
{
    bool is_read = count_pieces(size) > 1 && share_out(stream, bytes, size, read_piece);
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
