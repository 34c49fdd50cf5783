#include "io/formats/exr_rgba.h"

#include <OpenEXR/ImfCRgbaFile.h>

#include "io/lazy.h"

// clang-format off
#define RGBA_FUNCTIONS(X)                                                \
    X(ImfOpenInputFile) X(ImfInputSetFrameBuffer) X(ImfInputReadPixels)  \
    X(ImfCloseInputFile) X(ImfErrorMessage)
// clang-format on

LAZY_LIBRARY(librgba, SONAME_OpenEXR, RGBA_FUNCTIONS);

/* The C interface of the C++ library opens a file by its name, and gives four halves a pixel. */
static bool read_pixels(int descriptor, int left, int top, const struct picture *picture,
                        ImfRgba *pixels)
{
    char name[32];
    (void)snprintf(name, sizeof name, "/proc/self/fd/%d", descriptor);
    ImfInputFile *input = librgba.ImfOpenInputFile(name);
    if (!input)
        return false;
    uintptr_t origin = (uintptr_t)pixels - ((int64_t)top * picture->width + left) * sizeof *pixels;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it wants the address of (0, 0), inside or not
    bool is_read = librgba.ImfInputSetFrameBuffer(input, (ImfRgba *)origin, 1, picture->width) &&
                   librgba.ImfInputReadPixels(input, top, top + picture->height - 1);
    librgba.ImfCloseInputFile(input);
    return is_read;
}

enum status exr_read_rgba(struct frame_file *file, const struct seekable *bytes, int left, int top,
                          struct picture *picture)
{
    struct place place = file->request->place;
    if (bytes->start > 0)
        return fail_input(place, "'%s': an EXR picture with a loss must start its file",
                          file->path);
    enum status status = lazy_load(&librgba_library, place, file->path);
    if (status != STATUS_OK)
        return status;
    size_t count = (size_t)picture->width * picture->height;
    ImfRgba *pixels = calloc(count, sizeof *pixels);
    if (!pixels)
        return fail_memory(place);
    if (!read_pixels(bytes->descriptor, left, top, picture, pixels))
        status = file_damaged(file, librgba.ImfErrorMessage());

    ImfHalf *to = picture->samples;
    for (size_t i = 0; i < count; i++) {
        *to++ = pixels[i].r;
        if (picture->channels >= 3) {
            *to++ = pixels[i].g;
            *to++ = pixels[i].b;
        }
        if (picture->channels % 2 == 0)
            *to++ = pixels[i].a;
    }
    free(pixels);
    return status;
}
