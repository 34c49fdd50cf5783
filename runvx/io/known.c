#include "io/known.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    START_BYTES = 512
};

/* The first bytes of a stream, with zeros after them. */
struct start {
    uint8_t bytes[START_BYTES + 1];
    size_t size;
    int descriptor; /* of a regular file, or -1 */
    off_t offset;   /* of the bytes in it */
};

static uint64_t number_at(const uint8_t *bytes, int size, bool is_big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

#define HOLDS(start, text) (memmem((start)->bytes, (start)->size, text, sizeof(text) - 1) != NULL)

/* Its first segment leads to another, or is a long one that says what it holds. */
static bool is_jpeg(const struct start *start)
{
    const uint8_t *bytes = start->bytes;
    size_t next = 4 + number_at(bytes + 4, 2, true);
    if (bytes[3] < 0xc0 || bytes[3] == 0xff || next < 6)
        return false;
    if (next + 2 <= start->size)
        return bytes[next] == 0xff && bytes[next + 1] >= 0xc0;
    return HOLDS(start, "JFIF\0") || HOLDS(start, "Exif\0") || HOLDS(start, "ICC_PROFILE") ||
           HOLDS(start, "ns.adobe.com") || HOLDS(start, "Photoshop");
}

/* By the size of its second header, and its one plane. */
static bool is_bmp(const struct start *start)
{
    uint64_t size = number_at(start->bytes + 14, 4, false);
    bool is_listed = size == 12 || size == 40 || size == 52 || size == 56 || size == 64 ||
                     size == 108 || size == 124;
    return is_listed && number_at(start->bytes + (size == 12 ? 22 : 26), 2, false) == 1;
}

/* Passes over white space and comments, of which there must be some, and a number above 0. */
static const char *after_number(const char *text)
{
    const char *at = text;
    while (isspace((unsigned char)*at) || *at == '#')
        at += *at == '#' ? strcspn(at, "\r\n") : 1;
    size_t digits = strspn(at, "0123456789");
    return at > text && digits > strspn(at, "0") ? at + digits : NULL;
}

static bool is_pnm(const struct start *start)
{
    int kind = start->bytes[1];
    if (kind == '7')
        return HOLDS(start, "\nENDHDR");
    const char *at = kind >= '1' && kind <= '6' ? (const char *)start->bytes + 2 : NULL;
    for (int i = kind == '1' || kind == '4' ? 2 : 3; at && i > 0; i--)
        at = after_number(at);
    return at && isspace((unsigned char)*at);
}

static bool is_pfm(const struct start *start)
{
    const char *at = after_number((const char *)start->bytes + 2);
    at = at ? after_number(at) : NULL;
    return at && isspace((unsigned char)*at) && strspn(at + 1, "+-.0123456789") > 0;
}

/* The first directory starts with the kind of the picture or with its width. */
static bool is_tiff(const struct start *start)
{
    bool is_big_endian = start->bytes[0] == 'M';
    uint64_t offset = number_at(start->bytes + 4, 4, is_big_endian);
    uint8_t directory[4] = {0};
    if (offset < 8)
        return false;
    if (offset + sizeof directory <= start->size)
        memcpy(directory, start->bytes + offset, sizeof directory);
    else if (start->descriptor < 0)
        return start->size == START_BYTES && offset % 2 == 0 && offset < 1 << 28;
    else if (pread(start->descriptor, directory, sizeof directory, start->offset + offset) < 0)
        return false;
    uint64_t tag = number_at(directory + 2, 2, is_big_endian);
    return number_at(directory, 2, is_big_endian) >= 3 && tag >= 254 && tag <= 256;
}

static bool is_matroska(const struct start *start)
{
    return HOLDS(start, "matroska") || HOLDS(start, "webm");
}

/* A pack header of MPEG-1 or of MPEG-2, then a system header. */
static bool is_mpeg(const struct start *start)
{
    return memcmp(start->bytes + 12, "\0\0\1\xbb", 4) == 0 ||
           memcmp(start->bytes + 14, "\0\0\1\xbb", 4) == 0;
}

/* The parameters of the pictures follow those of the sequence. */
static bool is_h264(const struct start *start)
{
    return HOLDS(start, "\0\0\0\1\x68");
}

/* By its flags, its level and the system that made it: Unix, Windows, macOS or an unknown one. */
static bool is_gzip(const struct start *start)
{
    int flags = start->bytes[3], level = start->bytes[8], system = start->bytes[9];
    bool has_name = flags == 8 && isgraph(start->bytes[10]);
    return flags < 32 && (level == 0 || level == 2 || level == 4) &&
           (system == 3 || system == 10 || system == 11 || system == 19 || system == 255 ||
            (system == 0 && has_name));
}

/* The frame's header has no reserved bit set and names no dictionary; a block follows it. */
static bool is_zstd(const struct start *start)
{
    static const int size_bytes[] = {0, 2, 4, 8};
    int flags = start->bytes[4], is_single = flags >> 5 & 1;
    int header = 5 + !is_single + (flags >> 6 ? size_bytes[flags >> 6] : is_single);
    uint64_t block = number_at(start->bytes + header, 3, false);
    return (flags & 0x1b) == 0 && (block >> 1 & 3) != 3 && block >> 3 > 0 && block >> 3 <= 1 << 17;
}

/* What a file starts with, in which ? is any byte, and a closer look if that is too little. */
struct signature {
    const char *pattern;
    size_t length, offset;
    bool (*confirms)(const struct start *start);
};

// clang-format off
#define STARTS(text)           {text, sizeof(text) - 1, 0, NULL}
#define STARTS_IF(text, check) {text, sizeof(text) - 1, 0, check}
#define HAS_AT(offset, text)   {text, sizeof(text) - 1, offset, NULL}

/* The first row that fits counts. */
static const struct row {
    struct known_format format;
    struct signature signatures[4];
} rows[] = {
    {{"a Git LFS pointer", KNOWN_POINTER, ""},
     {STARTS("version https://git-lfs.github.com/spec/"),
      STARTS("version https://hawser.github.com/spec/")}},

    {{"a PNG picture", KNOWN_PICTURE, ".png .apng "}, {STARTS("\x89PNG\r\n\x1a\n")}},
    {{"a JPEG picture", KNOWN_PICTURE, ".jpg .jpeg .jpe .jfif .mpo "},
     {STARTS_IF("\xff\xd8\xff", is_jpeg)}},
    {{"a BMP picture", KNOWN_PICTURE, ".bmp .dib "}, {STARTS_IF("BM", is_bmp)}},
    {{"a PFM picture", KNOWN_PICTURE, ".pfm "}, {STARTS_IF("Pf", is_pfm), STARTS_IF("PF", is_pfm)}},
    {{"a PNM picture", KNOWN_PICTURE, ".pnm .pbm .pgm .ppm .pam "},
     {STARTS_IF("P?\n", is_pnm), STARTS_IF("P?\r", is_pnm), STARTS_IF("P? ", is_pnm)}},
    {{"a TIFF picture", KNOWN_PICTURE, ".tif .tiff "},
     {STARTS_IF("II*\0", is_tiff), STARTS_IF("MM\0*", is_tiff),
      STARTS("II+\0\x08\0\0\0"), STARTS("MM\0+\0\x08\0\0")}},
    {{"a WebP picture", KNOWN_PICTURE, ".webp "}, {STARTS("RIFF????WEBPVP8")}},
    {{"an EXR picture", KNOWN_PICTURE, ".exr "}, {STARTS("v/1\1\2?\0\0")}},
    {{"an AVIF picture", KNOWN_PICTURE, ".avif "}, {STARTS("\0\0\0?ftypavi")}},
    {{"a HEIF picture", KNOWN_PICTURE, ".heic .heif "},
     {STARTS("\0\0\0?ftyphei"), STARTS("\0\0\0?ftypmif1")}},
    {{"a JPEG XL picture", KNOWN_PICTURE, ".jxl "}, {STARTS("\0\0\0\x0cJXL \r\n")}},
    {{"a JPEG 2000 picture", KNOWN_PICTURE, ".jp2 .j2k .j2c .jpx "},
     {STARTS("\0\0\0\x0cjP  \r\n"), STARTS("\xff\x4f\xff\x51\0??\?\0\0")}},
    {{"a Radiance picture", KNOWN_PICTURE, ".hdr "}, {STARTS("#?RADIANCE"), STARTS("#?RGBE\n")}},
    {{"a QOI picture", KNOWN_PICTURE, ".qoi "}, {STARTS("qoif\0\0?\?\0\0")}},
    {{"a Photoshop picture", KNOWN_PICTURE, ".psd "}, {STARTS("8BPS\0\1\0\0")}},
    {{"a Sun raster picture", KNOWN_PICTURE, ".ras "}, {STARTS("\x59\xa6\x6a\x95\0\0?\?\0\0")}},
    {{"a DPX picture", KNOWN_PICTURE, ".dpx "}, {STARTS("SDPX????V"), STARTS("XPDS????V")}},
    {{"a DICOM picture", KNOWN_PICTURE, ".dcm "}, {HAS_AT(128, "DICM\2\0")}},
    {{"a FITS picture", KNOWN_PICTURE, ".fits "}, {STARTS("SIMPLE  =  ")}},
    {{"a texture", KNOWN_PICTURE, ".dds .ktx .ktx2 "}, {STARTS("DDS |\0\0\0"), STARTS("\xabKTX ?\?\xbb")}},
    {{"a camera maker's picture", KNOWN_PICTURE, ".dng .cr2 .cr3 .nef .arw .orf .raf .rw2 "}, {{0}}},
    {{"a picture", KNOWN_PICTURE, ".tga .ico .pcx .sgi .xbm .xpm .svg .jls "}, {{0}}},

    {{"a Y4M video", KNOWN_VIDEO, ".y4m "}, {STARTS("YUV4MPEG2 ")}},
    {{"a GIF file", KNOWN_VIDEO, ".gif "}, {STARTS("GIF87a"), STARTS("GIF89a")}},
    {{"an AVI video", KNOWN_VIDEO, ".avi "}, {STARTS("RIFF????AVI LIST")}},
    {{"an MP4 or QuickTime video", KNOWN_VIDEO, ".mp4 .m4v .mov .3gp "}, {STARTS("\0\0\0?ftyp")}},
    {{"a Matroska video", KNOWN_VIDEO, ".mkv .webm "}, {STARTS_IF("\x1a\x45\xdf\xa3", is_matroska)}},
    {{"an MPEG video", KNOWN_VIDEO, ".mpg .mpeg .m2v .vob "}, {STARTS_IF("\0\0\1\xba", is_mpeg)}},
    {{"an MPEG transport stream", KNOWN_VIDEO, ".ts .mts .m2ts "},
     {STARTS("G@\x11?\0\x42\xf0"), STARTS("G@\0?\0\0\xb0\x0d")}},
    {{"an H.264 stream", KNOWN_VIDEO, ".h264 .264 "}, {STARTS_IF("\0\0\0\1\x67", is_h264)}},
    {{"an H.265 stream", KNOWN_VIDEO, ".h265 .265 .hevc "}, {STARTS("\0\0\0\1\x40\1\x0c?\xff\xff")}},
    {{"a Flash video", KNOWN_VIDEO, ".flv "}, {STARTS("FLV\1?\0\0\0\x09")}},
    {{"a Windows Media video", KNOWN_VIDEO, ".wmv .asf "}, {STARTS("\x30\x26\xb2\x75\x8e\x66\xcf\x11")}},
    {{"an Ogg file", KNOWN_VIDEO, ".ogv .ogg "}, {STARTS("OggS\0\2\0\0")}},
    {{"an IVF video", KNOWN_VIDEO, ".ivf "}, {STARTS("DKIF\0\0 \0")}},
    {{"a NUT video", KNOWN_VIDEO, ".nut "}, {STARTS("nut/multimedia")}},
    {{"a video", KNOWN_VIDEO, ".mjpg .mjpeg .mxf .obu "}, {{0}}},

    {{"a NumPy array", KNOWN_NUMPY, ".npy "}, {STARTS("\x93NUMPY?\0")}},
    {{"a table of text", KNOWN_TABLE, ".csv .tsv "}, {{0}}},
    {{"a file of checksums", KNOWN_CHECKSUMS, ".md5 "}, {{0}}},

    {{"a ZIP archive", KNOWN_PACKED, ".zip "}, {STARTS("PK\3\4?\0??\?\0")}},
    {{"an archive of NumPy arrays", KNOWN_PACKED, ".npz "}, {{0}}},
    {{"a tar archive", KNOWN_PACKED, ".tar "}, {HAS_AT(257, "ustar\0" "00"), HAS_AT(257, "ustar  \0")}},
    {{"a 7-Zip archive", KNOWN_PACKED, ".7z "}, {STARTS("7z\xbc\xaf\x27\x1c")}},
    {{"a RAR archive", KNOWN_PACKED, ".rar "}, {STARTS("Rar!\x1a\x07")}},
    {{"a gzip file", KNOWN_PACKED, ".gz .tgz "}, {STARTS_IF("\x1f\x8b\x08", is_gzip)}},
    {{"a bzip2 file", KNOWN_PACKED, ".bz2 "}, {STARTS("BZh?1AY&SY")}},
    {{"an xz file", KNOWN_PACKED, ".xz "}, {STARTS("\xfd" "7zXZ\0\0")}},
    {{"a Zstandard file", KNOWN_PACKED, ".zst "}, {STARTS_IF("\x28\xb5\x2f\xfd", is_zstd)}},
    {{"an LZ4 file", KNOWN_PACKED, ".lz4 "}, {STARTS("\x04\x22\x4d\x18\x64"), STARTS("\x04\x22\x4d\x18\x68")}},

    {{"an HDF5 file", KNOWN_OTHER, ".h5 .hdf5 "}, {STARTS("\x89HDF\r\n\x1a\n")}},
    {{"a MATLAB file", KNOWN_OTHER, ""}, {STARTS("MATLAB ?.? MAT-file")}},
    {{"a volume", KNOWN_OTHER, ".nii .nrrd .mha "}, {STARTS("NRRD000")}},
    {{"a point cloud", KNOWN_OTHER, ".ply .pcd "}, {STARTS("ply\nformat "), STARTS("# .PCD v")}},
    {{"a Parquet table", KNOWN_OTHER, ".parquet "}, {{0}}},
    {{"a file of a network", KNOWN_OTHER, ".onnx .pb .pt .pth .pkl .safetensors .tflite "}, {{0}}},
    {{"an optical flow file", KNOWN_OTHER, ".flo "}, {STARTS("PIEH?\?\0\0?\?\0\0")}},
    {{"a sound", KNOWN_OTHER, ".wav .mp3 .flac "}, {STARTS("RIFF????WAVE")}},
    {{"a PDF document", KNOWN_OTHER, ".pdf "}, {STARTS("%PDF-?.")}},
    {{"a web page", KNOWN_OTHER, ".html .htm "}, {STARTS("<!DOCTYPE html"), STARTS("<!doctype html")}},
    {{"a structured text", KNOWN_OTHER, ".json .xml .yaml .yml "}, {STARTS("<?xml version"), STARTS("%YAML:1.")}},
};
// clang-format on

bool known_has_ending(const char *name, const char *endings)
{
    char ending[16];
    const char *dot = strrchr(name, '.');
    return dot && snprintf(ending, sizeof ending, "%s ", dot) < (int)sizeof ending &&
           strcasestr(endings, ending);
}

const struct known_format *known_by_ending(const char *name)
{
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        if (known_has_ending(name, rows[i].format.endings))
            return &rows[i].format;
    }
    return NULL;
}

/* Whether the bytes fit the pattern, as far as both go. */
static bool agrees(const struct signature *signature, const struct start *start)
{
    for (size_t i = 0; i < signature->length && signature->offset + i < start->size; i++) {
        uint8_t wanted = signature->pattern[i];
        if (wanted != '?' && wanted != start->bytes[signature->offset + i])
            return false;
    }
    return signature->pattern;
}

static const struct known_format *identify(const struct start *start)
{
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        for (size_t j = 0; j < ARRAY_COUNT(rows->signatures); j++) {
            const struct signature *signature = &rows[i].signatures[j];
            if (signature->offset + signature->length <= start->size && agrees(signature, start) &&
                (!signature->confirms || signature->confirms(start)))
                return &rows[i].format;
        }
    }
    return NULL;
}

static bool wants_more(const struct start *start)
{
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        for (size_t j = 0; j < ARRAY_COUNT(rows->signatures); j++) {
            const struct signature *signature = &rows[i].signatures[j];
            if (signature->offset == 0 && agrees(signature, start) &&
                (signature->confirms || start->size < signature->length))
                return !identify(start);
        }
    }
    return false;
}

static void peek(FILE *stream, struct start *start)
{
    struct stat info;
    *start = (struct start){.descriptor = fileno(stream), .offset = ftello(stream)};
    if (start->offset >= 0 && fstat(start->descriptor, &info) == 0 && S_ISREG(info.st_mode)) {
        ssize_t got = pread(start->descriptor, start->bytes, START_BYTES, start->offset);
        start->size = got < 0 ? 0 : got;
        return;
    }

    start->descriptor = -1;
    for (int c; start->size < START_BYTES && wants_more(start) && (c = getc(stream)) != EOF;)
        start->bytes[start->size++] = c;
    for (size_t i = start->size; i > 0; i--)
        (void)ungetc(start->bytes[i - 1], stream);
}

const struct known_format *known_ahead(FILE *stream)
{
    struct start start;
    peek(stream, &start);
    return identify(&start);
}

enum status known_refuse_ending(struct place place, const char *path, const char *user)
{
    const struct known_format *known = known_by_ending(path);
    if (!known)
        return STATUS_OK;
    const char *advice = known->kind == KNOWN_CHECKSUMS
                             ? "it needs compare, with the option checksum"
                             : "raw data needs another ending, such as .raw";
    return fail_input(place, "'%s' is named as %s, which %s cannot use; %s", path, known->name,
                      user, advice);
}

static enum status fail_pointer(struct place place, const char *path)
{
    return fail_input(place, "'%s' is a Git LFS pointer, not the file itself; run `git lfs pull`",
                      path);
}

enum status known_refuse_ahead(struct place place, const char *path, FILE *stream, const char *user)
{
    const struct known_format *known = known_ahead(stream);
    if (!known)
        return STATUS_OK;
    if (known->kind == KNOWN_POINTER)
        return fail_pointer(place, path);
    return fail_input(place, "'%s' is %s, not raw data for %s; %s it first", path, known->name,
                      user, known->kind == KNOWN_PACKED ? "unpack" : "convert");
}

enum status known_refuse_pointer(struct place place, const char *path, FILE *stream)
{
    struct stat info;
    FILE *own =
        !stream && stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    const struct known_format *known = stream || own ? known_ahead(stream ? stream : own) : NULL;
    if (own)
        (void)fclose(own);
    return known && known->kind == KNOWN_POINTER ? fail_pointer(place, path) : STATUS_OK;
}
