#include "tensor/matrix_tile.cl"

kernel void tensor_matrix_floats(PLANE_ARG(product), PLANE_ARG(a), PLANE_ARG(b), int point)
{
    multiply_tile(ROW(factor, PLANE(product), 0), PLANE(a), PLANE(b), point);
}
