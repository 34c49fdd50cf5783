#include "golden/length.h"

#include <ctype.h>
#include <sys/stat.h>

#include "base/arith.h"
#include "io/frames.h"
#include "io/known.h"
#include "io/npy_probe.h"
#include "transfer/tensor_access.h"
#include "transfer/value_file.h"

enum {
    UNKNOWN = -1
};

/* In whatever shape the file states. Counting stops after `most`. */
static int64_t count_pictures(struct place place, const char *path, int most)
{
    char *pattern = path_escape(path);
    struct frames_request request = {.place = place, .pattern = pattern, .is_probed = true};
    struct frame_source *source = NULL;
    struct frame frame = {0};
    bool is_well = pattern && frames_probe(place, pattern, true, &request.shape) == STATUS_OK &&
                   request.shape.format && frame_allocate(&frame, &request.shape) &&
                   source_open(&source, &request) == STATUS_OK;
    int64_t count = 0;
    for (bool has_frame = true; is_well && has_frame && count <= most; count += has_frame) {
        is_well = source_peek(source, &has_frame) == STATUS_OK &&
                  (!has_frame || source_read(source, &frame) == STATUS_OK);
    }
    source_close(&source);
    frame_free(&frame);
    free(pattern);
    return is_well ? count : UNKNOWN;
}

/* Frames are an axis more than the tensor has. */
static int64_t count_tensors(struct place place, const char *path, vx_reference tensor)
{
    struct data_file file = {.place = place, .name = path};
    struct npy_array array = {0};
    if (npy_probe_array(&file, &array) != STATUS_OK || !array.kind)
        return UNKNOWN;
    return array.rank > tensor_layout_of(tensor).rank ? (int64_t)array.dims[array.rank - 1] : 1;
}

/* Lines or words, of which empty ones do not count. */
static int64_t count_entries(const char *path, bool are_lines)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return UNKNOWN;
    int64_t count = 0;
    bool is_inside = false;
    for (int c; (c = getc(file)) != EOF;) {
        count += !is_inside && !isspace(c);
        is_inside = !isspace(c) || (is_inside && are_lines && c != '\n' && c != '\r');
    }
    (void)fclose(file);
    return count;
}

static int64_t count_frames(struct place place, const struct golden *golden, const char *path)
{
    const struct transfer *compare = golden->owner;
    if (strcmp(compare->kind, "CHECKSUM") == 0)
        return count_entries(path, true);
    switch (type_of(compare->request.object)) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        return count_pictures(place, path, golden->frames);
    case VX_TYPE_TENSOR:
        return count_tensors(place, path, compare->request.object);
    case VX_TYPE_SCALAR:
        return count_entries(path, value_file_takes_lines(compare->state));
    default:
        return 1;
    }
}

static off_t size_of(const char *path)
{
    struct stat info;
    return path && stat(path, &info) == 0 ? info.st_size : 0;
}

/* Raw frames of another size cannot be counted. Only a run that nothing cut short has them all. */
static bool may_be_longer(const struct golden *golden, off_t old, off_t new)
{
    off_t frame = max_of(new / golden->frames, 1);
    return old > new || (!golden->is_whole_run && old % frame != 0);
}

const char *golden_loss(const struct golden *golden, const char *old, const char *recorded)
{
    struct faults unheard = {0};
    struct place place = {.faults = &unheard};
    bool is_pointer = known_refuse_pointer(place, old, NULL) != STATUS_OK;
    int64_t count = count_frames(place, golden, old);
    faults_free(&unheard);
    if (is_pointer)
        return "it is a Git LFS pointer to a file which would be lost; run `git lfs pull`";

    bool is_clip = golden->owner->golden != GOLDEN_FRAME;
    bool is_longer = count == UNKNOWN
                         ? is_clip && may_be_longer(golden, size_of(old), size_of(recorded))
                         : count > golden->frames;
    return is_longer ? frames_left_out : NULL;
}
