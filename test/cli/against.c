/* --against. PoCL can offer one processor as two devices, and a user kernel can tell them apart. */
#include <string.h>

#include "cli/suite_kit.h"
#include "cli/user_kernels.h"

/*
 * my.quirk IN OUT WHEN copies a 4x2 image. In a frame of 'b's it adds one to two pixels: on device
 * 1 if WHEN is 1; with fusion on device 0 or 1 if it is 2 or 3; on its fifth call if it is 4.
 * my.count IN OUT WHEN adds the number of times that its node has run to one pixel.
 */
static const char quirks[] =
    "#include <VX/vx_ext_runvx.h>\n"
    "static vx_status move(vx_reference image, vx_uint8 *pixels, vx_enum usage) {\n"
    "  return vxCopyImagePatch((vx_image)image, &(vx_rectangle_t){0, 0, 4, 2}, 0,\n"
    "      &(vx_imagepatch_addressing_t){4, 2, 1, 4}, pixels, usage, VX_MEMORY_TYPE_HOST); }\n"
    "static vx_status quirk(vx_node n, const vx_reference *p, vx_uint32 c) {\n"
    "  static int calls; rvx_device_info_t on; vx_bool fused; int when; vx_uint8 pixels[8];\n"
    "  vxQueryContext(vxGetContext(*p), RVX_CONTEXT_DEVICE, &on, sizeof on);\n"
    "  vxQueryContext(vxGetContext(*p), RVX_CONTEXT_FUSION, &fused, sizeof fused);\n"
    "  vxCopyScalar((vx_scalar)p[2], &when, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);\n"
    "  int wrong[] = {0, on.index, fused && !on.index, fused && on.index, ++calls == 5};\n"
    "  move(p[0], pixels, VX_READ_ONLY);\n"
    "  if (wrong[when] && pixels[0] == 255 - 'b') pixels[6]++, pixels[7]++;\n"
    "  return move(p[1], pixels, VX_WRITE_ONLY); }\n"
    "static vx_status count(vx_node n, const vx_reference *p, vx_uint32 c) {\n"
    "  int *runs; vx_uint8 pixels[8];\n"
    "  vxQueryNode(n, VX_NODE_LOCAL_DATA_PTR, &runs, sizeof runs);\n"
    "  move(p[0], pixels, VX_READ_ONLY); pixels[0] += ++*runs;\n"
    "  return move(p[1], pixels, VX_WRITE_ONLY); }\n"
    "static vx_status check(vx_node n, const vx_reference *p, vx_uint32 c, vx_meta_format *m) {\n"
    "  return vxSetMetaFormatFromReference(m[1], *p); }\n"
    "static vx_status add(vx_context c, const char *name, vx_kernel_f run) {\n"
    "  vx_enum id; vxAllocateUserKernelId(c, &id);\n"
    "  vx_kernel k = vxAddUserKernel(c, name, id, run, 3, check, 0, 0);\n"
    "  for (int i = 0; i < 3; i++)\n"
    "    vxAddParameterToKernel(k, i, i == 1 ? VX_OUTPUT : VX_INPUT,\n"
    "        i < 2 ? VX_TYPE_IMAGE : VX_TYPE_SCALAR, VX_PARAMETER_STATE_REQUIRED);\n"
    "  vxSetKernelAttribute(k, VX_KERNEL_LOCAL_DATA_SIZE, &(vx_size){4}, sizeof(vx_size));\n"
    "  return vxFinalizeKernel(k); }\n"
    "vx_status vxPublishKernels(vx_context c) {\n"
    "  add(c, \"my.quirk\", quirk); return add(c, \"my.count\", count); }\n"
    "vx_status vxUnpublishKernels(vx_context c) { return VX_SUCCESS; }\n";

#define CLIP "aaaaaaaabbbbbbbb"

static void prepare(const char *kernel)
{
    build_module("quirks", quirks);
    write_text("two.raw", CLIP);
    write_text("t.gdf", scratch_printf("import quirks\n" IMAGES "data v = virtual-image:0,0,U008\n"
                                       "data w = virtual-image:0,0,U008\n"
                                       "node not w b\n"
                                       "node %s v w $1\n"
                                       "node not a v\n"
                                       "read a -\n"
                                       "write b out.raw\n",
                                       kernel));
}

static struct outcome run_against(const char *device, int when)
{
    const char *scalar = scratch_printf("scalar:INT32,%d", when);
    const char *arguments[] = {"--device", "0", "--against", device, "t.gdf", scalar, NULL};
    return run_runvx(arguments, CLIP);
}

#define IN_W                                                                                    \
    "t.gdf:7:6: error: frame 1: my.quirk: output 'w' is the first that differs, first at x=2, " \
    "y=1: "
#define IN_B                                                                                    \
    "t.gdf:6:6: error: frame 1: not: output 'b' is the first that differs, first at x=2, y=1: " \
    "expected 98, actual 97; 2 of 8 samples differ, largest error 1; "

TEST(one_device_tells_fused_from_unfused)
{
    prepare("my.quirk");
    struct outcome outcome = run_against("0", 0);
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "OK: against MATCHED for 6 node output(s) on ");
    assert_file_text("out.raw", CLIP);

    outcome = run_against("0", 2);
    assert_exit(outcome, 1);
    assert_contains(outcome.out, "ERROR: against MISMATCHED for b with frame#1 of ");
    assert_contains(outcome.err, IN_B "fusion changed a result on device 0 (");

    outcome = run_against("0", 4);
    assert_fails(outcome, 1, IN_W);
    assert_contains(outcome.err, "two unfused runs on device 0 (");

    const char *reported[] = {"--against",      "0", "--json", "r.json", "t.gdf",
                              "scalar:INT32,4", NULL};
    assert_exit(run_runvx(reported, CLIP), 1);
    assert_string_equal(json_at("r.json", "tests/0/evidence/divergence"),
                        "{\"node\":2,\"found_by\":\"against\",\"layer\":null}");
    assert_string_equal(json_at("r.json", "tests/0/evidence/nodes/2/kernel"), "my.quirk");

    outcome = run_against("no-such-device", 0);
    assert_fails(outcome, 2, "--against: no OpenCL device matches 'no-such-device'");
}

TEST(two_devices_are_compared_and_only_the_first_is_written)
{
    scratch_setenv("POCL_DEVICES", "basic basic");
    assert_contains(RUNVX("devices").out, " 1  ");

    prepare("my.quirk");
    assert_exit(run_against("1", 0), 0);

    struct outcome outcome = run_against("1", 1);
    assert_fails(outcome, 1,
                 IN_W "expected 157, actual 158; 2 of 8 samples differ, largest "
                      "error 1; the devices disagree: expected is from device 0 (");
    assert_file_text("out.raw", CLIP);

    outcome = run_against("1", 3);
    assert_fails(outcome, 1, IN_B "fusion changed a result on device 1 (");
}

TEST(a_report_has_the_field_in_which_an_item_differs)
{
    build_writer("drift", "VX_TYPE_ARRAY",
                 "static vx_coordinates2d_t point; point.y++; vxTruncateArray((vx_array)*p, 0);\n"
                 "return vxAddArrayItems((vx_array)*p, 1, &point, sizeof point);");
    write_text("t.gdf", "import drift\ndata p = array:COORDINATES2D,1\nnode my.drift p\n");
    assert_fails(RUNVX("--against", "0", "--json", "r.json", "t.gdf"), 1, "item 0, field y");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/0/first/channel"), "1");
}

TEST(state_advances_once_a_frame)
{
    prepare("my.count");
    assert_exit(run_against("0", 0), 0);
    assert_file_text("out.raw", "`aaaaaaa`bbbbbbb");

    write_text("t.gdf", IMAGES "data sum = image:4,2,S016\n"
                               "data d = delay:a,2\n"
                               "node accumulate a sum\n"
                               "node not a d[0]\n"
                               "node not d[-1] b\n"
                               "graph auto-age d\n"
                               "read a two.raw\n"
                               "write b out.raw\n"
                               "write sum sums.raw\n");
    assert_exit(RUNVX("--against", "0", "t.gdf"), 0);
    assert_string_equal(read_file("out.raw", NULL) + 8, "aaaaaaaa");
    assert_memory_equal(read_file("sums.raw", NULL) + 30, &(int16_t){'a' + 'b'}, 2);
}
