/* Statements that make `out` from the random bytes `a`, against plain C. */
#pragma once

#include "expressions/session.h"

extern struct value *input;

/* The input's pixel, or the nearest one. */
int64_t a(int x, int y);

/* The statements end with NULL. Gives the source of the kernels. */
const char *check_sized(int width, int height, const char *schedule,
                        int64_t (*expected)(int x, int y), ...);

/* This has room for lanes that are away from both edges. */
#define check(...) check_sized(101, 5, __VA_ARGS__)
