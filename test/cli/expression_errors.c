/*
 * Each mistake in an expression has its place, its cause and, where there is one, what would work.
 */
#include "cli/script_case.h"

static const char objects[] = "data a = image:8,6,U008\n"
                              "data c = image:8,6,RGB2\n"
                              "data four = image:8,6,RGBA\n"
                              "data f = image:8,6,F032\n"
                              "data w = image:8,6,U032\n"
                              "data small = image:4,3,U008\n"
                              "data s = scalar:INT32,1\n"
                              "data lut = lut:UINT8,256\n"
                              "data m = matrix:FLOAT32,2,3\n"
                              "data t = tensor:2,{3,2},FLOAT32,0\n";

struct mistake {
    const char *statements; /* from line 2 on */
    const char *error;
};

static void assert_errors(const struct mistake *mistakes, size_t count)
{
    write_text("objects.gdf", objects);
    for (const struct mistake *each = mistakes; each < mistakes + count; each++) {
        write_text("t.gdf", scratch_printf("include objects.gdf\n%s\n", each->statements));
        struct outcome check = RUNVX("check", "t.gdf");
        assert_fails(check, 2, scratch_printf("t.gdf:%s\n", each->error));
        assert_contains(check.out, "t.gdf: 1 error(s)");
    }
}

TEST(text_that_is_no_expression)
{
    static const struct mistake mistakes[] = {
        {"let b = a +", "2:12: error: expected a value, but the statement ends"},
        {"let b = (a + 1", "2:9: error: the bracket is never closed"},
        {"let b = a 1", "2:11: error: expected an operator or the end, found '1'"},
        {"let b = 2a", "2:10: error: 'a' follows the number 2; put an operator between them"},
        {"let b = a + ${n}",
         "2:13: error: ${NAME} is for file names and descriptions; write just NAME here"},
        {"let b = a @ 1", "2:11: error: '@' has no meaning in an expression"},
        {"let b = a × 2", "2:11: error: this only looks like an operator; type - or *"},
        {"let b = read(“f.png”)", "2:14: error: this is a curly quote; type a plain one"},
        {"expect 300 < max(a) < 400",
         "2:21: error: comparisons do not chain; write a < b && b < c"},
        {"let b = a & 1 == 0",
         "2:15: error: this compares two numbers before & applies; write (a & 1) == 0"},
        {"b = u8(a)", "2:1: error: unknown statement 'b'; did you mean: let b = ..."},
        {"let b = a ÷ 2",
         "2:11: error: the byte 0xc3 has no meaning in an expression, which is written in ASCII"},
        {"let b = read('f.png')", "2:14: error: a string takes double quotes"},
        {"let b = read(\"f.png)", "2:14: error: the quote is never closed"},
        {"let b = 99999999999999999999",
         "2:9: error: the number is too large for 64 bits; add .0 to make it a float"},
        {"let b = 1e99", "2:9: error: the number is too large for a FLOAT32"},
        {"let b = a ** 2",
         "2:11: error: expected an operator or the end, found '**'; write pow(a, b)"},
        {"let b = a and a", "2:11: error: expected an operator or the end, found 'and'; write &&"},
        {"let b = a = 1",
         "2:11: error: expected an operator or the end, found '='; compare with =="},
        {"let b = a > 1 ? 2",
         "2:18: error: expected ':' and the other choice, but the statement ends"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

TEST(names)
{
    static const struct mistake mistakes[] = {
        {"let b = zebra",
         "2:9: error: unknown name 'zebra'; make it first, with let, param or data"},
        {"let b = sqr(a)", "2:9: error: unknown function 'sqr'; did you mean 'sqrt'?"},
        {"let b = gausian_3x3(a)",
         "2:9: error: unknown function 'gausian_3x3'; did you mean 'gaussian_3x3'?"},
        {"let b = frobnicate(a)",
         "2:9: error: unknown function 'frobnicate'; gdf(5) lists the functions, and 'runvx "
         "kernels' the kernels"},
        {"let b = _bits(a)",
         "2:9: error: unknown function '_bits'; gdf(5) lists the functions, and 'runvx "
         "kernels' the kernels"},
        {"let x = a", "2:5: error: 'x' is always a coordinate; choose another name"},
        {"let a2, a3 = a + 1",
         "2:16: error: there are 2 names, but only a kernel has several results"},
        {"let b = b + 1",
         "2:9: error: 'b' is being defined here; previous(b) is what it was a frame ago"},
        {"let b = previous(b) + a",
         "2:5: error: 'b' uses previous() of itself, and so needs a stated format; put "
         "u8(...), s32(...), f32(...) or the like round all of its expression"},
        {"let grey = c.g\nlet b = gray + 1",
         "3:9: error: unknown name 'gray'; did you mean 'grey'?"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

TEST(operands_that_do_not_go_together)
{
    static const struct mistake mistakes[] = {
        {"let b = clamp(a, 1)", "2:9: error: clamp() takes 3 argument(s), but is given 2"},
        {"let b = a + small",
         "2:11: error: an image of 8x6 meets an image of 4x3; a.at(i, j) reads an image of "
         "another size"},
        {"let b = c + four",
         "2:11: error: RGB meets RGBA; pick channels, as in rgb(a.r, a.g, a.b)"},
        {"let b = c + t",
         "2:11: error: an image of 8x6 meets a tensor of {3,2}; tensor(a) and image(t) turn "
         "one into the other"},
        {"let b = f & 1",
         "2:11: error: '&' takes integers, but is given a float; convert it first, with s32() "
         "or the like"},
        {"let b = f ^ 2",
         "2:11: error: '^' takes integers, but is given a float; for a power, write pow(a, b)"},
        {"let b = a << -1", "2:11: error: the count of the shift is negative; shift the other way"},
        {"let b = a << a",
         "2:11: error: the count of the shift can be from 0 to 255, so the result does not fit "
         "64 bits; limit it with min()"},
        {"let b = w * w * w",
         "2:11: error: this can be from 0 to 18446744065119617025, which does not fit 64 bits with a sign; "
         "make a part of it smaller with clamp(), or a float with f32()"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

TEST(subscripts_and_members)
{
    static const struct mistake mistakes[] = {
        {"let b = a[1]", "2:10: error: a neighbour takes two offsets, as in a[-1, 0]"},
        {"let b = c[1]",
         "2:10: error: a neighbour takes two offsets, as in a[-1, 0]; a channel is a.r or the "
         "like"},
        {"let b = a.r",
         "2:11: error: 'a' is an image of 8x6 with no channels, so it has no 'r'; it has width "
         "and height"},
        {"let b = c.y", "2:11: error: 'c' has no 'y'; it has r, g, b, width and height"},
        {"let b = s.width", "2:11: error: 's' is a number, which has no size"},
        {"let b = a.blur(1)",
         "2:11: error: an image has at(i, j) and sample(u, v); any other function, or a "
         "kernel, is called by its last name, as in blur(a)"},
        {"let b = x.at(1, 2)",
         "2:11: error: 'x' is a number, expected an image; grid(W, H, ...) gives it a size"},
        {"let b = lut[1, 2]", "2:12: error: a table of 256 takes one index, as in t[i]"},
        {"let b = t[0, 0, 0, 0]",
         "2:10: error: a tensor of {3,2} takes 2 index(es), the slowest first, but is given 4"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

#define MISPLACED_INDEX                                                                        \
    "the index of a table cannot go into a bound, a kernel, or a whole image or table; use a " \
    "loop, as in sum(j = 0..255, j <= i ? t[j] : 0)"

TEST(loops_and_functions)
{
    static const struct mistake mistakes[] = {
        {"let b = sum(s)",
         "2:13: error: 's' is a number, expected an image or a tensor; grid(W, H, ...) gives "
         "it a size"},
        {"let b = argmin(a)", "2:9: error: argmin() is a loop, as in argmin(d = 0..63, cost(d))"},
        {"let b = sum(i = 0..s, a)",
         "2:20: error: the last value must be a constant: a number, a param or a size"},
        {"let b = sum(i = 0..1.5, a)",
         "2:20: error: the last value is a float, expected an integer; // divides to one"},
        {"let b = sum(i = 3..1, a)", "2:20: error: the last value is 1, expected 3 to 2147483647"},
        {"let b = sum(i = 0..1, i = 0..1, a)", "2:23: error: the loop has two variables named 'i'"},
        {"let b = sum(i = 0..2, j = 0..i, a)",
         "2:23: error: the bounds of 'j' use 'i' of the same loop; put one loop within another"},
        {"let b = sum(i = 0..1)", "2:9: error: the loop needs an expression after its bounds"},
        {"let b = argmin(i = 0..1, j = 0..1, a)",
         "2:9: error: argmin gives the value of one variable; for two, loop over n and use n "
         "// 3 and n % 3 or the like"},
        {"let b = mean(i = 0..1, a)",
         "2:9: error: mean() takes no bounds; the loops are sum, min, max, argmin and argmax"},
        {"let b = border(a, WRAP)",
         "2:19: error: the border is 'WRAP', expected REPLICATE, MIRROR or CONSTANT"},
        {"let b = border(a, MIRROR, 1)", "2:27: error: only a CONSTANT border takes a value"},
        {"let b = border(a, CONSTANT, a)", "2:29: error: the border's value must be one number"},
        {"let b = grid(0, 4, x)", "2:14: error: the width is 0, expected 1 to 262144"},
        {"let b = table(4, 1, 2)",
         "2:18: error: expected a name for the index, as in table(256, i, 255 - i)"},
        {"let b = table(4, i, a + i)",
         "2:23: error: this is an image of 8x6, but an entry is one number; a.at(i, j) and t[i] give one"},
        {"let b = table(4, i, sum(table(4, j, j <= i)))", "2:18: error: " MISPLACED_INDEX},
        {"let b = table(4, i, count(a <= i))", "2:18: error: " MISPLACED_INDEX},
        {"let b = table(4, i, sum(j = 0..i, j))", "2:18: error: " MISPLACED_INDEX},
        {"let b = rgb(c, a, a)", "2:13: error: 'c' is a colour, expected one channel"},
        {"let b = \"text\" + 1",
         "2:9: error: '\"text\"' is a string, expected a number, an image or a tensor"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

TEST(arguments_of_kernels)
{
    static const struct mistake mistakes[] = {
        {"let b = box_3x3(a + a)",
         "2:19: error: 'a + a' has no stated format; it is from 0 to 510, so u16(...) would "
         "hold it, and u8(...) would saturate it"},
        {"let b = equalize_histogram(c)",
         "2:28: error: equalize_histogram: input 'c' is RGB2, expected U008; extract a channel first"},
        {"let b = box_3x3(a, a)",
         "2:9: error: box_3x3() is given 2 argument(s), but is box_3x3(input)"},
        {"let b = box_3x3(3)", "2:17: error: '3' is a number, but input is of type image"},
        {"let b = add(a, 300, SATURATE)",
         "2:16: error: '300' has no stated format; it is from 300 to 300, so u16(...) would "
         "hold it, and u8(...) would saturate it"},
        {"let b = add(a, a, 1)", "2:19: error: '1' is a number, but policy is WRAP or SATURATE"},
        {"let b = warp_affine(a, 3, BILINEAR)",
         "2:24: error: '3' is a number, but matrix is of type matrix"},
        {"let b = box_3x3(border(a, CONSTANT, s))",
         "2:17: error: the value of a kernel's border must be a constant"},
        {"let b = gaussian_pyramid(a)",
         "2:9: error: gaussian_pyramid() gives a pyramid; declare one with data, and write let "
         "NAME = gaussian_pyramid(...)"},
        {"let b = accumulate(a)",
         "2:9: error: accumulate() updates its result in place; declare one with data, and write "
         "let NAME = accumulate(...)"},
        {"let p, q, r = sobel_3x3(a)",
         "2:15: error: sobel_3x3() has 2 result(s), but there are 3 names"},
        {"let b = canny_edge_detector(a, 50, 3, L1)",
         "2:39: error: unknown name 'L1'; expected NORM_L1 or NORM_L2"},
        {"let b = convert(a, NV12, BT709, LIMITED)",
         "2:33: error: unknown name 'LIMITED'; expected FULL or RESTRICTED"},
        {"let b = resize(a, a.width / 2, 2, AREA)",
         "2:27: error: width is of INT32, and so takes an integer from -2147483648 to 2147483647; // divides to one, and s32() rounds to one"},
        {"let b = fast_corners(a, a, 1)",
         "2:25: error: fast_corners: strength_thresh 'a' is of type image, expected scalar"},
        {"let b = canny_edge_detector(a, 50, 4, NORM_L1)",
         "2:36: error: canny_edge_detector: gradient_size '4' is 4, expected 3, 5 or 7"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}

TEST(results_and_statements)
{
    static const struct mistake mistakes[] = {
        {"let small = a", "2:5: error: 'small' is an image of 4x3, but this is an image of 8x6"},
        {"let a = a + 1",
         "2:5: error: this writes 'a' and reads it too; previous(a) is what it was a frame ago"},
        {"let s = a", "2:5: error: 's' is a number, but this is an image of 8x6"},
        {"let b = tensor(t)", "2:16: error: 't' is a tensor of {3,2}, expected an image"},
        {"let b = image(a)",
         "2:15: error: 'a' is an image of 8x6, expected a tensor of {W,H,C,1} with 1, 3 or 4 "
         "channels"},
        {"let b = scale_image(a, BILINEAR)",
         "2:9: error: scale_image() must be told what to make; declare it with data, and write "
         "let NAME = scale_image(...)"},
        {"expect a > 1",
         "2:10: error: this is an image of 8x6, expected one number; min(...) holds if it does "
         "at every pixel"},
        {"expect \"yes\"",
         "2:8: error: '\"yes\"' is a string, expected a number, an image or a tensor"},
        {"def f(v) = f(v)\nlet b = f(a)",
         "2:12: error: a function can call only those defined before it, and so not 'f'; a "
         "loop such as sum(i = 0..3, ...) repeats work"},
        {"def f(v, v) = v", "2:10: error: there are two parameters named 'v'"},
        {"def f(v)\nlet u = v",
         "2:1: error: this def has no return; the forms are 'def NAME(A, B) = EXPRESSION', and "
         "'def NAME(A, B)' with let lines and then 'return EXPRESSION'"},
        {"let b = a + 1\nwrite b out.png",
         "3:7: error: 'b' has no stated format; it is from 1 to 256, so u16(...) would hold "
         "it, and u8(...) would saturate it"},
        {"let b = x + y\nwrite b out.png",
         "3:7: error: 'b' has no size; grid(W, H, ...) gives it one"},
        {"let b = s16(c)\nwrite b out.png",
         "3:7: error: no image format has 3 channels of INT16; convert with u8(), u16() or f32()"},
        {"data k = image:8,6,U008\nlet k = c",
         "3:5: error: 'k' is U008, but this has 3 channels; pick one, as in a.g, or weigh them"},
    };
    assert_errors(mistakes, ARRAY_COUNT(mistakes));
}
