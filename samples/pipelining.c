/*
 * Computes depth from a stereo clip twice: frame by frame, and then through the queues of
 * vx_khr_pipelining. The host does the same work both times, but with queues it does that work
 * while the device uploads, computes and downloads other frames.
 *
 *     pipelining [FRAMES [WIDTH HEIGHT [DISPARITIES]]]
 */
#include <VX/vx_ext_runvx.h>
#include <VX/vx_khr_pipelining.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The graph's parameters. */
enum {
    LEFT,
    RIGHT,
    DEPTH,
    PARAMETERS
};

enum {
    BUFFERS = 4, /* for each parameter */
    PAN = 61,    /* the camera moves down a row in each frame, and after so many starts again */
};

struct clip {
    vx_uint32 width, height;
    int disparities;
    uint8_t *scene[2]; /* as each camera sees it, PAN rows taller than a frame */
};

struct pipeline {
    vx_graph graph;
    vx_reference images[PARAMETERS][BUFFERS];
};

static void VX_CALLBACK print_log(vx_context context, vx_reference reference, vx_status status,
                                  const vx_char message[])
{
    (void)context, (void)reference, (void)status;
    fprintf(stderr, "%s\n", message);
}

static void check(vx_status status)
{
    if (status == VX_SUCCESS)
        return;
    fprintf(stderr, "pipelining: failed with status %d\n", status);
    _Exit(2); /* frames may be under way, so the driver's exit handlers must not run */
}

/* The host's work */

/* Noise, in bands that lie at different distances. */
static void make_scene(struct clip *clip)
{
    size_t width = clip->width, rows = clip->height + PAN;
    uint8_t *left = clip->scene[LEFT] = malloc(width * rows);
    uint8_t *right = clip->scene[RIGHT] = malloc(width * rows);
    check(left && right ? VX_SUCCESS : VX_ERROR_NO_MEMORY);
    uint32_t noise = 1;
    for (size_t y = 0; y < rows; y++, left += width, right += width) {
        for (size_t x = 0; x < width; x++) {
            noise = noise * 1664525 + 1013904223;
            left[x] = noise >> 24;
        }
        for (size_t x = 0; x < width; x++)
            right[x] = left[(x + y / 16 % clip->disparities) % width];
    }
}

struct mapping {
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixels;
};

static struct mapping map(const struct clip *clip, vx_reference image, vx_enum usage)
{
    struct mapping mapping;
    vx_rectangle_t all = {0, 0, clip->width, clip->height};
    check(vxMapImagePatch((vx_image)image, &all, 0, &mapping.id, &mapping.layout, &mapping.pixels,
                          usage, VX_MEMORY_TYPE_HOST, VX_NOGAP_X));
    return mapping;
}

/* Stands for a camera or a decoder: it writes every pixel. */
static void capture(const struct clip *clip, int camera, int frame, vx_reference image)
{
    struct mapping mapping = map(clip, image, VX_WRITE_ONLY);
    for (size_t y = 0; y < clip->height; y++)
        memcpy((uint8_t *)mapping.pixels + y * mapping.layout.stride_y,
               clip->scene[camera] + (y + frame % PAN) * clip->width, clip->width);
    check(vxUnmapImagePatch((vx_image)image, mapping.id));
}

/* Stands for whatever uses a result: it reads every pixel, into a checksum like Fletcher's. */
static uint64_t consume(const struct clip *clip, vx_reference image)
{
    struct mapping mapping = map(clip, image, VX_READ_ONLY);
    uint64_t sum = 0, sum_of_sums = 0;
    for (size_t y = 0; y < clip->height; y++) {
        const uint8_t *row = (const uint8_t *)mapping.pixels + y * mapping.layout.stride_y;
        size_t x = 0;
        for (uint64_t word; x + sizeof word <= clip->width; x += sizeof word) {
            memcpy(&word, row + x, sizeof word);
            sum_of_sums += sum += word;
        }
        for (; x < clip->width; x++)
            sum_of_sums += sum += row[x];
    }
    check(vxUnmapImagePatch((vx_image)image, mapping.id));
    return sum * 0x9e3779b97f4a7c15 + sum_of_sums;
}

/* The graph: block matching, as in stereo.gdf, and a median against speckles */

static struct pipeline make_graph(vx_context context, const struct clip *clip)
{
    struct pipeline pipeline = {.graph = vxCreateGraph(context)};
    for (int p = 0; p < PARAMETERS; p++) {
        for (int i = 0; i < BUFFERS; i++) {
            pipeline.images[p][i] =
                (vx_reference)vxCreateImage(context, clip->width, clip->height, VX_DF_IMAGE_U8);
            check(vxGetStatus(pipeline.images[p][i]));
        }
    }

    char match[128];
    snprintf(
        match, sizeof match,
        "argmin(d = 0..%d, sum(i = -4..4, sum(j = -4..4, abs(left - right[-d, 0])[0, j])[i, 0]))",
        clip->disparities - 1);
    rvx_binding_t views[] = {{"left", pipeline.images[LEFT][0]},
                             {"right", pipeline.images[RIGHT][0]}};
    vx_image raw = vxCreateVirtualImage(pipeline.graph, clip->width, clip->height, VX_DF_IMAGE_U8);
    rvxExpressionNode(pipeline.graph, match, views, 2, (vx_reference)raw);
    vxMedian3x3Node(pipeline.graph, raw, (vx_image)pipeline.images[DEPTH][0]);
    return pipeline;
}

static void add_queues(struct pipeline *pipeline)
{
    vx_graph_parameter_queue_params_t lists[PARAMETERS];
    for (int p = 0; p < PARAMETERS; p++)
        lists[p] = (vx_graph_parameter_queue_params_t){p, BUFFERS, pipeline->images[p]};
    check(vxSetGraphScheduleConfig(pipeline->graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, PARAMETERS,
                                   lists));
}

/* The loops */

typedef void loop(const struct clip *clip, const struct pipeline *pipeline, int frames,
                  uint64_t *checksums);

static void run_plainly(const struct clip *clip, const struct pipeline *pipeline, int frames,
                        uint64_t *checksums)
{
    for (int frame = 0; frame < frames; frame++) {
        capture(clip, LEFT, frame, pipeline->images[LEFT][0]);
        capture(clip, RIGHT, frame, pipeline->images[RIGHT][0]);
        check(vxProcessGraph(pipeline->graph));
        checksums[frame] = consume(clip, pipeline->images[DEPTH][0]);
    }
}

/* With no graph: the limit that one thread sets. */
static void run_host_alone(const struct clip *clip, const struct pipeline *pipeline, int frames,
                           uint64_t *checksums)
{
    for (int frame = 0; frame < frames; frame++) {
        capture(clip, LEFT, frame, pipeline->images[LEFT][frame % BUFFERS]);
        capture(clip, RIGHT, frame, pipeline->images[RIGHT][frame % BUFFERS]);
        checksums[frame] = consume(clip, pipeline->images[DEPTH][frame % BUFFERS]);
    }
}

/* Each turn takes back the images of the oldest frame, and sends them off with a new one. */
static void run_queued(const struct clip *clip, const struct pipeline *pipeline, int frames,
                       uint64_t *checksums)
{
    for (int frame = 0; frame < frames + BUFFERS; frame++) {
        vx_reference images[PARAMETERS];
        for (int p = 0; p < PARAMETERS; p++) {
            vx_uint32 count;
            if (frame < BUFFERS)
                images[p] = pipeline->images[p][frame];
            else
                check(vxGraphParameterDequeueDoneRef(pipeline->graph, p, &images[p], 1, &count));
        }
        if (frame >= BUFFERS)
            checksums[frame - BUFFERS] = consume(clip, images[DEPTH]);
        if (frame >= frames)
            continue;
        capture(clip, LEFT, frame, images[LEFT]);
        capture(clip, RIGHT, frame, images[RIGHT]);
        for (int p = 0; p < PARAMETERS; p++)
            check(vxGraphParameterEnqueueReadyRef(pipeline->graph, p, &images[p], 1));
    }
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

/* Returns the frames a second. A few frames go first, so that no allocation is timed. */
static double measure(const char *name, loop *run, const struct clip *clip,
                      const struct pipeline *pipeline, int frames, uint64_t *checksums)
{
    check(vxVerifyGraph(pipeline->graph));
    run(clip, pipeline, 2 * BUFFERS, (uint64_t[2 * BUFFERS]){0});
    double began = seconds();
    run(clip, pipeline, frames, checksums);
    double rate = frames / (seconds() - began);
    printf("%-15s %8.1f frames/s %8.3f ms a frame\n", name, rate, 1000 / rate);
    return rate;
}

static int argument(int argc, char **argv, int index, int usual, int most)
{
    char *end = "";
    long value = index < argc ? strtol(argv[index], &end, 10) : usual;
    if (*end || value < 1 || value > most || argc == 3 || argc > 5) {
        fprintf(stderr, "usage: pipelining [FRAMES [WIDTH HEIGHT [DISPARITIES]]]\n");
        exit(2);
    }
    return (int)value;
}

int main(int argc, char **argv)
{
    int frames = argument(argc, argv, 1, 200, 1 << 24);
    struct clip clip = {.width = argument(argc, argv, 2, 3840, RVX_MAX_SIDE),
                        .height = argument(argc, argv, 3, 2160, RVX_MAX_SIDE),
                        .disparities = argument(argc, argv, 4, 128, 256)};
    vx_context context = vxCreateContext();
    vxRegisterLogCallback(context, print_log, vx_true_e);
    rvx_device_info_t device;
    check(vxQueryContext(context, RVX_CONTEXT_DEVICE, &device, sizeof device));
    printf("%d frames of %ux%u with %d disparities, on %s\n", frames, clip.width, clip.height,
           clip.disparities, device.name);

    struct pipeline plain = make_graph(context, &clip), queued = make_graph(context, &clip);
    add_queues(&queued);
    make_scene(&clip);
    uint64_t *expected = calloc(2 * frames, sizeof *expected);
    check(expected ? VX_SUCCESS : VX_ERROR_NO_MEMORY);
    uint64_t *found = expected + frames;
    double plain_rate = measure("vxProcessGraph", run_plainly, &clip, &plain, frames, expected);
    double queued_rate = measure("queues", run_queued, &clip, &queued, frames, found);

    int differing = 0;
    for (int frame = 0; frame < frames; frame++)
        differing += found[frame] != expected[frame];
    measure("the host alone", run_host_alone, &clip, &queued, frames, found);
    printf("ratio %.2f; %d of %d frames are equal\n", queued_rate / plain_rate, frames - differing,
           frames);

    vxReleaseContext(&context);
    free(expected);
    free(clip.scene[LEFT]);
    free(clip.scene[RIGHT]);
    return differing > 0;
}
