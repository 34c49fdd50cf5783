#include "golden/length.h"

#include <sys/stat.h>

#include "io/formats/npy.h"
#include "io/frames.h"
#include "io/known.h"
#include "transfer/tensor_access.h"

enum {
    UNKNOWN = -1
};

/* In whatever shape the file states. Counting stops after `most`. */
static int64_t count_pictures(struct place place, const char *path, int most)
{
    char *pattern = path_resolve(path, "", "");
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
    FILE *stream = NULL;
    bool is_npy = data_file_open(&file, &stream) == STATUS_OK &&
                  npy_read_header(stream, &file, &array) == STATUS_OK;
    data_file_close(&stream);
    if (!is_npy)
        return UNKNOWN;
    return array.rank > tensor_layout_of(tensor).rank ? (int64_t)array.dims[array.rank - 1] : 1;
}

static off_t size_of(const char *path)
{
    struct stat info;
    return path && stat(path, &info) == 0 ? info.st_size : 0;
}

bool golden_may_be_longer(const struct transfer *compare, const char *old, const char *recorded,
                          int frames)
{
    struct faults unheard = {0};
    struct place place = {.faults = &unheard};
    vx_enum type = type_of(compare->request.object);
    int64_t count = UNKNOWN;
    if (known_refuse_pointer(place, old, NULL) != STATUS_OK)
        count = INT64_MAX;
    else if (type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID)
        count = count_pictures(place, old, frames);
    else if (type == VX_TYPE_TENSOR)
        count = count_tensors(place, old, compare->request.object);
    faults_free(&unheard);

    if (count != UNKNOWN)
        return count > frames;
    return compare->golden != GOLDEN_FRAME && size_of(old) > size_of(recorded);
}
