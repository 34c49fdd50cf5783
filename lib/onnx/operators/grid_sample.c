/* GridSample: each tap is a gather of whole pixels, and the taps are mixed an axis at a time. */
#include "onnx/operators.h"

enum {
    MAX_SAMPLED_AXES = 3,
    MAX_TAPS = 4,
};

struct sampler {
    tensor_id pixels; /* [all pixels, channels] */
    int axes, taps;
    struct {
        tensor_id length;
        tensor_id indices[MAX_TAPS]; /* negative outside */
        tensor_id weights[MAX_TAPS];
    } along[MAX_SAMPLED_AXES];
};

static tensor_id index_of_tap(struct importer *im, tensor_id first, int tap, int64_t length)
{
    bool is_aligned = int_attribute(im, "align_corners", 0);
    tensor_id offset = integer(im, VX_TYPE_INT32, tap), n = integer(im, VX_TYPE_INT32, length);
    if (attribute_is(im, "padding_mode", "border"))
        return MAP(im, VX_TYPE_INT32, "first, tap, n: clamp(first + tap, 0, n - 1)", first, offset,
                   n);
    if (!attribute_is(im, "padding_mode", "reflection"))
        return MAP(im, VX_TYPE_INT32, "first, tap, n: first + tap < n ? first + tap : -1", first,
                   offset, n);
    tensor_id period = integer(im, VX_TYPE_INT32, 2 * (length - is_aligned));
    tensor_id phase =
        MAP(im, VX_TYPE_INT32, "first, tap, period: (first + tap) % period", first, offset, period);
    return MAP(im, VX_TYPE_INT32, "phase, n, last: phase < n ? phase : last - phase", phase, n,
               integer(im, VX_TYPE_INT32, 2 * length - 1 - is_aligned));
}

static void find_taps(struct importer *im, struct sampler *sampler, int axis, tensor_id coordinates,
                      int64_t length)
{
    tensor_id place = MAP(im, VX_TYPE_FLOAT32,
                          int_attribute(im, "align_corners", 0) ? "g, n: (g + 1) / 2 * (n - 1)"
                                                                : "g, n: ((g + 1) * n - 1) / 2",
                          coordinates, real(im, (float)length));
    tensor_id first =
        MAP(im, VX_TYPE_INT32,
            sampler->taps == 1 ? "place: _coordinate(place)" : "place: _coordinate(floor(place))",
            place);
    sampler->along[axis].length = integer(im, VX_TYPE_INT32, length);
    for (int i = 0; i < sampler->taps; i++) {
        int tap = i - (sampler->taps == MAX_TAPS);
        sampler->along[axis].indices[i] = index_of_tap(im, first, tap, length);
        if (sampler->taps > 1)
            sampler->along[axis].weights[i] =
                MAP(im, VX_TYPE_FLOAT32,
                    sampler->taps == MAX_TAPS
                        ? "place, tap: _cubic_weight(abs(place - floor(place) - tap))"
                        : "place, tap: 1 - abs(place - floor(place) - tap)",
                    place, real(im, (float)tap));
    }
}

/* `line` counts the pixels of the axes before this one, and is negative outside. */
static tensor_id sample(struct importer *im, const struct sampler *sampler, int axis,
                        tensor_id line)
{
    if (axis == sampler->axes) {
        struct extents shape = shape_of(im, line);
        shape.rank -= shape.rank > 0;
        return gather(im, sampler->pixels, 0, reshape(im, line, shape));
    }
    tensor_id total = 0;
    for (int i = 0; i < sampler->taps; i++) {
        tensor_id next = MAP(im, VX_TYPE_INT32,
                             "line, i, n: line < 0 || i < 0 ? -0x80000000 : wrap_s32(line * n + i)",
                             line, sampler->along[axis].indices[i], sampler->along[axis].length);
        tensor_id part = sample(im, sampler, axis + 1, next),
                  weight = sampler->along[axis].weights[i];
        total = sampler->taps == 1 ? part
                : i == 0           ? MAP(im, VX_TYPE_FLOAT32, "a, b: a * b", part, weight)
                         : MAP(im, VX_TYPE_FLOAT32, "v, weight, total: fma(v, weight, total)", part,
                               weight, total);
    }
    return total;
}

tensor_id import_grid_sample(struct importer *im)
{
    tensor_id image = input(im, 0), grid = input(im, 1);
    struct extents shape = shape_of(im, image), places = shape_of(im, grid);
    int last = shape.rank - 1;
    if (!require_rank(im, image, 3, 2 + MAX_SAMPLED_AXES) ||
        !require_type(im, grid, VX_TYPE_FLOAT32))
        return 0;
    if (places.rank != shape.rank || places.at[0] != shape.at[0] ||
        places.at[last] != shape.rank - 2)
        return refuse(im, "a grid of %s does not suit an input of %s", extents_text(places).text,
                      extents_text(shape).text);

    bool is_cubic = attribute_is(im, "mode", "cubic") || attribute_is(im, "mode", "bicubic");
    struct sampler sampler = {.axes = shape.rank - 2,
                              .taps = attribute_is(im, "mode", "nearest") ? 1
                                      : is_cubic                          ? MAX_TAPS
                                                                          : 2};
    vx_enum type = type_of(im, image);
    image = move_axis(im, sampler.taps > 1 ? cast(im, image, VX_TYPE_FLOAT32) : image, 1, last);
    sampler.pixels = reshape(im, image, EXTENTS(extents_count(&shape) / shape.at[1], shape.at[1]));
    for (int i = 0; i < sampler.axes; i++)
        find_taps(im, &sampler, i, slice(im, grid, last, sampler.axes - 1 - i, 1, 1),
                  shape.at[2 + i]);

    tensor_id images = along_axis(im, progression(im, 0, 1, shape.at[0]), 0, shape.rank);
    return round_back(im, move_axis(im, sample(im, &sampler, 0, images), last, 1), type);
}
