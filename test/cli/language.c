/* Statements and descriptions that are right. Images hold text, so that files read as strings. */
#include "cli/script_case.h"
#include "cli/user_kernels.h"

TEST(every_description_is_known)
{
    static const struct script_case cases[] = {
        {.arguments = "check t.gdf",
         .script = NOT "type Pair userstruct:8\n"
                       "data i1 = image:4,2,NV12,RESTRICTED,BT601_625\n"
                       "data i2 = virtual-image:0,0,VIRT\n"
                       "data i3 = image-uniform:4,2,F332,{1;2.5;3}\n"
                       "data i4 = image-roi:a,rect{1;0;3;2}\n"
                       "data i5 = image-from-channel:i1,CHANNEL_Y\n"
                       "data i6 = image-from-handle:NV12,{4;2;1;8}+{2;1;2;8},VX_MEMORY_TYPE_HOST\n"
                       "data p1 = pyramid:2,orb,8,8,U008\n"
                       "data p2 = virtual-pyramid:2,0.5,0,0,VIRT\n"
                       "data p3 = pyramid-virtual:2,HALF,8,8,U008\n"
                       "data a1 = array:Pair,3\n"
                       "data a2 = virtual-array:VX_TYPE_KEYPOINT,0\n"
                       "data a3 = array-virtual:COORDINATES2D,10\n"
                       "data s1 = scalar:STRING,\"a b\"\n"
                       "data s2 = !SATURATE\n"
                       "data t1 = threshold:RANGE,UINT8:INIT,{1;2}\n"
                       "data t2 = threshold:BINARY,S016,U001:INIT,-5\n"
                       "data m = matrix:FLOAT32,2,3\n"
                       "data c = convolution:3,3\n"
                       "data l = lut:UINT8,256\n"
                       "data h = distribution:16,0,256\n"
                       "data r = remap:4,2,8,4\n"
                       "data d = delay:p1,2\n"
                       "directive a readonly\n"
                       "graph affinity CPU\n"
                       "graph optimizer 3\n"
                       "set wait key\n"
                       "set use-schedule-graph on\n"
                       "pause\n",
         .out = "0 error(s)"},
    };
    RUN_CASES(cases);
}

TEST(uniform_values_go_low_byte_first)
{
    static const struct script_case cases[] = {
        {.script = NOT "data c = uniform-image:2,1,RGB2,0x636261:WRITE,rgb\n"
                       "data d = uniform-image:2,2,IYUV,{0x79;117;118}:WRITE,yuv\n"
                       "data e = uniform-image:2,1,U008,0x161:WRITE,grey\n",
         .err = "t.gdf:6:33: warning: 0x161 does not fit a U008 pixel, and wraps to 97\n"},
    };
    RUN_CASES(cases);
    assert_file_text("rgb", "abcabc");
    assert_file_text("yuv", "yyyyuv");
    assert_file_text("grey", "aa");
}

TEST(a_leading_zero_is_octal_only_in_scalars_and_thresholds)
{
    static const struct script_case cases[] = {
        {.script = "data t = tensor:1,{3},INT8,0:init,{065;099;-0128}:write,list\n"
                   "data f = tensor:1,{2},UINT8,0:init,@fill~u8~065:write,fill\n"
                   "data i = image:1,1,RGB2:init,{065;066;0x43}:write,pixel\n"
                   "data d = uniform-image:1,1,RGB4,016706:write,deep\n"
                   "data l = lut:UINT8,2:init,{065;066.0}:write,lut\n"
                   "data s = scalar:INT32,010:write,scalar\n"},
    };
    RUN_CASES(cases);
    assert_file_text("list", "Ac\x80");
    assert_file_text("fill", "AA");
    assert_file_text("pixel", "ABC");
    assert_file_text("deep", "BABABA");
    assert_file_text("lut", "AB");
    assert_file_text("scalar", "8\n");
}

TEST(scripts_work_as_people_save_them)
{
    static const struct script_case cases[] = {
        {.script = "\uFEFFDATA\tgröße = Image:4,2,u008:Read,\"mein Bild, 1.raw\"\r\n"
                   "data b = image:4,2,U008 # fertig\r\n"
                   "Node not \\\r\n"
                   " größe b\r\n"
                   "WRITE größe \"100%s #1.raw\"",
         .out = "PASS"},
    };
    write_text("mein Bild, 1.raw", "abcdefgh");
    RUN_CASES(cases);
    assert_file_text("100%s #1.raw", "abcdefgh");
}

TEST(names_resolve_in_the_folder_of_the_top_script)
{
    static const struct script_case cases[] = {
        {.arguments = "50%d/top.gdf image:4,2,U008:INIT,here.raw:WRITE,copy.raw", .out = "PASS"},
    };
    write_text("50%d/top.gdf", "include sub/one.gdf\n"
                               "write a out.raw\n"
                               "exit\n"
                               "nonsense");
    write_text("50%d/sub/one.gdf", "include sub/two.gdf\n"
                                   "exit\n"
                                   "nonsense");
    write_text("50%d/sub/two.gdf", NOT "read a in.raw");
    write_text("50%d/in.raw", "abcdefgh");
    write_text("here.raw", "12345678");
    RUN_CASES(cases);
    assert_file_text("50%d/out.raw", "abcdefgh");
    assert_file_text("50%d/copy.raw", "12345678");
}

TEST(quit_launches_nothing)
{
    static const struct script_case cases[] = {
        {.script = NOT "quit\n"
                       "nonsense",
         .status = 3,
         .absent = "csv,"},
    };
    RUN_CASES(cases);
}

TEST(help_describes_statements)
{
    static const struct script_case cases[] = {
        {.arguments = "shell", .script = "help\n", .out = "  include FILE\n"},
        {.arguments = "shell",
         .script = "help set\n",
         .out = "  set compare [on|off|discard-errors]\n"},
        {.arguments = "shell", .script = "help data\n", .out = " delay:EXEMPLAR,SLOTS\n"},
        {.arguments = "shell",
         .script = "set frames 2:5\n"
                   "set frames\n",
         .out = "> current settings for frames: 2:5\n"},
    };
    RUN_CASES(cases);
}

TEST(graphs_run_in_turn_and_delays_age_once)
{
    static const struct script_case cases[] = {
        {.script = IMAGES "data d = delay:a,2\n"
                          "read a in.raw\n"
                          "write b late.raw\n"
                          "node not a d[0]\n"
                          "graph auto-age d\n"
                          "graph save-and-reset store\n"
                          "node not d[-1] b\n"
                          "graph auto-age d\n"
                          "graph save-and-reset fetch\n"
                          "graph launch store fetch\n"
                          "graph reset store\n"
                          "graph info fetch\n",
         .out = "csv,HEADER ,STATUS, COUNT,store,fetch\n"
                "csv,OVERALL,  PASS,,     3,"},
    };
    write_text("in.raw", "aaaaaaaabbbbbbbbcccccccc");
    RUN_CASES(cases);
    assert_file_text("late.raw", "\377\377\377\377\377\377\377\377aaaaaaaabbbbbbbb");
}

TEST(a_pyramid_level_is_an_image)
{
    static const struct script_case cases[] = {
        {.script = IMAGES "data p = pyramid:2,half,8,4,U008\n"
                          "read a in.raw\n"
                          "write b out.raw\n"
                          "node not a p[1]\n"
                          "graph save-and-reset down\n"
                          "node not p[1] b\n"
                          "graph save-and-reset up\n"
                          "graph launch down up\n"},
    };
    write_text("in.raw", "abcdefgh");
    RUN_CASES(cases);
    assert_file_text("out.raw", "abcdefgh");
}

#define TWICE IMAGES "data v = image-virtual:0,0,VIRT\nnode not a v\nnode not v b\nread a in.raw\n"

TEST(disable_virtual_uses_inferred_sizes_and_changes_no_byte)
{
    static const struct script_case cases[] = {
        {.script = TWICE "write b fused.raw"},
        {.arguments = "-disable-virtual t.gdf",
         .script = TWICE "write b real.raw\n"
                         "write v middle.raw"},
    };
    write_text("in.raw", "\x9E\x9E\x9E\x9E\x9E\x9E\x9E\x9E");
    RUN_CASES(cases);
    assert_file_text("fused.raw", "\x9E\x9E\x9E\x9E\x9E\x9E\x9E\x9E");
    assert_file_text("real.raw", "\x9E\x9E\x9E\x9E\x9E\x9E\x9E\x9E");
    assert_file_text("middle.raw", "aaaaaaaa");
}

TEST(dump_data_config_writes_the_kinds_that_it_lists)
{
    static const struct script_case cases[] = {
        {.arguments = "-dump-data-config:x_,scalar,uniform-image t.gdf",
         .script = NOT "data s = scalar:INT32,7\n"
                       "data u = uniform-image:2,1,U008,97"},
    };
    RUN_CASES(cases);
    assert_file_text("x_dump_0000_scalar_s.raw", "7\n");
    assert_file_text("x_dump_0001_uniform-image_u.raw", "aa");
}

TEST(a_threshold_is_read_for_each_frame)
{
    static const struct script_case cases[] = {
        {.script = "data a = uniform-image:4,2,U008,50\n"
                   "data b = image:4,2,U008\n"
                   "data t = threshold:RANGE,U008,U008:READ,limits.txt\n"
                   "data mean = scalar:FLOAT32,1:WRITE,means.txt\n"
                   "node threshold a t b\n"
                   "node mean_stddev b mean null\n"
                   "set frames 3\n"},
    };
    write_text("limits.txt", "0 49\n"
                             "50 50\n"
                             "51 255\n");
    RUN_CASES(cases);
    assert_file_text("means.txt", "0\n"
                                  "255\n"
                                  "0\n");
}

TEST(a_constant_border_has_its_value)
{
    static const struct script_case cases[] = {
        {.script = "data a = uniform-image:3,3,U008,97\n"
                   "data b = image:3,3,U008:WRITE,out.raw\n"
                   "node dilate_3x3 attr:BORDER_MODE:VX_BORDER_MODE_CONSTANT,0x7a a b "
                   "attr:affinity:GPU1\n"},
    };
    RUN_CASES(cases);
    assert_file_text("out.raw", "zzzzazzzz");
}

TEST(less_common_statements_run)
{
    static const struct script_case cases[] = {
        {.script = NOT "data unused = pyramid-virtual:2,half,0,0,VIRT", .absent = "ERROR"},
        {.script = NOT "data p = pyramid:2,half,4,2,U008:WRITE,level%d.raw\n"
                       "graph launch\ngraph launch"},
        {.script = "node not $1 $2\ngraph launch\ngraph reset\nnode not $2 $1\ngraph launch",
         .arguments = "t.gdf image:4,2,U008 image:4,2,U008"},
    };
    RUN_CASES(cases);
    assert_int_equal(file_size("level1.raw"), 2 * 2 * 1);
}

TEST(a_script_can_open_a_shell)
{
    write_text("t.gdf", IMAGES "shell\nset frames 2");
    struct outcome outcome = run_runvx((const char *[]){"t.gdf", NULL}, "node not a b\nexit\nx");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "csv,OVERALL,  PASS,     2,");
}

TEST(import_loads_user_kernels)
{
    build_writer("answer", "VX_TYPE_SCALAR",
                 "return vxCopyScalar((vx_scalar)*p, &(int){42}, VX_WRITE_ONLY, "
                 "VX_MEMORY_TYPE_HOST);");
    write_text("t.gdf", "import answer\ndata s = scalar:INT32,0:WRITE,s.txt\nnode my.answer s");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("s.txt", "42\n");
}

TEST(set_statements_act_as_their_options_do)
{
    static const struct script_case cases[] = {
        {.script = NOT "set dump-profile on", .out = "PU,GRAPH\n"},
        {.script = NOT "set dump-gdf on", .out = "launch 0: not\n"},
        {.arguments = "-ago-dump t.gdf", .script = NOT, .out = "launch 0: not\n"},
        {.arguments = "-frames:1 t.gdf",
         .script = NOT "read a in.raw\nset frames eof",
         .out = "PASS,     2,"},
        {.script = NOT "read a in.raw\nset frames live", .out = "PASS,     2,"},
        {.script = "set dump-data-config y_,scalar\n" NOT "data s = scalar:INT32,0x10",
         .out = "\n> total elapsed time: "},
    };
    write_text("in.raw", "aaaaaaaabbbbbbbb");
    RUN_CASES(cases);
    assert_file_text("y_dump_0000_scalar_s.raw", "16\n");
}

TEST(an_enum_may_be_a_number_and_indices_chain)
{
    static const struct script_case cases[] = {
        {.script = IMAGES "read a in.raw\nwrite b sum.raw\nnode add a a !0xa000 b"},
        {.script = IMAGES "data p = pyramid:2,half,8,4,U008\n"
                          "data d = delay:p,2\n"
                          "read a in.raw\n"
                          "write b late.raw\n"
                          "node not a d[0][1]\n"
                          "node not d[-1][1] b\n"
                          "graph auto-age d"},
    };
    write_text("in.raw", "\xB1\xB1\xB1\xB1\xB1\xB1\xB1\xB1"
                         "11111111");
    RUN_CASES(cases);
    assert_file_text("sum.raw", "bbbbbbbbbbbbbbbb");
    assert_file_text("late.raw",
                     "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xB1\xB1\xB1\xB1\xB1\xB1\xB1\xB1");
}

/* As md5sum gives them, for "aaaaaaaa" and "bbbbbbbb". */
#define MD5_OF_A "3dbe00a167653a1aaee01d93e77e730e"
#define MD5_OF_B "810247419084c82d03809fc886fedaad"

TEST(checksum_lines_are_those_that_callers_grep)
{
    static const struct script_case cases[] = {
        {.script = NOT "read a a.raw\ncompare a a.md5 checksum",
         .out = "OK: image CHECKSUM MATCHED for 1 frame(s) of a\n"},
        {.script = NOT "read a a.raw\ncompare a b.md5 checksum",
         .status = 1,
         .out = "ERROR: image CHECKSUM MISMATCHED for a with frame#0 of b.md5 [" MD5_OF_A
                " instead of " MD5_OF_B "]\n",
         .err = "t.gdf:5:1: error: 'a' differs from 'b.md5' in frame 0: expected checksum " MD5_OF_B
                ", actual " MD5_OF_A "\n"},
    };
    write_text("a.raw", "aaaaaaaa");
    write_text("a.md5", MD5_OF_A "\n");
    write_text("b.md5", MD5_OF_B "\n");
    RUN_CASES(cases);
}

TEST(no_resize_refuses_a_picture_of_another_size)
{
    write_text("small.pgm", "P5 2 1 255 ab");
    write_text("t.gdf", NOT "read a small.pgm no-resize");
    assert_fails(RUNVX("t.gdf"), 2, "'small.pgm' is 2x1");
}

TEST(what_amds_runvx_lets_pass_is_read_as_it_reads_it)
{
    write_text("in", "aaaaaaaabbbbbbbb");
    write_text("a,b", "cccccccc");
    write_script("data f = scalar:FLOAT32,0.5f:write,f\ndata i = scalar:INT32,3.00:write,i\n"
                 "data m = matrix:INT32,2,1:init,{4;5;}\nwrite m m,ascii\n"
                 "read a in,frames{1}\nwrite a out binary\ncompare a \"a,b\",err{-1;1}\n");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("f", "0.5\n");
    assert_file_text("i", "3\n");
    assert_file_text("m", "4 5 \n");
    assert_file_text("out", "bbbbbbbb");
    assert_fails(RUNVX(write_script("data i = scalar:INT32,3.5")), 2, "the value is '3.5'");
}

/* The step's gradient is 1,020, in one column. */
TEST(cannys_limits_may_exceed_a_byte)
{
    static const char format[] = "data step = image:8,1,U008:read,step\n"
                                 "data edges = image:8,1,U008:write,edges\n"
                                 "data size = scalar:INT32,3\n"
                                 "data t = threshold:RANGE,U008,U008:init,300,%d\n"
                                 "node canny_edge_detector step t size !NORM_L1 edges "
                                 "attr:border_mode:REPLICATE\n";
    write_file("step", BYTES("\0\0\0\0\xff\xff\xff\xff"));
    assert_exit(RUNVX(write_text("t.gdf", scratch_printf(format, 1019))), 0);
    assert_file_bytes("edges", BYTES("\0\0\0\xff\0\0\0\0"));
    assert_exit(RUNVX(write_text("t.gdf", scratch_printf(format, 1020))), 0);
    assert_file_bytes("edges", BYTES("\0\0\0\0\0\0\0\0"));
}
