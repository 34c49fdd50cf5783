#include "report/samples.h"

#include <endian.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <zlib.h>

static json_t *encode(const uint8_t *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    size_t words = packed_size / 8 + 1; /* printed whole, which is faster than a byte at a time */
    uint64_t *packed = calloc(words, 8);
    char *text = malloc(16 * words + 1);
    json_t *string = NULL;
    if (packed && text &&
        compress2((Bytef *)packed, &packed_size, bytes, size, Z_BEST_SPEED) == Z_OK) {
        for (size_t i = 0; 8 * i < packed_size; i++)
            (void)snprintf(text + 16 * i, 17, "%016" PRIx64, be64toh(packed[i]));
        string = json_stringn_nocheck(text, 2 * packed_size);
    }
    free(text);
    free(packed);
    return string;
}

static json_t *bytes_of(const struct frame *frame)
{
    size_t size = frame_bytes(&frame->shape);
    uint8_t *bytes = malloc(size), *end = bytes;
    if (!bytes)
        return NULL;
    for (int p = 0; p < frame_plane_count(frame->shape.format); p++) {
        struct plane_shape plane = frame_plane(&frame->shape, p);
        for (int y = 0; y < plane.height; y++)
            end = mempcpy(end, frame_row(frame, p, y), plane.row_bytes);
    }
    json_t *string = encode(bytes, size);
    free(bytes);
    return string;
}

static json_t *channel_of(const struct frame_shape *shape, int index)
{
    struct channel_shape channel = frame_channel(shape, index);
    json_int_t offset = 0;
    for (int p = 0; p < channel.plane; p++)
        offset += frame_plane(shape, p).row_bytes * frame_plane(shape, p).height;
    return json_pack("{ss# sI sI si si si si si si}", "name", shape->format->channels + index, 1,
                     "offset", offset, "rowBytes",
                     (json_int_t)frame_plane(shape, channel.plane).row_bytes, "first",
                     channel.first, "step", channel.step, "width", channel.width, "height",
                     channel.height, "xShift", channel.x_shift, "yShift", channel.y_shift);
}

/* As a DataView's methods spell it. */
static const char *kind_of(const struct frame_format *format)
{
    if (frame_is_float(format))
        return "Float";
    bool is_signed = format->sample_type == VX_TYPE_INT16 || format->sample_type == VX_TYPE_INT32;
    return is_signed ? "Int" : "Uint";
}

bool print_samples(FILE *out, const char *stem, const struct compared_images *images,
                   const struct display_scale *scale)
{
    const struct frame_shape *shape = &images->actual->shape;
    json_t *channels = json_array();
    bool is_whole = true;
    for (int i = 0; shape->format->channels[i]; i++)
        is_whole &= json_array_append_new(channels, channel_of(shape, i)) == 0;
    struct text legend = {0};
    display_describe(&legend, shape->format, scale);
    json_t *samples =
        json_pack("{ss ss ss ss si so so so}", "stem", stem, "legend", text_string(&legend),
                  "format", shape->format->name, "kind", kind_of(shape->format), "bits",
                  shape->format->sample_bits, "channels", channels, "expected",
                  bytes_of(images->expected), "actual", bytes_of(images->actual));
    is_whole &= samples && !legend.failed;
    text_free(&legend);

    (void)fputs("receiveSamples(", out);
    (void)json_dumpf(samples, out, JSON_COMPACT);
    (void)fputs(");\n", out);
    json_decref(samples);
    return is_whole;
}
