/*
 * The graphs of workloads/ as NVIDIA's NPP would run them, and bare copies, for gpu.py to load.
 * Nothing is allocated inside a frame. CUDA events around a frame give its time on the device, and
 * the host's clock round many frames, with no wait between them, gives the wall time.
 */
#include <cuda_runtime_api.h>
#include <math.h>
#include <npp.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    MAX_ALLOCATIONS = 8,
    MARGIN_ROWS = 3, /* borders are undefined, so a window may read whatever lies beyond an edge */
    LEVELS = 256,
    WALL_MS = 300,
};

/* A packed image in the host's memory. */
struct picture {
    Npp8u *pixels;
    int width, height, channels;
};

struct plane {
    Npp8u *pixels;
    int step;
};

struct job {
    NppStreamContext stream;
    NppiSize source_size, size;
    struct plane source, result, a, b, wide;
    void *scratch, *table;
    size_t copy_bytes;
    char *pinned;           /* twice as many */
    cudaStream_t downloads; /* or NULL */
    void *allocations[MAX_ALLOCATIONS];
    int allocation_count;
    const char *error; /* the first */
};

struct workload {
    const char *name;
    void (*prepare)(struct job *job); /* or NULL */
    void (*frame)(struct job *job);
};

/* Both fill `times`, and the first `wall`, in milliseconds. They return NULL or what went wrong. */
const char *time_workload(const char *name, const struct picture *source,
                          const struct picture *result, double *wall, int frames, float *times);
const char *time_copy(size_t bytes, int frames, float *times);

/* The wall time of an upload from pinned memory, with a download beside it if `is_duplex`. */
const char *time_upload(size_t bytes, int is_duplex, double *wall);

static void cuda(struct job *job, cudaError_t status)
{
    if (status != cudaSuccess && !job->error)
        job->error = cudaGetErrorString(status);
}

static void npp(struct job *job, NppStatus status)
{
    static char message[32];
    if (status >= NPP_SUCCESS || job->error)
        return;
    (void)snprintf(message, sizeof message, "NPP status %d", status);
    job->error = message;
}

static void *allocate(struct job *job, size_t bytes)
{
    void **memory = &job->allocations[job->allocation_count++];
    cuda(job, cudaMalloc(memory, bytes));
    return *memory;
}

static struct plane new_plane(struct job *job, NppiSize size, int pixel_bytes)
{
    size_t step = ((size_t)size.width * pixel_bytes + 255) / 256 * 256;
    Npp8u *memory = allocate(job, step * (size.height + 2 * MARGIN_ROWS));
    return (struct plane){memory ? memory + step * MARGIN_ROWS : NULL, (int)step};
}

static void edges(struct job *job)
{
    struct plane in = job->source, blurred = job->a, strength = job->wide, out = job->result;
    npp(job, nppiFilterGauss_8u_C1R_Ctx(in.pixels, in.step, blurred.pixels, blurred.step, job->size,
                                        NPP_MASK_SIZE_3_X_3, job->stream));
    npp(job, nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
                 blurred.pixels, blurred.step, job->size, (NppiPoint){0, 0}, NULL, 0, NULL, 0,
                 (Npp16s *)strength.pixels, strength.step, NULL, 0, job->size, NPP_MASK_SIZE_3_X_3,
                 nppiNormL2, NPP_BORDER_REPLICATE, job->stream));
    npp(job, nppiCompareC_16s_C1R_Ctx((Npp16s *)strength.pixels, strength.step, 60, out.pixels,
                                      out.step, job->size, NPP_CMP_GREATER, job->stream));
}

/* Twice the image less its binomial blur is one 5x5 filter. */
static void prepare_unsharp(struct job *job)
{
    static const int binomial[] = {1, 4, 6, 4, 1};
    Npp32s taps[25];
    for (int i = 0; i < 25; i++)
        taps[i] = (i == 12 ? 512 : 0) - binomial[i / 5] * binomial[i % 5];
    job->table = allocate(job, sizeof taps);
    cuda(job, cudaMemcpy(job->table, taps, sizeof taps, cudaMemcpyHostToDevice));
}

static void unsharp(struct job *job)
{
    struct plane in = job->source, out = job->result;
    npp(job, nppiFilter_8u_C1R_Ctx(in.pixels, in.step, out.pixels, out.step, job->size, job->table,
                                   (NppiSize){5, 5}, (NppiPoint){2, 2}, 256, job->stream));
}

/* Green that is badly lit becomes 0, which beats neither red nor blue. */
static void greenscreen(struct job *job)
{
    Npp8u *r = job->a.pixels, *g = job->b.pixels, *b = job->result.pixels;
    int step = job->result.step;
    npp(job, nppiCopy_8u_C3P3R_Ctx(job->source.pixels, job->source.step, (Npp8u *[]){r, g, b}, step,
                                   job->size, job->stream));
    npp(job, nppiMaxEvery_8u_C1IR_Ctx(b, step, r, step, job->size, job->stream));
    npp(job, nppiThreshold_LTValGTVal_8u_C1IR_Ctx(g, step, job->size, 60, 0, 250, 0, job->stream));
    npp(job, nppiSub_8u_C1IRSfs_Ctx(r, step, g, step, job->size, 0, job->stream));
    npp(job, nppiCompareC_8u_C1R_Ctx(g, step, 12, job->result.pixels, step, job->size,
                                     NPP_CMP_LESS_EQ, job->stream));
}

static void prepare_despeckle(struct job *job)
{
    Npp32u bytes = 0;
    npp(job,
        nppiFilterMedianGetBufferSize_8u_C1R_Ctx(job->size, (NppiSize){3, 3}, &bytes, job->stream));
    job->scratch = allocate(job, bytes);
}

static void despeckle(struct job *job)
{
    Npp8u *a = job->a.pixels, *b = job->b.pixels;
    int step = job->result.step;
    npp(job, nppiFilterMedian_8u_C1R_Ctx(job->source.pixels, job->source.step, a, step, job->size,
                                         (NppiSize){3, 3}, (NppiPoint){1, 1}, job->scratch,
                                         job->stream));
    npp(job, nppiErode3x3_8u_C1R_Ctx(a, step, b, step, job->size, job->stream));
    npp(job, nppiDilate3x3_8u_C1R_Ctx(b, step, a, step, job->size, job->stream));
    npp(job, nppiDilate3x3_8u_C1R_Ctx(a, step, b, step, job->size, job->stream));
    npp(job, nppiErode3x3_8u_C1R_Ctx(b, step, job->result.pixels, step, job->size, job->stream));
}

static void prepare_canny(struct job *job)
{
    int bytes = 0;
    npp(job, nppiFilterCannyBorderGetBufferSize(job->size, &bytes));
    job->scratch = allocate(job, bytes);
}

/* NPP's hysteresis looks at a pixel's neighbours only, and so does less than OpenVX asks. */
static void canny(struct job *job)
{
    static const Npp32f bt709[] = {0.2126F, 0.7152F, 0.0722F};
    struct plane in = job->source, luma = job->a, out = job->result;
    npp(job, nppiColorToGray_8u_C3C1R_Ctx(in.pixels, in.step, luma.pixels, luma.step, job->size,
                                          bt709, job->stream));
    npp(job, nppiFilterCannyBorder_8u_C1R_Ctx(luma.pixels, luma.step, job->size, (NppiPoint){0, 0},
                                              out.pixels, out.step, job->size, NPP_FILTER_SOBEL,
                                              NPP_MASK_SIZE_3_X_3, 70, 140, nppiNormL1,
                                              NPP_BORDER_REPLICATE, job->scratch, job->stream));
}

static void prepare_rectify(struct job *job)
{
    size_t bytes = 0;
    npp(job, nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(job->size, LEVELS + 1, &bytes, job->stream));
    job->scratch = allocate(job, bytes);
    job->table = allocate(job, LEVELS * sizeof(Npp32s));
    /* A warp leaves alone the pixels that it has no source for. */
    cuda(job, cudaMemset(job->a.pixels, 0, (size_t)job->a.step * job->size.height));
}

/* NPP cannot equalise: as in NVIDIA's sample, the host turns the histogram into a table. */
static void counts_to_table(struct job *job)
{
    Npp32s counts[LEVELS] = {0};
    cuda(job, cudaMemcpyAsync(counts, job->table, sizeof counts, cudaMemcpyDeviceToHost,
                              job->stream.hStream));
    cuda(job, cudaStreamSynchronize(job->stream.hStream));

    Npp8u table[LEVELS];
    double darkest = 0, so_far = 0, all = (double)job->size.width * job->size.height;
    for (int i = 0; i < LEVELS; i++) {
        so_far += counts[i];
        darkest = darkest > 0 ? darkest : so_far;
        table[i] = darkest < all ? lround((so_far - darkest) * 255 / (all - darkest)) : i;
    }
    cuda(job, cudaMemcpyAsync(job->table, table, sizeof table, cudaMemcpyHostToDevice,
                              job->stream.hStream));
}

static void rectify(struct job *job)
{
    static const double tilt[2][3] = {{0.9375, -0.03125, 70}, {0.03125, 0.9375, 4}};
    struct plane in = job->source, warped = job->a, out = job->result;
    NppiRect from = {0, 0, job->source_size.width, job->source_size.height};
    NppiRect to = {0, 0, job->size.width, job->size.height};
    npp(job,
        nppiWarpAffineBack_8u_C1R_Ctx(in.pixels, job->source_size, in.step, from, warped.pixels,
                                      warped.step, to, tilt, NPPI_INTER_LINEAR, job->stream));
    npp(job, nppiHistogramEven_8u_C1R_Ctx(warped.pixels, warped.step, job->size, job->table,
                                          LEVELS + 1, 0, LEVELS, job->scratch, job->stream));
    counts_to_table(job);
    npp(job, nppiLUTPalette_8u_C1R_Ctx(warped.pixels, warped.step, out.pixels, out.step, job->size,
                                       job->table, 8, job->stream));
}

static void copy(struct job *job)
{
    cuda(job, cudaMemcpyAsync(job->result.pixels, job->source.pixels, job->copy_bytes,
                              cudaMemcpyDeviceToDevice, job->stream.hStream));
}

static void transfer(struct job *job)
{
    size_t bytes = job->copy_bytes;
    cuda(job, cudaMemcpyAsync(job->source.pixels, job->pinned, bytes, cudaMemcpyHostToDevice,
                              job->stream.hStream));
    if (job->downloads)
        cuda(job, cudaMemcpyAsync(job->pinned + bytes, job->result.pixels, bytes,
                                  cudaMemcpyDeviceToHost, job->downloads));
}

static const struct workload workloads[] = {
    {"edges", NULL, edges},
    {"unsharp", prepare_unsharp, unsharp},
    {"greenscreen", NULL, greenscreen},
    {"despeckle", prepare_despeckle, despeckle},
    {"canny", prepare_canny, canny},
    {"rectify", prepare_rectify, rectify},
};

static void open_stream(struct job *job)
{
    NppStreamContext *stream = &job->stream;
    struct cudaDeviceProp device = {0};
    cuda(job, cudaGetDevice(&stream->nCudaDeviceId));
    cuda(job, cudaGetDeviceProperties(&device, stream->nCudaDeviceId));
    cuda(job, cudaStreamCreate(&stream->hStream));
    stream->nMultiProcessorCount = device.multiProcessorCount;
    stream->nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    stream->nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    stream->nSharedMemPerBlock = device.sharedMemPerBlock;
    stream->nCudaDevAttrComputeCapabilityMajor = device.major;
    stream->nCudaDevAttrComputeCapabilityMinor = device.minor;
}

static void start(struct job *job, const struct picture *source, const struct picture *result)
{
    open_stream(job);
    job->source_size = (NppiSize){source->width, source->height};
    job->size = (NppiSize){result->width, result->height};
    job->source = new_plane(job, job->source_size, source->channels);
    job->result = new_plane(job, job->size, 1);
    job->a = new_plane(job, job->size, 1);
    job->wide = new_plane(job, job->size, sizeof(Npp16s));
    job->b = new_plane(job, job->size, 1);

    size_t row = (size_t)source->width * source->channels;
    cuda(job, cudaMemcpy2D(job->source.pixels, job->source.step, source->pixels, row, row,
                           source->height, cudaMemcpyHostToDevice));
}

static const char *finish(struct job *job)
{
    for (int i = 0; i < job->allocation_count; i++)
        cuda(job, cudaFree(job->allocations[i]));
    cuda(job, cudaStreamDestroy(job->stream.hStream));
    return job->error;
}

/* The frame before each timed one keeps the GPU busy while the host queues, so no wait is timed. */
static void time_frames(struct job *job, void (*frame)(struct job *), int frames, float *times)
{
    cudaEvent_t before = NULL, after = NULL;
    cuda(job, cudaEventCreate(&before));
    cuda(job, cudaEventCreate(&after));
    for (int i = 0; i < frames && !job->error; i++) {
        frame(job);
        cuda(job, cudaEventRecord(before, job->stream.hStream));
        frame(job);
        cuda(job, cudaEventRecord(after, job->stream.hStream));
        cuda(job, cudaEventSynchronize(after));
        cuda(job, cudaEventElapsedTime(&times[i], before, after));
    }
    cuda(job, cudaEventDestroy(before));
    cuda(job, cudaEventDestroy(after));
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_in_flight(struct job *job, void (*frame)(struct job *))
{
    int frames = 0;
    double began = now_ms();
    for (; now_ms() - began < WALL_MS && !job->error; frames++)
        frame(job);
    cuda(job, cudaDeviceSynchronize());
    return (now_ms() - began) / frames;
}

const char *time_workload(const char *name, const struct picture *source,
                          const struct picture *result, double *wall, int frames, float *times)
{
    const struct workload *workload = workloads;
    while (strcmp(workload->name, name) != 0) {
        if (++workload == workloads + sizeof workloads / sizeof *workloads)
            return "it has no such workload";
    }

    struct job job = {0};
    start(&job, source, result);
    if (workload->prepare && !job.error)
        workload->prepare(&job);
    time_frames(&job, workload->frame, frames, times);
    *wall = time_in_flight(&job, workload->frame);
    cuda(&job, cudaMemcpy2D(result->pixels, result->width, job.result.pixels, job.result.step,
                            result->width, result->height, cudaMemcpyDeviceToHost));
    return finish(&job);
}

static void start_copies(struct job *job, size_t bytes)
{
    open_stream(job);
    job->copy_bytes = bytes;
    job->source.pixels = allocate(job, bytes);
    job->result.pixels = allocate(job, bytes);
}

const char *time_copy(size_t bytes, int frames, float *times)
{
    struct job job = {0};
    start_copies(&job, bytes);
    time_frames(&job, copy, frames, times);
    return finish(&job);
}

const char *time_upload(size_t bytes, int is_duplex, double *wall)
{
    struct job job = {0};
    start_copies(&job, bytes);
    cuda(&job, cudaMallocHost((void **)&job.pinned, 2 * bytes));
    if (is_duplex)
        cuda(&job, cudaStreamCreate(&job.downloads));
    *wall = time_in_flight(&job, transfer);
    if (job.downloads)
        cuda(&job, cudaStreamDestroy(job.downloads));
    cuda(&job, cudaFreeHost(job.pinned));
    return finish(&job);
}
