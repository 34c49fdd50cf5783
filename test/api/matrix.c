#include "api/objects.h"

static void assert_pattern(vx_enum pattern, vx_size columns, vx_size rows, const char *expected)
{
    vx_matrix matrix = vxCreateMatrixFromPattern(test_context(), pattern, columns, rows);
    uint8_t cells[25];
    assert_ok(vxCopyMatrix(matrix, cells, VX_READ_ONLY, HOST));
    for (size_t i = 0; i < columns * rows; i++)
        assert_int_equal(cells[i], expected[i] == '#' ? 255 : 0);
    assert_attribute(vxQueryMatrix, matrix, VX_MATRIX_PATTERN, vx_enum, pattern);
    assert_refused(vxCopyMatrix(matrix, cells, VX_WRITE_ONLY, HOST), VX_ERROR_NOT_SUPPORTED,
                   "this matrix is read-only");
}

TEST(patterns_follow_the_specification)
{
    assert_pattern(VX_PATTERN_BOX, 2, 2, "####");
    assert_pattern(VX_PATTERN_CROSS, 5, 3, "..#..#####..#..");
    assert_pattern(VX_PATTERN_DISK, 3, 3, "#########");
    assert_pattern(VX_PATTERN_DISK, 5, 5, ".###.###############.###.");
}

TEST(bad_matrices_are_refused)
{
    vx_context context = test_context();
    assert_not_created(vxCreateMatrixFromPattern(context, VX_PATTERN_CROSS, 4, 3),
                       VX_ERROR_INVALID_DIMENSION, "odd sides, not 4x3");
    assert_not_created(vxCreateMatrixFromPatternAndOrigin(context, VX_PATTERN_BOX, 3, 3, 3, 0),
                       VX_ERROR_INVALID_PARAMETERS, "origin (3,0)");
    assert_not_created(vxCreateMatrix(context, VX_TYPE_INT32, ((vx_size)1 << 32) + 3, 3),
                       VX_ERROR_INVALID_DIMENSION, "matrix width");
}
