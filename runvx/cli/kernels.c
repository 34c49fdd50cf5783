/* `runvx kernels`: a line for each kernel, or all about the one that is named. */
#include <string.h>

#include "base/library.h"
#include "cli/commands.h"
#include "script/kernels.h"
#include "script/networks.h"
#include "script/signature.h"

/* Each model is a kernel of its own, so the library has none to describe. */
#define NETWORK_SIGNATURE \
    NETWORK_KERNEL "(model: file, inputs: tensor..., [out] outputs: tensor...)\n"

static const char network_page[] = NETWORK_KERNEL
    "\n\n"
    "  let OUTPUT, ... = onnx(\"MODEL\", INPUT, ...[, \"TENSOR\", ...])\n"
    "  node " NETWORK_KERNEL " MODEL INPUT... [TENSOR=]OUTPUT...\n\n"
    "Runs the network in an ONNX file. Inputs and outputs are tensors, in the model's order and with "
    "their dimensions reversed. Naming tensors or nodes of the model makes those the outputs. "
    "networks.md in the manual has the operators and their arithmetic.\n";

static const char *arithmetic_of(vx_kernel kernel)
{
    const vx_char *arithmetic = NULL;
    vxQueryKernel(kernel, RVX_KERNEL_ARITHMETIC, &arithmetic, sizeof arithmetic);
    return arithmetic ? arithmetic : "";
}

static void describe_plainly(struct text *text, vx_kernel kernel, const char *name)
{
    text_printf(text, "%s\n\n", name);
    for (int i = 0; i < parameter_count(kernel); i++) {
        struct parameter parameter = describe_parameter(kernel, i);
        text_printf(text, "  %-6s %-20s ", direction_name(parameter.info.direction),
                    parameter.name);
        print_accepted(text, &parameter.info, "|");
        text_printf(text, "%s\n", parameter.info.is_optional ? " (optional)" : "");
    }
    text_printf(text, "\n%s\n", arithmetic_of(kernel));
}

/* Formulas are full of what Markdown would take for emphasis, links or tags. */
static void print_as_markdown_text(struct text *text, const char *plain)
{
    for (; *plain; plain++)
        text_printf(text, "%s%c", strchr("\\`*_<[~$", *plain) ? "\\" : "", *plain);
}

static void describe_in_markdown(struct text *text, vx_kernel kernel, const char *name)
{
    text_printf(text, "\n## %s\n\n| Argument | Direction | Takes |\n|---|---|---|\n",
                short_kernel_name(name));
    for (int i = 0; i < parameter_count(kernel); i++) {
        struct parameter parameter = describe_parameter(kernel, i);
        text_printf(text, "| `%s` | %s%s | ", parameter.name,
                    direction_name(parameter.info.direction),
                    parameter.info.is_optional ? ", optional" : "");
        print_accepted(text, &parameter.info, ", ");
        text_printf(text, " |\n");
    }
    text_printf(text, "\n");
    print_as_markdown_text(text, arithmetic_of(kernel));
    text_printf(text, "\n");
}

static enum status describe_one(struct text *text, vx_context context, struct word name,
                                bool as_markdown)
{
    if (word_is(name, NETWORK_KERNEL) || word_is(name, "onnx")) {
        text_printf(text, "%s", network_page);
        return STATUS_OK;
    }
    vx_kernel kernel;
    enum status status = find_function(context, name, &kernel);
    if (status != STATUS_OK)
        return status;
    char full[VX_MAX_KERNEL_NAME] = "";
    vxQueryKernel(kernel, VX_KERNEL_NAME, full, sizeof full);
    (as_markdown ? describe_in_markdown : describe_plainly)(text, kernel, full);
    return STATUS_OK;
}

static enum status describe_all(struct text *text, vx_context context, struct place place,
                                bool as_markdown)
{
    if (as_markdown)
        text_printf(
            text,
            "# Kernels\n\n"
            "The arguments of each kernel, in the order of a `node` statement, and exactly what it computes.\n"
            "A script may put `org.khronos.openvx.` before a name that has no dot, and give `null` for an\n"
            "optional argument. `runvx kernels --markdown` prints this page.\n");
    struct kernel_list list;
    enum status status = list_kernels(context, place, &list);
    for (vx_uint32 i = 0; i < list.count; i++) {
        vx_kernel kernel = vxGetKernelByName(context, list.at[i].name);
        if (as_markdown) {
            describe_in_markdown(text, kernel, list.at[i].name);
        } else {
            print_signature(text, kernel);
            text_printf(text, "\n");
        }
    }
    free(list.at);
    if (!as_markdown)
        text_printf(text, NETWORK_SIGNATURE);
    return status;
}

enum status command_kernels(const struct options *options, struct place place)
{
    struct word name = {options->run.target, place};
    struct library_log log = {0};
    struct text text = {0};
    vx_context context;
    enum status status = library_open(place, &log, &context);
    if (status == STATUS_OK)
        status = name.text ? describe_one(&text, context, name, options->markdown)
                           : describe_all(&text, context, place, options->markdown);
    if (status == STATUS_OK && text.failed)
        status = fail_memory(place);
    (void)fputs(text_string(&text), stdout);
    text_free(&text);
    library_close(&log, &context);
    return status;
}
