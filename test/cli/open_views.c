/* ROIs, channels and tensor views of virtual objects whose size or format is inferred. */
#include "cli/script_case.h"

#define GREY "data a = image:4,2,U008:init,grey\n"
#define YUV  "data a = image:4,2,IYUV:init,yuv\n"
#define ROI  "data v = virtual-image:4,2,VIRT\ndata r = image-from-roi:v,rect{1;0;3;2}\n"
#define CHANNEL(name) \
    "data v = virtual-image:0,0,VIRT\ndata r = image-from-channel:v,CHANNEL_" name "\n"
#define TENSOR                                                                         \
    "data a = tensor:2,{4,2},UINT8,0:init,grey\ndata v = virtual-tensor:2,{4,2},0,0\n" \
    "data r = tensor-from-roi:v,2,{1,0},{3,2}\n"
#define OUT(description) "data b = " description ":write,out\n"

static void write_inputs(const char *script)
{
    write_text("grey", "abcdefgh");
    write_text("yuv", "abcdefghijkl");
    write_text("t.gdf", script);
}

TEST(views_take_their_shape_from_nodes_and_lets)
{
    static const struct {
        const char *script, *bytes;
    } cases[] = {
        {GREY ROI OUT("image:2,2,U008") "node copy r b\nnode copy a v\n", "bcfg"},
        {GREY ROI "node copy a v\nlet b = u8(r + 1)\nwrite b out\n", "cdgh"},
        {GREY ROI OUT("image:2,2,U008") "let v = u8(a + 1)\nnode copy r b\n", "cdgh"},
        {GREY "let v = copy(a)\ndata r = image-from-roi:v,rect{1;0;3;2}:write,out\n", "bcfg"},
        {YUV CHANNEL("V") OUT("image:2,1,U008") "node copy a v\nnode copy r b\n", "kl"},
        {YUV CHANNEL("U") "let v = copy(a)\nlet b = u8(r + 1)\nwrite b out\n", "jk"},
        {TENSOR OUT("tensor:2,{2,2},UINT8,0") "node copy a v\nnode copy r b\n", "bcfg"},
        {TENSOR "let v = u8(a + 1)\nlet b = u8(r + 1)\nwrite b out\n", "dehi"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        write_inputs(cases[i].script);
        assert_exit(RUNVX("t.gdf"), 0);
        assert_file_text("out", cases[i].bytes);
        assert_exit(RUNVX("--against", "0", "t.gdf"), 0);
    }
}

TEST(a_view_that_cannot_be_is_an_error_in_the_script)
{
    static const struct {
        const char *script, *error;
    } cases[] = {
        {"data v = virtual-image:0,0,VIRT\ndata r = image-from-roi:v,rect{0;0;2;2}\n",
         "a virtual image needs a declared size to have an ROI"},
        {YUV ROI "node copy a v\n",
         "t.gdf:4:13: error: copy: view 'r' does not fit its parent: ROI starts at (1,0); IYUV"},
        {GREY CHANNEL("Y") "let v = u8(a + 1)\n",
         "view 'r' does not fit its parent: U008 has no plane that holds CHANNEL_Y alone"},
        {GREY "data v = virtual-image:0,0,VIRT\nlet v = u8(a + 1)\n"
              "data r = image-from-channel:v,CHANNEL_Y\nlet b = r + 1\n",
         "t.gdf:5:9: error: view 'r' does not fit its parent: U008 has no plane"},
        {ROI "data a = image:2,2,U008\nnode not a r\n",
         "not: output 'r' is a view, and cannot be written unless its parent has a declared format"},
        {ROI "data a = image:2,2,U008\nlet r = u8(a + 1)\n",
         "a view cannot be written unless its parent has a declared format"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        write_inputs(cases[i].script);
        assert_fails(RUNVX("t.gdf"), 2, cases[i].error);
    }
}
