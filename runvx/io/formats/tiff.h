/* What reading and writing TIFF share: libtiff, and an open file of its. */
#pragma once

#include <tiffio.h>

#include "io/lazy.h"
#include "io/seekable.h"

// clang-format off
#define TIFF_FUNCTIONS(X)                                                                         \
    X(TIFFOpenOptionsAlloc) X(TIFFOpenOptionsFree) X(TIFFOpenOptionsSetErrorHandlerExtR)          \
    X(TIFFOpenOptionsSetWarningHandlerExtR) X(TIFFClientOpenExt) X(TIFFCleanup) X(TIFFGetField)   \
    X(TIFFGetFieldDefaulted) X(TIFFSetField) X(TIFFLastDirectory) X(TIFFReadDirectory)            \
    X(TIFFCurrentDirOffset) X(TIFFSetSubDirectory) X(TIFFIsTiled) X(TIFFIsCODECConfigured)        \
    X(TIFFGetStrileOffset) X(TIFFGetStrileByteCount) X(TIFFReadEncodedStrip)                      \
    X(TIFFReadEncodedTile) X(TIFFRGBAImageBegin) X(TIFFRGBAImageGet) X(TIFFRGBAImageEnd)          \
    X(TIFFWriteEncodedStrip) X(TIFFWriteDirectory)
// clang-format on

extern struct libtiff {
    TIFF_FUNCTIONS(LAZY_POINTER)
} libtiff;

struct tiff {
    struct pages pages;
    TIFF *handle;
    struct seekable bytes;
    uint64_t position;
    bool is_decoding;  /* pixels, so that a warning means that some are made up */
    char message[200]; /* the first complaint since it was emptied */
};

/* Decodes the page whose directory is the current one. */
enum status tiff_decode_page(struct frame_file *file, struct tiff *tiff, struct picture *picture);
