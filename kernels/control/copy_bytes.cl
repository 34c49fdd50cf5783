#include "control/bytes.cl"

kernel void copy_bytes(PLANE_ARG(from), PLANE_ARG(to), int size, int item_size, int run)
{
    copy_run(PLANE(from), PLANE(to), size, item_size, run);
}
