/* Scripts with more files than a process may have open. */
#include <string.h>

#include "cli/script_case.h"

enum {
    FILES = 100
};

/* Each golden has two frames, so that it stays open. Only the last is wrong. */
static void write_many_goldens(const char *last)
{
    const char *statements = "read a in.raw\n";
    char right[16];
    write_text("in.raw", "aaaaaaaaaaaaaaaa");
    for (int i = 0; i < FILES; i++) {
        write_file(scratch_printf("%d.raw", i), memset(right, 0x9e, sizeof right), sizeof right);
        statements = scratch_printf("%scompare b %d.raw\n", statements, i);
    }
    if (last)
        write_text(scratch_printf("%d.raw", FILES - 1), last);
    write_script(statements);
}

TEST(the_soft_limit_does_not_count)
{
    write_many_goldens(NULL);
    assert_exit(run_shell_script("ulimit -Sn 50; \"$@\" t.gdf && \"$@\" test t.gdf"), 0);
    write_many_goldens("not the negation");
    assert_exit(run_shell_script("ulimit -Sn 50; \"$@\" t.gdf"), 1);
}

/* The last file to be opened may be a golden, or one of the driver's. */
TEST(the_hard_limit_is_named_wherever_it_strikes)
{
    write_many_goldens("not the negation");
    assert_exit(RUNVX("t.gdf"), 1);
    assert_fails(run_shell_script("ulimit -n 50; \"$@\" t.gdf"), 4, "Too many open files");
    struct outcome outcome = {.status = 4};
    for (int limit = FILES; outcome.status == 4 && limit < 2 * FILES; limit++) {
        outcome = run_shell_script(scratch_printf("ulimit -n %d; \"$@\" t.gdf", limit));
        if (outcome.status != 1)
            assert_fails(outcome, 4, "Too many open files");
    }
    assert_exit(outcome, 1);
}

TEST(a_driver_that_has_too_few_to_compile_with_is_named)
{
    scratch_setenv("RUNVX_DEVICE", "Portable");
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("empty"));
    write_script("");
    assert_fails(run_shell_script("ulimit -n 14; \"$@\" t.gdf"), 4,
                 "cannot compile a kernel: Too many open files");
}
