#include "op/floats.h"

#include <VX/vx_ext_runvx.h>
#include <regex.h>

#include "base/names.h"

#define ADVICE "; choose another device from 'runvx devices'"

/* Every way in which a float can come into OpenCL C: a type, a literal, a constant or a header. */
static const char float_spellings[] = "float|half|double|[fF]32|include|[0-9]\\.|\\.[0-9]|"
                                      "\\b[0-9]+[eE]|\\b0[xX][.[:xdigit:]]+[pP]|"
                                      "\\b(M_|FLT_|DBL_|MAXFLOAT|HUGE_VAL|INFINITY|NAN|nan)";

static bool may_use_floats(const struct cl_function *function)
{
    regex_t floats;
    if (regcomp(&floats, float_spellings, REG_EXTENDED | REG_NOSUB) != 0)
        return true;
    bool is_found = regexec(&floats, function->source, 0, NULL, 0) == 0 ||
                    regexec(&floats, function->user_options, 0, NULL, 0) == 0;
    regfree(&floats);
    return is_found;
}

static bool holds_floats(const struct meta *meta)
{
    return meta->format == VX_TYPE_FLOAT32 || meta->format == VX_TYPE_FLOAT16 ||
           meta->format == RVX_DF_IMAGE_F32 || meta->format == RVX_DF_IMAGE_F16 ||
           meta->format == RVX_DF_IMAGE_F32X3;
}

/* What is baked is worked on by the host, and a scalar that is made of integers is never tiny. */
static bool may_hold_denormals(const struct op_call *call, int index)
{
    const struct op_param *param = &call->op->params[index];
    const struct meta *meta = &call->args[index].meta;
    bool is_result = meta->type == VX_TYPE_SCALAR && param->direction == VX_OUTPUT;
    return op_has(call, index) && holds_floats(meta) && !param->is_baked && !is_result;
}

static vx_status check_user_code(struct op_call *call, const struct user_code *code)
{
    const struct target *target = call->target;
    if (!target->flushes_denormals && !target->rounds_loosely)
        return VX_SUCCESS;
    bool has_floats = may_use_floats(code->function);
    for (int i = 0; i < OP_MAX_PARAMS; i++)
        has_floats |= holds_floats(&call->args[i].meta);
    if (!has_floats)
        return VX_SUCCESS;
    return diag_error(call->diag, VX_ERROR_NO_RESOURCES,
                      "the kernel's source may use floats, and the device %s, so its results "
                      "could differ from other devices'" ADVICE,
                      target->flushes_denormals ? "flushes denormals to zero"
                                                : "rounds division and square roots loosely");
}

vx_status floats_need_denormals(struct op_call *call, int param, const char *what)
{
    if (!call->target->flushes_denormals)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_NO_RESOURCES,
                     "is %s, and the device flushes denormals to zero, so its results could "
                     "differ from other devices'" ADVICE,
                     what);
}

vx_status floats_check(struct op_call *call, const struct user_code *code)
{
    if (code)
        return check_user_code(call, code);
    if (!call->target->flushes_denormals || call->op->is_same_when_flushed)
        return VX_SUCCESS;
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (may_hold_denormals(call, i))
            return floats_need_denormals(call, i, name_of(op_format(call, i)).text);
    }
    return VX_SUCCESS;
}

vx_status floats_check_formula(struct op_call *call)
{
    if (!call->target->flushes_denormals)
        return VX_SUCCESS;
    return diag_error(call->diag, VX_ERROR_NO_RESOURCES,
                      "this uses floats, and the device flushes denormals to zero, so its results "
                      "could differ from other devices'" ADVICE);
}
