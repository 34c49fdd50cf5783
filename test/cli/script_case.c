#include "cli/script_case.h"

#include <string.h>

enum {
    MAX_ARGUMENTS = 16,
};

static void run_case(const struct script_case *row)
{
    const char *script = row->script ? row->script : "";
    write_text("t.gdf", script);

    const char *arguments[MAX_ARGUMENTS + 1] = {0};
    const char *line = row->arguments ? row->arguments : "t.gdf";
    char *rest = scratch_printf("%s", line);
    for (int i = 0; i < MAX_ARGUMENTS && *line; i++)
        arguments[i] = strsep(&rest, " ");

    struct outcome outcome = run_runvx(arguments, script);
    const char *err = row->err ? row->err : "";
    if (outcome.status != row->status || strcmp(outcome.err, err) != 0 ||
        (row->out && !strstr(outcome.out, row->out)) ||
        (row->absent && strstr(outcome.out, row->absent)))
        FAIL("runvx %s\n%s\nexited with %d, expected %d\n-- stdout:\n%s-- expected in it:\n%s\n"
             "-- and not:\n%s\n-- stderr:\n%s-- expected:\n%s",
             line, script, outcome.status, row->status, outcome.out, row->out ? row->out : "",
             row->absent ? row->absent : "", outcome.err, err);
}

void run_cases(const struct script_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        run_case(&cases[i]);
}
