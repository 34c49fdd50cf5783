/* Processes that compile side by side share the work, and leave nothing behind. */
#include <sys/wait.h>
#include <unistd.h>

#include "cl/compilers.h"
#include "support/files.h"

/* The C library gives a constructor the arguments of main(). Each copy leaves a mark. */
__attribute__((constructor)) static void serve(int argc, char **argv)
{
    const char *mark = getenv("COPY_MARK");
    if (mark && rvxServeAsCompiler(argc, argv))
        _exit(symlink("served", mark));
}

TEST(every_program_can_be_loaded_afterwards)
{
    static const char *const sources[] = {"kernel void first(global int *x) { *x = 1; }",
                                          "kernel void second(global int *x) { *x = 2; }",
                                          "kernel void third(global int *x) { *x = 3; }"};
    struct diag diag = {0};
    struct device *device = NULL;
    assert_int_equal(device_open(NULL, &diag, &device), VX_SUCCESS);
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("cache"));
    scratch_setenv("COPY_MARK", temp_path("mark"));
    write_text("served", "");
    assert_false(program_load(device, sources[0], NULL));

    assert_int_equal(compilers_build(device, sources, ARRAY_COUNT(sources), 1, &diag), VX_SUCCESS);
    assert_true(file_exists("mark"));
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(count_files("cache/*.bin"), ARRAY_COUNT(sources));
    for (size_t i = 0; i < ARRAY_COUNT(sources); i++)
        assert_true(program_load(device, sources[i], NULL));
}
