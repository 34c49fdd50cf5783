/* `runvx accept`. */
#include "suite/accept.h"

#include "cli/commands.h"

enum status command_accept(const struct options *options, struct place place)
{
    struct suite_request request =
        options_for_suite(options, options->run.objects, options->run.object_count);
    return accept_report(options->run.target, &request, place);
}
