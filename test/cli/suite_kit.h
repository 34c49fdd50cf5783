/* What the tests of `runvx test`, runvx.ini and the reports share. */
#pragma once

#include "cli/script_case.h"

/* Scripts that need no file but five.txt, which write_five makes. */
#define PASSES NOT "data s = scalar:INT32,5\ncompare s five.txt\n"
#define FAILS  NOT "data s = scalar:INT32,6\ncompare s five.txt\n"

void write_five(void);

/* All that `runvx test --list` prints, given these further arguments. */
#define assert_listed(names, ...) \
    assert_string_equal(OUTPUT_OF(0, "test", "--list", __VA_ARGS__), names)

/* A part of a JSON file, such as "tests/0/name", written compactly. Strings have no quotes. */
const char *json_at(const char *file, const char *path);
