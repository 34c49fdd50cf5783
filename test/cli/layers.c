/* AMD's tensor kernels in scripts: what they infer, what they refuse, and the run's other modes. */
#include "cli/script_case.h"

#define NN "node com.amd.nn_extension."

#define PERMUTED                                                                            \
    "import vx_nn\n"                                                                        \
    "data a = tensor:2,{3,2},INT16,0:init,{1;2;3;4;5;6}\n"                                  \
    "data order = array:INT32,4:init,{1;0}\n"                                               \
    "data repeats = tensor:1,{2},INT64,0:init,{1;2}\n"                                      \
    "data turned = virtual-tensor:2,{0,0},0,0\n"                                            \
    "data tiled = virtual-tensor:0,{},0,0\n"                                                \
    "data b = tensor:1,{12},INT16,0:compare,b.npy\n" NN "permute_layer a order turned\n" NN \
    "tile_layer turned repeats tiled\n" NN "reshape_layer tiled b\n"

TEST(goldens_and_traces_of_inferred_tensors_are_recorded_and_hold)
{
    static const struct script_case cases[] = {
        {.arguments = "--update t.gdf", .script = PERMUTED},
        {.arguments = "--record-trace trace t.gdf", .script = PERMUTED, .out = "MATCHED for 1"},
        {.arguments = "--check-trace trace t.gdf", .script = PERMUTED, .out = "MATCHED for 1"},
        {.arguments = "-disable-virtual t.gdf",
         .script = PERMUTED "write turned turned\n"
                            "data c = tensor:1,{12},INT16,0:init,{1;4;1;4;2;5;2;5;3;6;3;6}\n"
                            "compare c b.npy",
         .out = "MATCHED for 1 frame(s) of c"},
    };
    RUN_CASES(cases);
    assert_file_bytes("turned", BYTES("\1\0\4\0\2\0\5\0\3\0\6\0"));
    assert_contains(read_file("trace", NULL), "tensor:4x3");
}

TEST(a_comparison_fills_a_tensor_of_bools)
{
    assert_exit(RUNVX("node", "com.amd.nn_extension.tensor_compare",
                      "tensor:1,{2},FLOAT32,0:init,{1;3}", "tensor:1,{1},FLOAT32,0:init,{2}",
                      "tensor:1,{2},VX_TYPE_BOOL,0:write,less", "scalar:INT32,0"),
                0);
    assert_file_bytes("less", BYTES("\1\0\0\0\0\0\0\0"));
}

static const char objects[] = "data t = tensor:4,{4,6,3,1},FLOAT32,0\n"
                              "data small = tensor:4,{4,6,1,1},FLOAT32,0\n"
                              "data other = tensor:4,{4,6,1,1},FLOAT32,0\n"
                              "data wide = tensor:4,{6,6,3,1},FLOAT32,0\n"
                              "data open = virtual-tensor:4,{0,0,0,0},0,0\n"
                              "data list = tensor:1,{4},INT32,0:init,{1;1;1;2}\n"
                              "data twice = array:INT32,4:init,{0;1;1;3}\n"
                              "data grey = image:4,6,U008\n"
                              "data zero = scalar:INT32,0\n"
                              "data nine = scalar:INT32,9\n"
                              "data f = scalar:FLOAT32,1\n"
                              "data no = scalar:BOOL,0\n";

TEST(arguments_that_do_not_fit_are_explained)
{
    static const char *const refusals[][2] = {
        {"convert_image_to_tensor grey t f f no", "'t' is {4,6,3,1}, expected {4,6,1,1}"},
        {"convert_tensor_to_image t grey f f no", "'grey' is U008, expected RGB2"},
        {"tensor_compare t t open nine", "'nine' is 9, expected 0, 1, 2, 3, 4 or 5"},
        {"scale_layer t small null open", "expected {3}: an element for each channel"},
        {"cast_layer t nine open", "'nine' is 9, expected ONNX's number for a type"},
        {"concat_layer open t wide", "'wide' is {6,6,3,1}, expected {4,6,3,1}"},
        {"slice_layer t small other", "'t' is {4,6,3,1}, but the outputs add up to {4,6,2,1}"},
        {"slice_layer t open other", "'open' has no shape"},
        {"crop_layer t wide open zero zero zero zero zero", "does not fit in the {4,6,3,1} input"},
        {"crop_layer wide t open zero zero zero zero nine", "'nine' is 9, expected 0 to 2"},
        {"permute_layer t twice open", "'twice' must hold each axis from 0 to 3 once"},
        {"reshape_layer t wide", "expected 72 elements like the {4,6,3,1} input"},
        {"tile_layer t list wide", "'wide' is {6,6,3,1}, expected {8,6,3,1}"},
        {"upsample_nearest_layer t wide", "expected a multiple of 4 in dimension 0"},
        {"upsample_nearest_layer small t", "expected 1 in dimension 2"},
        {"gather_layer t list open nine", "9, expected -4 to 3"},
        {"tensor_epx t open", "did you mean 'com.amd.nn_extension.tensor_exp'?"},
        {"nms_layer t", "'com.amd.nn_extension.nms_layer' is not supported"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(refusals); i++) {
        const char *script = scratch_printf("%s" NN "%s\n", objects, refusals[i][0]);
        assert_fails(RUNVX("check", write_text("t.gdf", script)), 2, refusals[i][1]);
    }
}

TEST(a_second_operand_of_two_dimensions_is_for_each_channel)
{
    write_text("t.gdf", "data a = tensor:4,{2,1,2,1},FLOAT32,0:init,{1;2;3;4}\n"
                        "data all = tensor:2,{3,2},FLOAT32,0:init,{0;0;0;0;10;20}\n"
                        "data b = tensor-from-roi:all,2,{1,1},{3,2}\n"
                        "data sum = tensor:4,{2,1,2,1},FLOAT32,0:write,sum\n"
                        "node tensor_add a b !WRAP sum\n");
    assert_exit(RUNVX("t.gdf"), 0);
    const float sums[] = {11, 12, 23, 24};
    assert_file_bytes("sum", sums, sizeof sums);
}
