/* A file's name is never a format string, a shell word, an option or a protocol. */
#include <string.h>

#include "cli/script_case.h"

#define FRAME "12345678"

static const char *const names[] = {
    "%s%s%n", "it's $(touch ran) `touch ran`;", "-y", "concat:a|b", "pipe:0", "*?[a]{b,c} #\\",
};

/* `option` may be NULL. */
static struct outcome run_script(const char *path, const char *text, const char *option)
{
    write_text(path, text);
    struct outcome outcome = RUNVX(path, option);
    assert_exit(outcome, 0);
    assert_false(file_exists("ran"));
    return outcome;
}

static void write_and_read_back(const char *name, const char *ending, const char *tolerance)
{
    run_script("t.gdf", scratch_printf(NOT "read a in\nwrite b \"%s%s\"\n", name, ending), NULL);
    run_script("t.gdf",
               scratch_printf(NOT "read a \"%s%s\"\ncompare b in %s\n", name, ending, tolerance),
               NULL);
}

TEST(of_images)
{
    write_text("in", FRAME);
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        write_and_read_back(names[i], ".png", "");
        assert_true(file_exists(scratch_printf("%s.png", names[i])));
    }
}

TEST(that_ffmpeg_is_given)
{
    write_text("in", FRAME);
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        write_and_read_back(names[i], ".tiff", "");
        assert_true(file_exists(scratch_printf("%s.tiff", names[i])));
    }
    /* To ffmpeg these would be a sequence and a glob. */
    write_and_read_back("100%%d", ".avi", "err{-9;9}");
    write_and_read_back("100%%d", ".gif", "err{-40;40}");
    write_and_read_back("%*", ".gif", "err{-40;40}");
    assert_true(file_exists("100%d.avi") && file_exists("100%d.gif") && file_exists("%*.gif"));
}

TEST(of_other_objects_and_of_includes)
{
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        const char *name = names[i];
        write_text(scratch_printf("%s.inc", name), NOT);
        const char *script =
            scratch_printf("include \"%s.inc\"\n"
                           "data s = scalar:INT32,7:compare,\"%s.s\"\n"
                           "data l = lut:UINT8,2:init,{1;2}:compare,\"%s.txt\"\n"
                           "data t = tensor:1,{2},UINT8,0:init,{1;2}:compare,\"%s.npy\"\n",
                           name, name, name, name);
        assert_contains(run_script("t.gdf", script, "--update").out,
                        scratch_printf("UPDATE: created %s.npy\n", name));
        assert_file_text(scratch_printf("%s.s", name), "7\n");
        assert_contains(run_script("t.gdf", script, NULL).out, "MATCHED for 1 frame(s) of t");
    }
}

/* Not even %d means anything in a folder that the script did not name itself. */
TEST(of_folders_and_of_what_options_write)
{
    static const char folder[] = "-a %d%s%n \"q\" $(touch ran)";
    write_text(scratch_printf("%s/in", folder), FRAME);
    const char *script = scratch_printf("./%s/%%s%%n.gdf", folder);
    write_text(script, NOT "read a in\ncompare b in\nwrite b ~/out%d\nview b \"%d/%s\"\n");

    const char *argv[8] = {script, scratch_printf("-root:%s/%s", temp_folder(), folder),
                           "-discard-compare-errors"};
    static const char *const options[] = {"--json", "--report", "--view-dir", "--record-trace"};
    for (size_t i = 0; i < ARRAY_COUNT(options); i++)
        argv[3 + i] = scratch_printf("%s=%s/%%d%%n%zu", options[i], folder, i);
    struct outcome outcome = run_runvx(argv, "");
    assert_exit(outcome, 0);
    assert_contains(outcome.err, scratch_printf("%s:5:1: warning: 'b' differs", script));

    static const char *const files[] = {"out0", "%d%n0", "%d%n1/index.html",
                                        "%d%n2/%25d%2F%25s-0000.png", "%d%n3"};
    for (size_t i = 0; i < ARRAY_COUNT(files); i++)
        assert_true(file_exists(scratch_printf("%s/%s", folder, files[i])));
    assert_false(file_exists("ran"));
}

TEST(in_messages)
{
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        const char *name = scratch_printf("./%s", names[i]);
        static const char *const statements[] = {"include", "import", "init a"};
        for (size_t j = 0; j < ARRAY_COUNT(statements); j++) {
            write_text("t.gdf", scratch_printf(NOT "%s \"%s\"\n", statements[j], name));
            assert_fails(RUNVX("check", "t.gdf"), 2, scratch_printf("'%s'", name));
        }
        assert_contains(RUNVX(name).err, scratch_printf("cannot open '%s'", name));
        assert_contains(RUNVX("test", name).err, names[i]);
        assert_contains(RUNVX("diff", name, name, "image:1,1,U008").err, names[i]);
    }
}

TEST(of_modules)
{
    static const struct script_case cases[] = {
        {"check t.gdf", "import \"vx_nn\"\n" NOT, 0, .out = "0 error(s)"},
        {NULL, "import ./$LIB/m.so", 2,
         .err =
             "t.gdf:1:8: error: cannot import './$LIB/m.so': the dynamic linker would take its $ for a variable\n"},
    };
    RUN_CASES(cases);

    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        copy_file(build_path("lib/runvx/libturn.so"), names[i]);
        write_text("t.gdf", scratch_printf("import \"./%s\"\n" NOT, names[i]));
        assert_exit(RUNVX("check", "t.gdf"), 0);
    }
}

TEST(no_text_of_a_script_reaches_opencl)
{
    write_text("zebra.gdf", "data zebra = image:4,2,U008:write,zebra\ndata b = image:4,2,U008\n"
                            "node not zebra b # zebra\n");
    struct outcome outcome = RUNVX("explain", "--source", "zebra.gdf");
    assert_contains(outcome.out, "kernel void");
    assert_null(strstr(outcome.out, "zebra"));
}

TEST(a_dump_takes_no_pattern_from_an_objects_name)
{
    run_script("t.gdf", NOT "data ../~%d = image:4,2,U008\n", "-dump-data-config:,image");
    assert_true(file_exists("dump_0002_image_..___d.raw"));
}

TEST(every_file_of_a_cases_object_starts_from_its_ini_file)
{
    write_text("job/scripts/t.gdf", NOT);
    write_text("job/half", "ab");
    write_text("job/whole", "abab");
    write_text("job/points", "");
    write_text("job/runvx.ini", "[case c]\nscript = scripts/t.gdf\n"
                                "objects = tensor:1,{4},UINT8,0:init,@repeat~2~half:compare,whole\n"
                                "objects = array:KEYPOINT,1:init,points:compare,points,log{log}\n");
    assert_exit(RUNVX("test", "job"), 0);
    assert_true(file_exists("job/log"));
}
