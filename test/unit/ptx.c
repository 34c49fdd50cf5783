#include "cl/ptx.h"
#include "support/test.h"

static const char *shielded(const char *ptx)
{
    struct text text = {0};
    const char *result =
        ptx_shield_negations(ptx, &text) ? scratch_printf("%s", text_string(&text)) : NULL;
    text_free(&text);
    return result;
}

TEST(a_negation_that_reaches_min_or_max_is_copied)
{
    assert_string_equal(shielded("\tneg.s32 \t%r12, %r3;\n"
                                 "\tneg.s32 \t%r1, %r3;\n"
                                 "\tneg.s32 \t%r7, %r3;\n"
                                 "\tmov.u32 \t%r8, %r7;\n"
                                 "\tmax.s32 \t%r1, %r2, %r12;"),
                        "\tneg.s32 \t%r12, %r3;\n"
                        "\tprmt.b32 %r12, %r12, 0, 0x3210;\n"
                        "\tneg.s32 \t%r1, %r3;\n"
                        "\tneg.s32 \t%r7, %r3;\n"
                        "\tprmt.b32 %r7, %r7, 0, 0x3210;\n"
                        "\tmov.u32 \t%r8, %r7;\n"
                        "\tmax.s32 \t%r1, %r2, %r12;");
}

TEST(any_other_program_is_left_alone)
{
    assert_null(shielded(""));
    assert_null(shielded("\tneg.s32 \t%r1, %r2;\n"
                         "\tmin.u32 \t%r3, %r4, %r1;\n"
                         "\tmin.s32 \t%r5, %r2, %r10;\n"
                         "\tmov.u64 \t%rd2, %rd1;\n"));
}
