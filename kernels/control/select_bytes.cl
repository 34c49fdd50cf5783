#include "control/bytes.cl"

kernel void select_bytes(PLANE_ARG(condition), PLANE_ARG(a), PLANE_ARG(b), PLANE_ARG(to), int size,
                         int item_size, int run)
{
    if (SCALAR(int, condition))
        copy_run(PLANE(a), PLANE(to), size, item_size, run);
    else
        copy_run(PLANE(b), PLANE(to), size, item_size, run);
}
