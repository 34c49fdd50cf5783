/* runvx diff of tensors. NumPy wrote the files in npy/: arange(24).reshape(2, 3, 4). */
#include <math.h>
#include <string.h>

#include "cli/script_case.h"

static void write_npy(const char *name, const char *type, const char *shape, const void *elements,
                      size_t size)
{
    const char *header =
        scratch_printf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", type, shape);
    size_t length = strlen(header);
    uint8_t *bytes = scratch_alloc(10 + length + size);
    memcpy(bytes, (uint8_t[]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, length, 0}, 10);
    memcpy(mempcpy(bytes + 10, header, length), elements, size);
    write_file(name, bytes, 10 + length + size);
}

static const float golden[] = {1, 2, 3, 4, 5, 1000}, found[] = {1, 2.5F, 3, 6, 5, 1003};

static void write_files(void)
{
    write_npy("a.npy", "<f4", "1, 2, 3", golden, sizeof golden);
    write_npy("b.npy", "<f4", "1, 2, 3", found, sizeof found);
    write_npy("flat.npy", "<f4", "6,", golden, sizeof golden);
    write_npy("ints.npy", "<i4", "1, 2, 3", golden, sizeof golden);
    write_npy("double.npy", "<f8", "1, 2, 3", (double[]){1, 2, 3, 4, 5, 1000.0000001}, 48);
    write_npy("rows.npy", "<f4", "2, 3", golden, sizeof golden);
    write_npy("r0.npy", "<f4", "3,", golden, 12);
    write_npy("r1.npy", "<f4", "3,", found + 3, 12);
    write_file("a.raw", golden, sizeof golden);
    write_file("b.raw", found, sizeof found);
}

TEST(the_first_and_the_worst_element_have_numpys_indices)
{
    static const struct script_case cases[] = {
        {"diff a.npy a.npy",
         .out =
             "OK: 1 of 1 frame(s) of float32 of shape (1, 2, 3) match; largest error 0, PSNR inf dB\n"},
        {"diff a.npy b.npy", .status = 1,
         .out =
             "frame 0: 3 of 6 element(s) differ; the first is at [0, 0, 1]: it is 2.5, expected 2; "
             "the worst is at [0, 1, 2]: it is 1003, expected 1000; the largest error is 3\nERROR: 0 of 1"},
        {"diff a.npy b.npy close{0;0.01}", .status = 1,
         .out = "the worst is at [0, 1, 0]: it is 6, expected 4;"},
        {"diff a.npy b.npy close{0;0.5}", .out = "largest error 3,"},
        {"diff a.npy b.npy maxerr=3 avgerr=2.21", .out = "OK: 1 of 1"},
        {"diff a.npy b.npy avgerr=2.2", .status = 1,
         .out = "mean squared error 2.20833, above 2.2"},
        {"diff a.npy b.npy maxerr=2 outliers{17;3}", .out = "OK: 1 of 1"},
        {"diff a.npy nan.npy close{1e30;0}", .status = 1, .out = "at [0, 1, 1]: it is nan"},
    };
    write_files();
    write_npy("nan.npy", "<f4", "1, 2, 3", (float[]){1, 2, 3, 4, NAN, 1000}, 24);
    RUN_CASES(cases);
}

TEST(the_shape_or_an_operand_chooses_tensors)
{
    static const struct script_case cases[] = {
        {"diff rows.npy rows.npy", .out = "of 3x2 F032 match"},
        {"diff a.npy a.npy ssim{0.9}", .out = "F332 match"},
        {"diff rows.npy rows.npy tensor", .out = "of shape (2, 3) match"},
        {"diff rows.npy rows.npy maxerr=0", .out = "of shape (2, 3) match"},
        {"diff b.raw flat.npy", .status = 1, .out = "the first is at [1]: it is 2, expected 2.5"},
        {"diff a.raw b.raw tensor:2,{3,2},FLOAT32", .status = 1, .out = "the worst is at [1, 2]"},
        {"diff a.raw b.raw tensor:1,{2},FLOAT32,0 maxerr=2", .status = 1,
         .out = "ERROR: 2 of 3 frame(s)"},
    };
    write_files();
    RUN_CASES(cases);
}

TEST(another_shape_or_type_is_a_difference)
{
    static const struct script_case cases[] = {
        {"diff a.npy flat.npy", .status = 1,
         .out =
             "ERROR: 'a.npy' holds float32 of shape (1, 2, 3), but 'flat.npy' holds float32 of shape (6,)\n"},
        {"diff a.npy ints.npy", .status = 1, .out = "but 'ints.npy' holds int32"},
        {"diff a.npy rows.npy tensor", .status = 1, .out = "holds float32 of shape (2, 3)"},
        {"diff a.npy double.npy close{1;0}", .status = 1, .out = "holds float64"},
        {"diff rows.npy double.npy tensor:2,{3,2},FLOAT32 close{1;0}", .out = "largest error 0,"},
    };
    write_files();
    RUN_CASES(cases);
}

TEST(any_rank_and_type_of_element_is_compared)
{
    static const struct script_case cases[] = {
        {"diff u0.npy u1.npy err{-1;1}", .status = 1,
         .out =
             "at []: it is 18446744073709551613, expected 18446744073709551615; the largest error is 2"},
        {"diff b0.npy b1.npy err{-1;1}", .status = 1,
         .out = "at [1, 0, 0, 0, 0, 0, 0, 0]: it is 1, expected 0"},
    };
    write_npy("u0.npy", "<u8", "", (uint64_t[]){UINT64_MAX}, 8);
    write_npy("u1.npy", "<u8", "", (uint64_t[]){UINT64_MAX - 2}, 8);
    write_npy("b0.npy", "|b1", "2, 1, 1, 1, 1, 1, 1, 2", BYTES("\0\0\0\0"));
    write_npy("b1.npy", "|b1", "2, 1, 1, 1, 1, 1, 1, 2", BYTES("\0\0\1\0"));
    RUN_CASES(cases);

    static const char *const pairs[][2] = {{"int8", "int8"},
                                           {"float16", "float16"},
                                           {"float32", "fortran"},
                                           {"big-endian", "float32"}};
    for (size_t i = 0; i < ARRAY_COUNT(pairs); i++) {
        const char *a = numpy_file(pairs[i][0]);
        const char *b = numpy_file(pairs[i][1]);
        assert_contains(OUTPUT_OF(0, "diff", a, b, "tensor"), "of shape (2, 3, 4) match");
    }
}

TEST(a_sequence_is_compared_frame_by_frame)
{
    static const struct script_case cases[] = {
        {"diff r%d.npy r%d.npy", .out = "OK: 2 of 2 frame(s) of float32 of shape (3,)"},
        {"diff rows.npy r%d.npy", .status = 1,
         .out = "frame 1: 2 of 3 element(s) differ; the first is at [0]"},
        {"diff r%d.npy b.raw maxerr=0.5", .out = "OK: 2 of 2"},
        {"diff r0.npy r%d.npy", .status = 1, .out = "'r%d.npy' goes on after the 1 frame(s)"},
    };
    write_files();
    RUN_CASES(cases);
    write_npy("r3.npy", "<f4", "3,", golden, 12);
    assert_fails(RUNVX("diff", "r%d.npy", "r%d.npy"), 2, "'r2.npy' is missing");
    write_npy("r2.npy", "<f4", "2, 3", golden, 24);
    assert_fails(RUNVX("diff", "r%d.npy", "r%d.npy"), 2, "'r2.npy' holds more than one tensor");
}

TEST(tensors_that_cannot_be_compared_are_bad_input)
{
    static const char *const rows[][5] = {
        {"cannot open 'none.npy'", "flat.npy", "none.npy"},
        {"'none.raw'", "flat.npy", "none.raw"},
        {"give them, as in tensor:", "a.raw", "b.raw", "tensor"},
        {"has 24 bytes, expected 20", "a.raw", "b.raw", "tensor:1,{5},FLOAT32"},
        {"has 24 bytes of elements, expected 4000000000000", "short.npy", "short.npy"},
        {"'empty.npy' has no element", "empty.npy", "empty.npy"},
        {"a type that no tensor has", "complex.npy", "complex.npy"},
        {"which is no FLOAT32", "a.npy", "double.npy", "tensor:2,{3,2},FLOAT32"},
        {"ssim{} is for images", "flat.npy", "flat.npy", "ssim{0.9}"},
        {"--difference draws images", "flat.npy", "flat.npy", "--difference=d.png"},
        {"so the comparison cannot fail", "a.raw", "b.raw", "tensor:1,{24},UINT8", "maxerr=255"},
        {"is for tensors", "a.raw", "b.raw", "image:6,1,F032", "maxerr=1"},
        {"a second description", "a.raw", "b.raw", "image:6,1,F032", "tensor:1,{6},FLOAT32"},
        {"expected tensor:N,{D0,...},TYPE", "a.raw", "b.raw", "tensor:1,{6}"},
        {"so that the shell keeps the braces", "a.raw", "b.raw", "tensor:2,3,FLOAT32"},
        {"no tensor has elements of KEYPOINT", "a.raw", "b.raw", "tensor:1,{6},KEYPOINT"},
        {"expected at most", "a.raw", "b.raw", "tensor:2,{99999,99999},UINT8"},
    };
    write_files();
    write_npy("short.npy", "<f4", "1000000000000,", golden, sizeof golden);
    write_npy("empty.npy", "<f4", "0, 6", golden, 0);
    write_npy("complex.npy", "<c8", "3,", golden, sizeof golden);
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++)
        assert_fails(RUNVX("diff", rows[i][1], rows[i][2], rows[i][3], rows[i][4]), 2, rows[i][0]);
}
