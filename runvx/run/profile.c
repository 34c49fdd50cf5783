#include "run/profile.h"

#include <inttypes.h>

static double average(const struct graph_timing *timing)
{
    return timing->sum / (double)timing->runs;
}

static int by_wall(const void *a, const void *b)
{
    double first = ((const struct frame_time *)a)->wall,
           second = ((const struct frame_time *)b)->wall;
    return (first > second) - (first < second);
}

static int by_device(const void *a, const void *b)
{
    double first = ((const struct frame_time *)a)->device,
           second = ((const struct frame_time *)b)->device;
    return (first > second) - (first < second);
}

static struct frame_time median_by(struct graph_timing *timing,
                                   int (*order)(const void *, const void *))
{
    struct frame_time *times = timing->latest.at;
    int count = timing->latest.count;
    qsort(times, count, sizeof *times, order);
    struct frame_time below = times[(count - 1) / 2], above = times[count / 2];
    return (struct frame_time){(below.wall + above.wall) / 2, (below.device + above.device) / 2};
}

void print_csv_header(struct console *console, struct graph *const *graphs, int count)
{
    console_printf(console, "csv,HEADER ,STATUS, COUNT");
    if (count == 1)
        console_printf(console,
                       ",cur-ms,avg-ms,min-ms,clenqueue-ms,clwait-ms,clwrite-ms,clread-ms");
    for (int i = 0; count > 1 && i < count; i++)
        console_printf(console, ",%s", graphs[i]->name);
    console_printf(console, "\n");
}

/* The columns after cur-ms. */
static void print_columns(struct console *console, const struct graph_timing *timing,
                          const rvx_graph_times_t *parts, int64_t runs)
{
    console_printf(console, ",%6.2f,%6.2f,%6.2f,%6.2f,%6.2f,%6.2f", average(timing), timing->least,
                   milliseconds(parts->enqueue / runs), milliseconds(parts->wait / runs),
                   milliseconds(parts->upload / runs), milliseconds(parts->download / runs));
}

void print_csv_frame(struct console *console, struct graph *const *graphs, int count, int frame)
{
    console_printf(console, "csv,FRAME  ,  PASS,%6d", frame);
    for (int i = 0; i < count; i++)
        console_printf(console, ",%6.2f", graphs[i]->timing.last);
    if (count == 1)
        print_columns(console, &graphs[0]->timing, &graphs[0]->timing.parts, 1);
    console_printf(console, "\n");
}

void print_csv_overall(struct console *console, struct graph *const *graphs, int count,
                       uint64_t elapsed_nanoseconds)
{
    const struct graph_timing *first = &graphs[0]->timing;
    if (count == 1) {
        console_printf(console, "csv,OVERALL,  PASS,%6" PRId64 ",      ", first->runs);
        print_columns(console, first, &first->part_sums, first->runs);
    } else {
        console_printf(console, "csv,OVERALL,  PASS,,%6d", first->launch_runs);
    }

    double median = 0;
    for (int i = 0; i < count; i++) {
        median += median_by(&graphs[i]->timing, by_wall).wall;
        if (count > 1)
            console_printf(console, ",%6.2f", average(&graphs[i]->timing));
    }
    console_printf(console, " (median %.3f)\n> total elapsed time: %6.2f sec\n", median,
                   milliseconds(elapsed_nanoseconds) / 1000);
}

#define PROFILE_ROW "%6" PRId64 ",%7.3f,%7.3f,%7.3f,%7.3f,%s,%s\n"

static void print_row(struct console *console, const vx_perf_t *perf, const char *device,
                      const char *label)
{
    char name[VX_MAX_KERNEL_NAME];
    (void)snprintf(name, sizeof name, "%s", label);
    for (char *comma = name; (comma = strchr(comma, ','));)
        *comma = ';'; /* it would start another column */
    console_printf(console, PROFILE_ROW, (int64_t)perf->num, milliseconds(perf->tmp),
                   milliseconds(perf->avg), milliseconds(perf->num ? perf->min : 0),
                   milliseconds(perf->max), device, name);
}

/* A network's own row is the total of its layers', which follow it. */
static void print_node_rows(struct console *console, const struct node *node, const char *device)
{
    vx_perf_t perf = {0};
    char name[VX_MAX_KERNEL_NAME] = "";
    vxQueryNode(node->handle, VX_NODE_PERFORMANCE, &perf, sizeof perf);
    if (!node->label)
        vxQueryKernel(node->kernel, VX_KERNEL_NAME, name, sizeof name);
    print_row(console, &perf, device, node->label ? node->label : name);

    rvx_layer_info_t layer;
    for (vx_size i = 0; rvxDescribeLayer(node->handle, i, &layer) == VX_SUCCESS; i++) {
        (void)snprintf(name, sizeof name, "%s: %s", layer.operator_name, layer.name);
        print_row(console, &layer.performance, device, name);
    }
}

void print_profile(struct console *console, struct graph *graph, bool is_gpu)
{
    struct graph_timing *timing = &graph->timing;
    const char *device = is_gpu ? "GPU" : "CPU";
    console_printf(console, "> graph profile: %s\n", graph->name);
    console_printf(console, " COUNT,tmp(ms),avg(ms),min(ms),max(ms),DEV,KERNEL\n");
    console_printf(console, PROFILE_ROW, timing->runs, timing->last, average(timing), timing->least,
                   timing->most, device, "GRAPH");
    VEC_EACH(node, graph->nodes)
        print_node_rows(console, node, device);

    vx_uint32 launches = 0;
    vxQueryGraph(graph->handle, RVX_GRAPH_LAUNCHES, &launches, sizeof launches);
    console_printf(console, "> device time: median %.4f ms in %d launch(es)\n",
                   median_by(timing, by_device).device, (int)launches);
}
