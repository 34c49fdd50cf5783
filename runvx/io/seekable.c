#include "io/seekable.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/arith.h"

static FILE *open_memory(void)
{
    return fdopen(memfd_create("picture", MFD_CLOEXEC), "r+b");
}

static bool copy_rest(FILE *to, FILE *from)
{
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, from)) > 0;)
        (void)fwrite(block, 1, size, to);
    return !ferror(from) && fflush(to) == 0 && !ferror(to);
}

enum status seekable_to_read(struct seekable *seekable, struct frame_file *file)
{
    struct stat info;
    if (fstat(fileno(file->stream), &info) != 0 || !S_ISREG(info.st_mode)) {
        FILE *memory = open_memory();
        if (!memory || !copy_rest(memory, file->stream) || fseeko(memory, 0, SEEK_SET) != 0) {
            enum status status =
                fail_file(file->request->place, STATUS_BAD_INPUT, "read", file->path);
            if (memory)
                (void)fclose(memory);
            return status;
        }
        if (file->stream != stdin)
            (void)fclose(file->stream);
        file->stream = memory;
    }
    *seekable =
        (struct seekable){.descriptor = fileno(file->stream), .start = ftello(file->stream)};
    return STATUS_OK;
}

enum status seekable_to_write(struct seekable *seekable, struct frame_file *file)
{
    FILE *own = output_is_temporary(file->output) ? fopen(output_latest(file->path), "r+be")
                                                  : open_memory();
    if (!own)
        return fail_file(file->request->place, STATUS_SYSTEM, "write", file->path);
    *seekable = (struct seekable){.descriptor = fileno(own), .own = own};
    return STATUS_OK;
}

static size_t move(struct seekable *seekable, uint64_t offset, char *bytes, size_t size,
                   bool writes)
{
    size_t done = 0;
    while (done < size && offset < INT64_MAX / 2) {
        off_t at = seekable->start + (off_t)(offset + done);
        ssize_t count = writes ? pwrite(seekable->descriptor, bytes + done, size - done, at)
                               : pread(seekable->descriptor, bytes + done, size - done, at);
        if (count < 0)
            seekable->error = errno;
        if (count <= 0)
            break;
        done += count;
        seekable->reached = max_of(seekable->reached, offset + done);
    }
    return done;
}

size_t seekable_read(struct seekable *seekable, uint64_t offset, void *bytes, size_t size)
{
    size_t done = move(seekable, offset, bytes, size, false);
    seekable->is_cut |= done < size;
    return done;
}

size_t seekable_write(struct seekable *seekable, uint64_t offset, const void *bytes, size_t size)
{
    return move(seekable, offset, (char *)bytes, size, true);
}

uint64_t seekable_size(const struct seekable *seekable)
{
    struct stat info;
    return fstat(seekable->descriptor, &info) == 0 ? max_of(info.st_size - seekable->start, 0) : 0;
}

void seekable_pass(const struct seekable *seekable, struct frame_file *file)
{
    (void)fseeko(file->stream, seekable->start + (off_t)seekable->reached, SEEK_SET);
}

enum status seekable_damaged(const struct seekable *seekable, const struct frame_file *file,
                             const char *reason)
{
    errno = seekable->error;
    if (errno)
        return fail_file(file->request->place, STATUS_BAD_INPUT, "read", file->path);
    return file_damaged(file, seekable->is_cut ? "it ends too soon" : reason);
}

enum status seekable_unwritable(const struct seekable *seekable, const struct frame_file *file,
                                const char *reason)
{
    errno = seekable->error;
    return errno ? fail_file(file->request->place, STATUS_SYSTEM, "write", file->path)
                 : file_unwritable(file, reason);
}

enum status seekable_finish(struct seekable *seekable, struct frame_file *file)
{
    if (output_is_temporary(file->output) || copy_rest(file->stream, seekable->own))
        return STATUS_OK;
    return fail_file(file->request->place, STATUS_SYSTEM, "write", file->path);
}

void seekable_close(struct seekable *seekable)
{
    if (seekable->own)
        (void)fclose(seekable->own);
    seekable->own = NULL;
}
