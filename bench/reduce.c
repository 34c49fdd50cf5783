/*
 * How fast reductions read a large F32 tensor, along each axis, beside a copy of the same tensor.
 * Times are the device's own. Usage: reduce [MEGABYTES], a power of two from 8 to 1024.
 */
#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_RANK = 4,
    RUNS = 9,
};

struct shape {
    vx_size rank, dims[MAX_RANK];
};

/* At 512 MB. Another size scales the first extent. */
static const struct shape shapes[] = {
    {3, {512, 512, 512}},
    {3, {1024, 1024, 128}},
    {4, {2048, 1024, 32, 2}},
    {1, {1 << 27}},
};

static void require(vx_status status)
{
    if (status == VX_SUCCESS)
        return;
    (void)fprintf(stderr, "reduce: OpenVX status %d\n", status);
    exit(EXIT_FAILURE);
}

static vx_size count_of(const struct shape *shape)
{
    vx_size count = 1;
    for (vx_size i = 0; i < shape->rank; i++)
        count *= shape->dims[i];
    return count;
}

static vx_tensor new_tensor(vx_context context, const struct shape *shape, vx_enum type)
{
    vx_tensor tensor = vxCreateTensor(context, shape->rank, shape->dims, type, 0);
    require(vxGetStatus((vx_reference)tensor));
    return tensor;
}

static void fill_with_noise(vx_tensor tensor, const struct shape *shape)
{
    vx_size start[MAX_RANK] = {0}, strides[MAX_RANK];
    vx_map_id map;
    void *data;
    require(vxMapTensorPatch(tensor, shape->rank, start, shape->dims, &map, strides, &data,
                             VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    vx_uint32 state = 1;
    for (vx_size i = 0, count = count_of(shape); i < count; i++) {
        state = state * 1664525 + 1013904223;
        ((float *)data)[i] = (float)state * 0x1p-31F - 1;
    }
    require(vxUnmapTensorPatch(tensor, map));
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median, in nanoseconds. Releases the graph and the output of its one node. */
static double time_graph(vx_graph graph, vx_node node, vx_reference output)
{
    double times[RUNS];
    require(vxProcessGraph(graph));
    for (int i = 0; i < RUNS; i++) {
        rvx_graph_times_t spent;
        require(vxProcessGraph(graph));
        require(vxQueryGraph(graph, RVX_GRAPH_TIMES, &spent, sizeof spent));
        times[i] = (double)spent.device;
    }
    qsort(times, RUNS, sizeof *times, ascending);
    vxReleaseNode(&node);
    vxReleaseGraph(&graph);
    vxReleaseReference(&output);
    return times[RUNS / 2];
}

/* Transposing a dimension with itself is a plain copy. */
static double time_copy(vx_context context, vx_tensor input, const struct shape *shape)
{
    vx_graph graph = vxCreateGraph(context);
    vx_tensor output = new_tensor(context, shape, VX_TYPE_FLOAT32);
    return time_graph(graph, vxTensorTransposeNode(graph, input, output, 0, 0),
                      (vx_reference)output);
}

/* So is a point operation, near enough, and it may be the faster. */
static double time_inversion(vx_context context, vx_uint32 megabytes)
{
    vx_graph graph = vxCreateGraph(context);
    vx_image pair[2];
    for (int i = 0; i < 2; i++)
        pair[i] = vxCreateImage(context, 16384, 64 * megabytes, VX_DF_IMAGE_U8);

    /* Memory that was never written may all be one page. */
    vx_pixel_value_t grey = {.U8 = 99};
    require(vxSetImagePixelValues(pair[0], &grey));
    double time = time_graph(graph, vxNotNode(graph, pair[0], pair[1]), (vx_reference)pair[1]);
    vxReleaseImage(&pair[0]);
    return time;
}

static double time_reduction(vx_context context, vx_tensor input, struct shape shape,
                             vx_enum operation, int axis)
{
    shape.dims[axis] = 1;
    vx_graph graph = vxCreateGraph(context);
    vx_tensor output =
        new_tensor(context, &shape, operation == RVX_REDUCE_SUM ? VX_TYPE_FLOAT32 : VX_TYPE_INT32);
    return time_graph(graph, rvxReduceNode(graph, input, operation, axis, output),
                      (vx_reference)output);
}

static void measure(vx_context context, const struct shape *shape, double inversion_time)
{
    vx_tensor input = new_tensor(context, shape, VX_TYPE_FLOAT32);
    fill_with_noise(input, shape);
    double bytes = (double)count_of(shape) * sizeof(float);
    double copy = 2 * bytes / fmin(time_copy(context, input, shape), inversion_time);

    for (vx_size i = 0; i < shape->rank; i++)
        printf("%s%zu", i ? "," : "\n{", shape->dims[i]);
    printf("}: a copy moves %.1f GB/s, counting reads and writes\n", copy);
    for (int axis = 0; axis < (int)shape->rank; axis++) {
        double sum = bytes / time_reduction(context, input, *shape, RVX_REDUCE_SUM, axis);
        double arg = bytes / time_reduction(context, input, *shape, RVX_REDUCE_ARG_MAX, axis);
        printf("  axis %d: SUM reads %6.1f GB/s (%.2f), ARG_MAX %6.1f GB/s (%.2f)\n", axis, sum,
               sum / copy, arg, arg / copy);
    }
    vxReleaseTensor(&input);
}

int main(int argc, char **argv)
{
    char *end = "";
    long megabytes = argc > 1 ? strtol(argv[1], &end, 10) : 512;
    if (argc > 2 || *end || megabytes < 8 || megabytes > 1024 || megabytes & (megabytes - 1)) {
        (void)fprintf(stderr, "usage: reduce [MEGABYTES], a power of two from 8 to 1024\n");
        return EXIT_FAILURE;
    }

    vx_context context = vxCreateContext();
    require(vxDirective((vx_reference)context, VX_DIRECTIVE_ENABLE_PERFORMANCE));
    rvx_device_info_t device;
    require(vxQueryContext(context, RVX_CONTEXT_DEVICE, &device, sizeof device));
    printf("%s, %ld MB of FLOAT32, median of %d runs; in brackets, the ratio to the copy\n",
           device.name, megabytes, RUNS);
    double inversion_time = time_inversion(context, megabytes);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct shape shape = shapes[i];
        shape.dims[0] = shape.dims[0] * megabytes / 512;
        measure(context, &shape, inversion_time);
    }
    vxReleaseContext(&context);
    return EXIT_SUCCESS;
}
