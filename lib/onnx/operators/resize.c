/* Resize and Upsample, an axis at a time from the last. Tables are worked out in doubles. */
#include <inttypes.h>
#include <math.h>

#include "base/arith.h"
#include "onnx/operators.h"

struct resized_axis {
    int64_t length, results;
    double scale;
    double exact_results; /* before rounding down */
    double start, end;    /* of the region, from 0 to 1 */
    bool is_by_size;
};

static bool transforms_by(const struct importer *im, const char *mode)
{
    if (im->model->opset < 11)
        return strcmp(mode, "asymmetric") == 0;
    return attribute_is(im, "coordinate_transformation_mode", mode);
}

/* Of two sizes, the quotient is taken last, so that a whole number comes out whole. */
static double unscaled(const struct resized_axis *axis, double place)
{
    return axis->is_by_size ? place * (double)axis->length / (double)axis->results
                            : place / axis->scale;
}

static double source_place(const struct importer *im, const struct resized_axis *axis,
                           int64_t result)
{
    double place = (double)result, last = (double)axis->length - 1;
    if (transforms_by(im, "asymmetric"))
        return unscaled(axis, place);
    if (transforms_by(im, "tf_half_pixel_for_nn"))
        return unscaled(axis, place + 0.5);
    if (transforms_by(im, "align_corners"))
        return axis->results > 1 ? place * last / (double)(axis->results - 1) : 0;
    if (transforms_by(im, "tf_crop_and_resize"))
        return axis->results > 1 ? axis->start * last + place * (axis->end - axis->start) * last /
                                                            (double)(axis->results - 1)
                                 : 0.5 * (axis->start + axis->end) * last;
    if (transforms_by(im, "pytorch_half_pixel") && axis->results == 1)
        return 0;
    double shift =
        transforms_by(im, "half_pixel_symmetric")
            ? (double)axis->length / 2 * (1 - (double)axis->results / axis->exact_results)
            : 0;
    return shift + unscaled(axis, place + 0.5) - 0.5;
}

static int32_t inside(const struct resized_axis *axis, double place)
{
    return (int32_t)fmin(fmax(place, 0), (double)axis->length - 1);
}

/* A scale is a float, so a place is no more exact than one. */
static double nearest_place(const struct importer *im, const struct resized_axis *axis,
                            double exact)
{
    double place = axis->is_by_size ? exact : (float)exact;
    if (im->model->opset < 11)
        return axis->scale < 1 ? ceil(place) : floor(place);
    return attribute_is(im, "nearest_mode", "floor")               ? floor(place)
           : attribute_is(im, "nearest_mode", "ceil")              ? ceil(place)
           : attribute_is(im, "nearest_mode", "round_prefer_ceil") ? floor(place + 0.5)
                                                                   : ceil(place - 0.5);
}

static tensor_id pick_nearest(struct importer *im, tensor_id value, int index,
                              const struct resized_axis *axis)
{
    tensor_id list;
    int32_t *indices = new_constant(im, VX_TYPE_INT32, EXTENTS(axis->results), &list);
    for (int64_t i = 0; indices && i < axis->results; i++)
        indices[i] = inside(axis, nearest_place(im, axis, source_place(im, axis, i)));
    return gather(im, value, index, list);
}

struct filter {
    bool is_cubic, leaves_out_edges, is_normalised;
    double coefficient, squeeze, radius;
    int64_t taps;
};

static struct filter read_filter(struct importer *im, const struct resized_axis *axis)
{
    struct filter filter = {
        .is_cubic = attribute_is(im, "mode", "cubic"),
        .leaves_out_edges = int_attribute(im, "exclude_outside", 0),
        .coefficient = float_attribute(im, "cubic_coeff_a", -0.75F),
        .squeeze = int_attribute(im, "antialias", 0) ? fmin(axis->scale, 1) : 1,
    };
    filter.is_normalised = filter.leaves_out_edges || filter.squeeze < 1;
    filter.radius = (filter.is_cubic ? 2 : 1) / filter.squeeze;
    filter.taps = (int64_t)fmin(ceil(2 * filter.radius), INT32_MAX);
    return filter;
}

static double filter_weight(const struct filter *filter, double distance)
{
    double x = fabs(distance) * filter->squeeze, a = filter->coefficient;
    if (!filter->is_cubic)
        return fmax(1 - x, 0);
    return x <= 1  ? ((a + 2) * x - (a + 3)) * x * x + 1
           : x < 2 ? ((x - 5) * x + 8) * x * a - 4 * a
                   : 0;
}

static double tap_weight(const struct filter *filter, const struct resized_axis *axis, double place,
                         double tap)
{
    bool is_outside = tap < 0 || tap >= (double)axis->length;
    return is_outside && filter->leaves_out_edges ? 0 : filter_weight(filter, tap - place);
}

static void fill_taps(const struct filter *filter, const struct resized_axis *axis, double place,
                      int32_t *indices, float *weights)
{
    double first = floor(place - filter->radius) + 1, total = 0;
    for (int64_t i = 0; i < filter->taps; i++)
        total += tap_weight(filter, axis, place, first + (double)i);
    for (int64_t i = 0; i < filter->taps; i++) {
        double weight = tap_weight(filter, axis, place, first + (double)i);
        weights[i] = (float)(filter->is_normalised && total != 0 ? weight / total : weight);
        indices[i] = inside(axis, first + (double)i);
    }
}

static tensor_id interpolate(struct importer *im, tensor_id value, int index,
                             const struct resized_axis *axis)
{
    struct filter filter = read_filter(im, axis);
    tensor_id index_table, weight_table;
    int32_t *indices =
        new_constant(im, VX_TYPE_INT32, EXTENTS(axis->results, filter.taps), &index_table);
    float *weights =
        new_constant(im, VX_TYPE_FLOAT32, EXTENTS(axis->results, filter.taps), &weight_table);
    for (int64_t i = 0; weights && i < axis->results; i++)
        fill_taps(&filter, axis, source_place(im, axis, i), indices + i * filter.taps,
                  weights + i * filter.taps);

    struct extents shape = shape_of(im, value);
    shape.at[index] = axis->results;
    return add_step(im, (struct step){STEP_RESAMPLE, .axis = index}, VX_TYPE_FLOAT32, shape,
                    TENSORS(value, index_table, weight_table));
}

static tensor_id extrapolate(struct importer *im, tensor_id value, int index,
                             const struct resized_axis *axis)
{
    tensor_id list;
    uint8_t *is_outside = new_constant(im, VX_TYPE_BOOL, EXTENTS(axis->results), &list);
    for (int64_t i = 0; is_outside && i < axis->results; i++) {
        float place = (float)source_place(im, axis, i);
        is_outside[i] = !(place >= 0 && place <= (float)(axis->length - 1));
    }
    vx_enum type = type_of(im, value);
    tensor_id fill = cast(im, real(im, float_attribute(im, "extrapolation_value", 0)), type);
    return MAP(im, type, "holds, a, b: holds ? a : b",
               along_axis(im, list, index, shape_of(im, value).rank), fill, value);
}

/* Sizes */

/* NULL if they are left out. */
static const float *floats_of(struct importer *im, int index, int count)
{
    tensor_id id = input(im, index);
    return id && count_of(im, id) > 0 && require_count(im, id, count)
               ? known_elements(im, id, VX_TYPE_FLOAT32)
               : NULL;
}

static const float *read_scales(struct importer *im, int count)
{
    const Onnx__AttributeProto *attribute = find_attribute(im, "scales");
    if (attribute)
        return (int)attribute->n_floats == count ? attribute->floats : NULL;
    return floats_of(im, im->model->opset < 11 ? 1 : 2, count);
}

static void set_results(struct importer *im, struct resized_axis *axis, double results)
{
    if (!(axis->scale > 0 && results >= 0 && results <= INT32_MAX))
        refuse(im, "an axis of %" PRId64 " cannot be scaled by %g", axis->length, axis->scale);
    /* The specification's text takes the whole length, and its tests take the fraction. */
    if (transforms_by(im, "align_corners") && results > 1 && (float)axis->exact_results != results)
        refuse(im,
               "align_corners is ambiguous where %" PRId64
               " pixels are scaled to %g; give whole sizes",
               axis->length, axis->exact_results);
    axis->results = im->is_refused ? 0 : (int64_t)results;
}

static void scale_axis(struct importer *im, struct resized_axis *axis, float scale)
{
    axis->scale = scale;
    axis->exact_results = (double)axis->length * (axis->end - axis->start) * scale;
    set_results(im, axis, floorf((float)axis->exact_results));
}

static void size_axes(struct importer *im, struct resized_axis **axes, struct list sizes)
{
    bool fits = attribute_is(im, "keep_aspect_ratio_policy", "not_larger");
    bool keeps_ratio = fits || attribute_is(im, "keep_aspect_ratio_policy", "not_smaller");
    double common = fits ? INFINITY : 0;
    for (int i = 0; i < sizes.count; i++) {
        axes[i]->scale = (double)sizes.at[i] / (double)axes[i]->length;
        common = fits ? fmin(common, axes[i]->scale) : fmax(common, axes[i]->scale);
    }
    for (int i = 0; i < sizes.count; i++) {
        struct resized_axis *axis = axes[i];
        axis->is_by_size = !keeps_ratio;
        axis->scale = keeps_ratio ? common : axis->scale;
        axis->exact_results = keeps_ratio ? common * (double)axis->length : (double)sizes.at[i];
        set_results(im, axis, floor(axis->exact_results + 0.5));
    }
}

static bool read_axes(struct importer *im, const struct extents *shape, struct resized_axis *axes)
{
    struct list listed = int_list(im, "axes", -1), sizes = int_list(im, NULL, 3);
    axis_mask(im, listed, shape->rank);
    if (im->is_refused)
        return false;
    int count = listed.count ? listed.count : shape->rank;
    const float *scales = read_scales(im, count);
    const float *region =
        transforms_by(im, "tf_crop_and_resize") ? floats_of(im, 1, 2 * count) : NULL;
    if (scales ? sizes.count > 0 : sizes.count != count)
        return refuse(im, "it takes either a scale or a size for each of %d axes", count);

    struct resized_axis *chosen[TENSOR_MAX_DIMS];
    for (int i = 0; i < shape->rank; i++)
        axes[i] =
            (struct resized_axis){shape->at[i], shape->at[i], 1, (double)shape->at[i], 0, 1, true};
    for (int i = 0; i < count; i++) {
        chosen[i] = &axes[listed.count ? axis_of(im, listed.at[i], shape->rank) : i];
        chosen[i]->start = region ? region[i] : 0;
        chosen[i]->end = region ? region[count + i] : 1;
        chosen[i]->is_by_size = false;
        if (scales)
            scale_axis(im, chosen[i], scales[i]);
    }
    if (!scales)
        size_axes(im, chosen, sizes);
    return !im->is_refused;
}

static bool is_unchanged(const struct resized_axis *axis)
{
    return axis->scale == 1 && axis->start == 0 && axis->end == 1;
}

tensor_id import_resize(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    struct resized_axis axes[TENSOR_MAX_DIMS] = {0};
    if (!read_axes(im, &shape, axes))
        return 0;

    vx_enum type = type_of(im, value);
    bool interpolates = attribute_is(im, "mode", "linear") || attribute_is(im, "mode", "cubic");
    value = interpolates ? cast(im, value, VX_TYPE_FLOAT32) : value;
    for (int i = shape.rank - 1; i >= 0; i--) {
        if (!is_unchanged(&axes[i]))
            value = (interpolates ? interpolate : pick_nearest)(im, value, i, &axes[i]);
    }
    for (int i = 0; i < shape.rank && transforms_by(im, "tf_crop_and_resize"); i++) {
        if (!is_unchanged(&axes[i]))
            value = extrapolate(im, value, i, &axes[i]);
    }
    return round_back(im, value, type);
}
