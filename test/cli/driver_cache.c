/* Whatever has happened to PoCL's own cache, a run gives the right result. */
#include <string.h>

#include "cli/script_case.h"

#define POCL_FILES "find cache/pocl -type f "

/* Both caches are the test's own, and hold one program. */
static void fill_caches(void)
{
    scratch_setenv("XDG_CACHE_HOME", temp_path("cache"));
    scratch_setenv("POCL_CACHE_DIR", NULL);
    scratch_setenv("RUNVX_CACHE_DIR", NULL);
    scratch_setenv("POCL_WORK_GROUP_SPECIALIZATION", NULL);
    scratch_setenv("RUNVX_DEVICE", "Portable");
    scratch_setenv("TMPDIR", temp_folder());
    write_text("in.raw", "aaaaaaaa");
    write_text("golden.raw", "\x9e\x9e\x9e\x9e\x9e\x9e\x9e\x9e");
    assert_exit(RUNVX(write_script("read a in.raw\ncompare b golden.raw\n")), 0);
}

static void assert_heals(const char *damage, const char *arguments)
{
    assert_exit(run_shell_script(damage), 0);
    assert_exit(run_shell_script(scratch_printf("\"$@\" %s", arguments)), 0);
}

static const char *count_programs(void)
{
    return run_shell_script("find . -name program.bc | wc -l").out;
}

TEST(damaged_files_are_mended_or_left_behind)
{
    static const char *const damages[] = {
        POCL_FILES "-name '*.so' -exec truncate -s 100 {} +",
        POCL_FILES "-name '*.bc' -exec truncate -s 1000 {} +",
        POCL_FILES "-exec truncate -s 0 {} +",
        POCL_FILES "-exec chmod 0 {} +",
        POCL_FILES "-name '*.so' -exec sed -i s/_pocl_kernel/_lost_kernel/g {} +",
        POCL_FILES "-name '*.so' -delete",
    };
    fill_caches();
    /* The kernel was compiled once, and not again for its size of work-group. */
    assert_string_equal(run_shell_script(POCL_FILES "-name '*.so' | wc -l").out, "1\n");
    assert_string_equal(run_shell_script("ls cache/pocl/*/runvx-folders | wc -l").out, "1\n");
    for (size_t i = 0; i < ARRAY_COUNT(damages); i++)
        assert_heals(damages[i], "t.gdf");
    assert_heals(damages[0], "test t.gdf");
    assert_string_equal(count_programs(), "1\n");

    /* With nothing to mend it from, or no way to, the program gets a new folder. */
    assert_heals("find cache -type f -exec truncate -s 100 {} +", "t.gdf");
    assert_heals("for so in $(find cache -name '*.so'); do rm $so && mkdir $so; done", "t.gdf");
    assert_string_equal(count_programs(), "3\n");

    static const char *const unusable[] = {"", "in.raw", "in.raw/below", "/proc/no/such"};
    for (size_t i = 0; i < ARRAY_COUNT(unusable); i++) {
        scratch_setenv("POCL_CACHE_DIR", unusable[i]);
        assert_exit(RUNVX("t.gdf"), 0);
    }
    scratch_setenv("TMPDIR", "in.raw");
    assert_fails(RUNVX("t.gdf"), 4, "it needs to write to its cache, '/proc/no/such'");
}

TEST(a_program_is_compiled_once_though_only_pocls_cache_can_be_written)
{
    write_text("cache/runvx", "a file, not a folder");
    fill_caches();
    assert_heals(POCL_FILES "-name '*.so' -exec truncate -s 100 {} +", "t.gdf");
    assert_string_equal(count_programs(), "1\n");
}
