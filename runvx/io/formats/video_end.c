/* Two kinds of video that ffmpeg reads up to a cut without a word. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/arith.h"
#include "io/formats/video.h"

enum {
    TS_SYNC = 0x47,
    TS_PACKET = 188,
    M2TS_PREFIX = 4, /* a time stamp before each packet */
};

/* An empty block, and then the trailer. Some programs leave that out, and some pad it. */
static bool gif_is_cut(int descriptor, off_t size)
{
    char end[64];
    ssize_t got = pread(descriptor, end, sizeof end, max_of(size - (off_t)sizeof end, 0));
    return got > 0 && end[got - 1] != 0 && !memmem(end, got, "\0;", 2);
}

static bool has_packets(const uint8_t *start, size_t prefix)
{
    size_t step = prefix + TS_PACKET;
    return start[prefix] == TS_SYNC && start[prefix + step] == TS_SYNC &&
           start[prefix + 2 * step] == TS_SYNC;
}

static bool is_cut(int descriptor, off_t size)
{
    uint8_t start[3 * TS_PACKET] = {0};
    if (pread(descriptor, start, sizeof start, 0) < 0)
        return false;
    if (memcmp(start, "GIF8", 4) == 0)
        return gif_is_cut(descriptor, size);
    if (has_packets(start, 0))
        return size % TS_PACKET != 0;
    return has_packets(start, M2TS_PREFIX) && size % (M2TS_PREFIX + TS_PACKET) != 0;
}

enum status video_check_end(const struct frame_file *file, const char *path)
{
    struct stat info;
    bool is_regular = stat(path, &info) == 0 && S_ISREG(info.st_mode);
    int descriptor = is_regular ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return STATUS_OK;
    bool is_whole = !is_cut(descriptor, info.st_size);
    close(descriptor);
    return is_whole
               ? STATUS_OK
               : fail_input(file->request->place, "'%s' is damaged: it ends too soon", file->path);
}
