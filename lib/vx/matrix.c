#include "base/names.h"
#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)may_be_open;
    if (meta->format < VX_TYPE_INT8 || meta->format > VX_TYPE_FLOAT64)
        return diag_error(diag, VX_ERROR_INVALID_TYPE,
                          "matrix type is %s, expected a number such as UINT8, INT32 or FLOAT32",
                          name_of(meta->format).text);
    if (!meta->matrix.pattern) {
        meta->matrix.pattern = VX_PATTERN_OTHER;
        meta->matrix.origin = (vx_coordinates2d_t){meta->width / 2, meta->height / 2};
    }
    vx_status status = meta_settle_items(context, meta, diag);
    if (status == VX_SUCCESS)
        status = meta_check_sides(meta, false, diag);
    if (status != VX_SUCCESS)
        return status;
    return meta_check_count(meta, "size in bytes", object_bytes(&matrix_class, meta),
                            RVX_MAX_DATA_BYTES, diag);
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_MATRIX_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->format);
    case VX_MATRIX_ROWS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->height);
    case VX_MATRIX_COLUMNS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->width);
    case VX_MATRIX_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->item_size * meta->width * meta->height);
    case VX_MATRIX_ORIGIN:
        return attribute_get(ptr, size, &meta->matrix.origin, sizeof meta->matrix.origin);
    case VX_MATRIX_PATTERN:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->matrix.pattern);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class matrix_class = {
    .type = VX_TYPE_MATRIX,
    .settle = settle,
    .furnish = object_allocate_packed,
    .query = query,
};

static struct meta describe(vx_enum type, vx_size columns, vx_size rows)
{
    return (struct meta){.type = VX_TYPE_MATRIX,
                         .format = type,
                         .width = meta_side(columns),
                         .height = meta_side(rows)};
}

vx_matrix vxCreateMatrix(vx_context context, vx_enum type, vx_size columns, vx_size rows)
{
    struct meta meta = describe(type, columns, rows);
    return object_new(context, &meta);
}

vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns, vx_size rows)
{
    struct meta meta = describe(type, columns, rows);
    return object_new_virtual(graph, &meta);
}

static bool pattern_covers(const struct meta *meta, vx_uint32 column, vx_uint32 row)
{
    if (meta->matrix.pattern == VX_PATTERN_CROSS)
        return column == meta->width / 2 || row == meta->height / 2;
    if (meta->matrix.pattern != VX_PATTERN_DISK)
        return true;
    /* The cell's centre, where the inscribed ellipse is the unit circle. */
    double x = (2.0 * column + 1) / meta->width - 1, y = (2.0 * row + 1) / meta->height - 1;
    return x * x + y * y <= 1;
}

static vx_status draw_pattern(struct object *matrix, struct diag *diag)
{
    const struct meta *meta = &matrix->meta;
    void *bytes;
    vx_status status = buffer_map(matrix->buffers[0], ACCESS_REPLACE, diag, &bytes);
    if (status != VX_SUCCESS)
        return status;
    uint8_t *cell = bytes;
    for (vx_uint32 row = 0; row < meta->height; row++) {
        for (vx_uint32 column = 0; column < meta->width; column++)
            *cell++ = pattern_covers(meta, column, row) ? 255 : 0;
    }
    buffer_unmap(matrix->buffers[0], ACCESS_REPLACE);
    matrix->is_read_only = true;
    return VX_SUCCESS;
}

vx_matrix vxCreateMatrixFromPatternAndOrigin(vx_context context, vx_enum pattern, vx_size columns,
                                             vx_size rows, vx_size origin_col, vx_size origin_row)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return NULL;
    if (pattern < VX_PATTERN_BOX || pattern > VX_PATTERN_OTHER)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS, "unknown pattern %#x",
                               (unsigned)pattern);
    if ((pattern == VX_PATTERN_CROSS || pattern == VX_PATTERN_DISK) && !(columns & rows & 1))
        return reference_error(context, VX_ERROR_INVALID_DIMENSION,
                               "a cross or a disk needs odd sides, not %zux%zu", columns, rows);
    if (origin_col >= columns || origin_row >= rows)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "origin (%zu,%zu) is not inside the %zux%zu matrix", origin_col,
                               origin_row, columns, rows);

    struct meta meta = describe(VX_TYPE_UINT8, columns, rows);
    meta.matrix.pattern = pattern;
    meta.matrix.origin = (vx_coordinates2d_t){origin_col, origin_row};
    struct diag diag = {0};
    struct object *matrix;
    /* VX_PATTERN_OTHER is for the program to fill. */
    if (object_create(context, &meta, &diag, &matrix) == VX_SUCCESS && pattern != VX_PATTERN_OTHER)
        draw_pattern(matrix, &diag);
    return object_hand_out(context, matrix, &diag);
}

vx_matrix vxCreateMatrixFromPattern(vx_context context, vx_enum pattern, vx_size columns,
                                    vx_size rows)
{
    return vxCreateMatrixFromPatternAndOrigin(context, pattern, columns, rows, columns / 2,
                                              rows / 2);
}

vx_status vxReleaseMatrix(vx_matrix *matrix)
{
    return reference_release(matrix, VX_TYPE_MATRIX);
}

vx_status vxQueryMatrix(vx_matrix matrix, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(matrix, VX_TYPE_MATRIX, attribute, ptr, size);
}

vx_status vxCopyMatrix(vx_matrix matrix, void *ptr, vx_enum usage, vx_enum mem_type)
{
    return host_copy_packed(matrix, VX_TYPE_MATRIX, ptr, usage, mem_type);
}
