#include "io/stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arith.h"
#include "task.h"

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
    bool is_whole;
};

static void read_piece(struct task *task)
{
    struct piece *piece = (struct piece *)task;
    ssize_t got = pread(piece->descriptor, piece->bytes, piece->size, piece->offset);
    piece->is_whole = got == (ssize_t)piece->size;
}

/* Leaves the stream where it was, unless it gets all the bytes. */
static bool read_in_pieces(FILE *stream, char *bytes, size_t size, int count)
{
    off_t start = ftello(stream);
    struct stat info;
    if (fstat(fileno(stream), &info) != 0 || !S_ISREG(info.st_mode) || start < 0)
        return false;

    struct piece pieces[TASK_MAX_THREADS];
    size_t share = size / count;
    for (int i = count - 1; i >= 0; i--) {
        pieces[i] = (struct piece){
            .bytes = bytes + i * share,
            .size = i == count - 1 ? size - i * share : share,
            .offset = start + (off_t)(i * share),
            .descriptor = fileno(stream),
        };
        if (i > 0)
            task_start(&pieces[i].task, read_piece);
        else
            read_piece(&pieces[i].task);
    }
    bool is_whole = true;
    for (int i = 0; i < count; i++) {
        task_wait(&pieces[i].task);
        is_whole &= pieces[i].is_whole;
    }
    return is_whole && fseeko(stream, start + (off_t)size, SEEK_SET) == 0;
}

size_t stream_read(FILE *stream, void *bytes, size_t size)
{
    int count = min_of(size / MIN_PIECE_BYTES, task_limit(0));
    bool is_read = count > 1 && read_in_pieces(stream, bytes, size, count);
    return is_read ? size : fread(bytes, 1, size, stream);
}

bool stream_is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}
