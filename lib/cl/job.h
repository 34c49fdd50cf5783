/* A plan made ready to run on one device: its programs, kernels and temporaries. */
#pragma once

#include <stdint.h>

#include "cl/device.h"

struct job;

/* Nanoseconds. The first three are what the run costs the thread that asks for it. */
struct job_times {
    uint64_t upload, enqueue, wait;
    uint64_t device; /* the sum of its launches and clears, on the device's clock; 0 if untimed */
};

/* A run that has been submitted. It needs neither its job nor its IR any more. */
struct flight {
    struct fence *fence;   /* NULL once it has landed */
    uint64_t began, ended; /* on the host's clock */
    struct job_times times;
};

/* Borrows `plan`, which must outlive the job. Sets `failed_launch` only if one is at fault. */
vx_status job_create(struct device *device, const struct plan *plan, struct diag *diag,
                     int *failed_launch, struct job **out);

/*
 * Runs the plan with the words and bindings (each a struct buffer) of an IR that it serves, and
 * waits for the device. One job runs in one thread at a time. Timing a run slows it a little.
 */
vx_status job_run(struct job *job, const struct ir *ir, bool is_timed, struct diag *diag,
                  struct job_times *times);

/*
 * The same without the wait, and untimed. The caller sets `began` in a zeroed flight and, unless
 * this fails, lands it later. Runs happen in the order in which they were submitted to a device.
 */
vx_status job_submit(struct job *job, const struct ir *ir, struct diag *diag,
                     struct flight *flight);

/* For a flight, if there is one, that is to be landed while another thread submits more. */
void flight_set_apart(struct flight *flight);

/* Waits, and sets `ended`. It moves `began` past the time spent behind earlier flights. */
vx_status flight_land(struct flight *flight, struct diag *diag);

/* Whether landing would take no time. */
bool flight_is_over(const struct flight *flight);

/* The nanoseconds that a launch and its clears took on the device in the latest run, if timed. */
uint64_t job_launch_time(const struct job *job, int launch);

/* Accepts NULL, and sets the pointer to NULL. */
void job_free(struct job **pointer);
