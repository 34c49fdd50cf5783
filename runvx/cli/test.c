/* `runvx test`. */
#include "cli/commands.h"
#include "suite/runner.h"

enum status command_test(const struct options *options, struct place place)
{
    struct suite_request request = {
        .paths = options->operands.at + 1,
        .path_count = options->operands.count - 1,
        .options = options->suite,
        .settings = options->run.settings,
        .assignments = options->run.assignments,
        .reports = &options->reports,
        .settle_case = options_under,
        .command_line = options->arguments,
    };
    return run_suite(&request, place);
}
