/* Reductions as a script spells them. */
#include "cli/script_case.h"

TEST(reductions_run_from_a_script)
{
    write_text("axes.txt", "-1\n");
    write_file("sums.raw", (const float[]){5, 7, 9}, 3 * sizeof(float));
    write_file("least.raw", (const float[]){1, 2}, 2 * sizeof(float));
    write_file("top.raw", (const int32_t[]){2, 1, 0, 2}, 4 * sizeof(int32_t));
    write_file("labels.raw", (const uint8_t[]){2, 0}, 2);
    const char *script = "import vx_nn\n"
                         "data x = tensor:2,{3,2},FLOAT32,0:init,{1,5,6,4,2,3}\n"
                         "data one = scalar:INT32,1\n"
                         "data axes = array:INT32,1:init,axes.txt\n"
                         "data k = tensor:1,{1},INT64,0:init,{2}\n"
                         "data sums = tensor:2,{3,1},FLOAT32,0:compare,sums.raw\n"
                         "data least = tensor:2,{1,2},FLOAT32,0:compare,least.raw\n"
                         "data values = tensor:2,{2,2},FLOAT32,0\n"
                         "data top = tensor:2,{2,2},INT32,0:compare,top.raw\n"
                         "data labels = image:1,2,U008:compare,labels.raw\n"
                         "node org.runvx.reduce x !REDUCE_SUM one sums\n"
                         "node com.amd.nn_extension.reduce_min_layer x axes one least\n"
                         "node com.amd.nn_extension.topk_layer x k one one one values top\n"
                         "node com.amd.nn_extension.argmax_layer x labels\n";
    assert_exit(RUNVX(write_text("t.gdf", script)), 0);
}

static void assert_reduces(const char *how, const int64_t four[4], int64_t expected)
{
    write_file("in.raw", four, 4 * sizeof *four);
    write_file("golden.raw", &expected, sizeof expected);
    assert_exit(RUNVX("node", "org.runvx.reduce", "tensor:1,{4},INT64,0:read,in.raw", how,
                      "scalar:INT32,0", "tensor:1,{1},INT64,0:compare,golden.raw"),
                0);
}

TEST(an_int64_answer_that_fits_is_exact)
{
    const int64_t most = INT64_MAX, least = INT64_MIN, big = INT64_C(1) << 62;
    assert_reduces("!REDUCE_MEAN", (int64_t[]){big, big, big, big}, big);
    assert_reduces("!REDUCE_MEAN", (int64_t[]){most, most, most, most}, most);
    assert_reduces("!REDUCE_MEAN", (int64_t[]){least, least, least, least}, least);
    assert_reduces("!REDUCE_SUM", (int64_t[]){most, most, least, least}, -2);
    assert_reduces("!REDUCE_SUM", (int64_t[]){least, -1, 1, 0}, least);
    assert_reduces("!REDUCE_SUM", (int64_t[]){most, most, least, 2}, most);
    assert_reduces("!REDUCE_PROD", (int64_t[]){big, 2, 1, -1}, least);
    assert_reduces("!REDUCE_PROD", (int64_t[]){big, 2, -1, -1}, most);
    assert_reduces("!REDUCE_PROD", (int64_t[]){big, big, big, 0}, 0);
    assert_reduces("!REDUCE_PROD", (int64_t[]){big, 6, 1, -1}, -most);
}
