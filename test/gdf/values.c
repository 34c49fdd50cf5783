/* Numbers, lists, constants, scalar values and file names. */
#include <VX/vx.h>

#include "base/path.h"
#include "gdf/constants.h"
#include "gdf/value.h"
#include "support/test.h"

TEST(integers_are_whole_words)
{
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"0", 0}, {"-7", -7}, {"010", 10}, {"0x1F", 31}, {"-0x10", -16}};
    static const char *const bad[] = {"",    "-",  "0x", "1x",
                                      "1.0", " 1", "1 ", "99999999999999999999"};
    int64_t value;
    for (size_t i = 0; i < ARRAY_COUNT(good); i++) {
        assert_true(text_to_integer(good[i].text, &value));
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < ARRAY_COUNT(bad); i++)
        assert_false(text_to_integer(bad[i], &value));
}

TEST(lists_are_strict)
{
    static const char *const cases[][2] = {
        {"err{-1;1e+2}", ""},
        {"{1}", "t:1:1: error: '{1}' has 1 value(s), expected 2\n"},
        {"{}", "t:1:1: error: '{}' has 0 value(s), expected 2\n"},
        {"{-1;100;}", ""},
        {"{1;}", "t:1:1: error: '{1;}' has 1 value(s), expected 2\n"},
        {"{1,}", "t:1:4: error: the value is '', expected a number\n"},
        {"{;}", "t:1:2: error: the value is '', expected a number\n"},
        {"{1;nan}", "t:1:4: error: the value is 'nan', expected a number\n"},
        {"{1;2", "t:1:1: error: '{1;2' is not a list; expected {a;b;...}\n"},
        {"{1;2}x", "t:1:1: error: '{1;2}x' is not a list; expected {a;b;...}\n"},
        {"1;2}", "t:1:1: error: '1;2}' is not a list; expected {a;b;...}\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        struct faults faults = {0};
        double values[2] = {0};
        struct word word = {cases[i][0], {&faults, "t", 1, 1, NULL}};
        if (parse_real_list(word, 2, 2, values) == STATUS_OK)
            assert_true(values[0] == -1 && values[1] == 100);
        assert_string_equal(text_string(&faults.log), cases[i][1]);
        faults_free(&faults);
    }
}

TEST(enums_have_amd_and_khronos_spellings)
{
    static const struct {
        const char *text;
        vx_enum value;
    } cases[] = {
        {"saturate", 0xA001},
        {"VX_CONVERT_POLICY_SATURATE", 0xA001},
        {"0xa001", 0xA001},
        {"VX_INTERPOLATION_TYPE_BILINEAR", 0x4001},
        {"VX_INTERPOLATION_BILINEAR", 0x4001},
        {"BORDER_MODE_CONSTANT", 0xC001},
        {"VX_BORDER_MODE_CONSTANT", 0xC001},
        {"VX_BORDER_CONSTANT", 0xC001},
        {"VX_NONLINEAR_FILTER_MIN", 0x16001},
        {"VX_TERM_CRITERIA_BOTH", 0xF002},
        {"CHANNEL_Y", 0x9014},
        {"VX_TYPE_KEYPOINT", 0x21},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        vx_enum value = 0;
        assert_true(text_to_enum(cases[i].text, &value));
        assert_int_equal(value, cases[i].value);
    }
}

static const char *reprinted(vx_enum type, const char *text)
{
    struct value value, again;
    if (!text_to_value(text, type, &value))
        return "refused";
    struct text printed = {0};
    value_print(&printed, &value);
    const char *result = scratch_printf("%s", text_string(&printed));
    text_free(&printed);
    assert_true(text_to_value(result, type, &again));
    assert_true(value_within(&value, &again, &again));
    return result;
}

TEST(a_printed_value_reads_back)
{
    static const struct {
        vx_enum type;
        const char *text, *printed;
    } cases[] = {
        {VX_TYPE_UINT8, "255", "255"},
        {VX_TYPE_UINT8, "256", "refused"},
        {VX_TYPE_UINT32, "-1", "refused"},
        {VX_TYPE_INT8, "-128", "-128"},
        {VX_TYPE_INT32, "010", "8"},
        {VX_TYPE_INT32, "abc", "refused"},
        {VX_TYPE_INT64, "-9223372036854775807", "-9223372036854775807"},
        {VX_TYPE_UINT64, "0xffffffffffffffff", "18446744073709551615"},
        {VX_TYPE_BOOL, "true", "1"},
        {VX_TYPE_BOOL, "2", "refused"},
        {VX_TYPE_FLOAT32, "0.10", "0.1"},
        {VX_TYPE_FLOAT32, "16777215", "16777215"},
        {VX_TYPE_FLOAT32, "1e39", "refused"},
        {VX_TYPE_FLOAT32, "1,5", "refused"},
        {VX_TYPE_FLOAT32, "nan", "nan"},
        {VX_TYPE_FLOAT64, "0.30000000000000004", "0.30000000000000004"},
        {VX_TYPE_FLOAT16, "2049", "2048"},
        {VX_TYPE_FLOAT16, "-2051", "-2052"},
        {VX_TYPE_FLOAT16, "65519", "65504"},
        {VX_TYPE_FLOAT16, "65520", "refused"},
        {VX_TYPE_FLOAT16, "6e-8", "5.96046e-08"},
        {VX_TYPE_ENUM, "SATURATE|VX_CONVERT_POLICY_SATURATE", "SATURATE"},
        {VX_TYPE_ENUM, "0x80f", "2063"},
        {VX_TYPE_DF_IMAGE, "NV12", "NV12"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++)
        assert_string_equal(reprinted(cases[i].type, cases[i].text), cases[i].printed);
}

TEST(nan_equals_only_nan)
{
    struct value nan, two;
    assert_true(text_to_value("nan", VX_TYPE_FLOAT32, &nan));
    assert_true(text_to_value("2", VX_TYPE_FLOAT32, &two));
    assert_true(value_within(&nan, &nan, &nan));
    assert_false(value_within(&nan, &two, &two));
    assert_false(value_within(&two, &nan, &nan));
}

TEST(only_integer_conversions_in_the_name_are_expanded)
{
    static const char *const cases[][4] = {
        {"", ".", "f_%03d_%dx%x.raw", "f_007_640x1e0.raw"},
        {"", ".", "100%_%s%n%%d.raw", "100%_%s%n%d.raw"},
        {"a%d/", ".", "%d", "a%d/7"},
        {"dir/", "r%d", "~/f", "dir/r%d/f"},
        {"dir/", "/root", "~/f", "/root/f"},
        {"dir/", ".", "/f", "/f"},
        {"dir/", ".", "-", "-"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        char *pattern = path_resolve(cases[i][0], cases[i][1], cases[i][2]);
        defer(free, pattern);
        char *name = path_expand(pattern, 7, 640, 480);
        defer(free, name);
        assert_string_equal(name, cases[i][3]);
    }
}
