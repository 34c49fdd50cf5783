#include "gdf/parameters.h"

#include <VX/vx_khr_nn.h>
#include <stddef.h>
#include <string.h>

#include "base/names.h"
#include "base/text.h"

struct field {
    const char *name;
    vx_enum type;
    size_t offset;
};

struct description {
    vx_enum type;
    size_t size;
    struct field fields[MAX_PARAMETER_FIELDS];
};

#define FIELD(of, name, type)                     \
    {                                             \
#name, VX_TYPE_##type, offsetof(of, name) \
    }

#define MULTIPLY(name, type)      FIELD(vx_tensor_matrix_multiply_params_t, name, type)
#define HOUGH(name, type)         FIELD(vx_hough_lines_p_t, name, type)
#define HOG(name, type)           FIELD(vx_hog_t, name, type)
#define CONVOLUTION(name, type)   FIELD(vx_nn_convolution_params_t, name, type)
#define DECONVOLUTION(name, type) FIELD(vx_nn_deconvolution_params_t, name, type)

static const struct description structs[] = {
    {VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,
     sizeof(vx_tensor_matrix_multiply_params_t),
     {MULTIPLY(transpose_input1, BOOL), MULTIPLY(transpose_input2, BOOL),
      MULTIPLY(transpose_input3, BOOL)}},
    {VX_TYPE_HOUGH_LINES_PARAMS,
     sizeof(vx_hough_lines_p_t),
     {HOUGH(rho, FLOAT32), HOUGH(theta, FLOAT32), HOUGH(threshold, INT32),
      HOUGH(line_length, INT32), HOUGH(line_gap, INT32), HOUGH(theta_max, FLOAT32),
      HOUGH(theta_min, FLOAT32)}},
    {VX_TYPE_HOG_PARAMS,
     sizeof(vx_hog_t),
     {HOG(cell_width, INT32), HOG(cell_height, INT32), HOG(block_width, INT32),
      HOG(block_height, INT32), HOG(block_stride, INT32), HOG(num_bins, INT32),
      HOG(window_width, INT32), HOG(window_height, INT32), HOG(window_stride, INT32),
      HOG(threshold, FLOAT32)}},
    {VX_TYPE_NN_CONVOLUTION_PARAMS,
     sizeof(vx_nn_convolution_params_t),
     {CONVOLUTION(padding_x, SIZE), CONVOLUTION(padding_y, SIZE),
      CONVOLUTION(overflow_policy, ENUM), CONVOLUTION(rounding_policy, ENUM),
      CONVOLUTION(down_scale_size_rounding, ENUM), CONVOLUTION(dilation_x, SIZE),
      CONVOLUTION(dilation_y, SIZE)}},
    {VX_TYPE_NN_DECONVOLUTION_PARAMS,
     sizeof(vx_nn_deconvolution_params_t),
     {DECONVOLUTION(padding_x, SIZE), DECONVOLUTION(padding_y, SIZE),
      DECONVOLUTION(overflow_policy, ENUM), DECONVOLUTION(rounding_policy, ENUM),
      DECONVOLUTION(a_x, SIZE), DECONVOLUTION(a_y, SIZE)}},
    {VX_TYPE_NN_ROI_POOL_PARAMS,
     sizeof(vx_nn_roi_pool_params_t),
     {FIELD(vx_nn_roi_pool_params_t, pool_type, ENUM)}},
};

static const struct description *describe(vx_enum type)
{
    for (size_t i = 0; i < ARRAY_COUNT(structs); i++) {
        if (structs[i].type == type)
            return &structs[i];
    }
    return NULL;
}

size_t parameters_size(vx_enum type)
{
    const struct description *description = describe(type);
    return description ? description->size : 0;
}

static void note_fields(struct place place, vx_enum type, const struct field *fields, int count)
{
    struct text names = {0};
    for (int i = 0; i < count; i++)
        text_printf(&names, "%s%s", i ? ", " : "", fields[i].name);
    note_at(place, "%s lists %s", name_of(type).text, text_string(&names));
    text_free(&names);
}

enum status parse_parameters(struct word list, vx_enum type, struct parameters *parameters)
{
    const struct field *fields = describe(type)->fields;
    int count = 0;
    while (count < MAX_PARAMETER_FIELDS && fields[count].name)
        count++;

    *parameters = (struct parameters){0};
    struct words items = {0};
    enum status status = parse_list(list, count, count, &items);
    for (int i = 0; status == STATUS_OK && i < count; i++) {
        struct value value = {0};
        status = parse_value(items.at[i], fields[i].type, &value);
        memcpy(parameters->bytes + fields[i].offset, &value.as, value_size(fields[i].type));
    }
    words_free(&items);
    if (status == STATUS_BAD_INPUT)
        note_fields(list.place, type, fields, count);
    return status;
}
