#include "cli/user_kernels.h"

#include "support/process.h"

void build_module(const char *name, const char *source)
{
    const char *file = write_text(scratch_printf("%s.c", name), source);
    const char *module = scratch_printf("lib%s.so", name);
    const char *compile[] = {"cc", "-shared", "-fPIC", "-I", source_path("lib/include"),
                             file, "-o",      module,  NULL};
    assert_exit(run_program(compile, ""), 0);
    scratch_setenv("LD_LIBRARY_PATH", temp_folder());
}
