/* The layers of vx_khr_nn in scripts, as AMD's converter writes them. */

#include "cli/mock.h"

#define NN "node org.khronos.nn_extension."

#define PARAMS(name, pad, rounding)                                      \
    "data " name " = scalar:VX_TYPE_NN_CONVOLUTION_PARAMS,{" pad "," pad \
    ",VX_CONVERT_POLICY_SATURATE,"                                       \
    "VX_ROUND_POLICY_TO_NEAREST_EVEN,VX_NN_DS_SIZE_ROUNDING_" rounding ",0,0}\n"

#define ASSERT_FLOATS(path, ...) \
    assert_file_bytes(path, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

/* The pooling keeps its last, partial window, though its rounding says nothing of sizes. */
TEST(a_converted_network_runs)
{
    write_text("t.gdf", "import vx_nn\n"
                        "data half = scalar:VX_TYPE_FLOAT32,0.5\n"
                        "data zero = scalar:VX_TYPE_SIZE,0\n"
                        "data one = scalar:VX_TYPE_SIZE,1\n"
                        "data two = scalar:VX_TYPE_SIZE,2\n"
                        "data x = tensor:4,{5,1,1,1},VX_TYPE_FLOAT32,0:init,{1;-8;3;2;-4}\n"
                        "data w = tensor:4,{1,1,1,2},VX_TYPE_FLOAT32,0:init,{1;-2}\n"
                        "data conv = virtual-tensor:4,{5,1,2,1},VX_TYPE_FLOAT32,0\n" PARAMS(
                            "p", "0", "FLOOR") NN
               "convolution_layer x w NULL p conv\n"
               "data leaky = virtual-tensor:4,{5,1,2,1},VX_TYPE_FLOAT32,0\n" NN
               "activation_layer conv !VX_NN_ACTIVATION_LEAKY_RELU half half leaky\n"
               "data pool = tensor:4,{3,1,2,1},VX_TYPE_FLOAT32,0:write,pool\n"
               "data round = scalar:VX_TYPE_ENUM,VX_VX_ROUND_POLICY_TO_NEAREST_EVEN\n" NN
               "pooling_layer leaky !VX_NN_POOLING_MAX two one zero zero round pool\n"
               "data ones = tensor:4,{3,1,2,1},VX_TYPE_FLOAT32,0:init,@fill~f32~1\n"
               "data total = tensor:4,{1,1,1,1},VX_TYPE_FLOAT32,0:write,total\n" NN
               "fully_connected_layer pool ones NULL !VX_CONVERT_POLICY_SATURATE round total\n");
    assert_exit(RUNVX("t.gdf"), 0);
    ASSERT_FLOATS("pool", 1, 3, -2, 16, -2, 8);
    ASSERT_FLOATS("total", 24);
}

/* Two results from eight pixels, by windows of four: a stride of 3 or 4 would do. */
TEST(floats_take_amds_stride_and_integers_the_least)
{
    write_text(
        "t.gdf",
        "data f = tensor:3,{8,1,1},FLOAT32,0:init,{1;2;3;4;5;6;7;8}\n"
        "data i = tensor:3,{8,1,1},INT8,0:init,{1;2;3;4;5;6;7;8}\n"
        "data fs = tensor:3,{2,1,1},FLOAT32,0:write,fs\n"
        "data is = tensor:3,{2,1,1},INT8,0:write,is\n"
        "let fs = pooling_layer(f, NN_POOLING_MAX, 4, 1, 0, 0, NN_DS_SIZE_ROUNDING_FLOOR)\n"
        "let is = pooling_layer(i, NN_POOLING_MAX, 4, 1, 0, 0, NN_DS_SIZE_ROUNDING_FLOOR)\n"
        "let open = pooling_layer(f, NN_POOLING_MAX, 3, 1, 0, 0, NN_DS_SIZE_ROUNDING_CEILING)\n"
        "write open open\n");
    assert_exit(RUNVX("t.gdf"), 0);
    ASSERT_FLOATS("fs", 4, 8);
    ASSERT_FLOATS("open", 3, 6, 8);
    assert_file_bytes("is", BYTES("\4\7"));
}

/* Declared, these sizes would imply a stride of 3 for the floats, and of 2 for the integers. */
TEST(an_open_output_gets_windows_that_lie_side_by_side)
{
    write_text("t.gdf",
               "data f = tensor:3,{5,1,1},FLOAT32,0:init,{1;2;3;4;5}\n"
               "data i = tensor:3,{6,1,1},INT8,0:init,{1;2;3;4;5;6}\n"
               "let fs = pooling_layer(f, NN_POOLING_MAX, 2, 1, 0, 0, NN_DS_SIZE_ROUNDING_FLOOR)\n"
               "let is = pooling_layer(i, NN_POOLING_MAX, 3, 1, 0, 0, NN_DS_SIZE_ROUNDING_FLOOR)\n"
               "write fs fs\n"
               "write is is\n");
    assert_exit(RUNVX("t.gdf"), 0);
    ASSERT_FLOATS("fs", 2, 4);
    assert_memory_equal(read_file("is", NULL), "\3\6", 2);
}

TEST(an_expression_follows_the_order_of_a_convolution)
{
    write_text(
        "t.gdf",
        "data pair = tensor:4,{2,1,1,1},FLOAT32,0:init,{1;2}\n"
        "data w = tensor:4,{1,1,1,3},FLOAT32,0:init,{1;10;100}\n"
        "data offsets = tensor:4,{2,1,3,1},FLOAT32,0:init,{1;2;3;4;5;6}\n" PARAMS(
            "p", "0", "FLOOR") "let sums = convolution_layer(pair, w, null, p) * 2 + offsets\n"
                               "write sums sums\n");
    assert_exit(RUNVX("t.gdf"), 0);
    ASSERT_FLOATS("sums", 3, 6, 23, 44, 205, 406);
}

TEST(weights_are_packed_once)
{
    use_mock();
    scratch_setenv("MOCK_COUNT", "1");
    write_text("t.gdf", "data x = tensor:1,{16},FLOAT32,0:init,@fill~f32~1\n"
                        "data w = tensor:2,{16,16},FLOAT32,0:init,@fill~f32~1\n"
                        "data y = tensor:1,{16},FLOAT32,0\n" NN
                        "fully_connected_layer x w null !WRAP !ROUND_POLICY_TO_ZERO y\n");
    assert_int_equal(counted(RUNVX("-frames:1", "t.gdf"), "launches"), 2);
    assert_int_equal(counted(RUNVX("-frames:5", "t.gdf"), "launches"), 6);
}

static const char objects[] =
    "data x = tensor:4,{8,6,4,1},FLOAT32,0\n"
    "data w = tensor:4,{3,3,4,2},FLOAT32,0\n"
    "data flat = tensor:2,{8,6},FLOAT32,0\n"
    "data odd = tensor:4,{5,4,2,1},FLOAT32,0\n"
    "data open = virtual-tensor:4,{0,0,0,0},0,0\n"
    "data bytes = tensor:4,{300,300,4,1},UINT8,0\n"
    "data many = tensor:4,{100,100,4,2},UINT8,0\n"
    "data few = tensor:4,{1,1,4,2},UINT8,0\n"
    "data f = scalar:FLOAT32,2\n"
    "data four = scalar:INT32,4\n"
    "data n = scalar:SIZE,9\n"
    "data z = scalar:SIZE,0\n"
    "data vast = scalar:SIZE,65536\n"
    "data mixed = scalar:NN_CONVOLUTION_PARAMS,"
    "{0,0,ROUND_POLICY_TO_ZERO,WRAP,NN_DS_SIZE_ROUNDING_FLOOR,0,0}\n"
    "data up = scalar:NN_DECONVOLUTION_PARAMS,{0,0,WRAP,ROUND_POLICY_TO_ZERO,0,0}\n"
    "data mean = scalar:NN_ROI_POOL_PARAMS,{NN_POOLING_AVG}\n"
    "data top = scalar:NN_ROI_POOL_PARAMS,{NN_POOLING_MAX}\n" PARAMS("p", "0", "FLOOR")
        PARAMS("far", "99999999999", "FLOOR");

TEST(arguments_that_do_not_fit_are_explained)
{
    static const char *const refusals[][2] = {
        {"convolution_layer x w null p odd",
         "'odd' is 5 wide, which no stride gives for an input of 8, a window of 3 and a padding of 0; a stride of 1 gives 6"},
        {"convolution_layer flat w null p open", "'flat' is {8,6}, expected 3 to 4 dimensions"},
        {"convolution_layer odd w null p open",
         "does not suit an input of 2 channel(s) in 1 group(s)"},
        {"convolution_layer x w flat p open", "'flat' is {8,6}, expected {2} or {6,4,2}"},
        {"convolution_layer x w null far open", "has a padding of 99999999999 by 99999999999"},
        {"convolution_layer x w null mixed open", "has the overflow policy ROUND_POLICY_TO_ZERO"},
        {"convolution_layer x w null p open f", "'f' is 2, expected 0 to 1"},
        {"convolution_layer x few null p open", "'few' is UINT8, expected FLOAT32"},
        {"convolution_layer bytes few null p open f", "'f' is only for floats"},
        {"convolution_layer bytes many null p open",
         "a sum of 40000 integers, expected at most 33025"},
        {"deconvolution_layer x w null up odd",
         "'odd' is 5 wide, expected 3 plus 7 times a whole factor of at least 1"},
        {"deconvolution_layer x w null up open", "'open' has no shape"},
        {"fully_connected_layer x w null !WRAP !ROUND_POLICY_TO_ZERO open",
         "has 36 weight(s) for each output, but the input is {8,6,4,1}"},
        {"fully_connected_layer flat flat null !WRAP !ROUND_POLICY_TO_ZERO odd", "expected {6,6}"},
        {"pooling_layer x !NN_POOLING_MAX n n z z !NN_DS_SIZE_ROUNDING_FLOOR open",
         "'x' is 8 wide with its padding, expected at least the window's 9"},
        {"pooling_layer x !NN_POOLING_MAX z n z z !NN_DS_SIZE_ROUNDING_FLOOR open",
         "'z' is 0, expected 1 to"},
        {"pooling_layer x !NN_POOLING_MAX vast vast n n !NN_DS_SIZE_ROUNDING_FLOOR open",
         "'vast' makes a window of 4294967296 pixels, expected at most 16777216"},
        {"normalization_layer x !NN_NORMALIZATION_SAME_MAP vast f f open",
         "'vast' makes a window of 4294967296 pixels, expected at most 16777216"},
        {"roi_pooling_layer x flat mean odd",
         "has the type NN_POOLING_AVG, expected NN_POOLING_MAX"},
        {"roi_pooling_layer x flat top odd", "'flat' is {8,6}, expected {4,6,1}"},
        {"softmax_layer x open four", "is 4, expected -4 to 3"},
        {"local_reponse_normalization_layer x !NN_NORMALIZATION_SAME_MAP n f f odd f",
         "'odd' is {5,4,2,1}, expected {8,6,4,1}"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(refusals); i++) {
        const char *script = scratch_printf("%s" NN "%s\n", objects, refusals[i][0]);
        assert_fails(RUNVX("check", write_text("t.gdf", script)), 2, refusals[i][1]);
    }
}

TEST(a_let_says_why_its_declared_tensor_does_not_fit)
{
    write_text("t.gdf", scratch_printf("%sdata in = tensor:4,{8,6,4,1},FLOAT32,0\n"
                                       "let odd = convolution_layer(in, w, null, p)\n",
                                       objects));
    assert_fails(RUNVX("check", "t.gdf"), 2, "'odd' is 5 wide, which no stride gives");
}

TEST(a_faulty_struct_is_told_its_fields)
{
    static const char *const lists[] = {"{0,0,WRAP}", "{0,WRAP,0,ROUND_POLICY_TO_ZERO,0,0}"};
    for (size_t i = 0; i < ARRAY_COUNT(lists); i++) {
        write_text("t.gdf", scratch_printf("data p = scalar:NN_DECONVOLUTION_PARAMS,%s", lists[i]));
        assert_fails(RUNVX("check", "t.gdf"), 2,
                     "lists padding_x, padding_y, overflow_policy, rounding_policy, a_x, a_y");
    }
}

TEST(a_struct_has_no_file_and_no_view)
{
    static const char *const statements[] = {"read p p.txt", "write p p.txt", "compare p p.txt",
                                             "view p w"};
    write_text("p.txt", "1");
    for (size_t i = 0; i < ARRAY_COUNT(statements); i++) {
        write_text("t.gdf", scratch_printf(PARAMS("p", "0", "FLOOR") "%s", statements[i]));
        assert_fails(RUNVX("--view-dir", "v", "t.gdf"), 2, "a scalar of NN_CONVOLUTION_PARAMS");
        assert_file_text("p.txt", "1");
    }
}
