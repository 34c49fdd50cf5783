/* Corners of ONNX's operators that its own tests leave out. */
#include <math.h>

#include "harness/network.h"

static struct value *list(vx_enum type, const double *numbers, int count)
{
    struct value *tensor = ONNX_TENSOR(type, count);
    for (int i = 0; i < count; i++)
        set_element(tensor, i, numbers[i]);
    return tensor;
}

static struct value *matrix_of_one(vx_enum type, double number)
{
    struct value *tensor = ONNX_TENSOR(type, 1, 1);
    set_element(tensor, 0, number);
    return tensor;
}

#define LIST(type, ...) \
    list(VX_TYPE_##type, (double[]){__VA_ARGS__}, ARRAY_COUNT(((double[]){__VA_ARGS__})))
#define MODEL(text) write_model("m.onnx", text, NULL)

TEST(a_negative_pad_may_cut_into_the_other_ends_padding)
{
    CHECK_MODEL(MODEL("input x INT32 [3]\nconst v INT32 [] -1\nconst p INT64 [2] -4 2\n"
                      "const q INT64 [2] 3 -5\na = Pad x p v\nb = Pad x q v\noutput a b"),
                LIST(INT32, 1, 2, 3), LIST(INT32, -1), LIST(INT32, -1));
}

TEST(a_sigmoid_ends_in_0_and_1_and_keeps_a_nan)
{
    CHECK_MODEL(MODEL("input x FLOAT [N]\ny = Sigmoid x\noutput y"),
                LIST(FLOAT32, -INFINITY, -1e30, -105, 0, 18, 1e30, INFINITY, NAN),
                LIST(FLOAT32, 0, 0, 0, 0.5, 1, 1, 1, NAN));
}

TEST(a_running_sum_may_decide_a_shape)
{
    CHECK_MODEL(MODEL("input x FLOAT [4]\nconst n INT64 [2] 1 2\nconst zero INT64 [] 0\n"
                      "sums = CumSum n zero\nstart end = Split sums\ny = Slice x start end\n"
                      "output y"),
                LIST(FLOAT32, 5, 6, 7, 8), LIST(FLOAT32, 6, 7));
}

TEST(weights_may_be_standardised_by_a_normalisation_that_trains)
{
    CHECK_MODEL(MODEL("input x FLOAT [4]\nconst w FLOAT [1,2,2] 1 3 0 8\nconst flat INT64 [1] -1\n"
                      "const one FLOAT [2] 1 1\nconst zero FLOAT [2] 0 0\n"
                      "n = BatchNormalization w one zero zero one epsilon=0.0 training_mode=1\n"
                      "list = Reshape n flat\ny = Mul x list\noutput y"),
                LIST(FLOAT32, 5, 6, 7, 8), LIST(FLOAT32, -5, 6, -7, 8));
}

TEST(totals_of_integers_saturate_alike_on_import_and_on_the_device)
{
    CHECK_MODEL(MODEL("input x INT32 [5]\nconst k INT32 [5] 65537 65537 65537 65537 -1\n"
                      "a = ReduceProd x\nb = ReduceProd k\noutput a b"),
                LIST(INT32, 65537, 65537, 65537, 65537, -1), LIST(INT32, INT32_MIN),
                LIST(INT32, INT32_MIN));
    CHECK_MODEL(MODEL("input x INT64 [3]\nconst k INT64 [3] 0x6000000000000000 0x6000000000000000 "
                      "-0x7000000000000000\na = ReduceSum x\nb = ReduceSum k\noutput a b"),
                LIST(INT64, 0x6p60, 0x6p60, -0x7p60), LIST(INT64, 0x5p60), LIST(INT64, 0x5p60));
}

/* The two ways to add a bias round differently: 0.1 * (4 + 5) is not 0.1 * 4 + 0.1 * 5. */
TEST(a_quantised_bias_joins_the_exact_sum)
{
    const char *text = "input x INT8 [1,1]\nconst w INT8 [1,1] 4\nconst b INT32 [1] 5\n"
                       "const s FLOAT [] 0.1\nconst one FLOAT [] 1\nconst zero INT32 [] 0\n"
                       "fx = DequantizeLinear x one\nfw = DequantizeLinear w s\n"
                       "fb = DequantizeLinear b s zero\ny = Gemm fx fw fb\noutput y";
    assert_true(9 * 0.1F != 4 * 0.1F + 5 * 0.1F);
    CHECK_MODEL(MODEL(text), matrix_of_one(VX_TYPE_INT8, 1),
                matrix_of_one(VX_TYPE_FLOAT32, 9 * 0.1F));
}
