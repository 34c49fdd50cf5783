/* User kernels for scripts under test. */
#pragma once

/* Compiles C into libNAME.so, where `import NAME` finds it until the test ends. */
void build_module(const char *name, const char *source);

/*
 * The same, for a module whose kernel my.NAME has one output, of a `type` such as
 * "VX_TYPE_ARRAY". `body` is that of its function, in which the output is `*p`.
 */
void build_writer(const char *name, const char *type, const char *body);
