/* A run is a function call that leaves nothing behind. */
#include "cli/script_case.h"
#include "run/run.h"

static struct run_result run_with_golden(const char *golden)
{
    write_text("golden.txt", golden);
    struct run_request request = {
        .target = write_text("t.gdf", NOT "data s = scalar:INT32,5\ncompare s golden.txt\n"),
        .settings.root = ".",
    };
    return run_script(&request);
}

TEST(one_process_runs_several_scripts)
{
    struct run_result failed = run_with_golden("8");
    struct run_result passed = run_with_golden("5");

    assert_int_equal(failed.status, STATUS_MISMATCH);
    assert_int_equal(failed.findings.count, 1);
    const struct finding *finding = &failed.findings.at[0];
    assert_string_equal(finding->object, "s");
    assert_string_equal(finding->golden, temp_path("golden.txt"));
    assert_int_equal(finding->script_line, 5);
    assert_true(finding->expected == 8 && finding->actual == 5 && finding->largest_error == 3);
    assert_contains(text_string(&failed.faults.log), "it is 5, expected 8");

    assert_int_equal(passed.status, STATUS_OK);
    assert_int_equal(passed.comparisons, 1);
    assert_int_equal(passed.findings.count + passed.faults.errors, 0);
    run_result_free(&failed);
    run_result_free(&passed);
}
