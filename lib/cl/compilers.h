/*
 * Compiling side by side. A driver compiles one program at a time, whatever its threads, so this
 * takes processes: copies of a program that has allowed them (rvxServeAsCompiler). They only fill
 * the disk cache, and what they fail to put there is compiled as usual.
 */
#pragma once

#include "cl/opencl.h"

/* If the cache lacks several of a plan's programs and processors are idle, builds them. */
vx_status compilers_build_missing(struct device *device, const struct plan *plan,
                                  struct diag *diag);

/* For the listener of rvxWatchCompiling. With none, nothing is counted. */
int compilers_count_missing(struct device *device, const struct plan *plan);
void compilers_announce(int programs_left);

/* This process and `copies` more share the sources, none of which is a user's. */
vx_status compilers_build(struct device *device, const char *const *sources, int count, int copies,
                          struct diag *diag);
