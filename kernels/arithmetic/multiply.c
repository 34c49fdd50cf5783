#include "multiply.h"

#include <math.h>

#include "op/entry.h"

enum {
    IN1,
    IN2,
    SCALE,
    OVERFLOW_POLICY,
    ROUNDING_POLICY,
    OUT
};

static bool has_byte_inputs(const struct op_call *call)
{
    return op_format(call, IN1) == VX_DF_IMAGE_U8 && op_format(call, IN2) == VX_DF_IMAGE_U8;
}

static bool saturates(const struct op_call *call)
{
    return op_baked_int(call, OVERFLOW_POLICY) == VX_CONVERT_POLICY_SATURATE;
}

static bool rounds(const struct op_call *call)
{
    return op_baked_int(call, ROUNDING_POLICY) == VX_ROUND_POLICY_TO_NEAREST_EVEN;
}

vx_status check_product_scale(struct op_call *call)
{
    float scale = op_baked_float(call, SCALE);
    if (isfinite(scale) && scale >= 0)
        return VX_SUCCESS;
    return op_reject(call, SCALE, VX_ERROR_INVALID_VALUE,
                     "is %g, expected a finite number that is not negative", scale);
}

static vx_status check(struct op_call *call)
{
    vx_status status = check_product_scale(call);
    if (status != VX_SUCCESS || has_byte_inputs(call))
        return status;
    return op_require_format(call, OUT, VX_DF_IMAGE_S16);
}

/* The n of a scale of 1 / 2^n, for n up to 15; or -1. */
static int shift_of(float scale)
{
    int exponent;
    bool is_power = frexpf(scale, &exponent) == 0.5F;
    int shift = 1 - exponent;
    return is_power && shift >= 0 && shift <= 15 ? shift : -1;
}

struct operand expand_product(struct op_call *call, struct operand a, struct operand b, float scale)
{
    a = op_convert(call, a, LANE_S16);
    b = op_convert(call, b, LANE_S16);
    int shift = shift_of(scale);
    if (shift >= 0)
        return OP_MAP(call, &cl_multiply_shifted, a, b, op_int(call, shift),
                      op_constant(rounds(call) && shift > 0));

    const float overflowing = 0x1p15F;
    float whole, fraction = modff(scale, &whole);
    whole = saturates(call) ? fminf(whole, overflowing) : fmodf(whole, 0x1p16F);

    /* A product is at most 2^30, so a smaller fraction than this cannot change a result. */
    int exponent;
    float mantissa = frexpf(fraction < 0x1p-32F ? 0 : fraction, &exponent);
    return OP_MAP(call, &cl_multiply_scaled, a, b, op_int(call, (int32_t)whole),
                  op_int(call, (int32_t)(uint32_t)ldexpf(mantissa, 32)), op_int(call, -exponent),
                  op_constant(saturates(call) ? (int)overflowing : INT32_MAX),
                  op_constant(rounds(call)));
}

/* A U16 or S32 value, before overflow is handled. */
static struct operand product(struct op_call *call)
{
    struct operand a = op_input(call, IN1), b = op_input(call, IN2);
    float scale = op_baked_float(call, SCALE);
    int shift = shift_of(scale);
    if (has_byte_inputs(call) && shift >= 0)
        return OP_MAP(call, &cl_multiply_bytes_shifted, a, b, op_int(call, shift),
                      op_constant(rounds(call) && shift > 0));
    if (has_byte_inputs(call) && scale == 1.0F / 255)
        return OP_MAP(call, &cl_multiply_bytes_over_255, a, b, op_constant(rounds(call)));
    return expand_product(call, a, b, scale);
}

static void expand(struct op_call *call)
{
    bool is_wide = op_format(call, OUT) == VX_DF_IMAGE_S16;
    struct operand result = product(call);
    if (saturates(call))
        result = OP_MAP(
            call, result.lane == LANE_U16 ? &cl_multiply_saturate_u16 : &cl_multiply_saturate_s32,
            result, op_constant(is_wide ? INT16_MAX : UINT8_MAX));
    op_output(call, OUT, op_convert(call, result, is_wide ? LANE_S16 : LANE_U8));
}

const struct op op_multiply = {
    .id = VX_KERNEL_MULTIPLY,
    .name = "org.khronos.openvx.multiply",
    .arithmetic =
        "The exact value of in1 * in2 * scale, for any finite scale that is not negative, "
        "rounded towards zero or to the nearest even, and then wrapped or saturated to "
        "the output's format, which can be U008 only if both inputs are.",
    .params = {{IMAGE_IN("in1", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)},
               {IMAGE_IN("in2", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)},
               {SCALAR_IN("scale", VX_TYPE_FLOAT32), .is_baked = true},
               {POLICY_IN("overflow_policy")},
               {CHOICE_IN("rounding_policy", VX_TYPE_ENUM, VX_ROUND_POLICY_TO_ZERO,
                          VX_ROUND_POLICY_TO_NEAREST_EVEN)},
               {IMAGE_OUT("out", VX_DF_IMAGE_S16, VX_DF_IMAGE_U8)}},
    .check = check,
    .expand = expand,
};

vx_node vxMultiplyNode(vx_graph graph, vx_image in1, vx_image in2, vx_scalar scale,
                       vx_enum overflow_policy, vx_enum rounding_policy, vx_image out)
{
    return ENTRY_NODE(graph, &op_multiply, BY_OBJECT(in1), BY_OBJECT(in2), BY_OBJECT(scale),
                      BY_VALUE(VX_TYPE_ENUM, overflow_policy),
                      BY_VALUE(VX_TYPE_ENUM, rounding_policy), BY_OBJECT(out));
}

vx_status vxuMultiply(vx_context context, vx_image in1, vx_image in2, vx_float32 scale,
                      vx_enum overflow_policy, vx_enum rounding_policy, vx_image out)
{
    return ENTRY_IMMEDIATE(context, &op_multiply, BY_OBJECT(in1), BY_OBJECT(in2),
                           BY_VALUE(VX_TYPE_FLOAT32, scale),
                           BY_VALUE(VX_TYPE_ENUM, overflow_policy),
                           BY_VALUE(VX_TYPE_ENUM, rounding_policy), BY_OBJECT(out));
}
