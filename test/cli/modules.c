/* `import`, with the shared objects that are built from samples/modules/. */
#include <string.h>

#include "cli/suite_kit.h"
#include "cli/user_kernels.h"
#include "support/openvx.h"

static const char *sample(const char *name)
{
    if (!file_exists("samples/cat.png"))
        copy_samples();
    scratch_setenv("LD_LIBRARY_PATH", build_path("lib/runvx"));
    return scratch_printf("samples/modules/%s.gdf", name);
}

TEST(every_sample_module_matches_its_golden_under_both_schedules)
{
    static const char *const names[] = {"emboss", "turn", "dither"};
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++) {
        scratch_setenv("RUNVX_SCHEDULE", schedules[s]);
        for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
            struct outcome outcome = RUNVX(sample(names[i]));
            assert_exit(outcome, 0);
            assert_contains(outcome.out, "COMPARE MATCHED for 1 frame(s)");
            assert_string_equal(outcome.err, "");
        }
    }
}

TEST(a_report_runs_a_host_kernel_again_only_if_told_that_it_may)
{
    assert_exit(RUNVX(sample("dither"), "--json", "r.json"), 0);
    assert_contains(json_at("r.json", "tests/0/unrepeatable"), "give --repeatable");
    assert_string_equal(json_at("r.json", "tests/0/speed"), "null");
    assert_exit(RUNVX(sample("dither"), "--json", "r.json", "--repeatable"), 0);
    assert_contains(json_at("r.json", "tests/0/speed/launches"),
                    "\"launch\":null,\"parts\":[\"sample.dither ");
    assert_exit(RUNVX(sample("turn"), "--json", "r.json"), 0);
    assert_string_equal(json_at("r.json", "tests/0/unrepeatable"), "null");
}

#ifndef __SANITIZE_ADDRESS__ /* whose dlopen() ignores the caller's run path */
TEST(a_module_beside_the_library_is_found_unless_the_users_own_comes_first)
{
    write_text("t.gdf", "import turn\n" NOT);
    scratch_setenv("LD_LIBRARY_PATH", NULL);
    assert_exit(RUNVX("check", "t.gdf"), 0);

    write_text("libturn.so", "not a module");
    scratch_setenv("LD_LIBRARY_PATH", temp_folder());
    assert_contains(RUNVX("check", "t.gdf").err, temp_path("libturn.so"));
}
#endif

TEST(explain_shows_where_each_kind_runs)
{
    assert_contains(RUNVX("explain", sample("emboss")).out,
                    "launch 0: gaussian_3x3, emboss, not\n");
    assert_contains(RUNVX("explain", sample("turn")).out,
                    "whole kernel turn\n  reads:  (temporary 0)\n  writes: upright\n");
    assert_contains(RUNVX("explain", sample("dither")).out, "on the host: dither\n");
}

TEST(a_name_with_a_slash_is_a_file_beside_the_script)
{
    copy_file(build_path("lib/runvx/libturn.so"), "job/own module.so");
    write_text("job/t.gdf", "import \"./own module.so\"\ndata a = image:4,2,S016\n"
                            "data b = image:2,4,S016\nnode sample.turn a b\n");
    assert_exit(RUNVX("check", "job/t.gdf"), 0);
}

TEST(a_changed_header_takes_effect_in_the_next_run)
{
    const char *sample_source = read_file(source_path("samples/modules/turn.c"), NULL);
    const char *kernel = strstr(sample_source, "kernel void");
    write_text("publish.h", read_file(source_path("samples/modules/publish.h"), NULL));
    build_module("own",
                 scratch_printf("%.*s # include \\\"%s\\\"\\n%s", (int)(kernel - sample_source),
                                sample_source, temp_path("own.h"), kernel));
    write_text("t.gdf", "import own\ndata a = image:2,1,U008:read,in\n"
                        "data b = image:1,2,U008:write,out\nnode sample.turn a b\n");
    write_text("in", "ab");
    write_text("own.h", "");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("out", "ab");
    write_text("own.h", "#error changed\n");
    assert_contains(RUNVX("t.gdf").err, "changed");
}

TEST(only_import_loads_a_module_and_its_faults_are_the_scripts)
{
    static const struct {
        const char *script, *error;
    } cases[] = {
        {IMAGES "node sample.dither a b\n", "t.gdf:3:6: error: unknown kernel 'sample.dither'"},
        {IMAGES "node dither:sample.dither a b\n", "t.gdf:3:6: error: unknown kernel"},
        {"import absent\n", "cannot load module 'absent': libabsent.so"},
        {"import ./t.gdf\n", "t.gdf:1:8: error: cannot import the module: cannot load module"},
        {"import vxu\n", "module 'vxu' has no vxPublishKernels"},
        {"import turn\n" IMAGES "node sample.turn a b\n",
         "t.gdf:4:20: error: turn: parameter 1 'b'"},
        {"import dither\ndata a = image:4,2,S016\ndata b = image:4,2,U008\nnode sample.dither a b\n",
         "t.gdf:4:6: error: the input must be U008"},
    };
    scratch_setenv("LD_LIBRARY_PATH",
                   scratch_printf("%s:%s", build_path("lib/runvx"), build_path("lib")));
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        write_text("t.gdf", cases[i].script);
        assert_fails(RUNVX("t.gdf"), 2, cases[i].error);
    }
}

/* Its output is the valid bytes of its input, less the first. */
static const char tail_module[] =
    "#include <VX/vx_khr_user_data_object.h>\n"
    "static vx_status check(vx_node node, const vx_reference p[], vx_uint32 n, vx_meta_format m[])\n"
    "{ return vxSetMetaFormatFromReference(m[1], p[0]); }\n"
    "static vx_status run(vx_node node, const vx_reference *p, vx_uint32 n) {\n"
    "  vx_user_data_object in = (vx_user_data_object)p[0], out = (vx_user_data_object)p[1];\n"
    "  char bytes[8]; vx_size valid;\n"
    "  vxQueryUserDataObject(in, VX_USER_DATA_OBJECT_VALID_SIZE, &valid, sizeof valid);\n"
    "  vxCopyUserDataObject(in, 1, --valid, bytes, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);\n"
    "  vxCopyUserDataObject(out, 0, valid, bytes, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);\n"
    "  return vxSetUserDataObjectAttribute(out, VX_USER_DATA_OBJECT_VALID_SIZE, &valid, sizeof valid); }\n"
    "vx_status vxPublishKernels(vx_context context) {\n"
    "  vx_kernel k = vxAddUserKernel(context, \"own.tail\", VX_KERNEL_BASE(VX_ID_USER, 0), run, 2, check, 0, 0);\n"
    "  vxAddParameterToKernel(k, 0, VX_INPUT, VX_TYPE_USER_DATA_OBJECT, VX_PARAMETER_STATE_REQUIRED);\n"
    "  vxAddParameterToKernel(k, 1, VX_OUTPUT, VX_TYPE_USER_DATA_OBJECT, VX_PARAMETER_STATE_REQUIRED);\n"
    "  return vxFinalizeKernel(k); }\n";

#define TAIL(type)                                                 \
    "import own\ndata a = user-data-object:word_t,8:read,%d.bin\n" \
    "data b = user-data-object:" type ",8:compare,golden%d.bin\nnode own.tail a b\n"

TEST(a_modules_kernel_takes_user_data_whose_valid_bytes_are_compared)
{
    build_module("own", tail_module);
    write_text("0.bin", "strained");
    write_text("1.bin", "bend");
    write_text("t.gdf", TAIL("word_t"));
    assert_exit(RUNVX("t.gdf", "--update", "--record-trace", "t.trace"), 0);
    assert_file_text("golden0.bin", "trained");
    assert_file_text("golden1.bin", "end");
    assert_exit(RUNVX("t.gdf"), 0);

    write_text("golden1.bin", "en");
    assert_contains(OUTPUT_OF(1, "t.gdf"), "user data object COMPARE MISMATCHED 1/3 for b");
    write_text("1.bin", "overlong!");
    assert_fails(RUNVX("t.gdf"), 2, "at most 8");
    write_text("t.gdf", TAIL("other_t"));
    assert_fails(RUNVX("t.gdf"), 2, "'b' has type name 'other_t', expected 'word_t'");
}

/* It copies the format that it is told into a scalar, and takes only WANTED. */
static const char format_module[] =
    "#include <VX/vx.h>\n"
    "static vx_df_image format_of(vx_reference image) { vx_df_image format;\n"
    "  vxQueryImage((vx_image)image, VX_IMAGE_FORMAT, &format, sizeof format); return format; }\n"
    "static vx_status check(vx_node node, const vx_reference p[], vx_uint32 n, vx_meta_format m[])\n"
    "{ return WANTED(format_of(p[0])) ? VX_SUCCESS : VX_ERROR_INVALID_FORMAT; }\n"
    "static vx_status run(vx_node node, const vx_reference *p, vx_uint32 n) {\n"
    "  return vxCopyScalar((vx_scalar)p[1], &(vx_df_image){format_of(p[0])}, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST); }\n"
    "vx_status vxPublishKernels(vx_context context) {\n"
    "  vx_kernel k = vxAddUserKernel(context, \"own.format\", VX_KERNEL_BASE(VX_ID_USER, 0), run, 2, check, 0, 0);\n"
    "  vxAddParameterToKernel(k, 0, VX_INPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED);\n"
    "  vxAddParameterToKernel(k, 1, VX_OUTPUT, VX_TYPE_SCALAR, VX_PARAMETER_STATE_REQUIRED);\n"
    "  return vxFinalizeKernel(k); }\n";

TEST(rgba_and_rgbx_both_suit_a_module_of_either_openvx_version)
{
    static const struct {
        const char *wanted, *told_of_rgba, *told_of_rgbx;
    } modules[] = {
        {"f == VX_DF_IMAGE('R', 'G', 'B', 'A')", "RGBA\n", "RGBA\n"},
        {"f == VX_DF_IMAGE_RGBX", "RGBX\n", "RGBX\n"},
        {"1", "RGBA\n", "RGBX\n"},
    };
    write_text("t.gdf", "import own\n"
                        "data a = image:2,2,RGBA\ndata of_a = scalar:DF_IMAGE,U008:write,a.txt\n"
                        "data x = image:2,2,RGBX\ndata of_x = scalar:DF_IMAGE,U008:write,x.txt\n"
                        "node own.format a of_a\nnode own.format x of_x\n");
    for (size_t i = 0; i < ARRAY_COUNT(modules); i++) {
        build_module(
            "own", scratch_printf("#define WANTED(f) (%s)\n%s", modules[i].wanted, format_module));
        struct outcome outcome = RUNVX("t.gdf");
        assert_exit(outcome, 0);
        assert_string_equal(outcome.err, "");
        assert_file_text("a.txt", modules[i].told_of_rgba);
        assert_file_text("x.txt", modules[i].told_of_rgbx);
    }
}
