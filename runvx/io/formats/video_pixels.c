/* The pixel formats in which frames pass to and from ffmpeg, under its names for them. */
#include <string.h>

#include "io/formats/video.h"
#include "io/stored.h"

// clang-format off
static const struct {
    const char *name;
    struct frame_format format;
} named_formats[] = {
    {"rgb24",      {"RGB2", VX_TYPE_UINT8,    8, "RGB",  {"RGB"},         0, 0}},
    {"rgba",       {"RGBA", VX_TYPE_UINT8,    8, "RGBA", {"RGBA"},        0, 0}},
    {"rgb48le",    {"RGB4", VX_TYPE_UINT16,  16, "RGB",  {"RGB"},         0, 0}},
    {"rgba64le",   {"RGBA", VX_TYPE_UINT16,  16, "RGBA", {"RGBA"},        0, 0}},
    {"ya8",        {"LA",   VX_TYPE_UINT8,    8, "LA",   {"LA"},          0, 0}},
    {"ya16le",     {"LA",   VX_TYPE_UINT16,  16, "LA",   {"LA"},          0, 0}},
    {"grayf32le",  {"F032", VX_TYPE_FLOAT32, 32, "L",    {"L"},           0, 0}},
    {"gbrpf32le",  {"GBR",  VX_TYPE_FLOAT32, 32, "RGB",  {"G", "B", "R"}, 0, 0}},
};

static const struct frame_format deep_gbr =
    {"GBR", VX_TYPE_UINT16, 16, "RGB", {"G", "B", "R"}, 0, 0};
// clang-format on

const struct frame_format *video_pixels_named(const char *name, int *depth)
{
    for (size_t i = 0; i < ARRAY_COUNT(named_formats); i++) {
        *depth = named_formats[i].format.sample_bits;
        if (strcmp(name, named_formats[i].name) == 0)
            return &named_formats[i].format;
    }
    const char *digits = strpbrk(name + 3, "py");
    long bits = digits ? strtol(digits + 1, NULL, 10) : 0;
    *depth = bits > 8 && bits <= 16 ? (int)bits : 8;
    if (strstr(name, "gbrp"))
        return *depth > 8 ? &deep_gbr : NULL;
    if (strstr(name, "gray"))
        return stored_planar(1, 0, 0, *depth);
    return stored_planar(3, !strstr(name, "444"), strstr(name, "420") != NULL, *depth);
}

const char *video_pixels_for(const struct frame_format *image)
{
    static const char *const by_halvings[] = {"yuv444p", "yuv422p", "yuv420p"};
    if (frame_padding(image))
        return "yuv420p10le";
    if (frame_is_yuv(image))
        return by_halvings[image->x_shift + image->y_shift];
    for (size_t i = 0; i < ARRAY_COUNT(named_formats); i++) {
        const struct frame_format *format = &named_formats[i].format;
        if (format->sample_type == image->sample_type &&
            strcmp(format->channels, image->channels) == 0)
            return named_formats[i].name;
    }
    return "gray";
}
