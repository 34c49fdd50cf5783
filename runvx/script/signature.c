#include "script/signature.h"

#include "base/names.h"
#include "script/kernels.h"

int parameter_count(vx_kernel kernel)
{
    vx_uint32 count = 0;
    vxQueryKernel(kernel, VX_KERNEL_PARAMETERS, &count, sizeof count);
    return (int)count;
}

struct parameter describe_parameter(vx_kernel kernel, int index)
{
    struct parameter parameter = {0};
    rvxDescribeParameter(kernel, index, &parameter.info);
    if (parameter.info.name)
        (void)snprintf(parameter.name, sizeof parameter.name, "%s", parameter.info.name);
    else
        (void)snprintf(parameter.name, sizeof parameter.name, "parameter%d", index + 1);
    return parameter;
}

const char *direction_name(vx_enum direction)
{
    return direction == VX_INPUT ? "in" : direction == VX_OUTPUT ? "out" : "in/out";
}

void print_accepted(struct text *text, const rvx_parameter_info_t *info, const char *bar)
{
    bool is_enum = info->type == VX_TYPE_SCALAR && info->format_count == 1 &&
                   (info->formats[0] == VX_TYPE_ENUM || info->formats[0] == VX_TYPE_DF_IMAGE);
    if (is_enum && info->choice_count > 0) {
        for (vx_size i = 0; i < info->choice_count; i++)
            text_printf(text, "%s!%s", i ? bar : "", name_of(info->choices[i]).text);
        return;
    }

    for (vx_size i = 0; i < info->format_count; i++)
        text_printf(text, "%s%s", i ? bar : "", name_of(info->formats[i]).text);
    text_printf(text, "%s%s", info->format_count ? " " : "", name_of(info->type).text);
    for (vx_size i = 0; i < info->choice_count; i++) {
        text_printf(text, "%s", i ? bar : " ");
        if (info->type == VX_TYPE_SCALAR)
            text_printf(text, "%d", info->choices[i]);
        else
            text_printf(text, "%s", name_of(info->choices[i]).text);
    }
}

void print_signature(struct text *text, vx_kernel kernel)
{
    char name[VX_MAX_KERNEL_NAME] = "";
    vxQueryKernel(kernel, VX_KERNEL_NAME, name, sizeof name);
    text_printf(text, "%s(", short_kernel_name(name));
    for (int i = 0; i < parameter_count(kernel); i++) {
        struct parameter parameter = describe_parameter(kernel, i);
        text_printf(text, "%s", i ? ", " : "");
        if (parameter.info.direction != VX_INPUT)
            text_printf(text, "[%s] ", direction_name(parameter.info.direction));
        text_printf(text, "%s%s: ", parameter.name, parameter.info.is_optional ? "?" : "");
        print_accepted(text, &parameter.info, "|");
    }
    text_printf(text, ")");
}
