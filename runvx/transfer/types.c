/* Which verbs each type of object has. */
#include "transfer/transfer.h"

extern const struct transfer_ops image_init, image_read, image_write;
extern const struct transfer_ops scalar_read, scalar_write;
extern const struct transfer_ops threshold_init, threshold_read;
extern const struct transfer_ops items_init, array_init, items_read, items_write;
extern const struct transfer_ops convolution_init, convolution_scale, remap_init;
extern const struct transfer_ops tensor_init, tensor_read, tensor_write;

static const struct {
    vx_enum type;
    enum verb verb;
    const struct transfer_ops *ops;
} rows[] = {
    {VX_TYPE_IMAGE, VERB_INIT, &image_init},
    {VX_TYPE_IMAGE, VERB_READ, &image_read},
    {VX_TYPE_IMAGE, VERB_CAMERA, &image_read},
    {VX_TYPE_IMAGE, VERB_WRITE, &image_write},

    {VX_TYPE_PYRAMID, VERB_READ, &image_read},
    {VX_TYPE_PYRAMID, VERB_WRITE, &image_write},

    {VX_TYPE_SCALAR, VERB_READ, &scalar_read},
    {VX_TYPE_SCALAR, VERB_WRITE, &scalar_write},

    {VX_TYPE_THRESHOLD, VERB_INIT, &threshold_init},
    {VX_TYPE_THRESHOLD, VERB_READ, &threshold_read},

    {VX_TYPE_ARRAY, VERB_INIT, &array_init},
    {VX_TYPE_ARRAY, VERB_READ, &items_read},
    {VX_TYPE_ARRAY, VERB_WRITE, &items_write},

    {VX_TYPE_MATRIX, VERB_INIT, &items_init},
    {VX_TYPE_MATRIX, VERB_READ, &items_read},
    {VX_TYPE_MATRIX, VERB_WRITE, &items_write},

    {VX_TYPE_CONVOLUTION, VERB_INIT, &convolution_init},
    {VX_TYPE_CONVOLUTION, VERB_SCALE, &convolution_scale},
    {VX_TYPE_CONVOLUTION, VERB_READ, &items_read},
    {VX_TYPE_CONVOLUTION, VERB_WRITE, &items_write},

    {VX_TYPE_LUT, VERB_INIT, &items_init},
    {VX_TYPE_LUT, VERB_READ, &items_read},
    {VX_TYPE_LUT, VERB_WRITE, &items_write},

    {VX_TYPE_DISTRIBUTION, VERB_INIT, &items_init},
    {VX_TYPE_DISTRIBUTION, VERB_READ, &items_read},
    {VX_TYPE_DISTRIBUTION, VERB_WRITE, &items_write},

    {VX_TYPE_REMAP, VERB_INIT, &remap_init},
    {VX_TYPE_REMAP, VERB_READ, &items_read},
    {VX_TYPE_REMAP, VERB_WRITE, &items_write},

    {VX_TYPE_TENSOR, VERB_INIT, &tensor_init},
    {VX_TYPE_TENSOR, VERB_READ, &tensor_read},
    {VX_TYPE_TENSOR, VERB_WRITE, &tensor_write},

    {VX_TYPE_USER_DATA_OBJECT, VERB_INIT, &items_init},
    {VX_TYPE_USER_DATA_OBJECT, VERB_READ, &items_read},
    {VX_TYPE_USER_DATA_OBJECT, VERB_WRITE, &items_write},
};

const struct transfer_ops *transfer_find(vx_enum object_type, enum verb verb)
{
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        if (rows[i].type == object_type && rows[i].verb == verb)
            return rows[i].ops;
    }
    return NULL;
}
