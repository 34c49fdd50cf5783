#include "gdf/reader.h"

#include <string.h>

#include "gdf/fields.h"
#include "gdf/phrase.h"
#include "support/files.h"

/* Each word as line:column:text, each statement ended by a semicolon, then the faults. */
static const char *read_bytes(const char *script, size_t size)
{
    struct faults faults = {0};
    struct reader reader = {.file = fmemopen((char *)script, size, "r"),
                            .place = {.faults = &faults, .file = "t.gdf"},
                            .has_phrases = true};
    assert_non_null(reader.file);
    struct text seen = {0};
    while (!reader.at_end) {
        struct statement statement = {0};
        if (reader_next(&reader, &statement) == STATUS_OK && statement.words.count > 0) {
            VEC_EACH(word, statement.words)
                text_printf(&seen, "%d:%d:%s ", word->place.line, word->place.column, word->text);
            if (statement.phrase)
                print_squeezed(&seen, statement.phrase->code.chars);
            text_printf(&seen, "; ");
        }
        statement_free(&statement);
    }
    const char *result = scratch_printf("%s%s", text_string(&seen), text_string(&faults.log));
    text_free(&seen);
    faults_free(&faults);
    (void)fclose(reader.file);
    return result;
}

TEST(words_know_their_places)
{
    static const char *const cases[][2] = {
        {"a  b\n\n c", "1:1:a 1:4:b ; 3:2:c ; "},
        {"a\tb\r\nc\r\n", "1:1:a 1:3:b ; 2:1:c ; "},
        {"a\rb\r\rc", "1:1:a ; 2:1:b ; 4:1:c ; "},
        {"\xEF\xBB\xBF"
         "a b",
         "1:1:a 1:3:b ; "},
        {"# it's \"all\nb # c\nd#e", "2:1:b ; 3:1:d#e ; "},
        {"a \\\n b \\ \r\nc\nd", "1:1:a 2:2:b 3:1:c ; 4:1:d ; "},
        {"a # note \\\nb", "1:1:a 2:1:b ; "},
        {"a # C:\\\nb", "1:1:a ; 2:1:b ; "},
        {"a\\\nb", "1:1:a\\ ; 2:1:b ; "},
        {"a \\", "1:1:a ; "},
        {"read x \"a # b.raw\" c", "1:1:read 1:6:x 1:8:\"a # b.raw\" 1:20:c ; "},
        {"a\u00A0b\n\"c\u00A0\" #\u00A0",
         "2:1:\"c\u00A0\" ; t.gdf:1:2: error: this is a no-break space; type a plain one, or put it in quotes\n"},
        {"é \"b\nc", "2:1:c ; t.gdf:1:3: error: the quote is never closed\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++)
        assert_string_equal(read_bytes(cases[i][0], strlen(cases[i][0])), cases[i][1]);
}

TEST(a_phrase_goes_on_while_it_is_open)
{
    static const char *const cases[][2] = {
        {"let a=1\n\tEXPECT(a)", "1:1:let let a=1; 2:2:EXPECT EXPECT(a); "},
        {"letter (\nb", "1:1:letter 1:8:( ; 2:1:b ; "},
        {"let a = f(1, # ) \"\r\n\r\n b[\r2])#(\nc", "1:1:let let a = f(1, b[ 2]); 5:1:c ; "},
        {"let a = 1 +\\ \n2 # more \\\n+ 3 # C:\\\nb", "1:1:let let a = 1 + 2 + 3; 4:1:b ; "},
        {"let a = \"(  # \\\" \\\\\" #\nb", "1:1:let let a = \"(  # \\\" \\\\\"; 2:1:b ; "},
        {"def f(a) = a\nlet b = 1", "1:1:def def f(a) = a; 2:1:let let b = 1; "},
        {"def f(a) # = \n\n # why\n Let b = (a\n)\n RETURN b + \\\n1\nlet c = 1",
         "1:1:def def f(a) Let b = (a ) RETURN b + 1; 8:1:let let c = 1; "},
        {"let a = 1)\nb", "1:1:let let a = 1); 2:1:b ; "},
        {"let a = (1) + f(g(\n2)", "t.gdf:1:16: error: the bracket is never closed\n"},
        {"let a = [1\nwrite $1 b",
         "2:1:write 2:7:$1 2:10:b ; t.gdf:1:9: error: the bracket is never closed\n"},
        {"let a = f(\"b)\nc", "2:1:c ; t.gdf:1:11: error: the quote is never closed\n"},
        {"let a = (\n\u00A0b)\nc", "3:1:c ; t.gdf:2:1: error: " STRAY_NO_BREAK_SPACE "\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++)
        assert_string_equal(read_bytes(cases[i][0], strlen(cases[i][0])), cases[i][1]);
}

TEST(a_def_needs_its_return)
{
    assert_contains(read_bytes(BYTES("\n def f(a)\nlet b = a\nc")),
                    "4:1:c ; t.gdf:2:2: error: this def has no return;");
    assert_contains(read_bytes(BYTES("def f(a)\n")), "t.gdf:1:1: error: this def has no return;");
}

TEST(the_lines_of_a_phrase_share_one_limit)
{
    char *script = scratch_alloc(STATEMENT_MAX_BYTES + 8);
    memset(script, '\n', STATEMENT_MAX_BYTES + 8);
    memcpy(script, BYTES("let ("));
    assert_contains(read_bytes(script, STATEMENT_MAX_BYTES + 8),
                    "error: the statement is longer than 4194304 bytes\n");
}

TEST(utf16_is_refused)
{
    assert_string_equal(read_bytes("\xFF\xFEx\0\n\0", 6),
                        "t.gdf:1: error: the line has a zero byte; save the file as UTF-8 text\n");
}

TEST(a_statement_has_a_limit)
{
    char *script = scratch_alloc(STATEMENT_MAX_BYTES + 1);
    memset(script, ' ', STATEMENT_MAX_BYTES + 1);
    script[0] = 'a';
    assert_string_equal(read_bytes(script, STATEMENT_MAX_BYTES), "1:1:a ; ");
    assert_string_equal(read_bytes(script, STATEMENT_MAX_BYTES + 1),
                        "t.gdf:1: error: the statement is longer than 4194304 bytes\n");
}

TEST(quotes_and_braces_protect_separators)
{
    struct faults faults = {0};
    struct word word = {"image:1,2:READ,\"c:,d\",frames{1,2:3},", {&faults, "t.gdf", 1, 10, NULL}};
    struct words parts = {0}, fields = {0};
    assert_int_equal(split_parts(word, &parts), STATUS_OK);
    assert_int_equal(parts.count, 3);
    assert_int_equal(split_fields(parts.at[2], &fields), STATUS_OK);
    assert_int_equal(fields.count, 4);
    assert_string_equal(fields.at[1].text, "c:,d");
    assert_string_equal(fields.at[2].text, "frames{1,2:3}");
    assert_int_equal(fields.at[2].place.column, 32);
    assert_string_equal(fields.at[3].text, "");
    words_free(&parts);
    words_free(&fields);
}
