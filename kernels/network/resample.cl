#include "common/vectors.cl"
#include "layer/slices.cl"

#define RESAMPLE(T, LOAD, at)                                                        \
    T sum = weights[0] * LOAD(slices + indices[0] * inner + (at));                   \
    for (int tap = 1; tap < taps; tap++)                                             \
        sum = fma((T)weights[tap], LOAD(slices + indices[tap] * inner + (at)), sum); \
    sum = sum == sum ? sum : (T)as_float(0x7fc00000)

#define LOAD_SIXTEEN(address) LOAD_VECTOR(float, 16, address)

/* The input is outer x length x inner, and the output outer x results x inner. */
kernel void network_resample(PLANE_ARG(output), PLANE_ARG(input), PLANE_ARG(index_table),
                             PLANE_ARG(weight_table), int taps, int results, int length, int inner,
                             int count, int run_length)
{
    for (struct slice_run run = first_slice_run(results, inner, count, run_length); run.count > 0;
         run = next_slice_run(run, results, inner)) {
        global float *to = ROW(float, PLANE(output), 0) + run.at;
        global const float *slices =
            ROW(float, PLANE(input), 0) + run.outer * length * inner + run.within;
        global const int *indices = ROW(int, PLANE(index_table), 0) + run.slice * taps;
        global const float *weights = ROW(float, PLANE(weight_table), 0) + run.slice * taps;
        if (SCHEDULE_GPU || run.count < 16) {
            for (int i = 0; i < run.count; i++) {
                RESAMPLE(float, *(global const float *), 0);
                to[i] = sum;
                slices++;
            }
            continue;
        }
        for (int i = 0; i < run.count; i += 16) {
            int at = min(i, run.count - 16);
            RESAMPLE(float16, LOAD_SIXTEEN, at);
            STORE_VECTOR(float, 16, to + at, sum);
        }
    }
}
