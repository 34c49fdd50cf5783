/* User kernels for scripts under test. */
#pragma once

/* Compiles C into libNAME.so, where `import NAME` finds it until the test ends. */
void build_module(const char *name, const char *source);
