#include "report/catalogue.h"

#include <string.h>

#include "library.h"
#include "report/signature.h"
#include "script/kernels.h"

static enum status emit(FILE *out, struct text *text, struct place place)
{
    enum status status = text->failed ? fail_memory(place) : STATUS_OK;
    (void)fputs(text_string(text), out);
    text_free(text);
    return status;
}

static void describe_device(struct text *text, const rvx_device_info_t *device, bool is_chosen)
{
    text_printf(text, "%c %u  %s  %s\n", is_chosen ? '*' : ' ', device->index,
                device->is_gpu ? "gpu" : "cpu", device->name);
    text_printf(text, "          %s, driver %s, %u compute unit(s), %llu MiB\n", device->platform,
                device->driver, device->compute_units, (unsigned long long)(device->memory >> 20));
    if (!device->keeps_denormals)
        text_printf(text, "          flushes denormals: floating-point results may differ\n");
    if (!device->rounds_correctly)
        text_printf(
            text,
            "          rounds division and square roots loosely: floating-point results may differ\n");
}

enum status print_devices(FILE *out, vx_context context, struct place place, const char *selector)
{
    const rvx_device_info_t *devices = NULL;
    vx_size count = 0;
    enum status status =
        check_vx(place, rvxListDevices(context, &devices, &count), "list the devices");
    if (status != STATUS_OK)
        return status;

    rvx_device_info_t chosen = {.index = UINT32_MAX};
    vx_status opened = selector ? rvxSelectDevice(context, selector) : VX_SUCCESS;
    if (opened == VX_SUCCESS)
        opened = vxQueryContext(context, RVX_CONTEXT_DEVICE, &chosen, sizeof chosen);

    struct text text = {0};
    for (vx_size i = 0; i < count; i++)
        describe_device(&text, &devices[i], devices[i].index == chosen.index);
    status = emit(out, &text, place);
    if (opened == VX_SUCCESS)
        note_missing_devices(place, context);
    return first_failure(status, check_vx(place, opened, "open a device"));
}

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
    vx_kernel kernel;
    enum status status = find_kernel(context, name, &kernel);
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
    return status;
}

enum status print_kernels(FILE *out, vx_context context, struct word name, bool as_markdown)
{
    struct text text = {0};
    enum status status = name.text ? describe_one(&text, context, name, as_markdown)
                                   : describe_all(&text, context, name.place, as_markdown);
    return first_failure(status, emit(out, &text, name.place));
}
