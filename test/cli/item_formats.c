/* Items in CSV and in .npy, values that are strings, and names that belong to other formats. */
#include <string.h>

#include "cli/script_case.h"

#define POINTS "array:COORDINATES2D,9"
#define TWO    "x,y\n100,-2\n10,4\n"

static struct outcome convert(const char *object, const char *from, const char *to)
{
    return RUNVX(
        write_text("t.gdf", scratch_printf("data x = %s:read,%s:write,%s", object, from, to)));
}

TEST(csv_reads_as_spreadsheets_save_it)
{
    static const struct {
        const char *object, *saved, *written;
    } rows[] = {
        {POINTS, "100,-2\n010,4", TWO},
        {POINTS, "\uFEFF\"X\";\"Y\"\r\n\"100\"; -2\r\n;\r\n\r\n10;4;\r\n", TWO},
        {POINTS, "sep=|\n100|-2\r10|4\r", TWO},
        {POINTS, "Corners, first run\n\ny\tlabel\tx\n-2\ta, b\t100\n4\t\"c\nd\"\t10\n", TWO},
        {POINTS, ",x,y\n0,100.0,-2.0\n1,10.0,4.0\n", TWO},
        {POINTS, "# u,v\n1.000e+02,-2.000e+00\n1.000e+01,4.000e+00\n", TWO},
        {POINTS, "Corners\nFirst run\n100,-2\n\uFEFF10,4\n", TWO},
        {POINTS, "# y,x\n-2,100\n4,10\n", TWO},
        {POINTS, ",0,1\n0,100,-2\n1,10,4\n", TWO},
        {POINTS, "x,y\n", "x,y\n"},
        {"array:COORDINATES2DF,1", "0,5;1,25\n", "x,y\n0.5,1.25\n"},
        {"array:KEYPOINT,1", "1,2,0.1,4,5,1,nan",
         "x,y,strength,scale,orientation,status,error\n1,2,0.1,4,5,1,nan\n"},
        {"array:UINT8,3", "10\n20\n", "value\n10\n20\n"},
        {"array:INT64,3", "9007199254740993,-1", "value\n9007199254740993\n-1\n"},
        {"lut:UINT8,4", "1,2\n3,4\n", "value\n1\n2\n3\n4\n"},
        {"matrix:FLOAT32,2,3", "1,2,3,4,5,6", "1,2\n3,4\n5,6\n"},
        {"remap:4,4,2,1", "0.5,1\n2,3\n", "x,y\n0.5,1\n2,3\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("in.CSV", rows[i].saved);
        assert_exit(convert(rows[i].object, "in.CSV", "out.csv"), 0);
        assert_file_text("out.csv", rows[i].written);
        assert_exit(convert(rows[i].object, "out.csv", "out.npy"), 0);
        assert_exit(convert(rows[i].object, "out.npy", "again.csv"), 0);
        assert_file_text("again.csv", rows[i].written);
    }
    write_text("in.csv", TWO);
    assert_exit(convert(POINTS, "in.csv", "out.tsv"), 0);
    assert_file_text("out.tsv", "x\ty\n100\t-2\n10\t4\n");
}

TEST(a_csv_that_could_be_misread_is_refused)
{
    static const struct {
        const char *object, *saved, *error;
    } rows[] = {
        {POINTS, "1,2\n3,4,5\n6\n", "line 2 has 3 column(s), expected 2"},
        {POINTS, "x,y\n1,2\n,4\n", "line 3 has '', expected an integer"},
        {POINTS, "1O,2O\n3,4\n", "line 1 has '1O'"},
        {POINTS, "x,y\n1.5,2\n", "line 2 has '1.5', expected an integer"},
        {POINTS, "y,label\n1,2\n", "line 1 has no column called 'x'"},
        {POINTS, "x;y\n1.000;2\n", "has '1.000', in which '.' may group thousands"},
        {POINTS, "\"1,2\n", "has a quote that is out of place"},
        {POINTS, "no data\n", "has no numbers"},
        {"array:FLOAT32,9", "0,5\n1,5\n", "line 2 has 2 column(s), expected 1"},
        {"array:FLOAT32,9", "size\nnone\n3\n", "comes after 2 lines that are not numbers"},
        {"array:FLOAT32,9", "value\nN/A\n3\n", "line 2 has 'N/A'"},
        {"array:FLOAT32,9", "#DIV/0!\n3\n", "line 1 has '#DIV/0!'"},
        {"array:FLOAT32,9", "1,2\n3\n", "line 2 follows one of 2 columns"},
        {"array:FLOAT32,9", "value\n1.0\n\"\"\n3.0\n", "line 3 has ''"},
        {"array:FLOAT32,9", "\"\"\n3.0\n", "line 1 has ''"},
        {"array:FLOAT32,9", "\u22121.5\n3\n", "line 1 has '\u22121.5'"},
        {"array:INT32,9", "True\n0\n", "line 1 has 'True'"},
        {"array:RECTANGLE,9", "x,y,w,h\n1,2,3,4\n", "line 1 has no column called 'start_x'"},
        {POINTS, "row,col\n1,2\n", "line 1 has no column called 'x'"},
        {POINTS, "# 1,2\n3,4\n", "line 1 has '# 1'"},
        {POINTS, "x,id\n1,2\n", "line 1 has no column called 'y'"},
        {"matrix:FLOAT32,2,3", "1,2,3\n4,5,6\n", "line 1 has 3 column(s), expected 2"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("in.csv", rows[i].saved);
        assert_fails(convert(rows[i].object, "in.csv", "out.bin"), 2, rows[i].error);
    }
    write_text("in.csv", "1,2");
    write_text("g.csv", "x,y,z\n1,2,3\n");
    assert_fails(RUNVX(write_text("t.gdf", "data x = " POINTS ":read,in.csv:compare,g.csv")), 1,
                 "has 3 column(s), expected 2");
}

/* NumPy wrote these files. remap.npy is arange(24).reshape(3, 4, 2). */
TEST(npy_has_an_axis_for_rows_columns_and_fields)
{
    assert_exit(convert("remap:9,9,4,3", numpy_file("remap"), "o.npy"), 0);
    assert_same_file("o.npy", numpy_file("remap"));
    assert_fails(convert("remap:9,9,3,4", numpy_file("remap"), "o.npy"), 2,
                 "holds float32 of shape (3, 4, 2), expected float32 of shape (4, 3, 2)");

    /* As OpenCV lists points, in NumPy's default integers: [[[100, -2]], [[10, 4]]] */
    assert_exit(convert(POINTS, numpy_file("points"), "o.csv"), 0);
    assert_file_text("o.csv", TWO);
    assert_exit(convert("matrix:FLOAT32,2,2", numpy_file("points"), "o.csv"), 0);
    assert_file_text("o.csv", "100,-2\n10,4\n");
    assert_fails(convert("matrix:UINT8,2,2", numpy_file("points"), "o.csv"), 2,
                 "holds -2, which is no UINT8");
    assert_fails(convert("array:COORDINATES2D,1", numpy_file("points"), "o.csv"), 2,
                 "expected at most int32 of shape (1, 2)");

    copy_file(numpy_file("points"), "points.bin");
    assert_exit(convert(POINTS, "points.bin", "o.csv"), 0);
    assert_file_text("o.csv", TWO);
}

TEST(a_file_of_a_known_format_is_not_packed_items)
{
    write_text("a.png", "12345678");
    write_text("a.csv", "12345678");
    write_text("png.bin", "\x89PNG\r\n\x1a\n");
    write_text("lfs.txt", "version https://git-lfs.github.com/spec/v1\n");
    assert_fails(convert(POINTS, "a.png", "o.bin"), 2, "is named as a PNG picture");
    assert_fails(convert(POINTS, "png.bin", "o.bin"), 2, "is a PNG picture");
    assert_fails(convert(POINTS, "lfs.txt", "o.bin"), 2, "Git LFS");
    assert_fails(convert("scalar:STRING,a", "lfs.txt", "o.txt"), 2, "Git LFS");
    assert_fails(convert("scalar:INT32,0", "a.csv", "o.npy"), 2, "is named as a NumPy array");
    assert_fails(convert(POINTS, "a.csv,binary", "o.npz"), 2, "is named as");
    assert_fails(convert(POINTS, "a.csv,binary", "o.csv,binary"), 2, "is named as");
    assert_exit(convert(POINTS, "a.csv,binary", "o.bin"), 0);
    assert_file_text("o.bin", "12345678");
}

TEST(a_string_is_a_whole_line)
{
    write_text("in", "\uFEFFtwo words\r\n\r\n  indented \nlast");
    write_text("t.gdf", "data s = scalar:STRING,a:read,in:compare,g:write,out");
    assert_exit(RUNVX("--update", "t.gdf"), 0);
    assert_file_text("out", "two words\n\n  indented \nlast\n");
    assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 4 frame(s)");
    write_text("g", "two birds\n");
    assert_fails(RUNVX("t.gdf"), 1, "it is two words, expected two birds");
    assert_fails(convert("scalar:STRING,a", "in", "out,range"), 2, "must be single words");
}

TEST(a_value_file_makes_the_run_last_until_its_end)
{
    write_text("in.csv", "010\n2\n");
    write_text("limits", "1 2\n3 4\n5 6\n");
    assert_exit(convert("scalar:INT32,0", "in.csv", "out"), 0);
    assert_file_text("out", "10\n2\n");
    assert_exit(RUNVX(write_text("t.gdf", "data t = threshold:RANGE,U008,U008:read,limits\n"
                                          "data a = array:INT32,1:init,{7}:write,a%d.txt")),
                0);
    assert_file_text("a2.txt", "7\n");
}
