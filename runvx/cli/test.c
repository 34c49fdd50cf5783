/* `runvx test`. */
#include <stdlib.h>

#include "cli/commands.h"
#include "suite/runner.h"

enum status command_test(const struct options *options, struct place place)
{
    setenv("POCL_AFFINITY", "0", false); /* the workers share the processors, so none is pinned */
    struct suite_request request =
        options_for_suite(options, options->operands.at + 1, options->operands.count - 1);
    return run_suite(&request, place);
}
