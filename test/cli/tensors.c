/*
 * Tensors in scripts, and their files. NumPy 2.4 wrote those in npy/: most hold
 * arange(24).reshape(2, 3, 4), as the type or in the way that the name says.
 */
#include "cli/script_case.h"

#define COUNTING "{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23}"
#define FLOATS   "data t = tensor:3,{4,3,2},FLOAT32,0"

static void assert_runs(const char *declarations)
{
    assert_exit(RUNVX(write_script(declarations)), 0);
}

static void assert_written_like_numpy(const char *name, const char *tensor, const char *elements)
{
    copy_numpy_file(name);
    assert_runs(scratch_printf("data t = tensor:%s,0:init,%s:compare,%s.npy:write,out.NPY", tensor,
                               elements, name));
    assert_same_file("out.NPY", numpy_file(name));
}

TEST(npy_files_are_written_with_numpys_own_bytes)
{
    static const char *const types[] = {"uint8", "int8",  "uint16",  "int16",  "uint32",
                                        "int32", "int64", "float16", "float32"};
    for (size_t i = 0; i < ARRAY_COUNT(types); i++)
        assert_written_like_numpy(types[i], scratch_printf("3,{4,3,2},%s", types[i]), COUNTING);
    assert_written_like_numpy("vector", "1,{3},UINT8", "{1;0;1}");
}

TEST(every_way_of_saving_an_array_reads_the_same)
{
    static const char *const names[] = {"float32", "version2",   "version3",
                                        "fortran", "big-endian", "float64"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        copy_numpy_file(names[i]);
        assert_runs(scratch_printf(
            "data t = tensor:4,{4,3,2,1},FLOAT32,0:read,%s.npy:compare,float32.npy", names[i]));
    }
    copy_numpy_file("bool");
    copy_numpy_file("scalar");
    assert_runs("data t = tensor:1,{3},UINT8,0:init,{1,0,1}:compare,bool.npy\n"
                "data u = tensor:2,{1,1},INT32,0:init,{7}:compare,scalar.npy");
}

TEST(a_file_that_does_not_fit_is_refused)
{
    copy_numpy_file("float32");
    copy_numpy_file("int32");
    copy_numpy_file("records");
    const char *whole = read_file("float32.npy", NULL);
    write_file("cut.npy", whole, 200);
    write_file("stub.npy", whole, 40);
    write_file("long.raw", whole + 100, 97);
    write_text("text.npy", "1 2 3 4 5 6\n");
    static const struct script_case cases[] = {
        {.script = FLOATS ":init,int32.npy",
         .status = 2,
         .err = "t.gdf:1:37: error: 'int32.npy' holds int32 of shape (2, 3, 4), expected "
                "float32 of shape (2, 3, 4) for {4,3,2} FLOAT32\n"},
        {.script = NOT "data t = tensor:3,{2,3,4},FLOAT32,0:compare,float32.npy:init,@fill~f32~0",
         .status = 1,
         .err = "t.gdf:4:37: error: 'float32.npy' holds float32 of shape (2, 3, 4), expected "
                "float32 of shape (4, 3, 2) for {2,3,4} FLOAT32\n"},
        {.script = FLOATS ":init,records.npy",
         .status = 2,
         .err = "t.gdf:1:37: error: 'records.npy' does not hold plain numbers\n"},
        {.script = FLOATS ":init,cut.npy",
         .status = 2,
         .err = "t.gdf:1:37: error: 'cut.npy' has 72 bytes of elements, expected 96 for {4,3,2} "
                "FLOAT32\n"},
        {.script = FLOATS ":init,stub.npy",
         .status = 2,
         .err = "t.gdf:1:37: error: 'stub.npy' has a damaged header\n"},
        {.script = FLOATS ":init,text.npy",
         .status = 2,
         .err = "t.gdf:1:37: error: 'text.npy' is not a .npy file\n"},
        {.script = NOT FLOATS ":compare,long.raw:init,@fill~f32~0",
         .status = 1,
         .err =
             "t.gdf:4:37: error: 'long.raw' has 97 bytes, expected 96 for each frame of {4,3,2} FLOAT32\n"},
    };
    RUN_CASES(cases);
}

TEST(dat_files_have_amds_header_and_read_back)
{
    write_file("raw.dat", "\1\0\2\0\xFF\xFF", 6);
    assert_runs("data t = tensor:1,{3},INT16,8:read,raw.dat:write,t.dat");
    assert_file_bytes(
        "t.dat", "\x4E\xEF\1\0\x18\0\0\0\2\0\0\0\1\0\0\0\3\0\0\0\2\x10\0\0\1\0\2\0\xFF\xFF", 30);
    assert_runs("data t = tensor:1,{3},INT16,8:init,{1,2,-1}:compare,t.dat");
}

TEST(views_handles_and_every_init_hold_their_elements)
{
    copy_numpy_file("vector");
    write_text("ab", "ab");
    assert_runs("data t = tensor:3,{4,3,2},UINT8,0:init," COUNTING "\n"
                "data view = tensor-from-roi:t,3,{1,1,1},{3,3,2}:write,view\n"
                "data h = tensor-from-handle:2,{3,2},UINT8,0,{1,8},2,VX_MEMORY_TYPE_HOST\n"
                "init h @repeat~2~vector.npy\n"
                "write h handle\n"
                "data r = tensor:2,{3,2},UINT8,0:init,@repeat~3~ab:write,repeat\n"
                "data f = tensor:1,{2},FLOAT16,0:init,@fill~f32~-1.5:write,fill\n"
                "data p = scalar:VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,{0,1,0}\n"
                "data v = virtual-tensor:2,{0,0},0,0\n"
                "import vx_nn");
    assert_file_bytes("view", "\x11\x12\x15\x16", 4);
    assert_file_bytes("handle", "\1\0\1\1\0\1", 6);
    assert_file_bytes("repeat", "ababab", 6);
    assert_file_bytes("fill", "\0\xBE\0\xBE", 4);
}

TEST(bad_descriptions_are_explained)
{
    static const struct script_case cases[] = {
        {.script = "data t = tensor:7,{1,1,1,1,1,1,1},INT16,8",
         .status = 2,
         .err = "t.gdf:1:17: error: the number of dimensions is '7', expected an integer from 1 "
                "to 6\n"},
        {.script = FLOATS ":init,@repeat~5~f",
         .status = 2,
         .err = "t.gdf:1:50: error: 24 elements cannot be 5 copies of a file\n"},
        {.script = FLOATS ":init,@zero",
         .status = 2,
         .err = "t.gdf:1:42: error: found '@zero', expected @fill~TYPE~VALUE or @repeat~N~FILE\n"},
        {.script = "node com.amd.nn_extension.prior_box_layer",
         .status = 2,
         .err = "t.gdf:1:6: error: 'com.amd.nn_extension.prior_box_layer' is not supported: "
                "runvx runs a network from an ONNX file, as 'runvx kernels onnx' shows\n"},
    };
    RUN_CASES(cases);
}

#define DIFFERS        "t.gdf:5:1: error: 't' differs from 'g' in frame 0: "
#define COMPARED(list) NOT "data t = tensor:2,{2,2},FLOAT32,0:init," list "\ncompare t g"
#define OFF            COMPARED("{1,2.5,5,nan}")

TEST(a_mismatch_gives_the_first_element_the_count_and_the_largest_error)
{
    assert_runs("data t = tensor:2,{2,2},FLOAT32,0:init,{1,2,3,-nan}:write,g");
    static const struct script_case cases[] = {
        {.script = COMPARED("{1,2,3,nan}"),
         .out = "OK: tensor COMPARE MATCHED for 1 frame(s) of t"},
        {.script = OFF,
         .status = 1,
         .out = "ERROR: tensor COMPARE MISMATCHED [max-err: 2.000000] [avg-err: 1.062500] "
                "for t with frame#0 of g\n",
         .err = DIFFERS "2 of 4 element(s) differ; the first is at {1,0}: it is 2.5, expected 2; "
                        "the worst is at {0,1}: it is 5, expected 3; the largest error is 2\n"},
        {.script = OFF " maxerr=2"},
        {.script = OFF " avgerr=1.0625"},
        {.script = OFF " close{0;0.7}"},
        {.script = OFF " maxerr=1 outliers{25;2}"},
        {.script = OFF " maxerr=1 avgerr=9",
         .status = 1,
         .err = DIFFERS "1 of 4 element(s) are out of bounds; the first is at {0,1}: it is 5, "
                        "expected 3; the largest error is 2\n"},
        {.script = OFF " avgerr=1",
         .status = 1,
         .err = DIFFERS "the first is at {1,0}: it is 2.5, expected 2; the worst is at {0,1}: "
                        "it is 5, expected 3; the largest error is 2; "
                        "mean squared error 1.0625, above 1\n"},
        {.script = COMPARED("{1,2,3,4}") " maxerr=1e30",
         .status = 1,
         .err = DIFFERS "1 of 4 element(s) are out of bounds; the first is at {1,1}: it is 4, "
                        "expected -nan; the largest error is inf\n"},
    };
    RUN_CASES(cases);
}

TEST(large_integers_are_compared_exactly)
{
    assert_runs("data t = tensor:1,{1},INT64,0:init,{9007199254740992}:write,g");
    static const struct script_case cases[] = {
        {.script = NOT "data t = tensor:1,{1},INT64,0:init,{9007199254740993}\ncompare t g",
         .status = 1,
         .err = DIFFERS "1 of 1 element(s) differ; the first is at {0}: it is 9007199254740993, "
                        "expected 9007199254740992; the largest error is 1\n"},
    };
    RUN_CASES(cases);
}
