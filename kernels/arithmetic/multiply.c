#include "arithmetic/multiply.h"

#include <math.h>

#include "common/depths.h"
#include "common/examples.h"
#include "op/entry.h"

enum {
    IN1,
    IN2,
    SCALE,
    OVERFLOW_POLICY,
    ROUNDING_POLICY,
    OUT
};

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
    return status == VX_SUCCESS ? require_room_for_both(call, OUT, IN1, IN2) : status;
}

/* The n of a scale of 1 / 2^n, for n up to 15; or -1. */
static int shift_of(float scale)
{
    int exponent;
    bool is_power = frexpf(scale, &exponent) == 0.5F;
    int shift = 1 - exponent;
    return is_power && shift >= 0 && shift <= 15 ? shift : -1;
}

/* a * b * scale ends in just a half if this is the lowest bit set in a * b; -1 for never. */
static int32_t tie_bit(float scale)
{
    for (int bit = 0; bit <= 30; bit++) {
        if (fmodf(ldexpf(scale, bit), 1) == 0.5F)
            return 1 << bit;
    }
    return -1;
}

/*
 * A float is 24 bits over a power of two, so 64 bits hold the exact product. Beyond 2^16, more of
 * the scale or of the result makes no difference to either policy.
 */
static struct operand any_product(struct op_call *call, struct operand a, struct operand b,
                                  float scale)
{
    scale = saturates(call) ? fminf(scale, 0x1p16F) : fmodf(scale, 0x1p16F);
    bool is_limited = saturates(call) && scale > 0x1p-14F;
    struct operand limit = op_int(call, is_limited ? (int32_t)ceilf(0x1p16F / scale) : -1);

    int exponent;
    struct operand digits = op_int(call, (int32_t)ldexpf(frexpf(scale, &exponent), 24));
    struct operand shift = op_int(call, 24 - exponent), tie = op_int(call, tie_bit(scale));
    struct operand to_even = op_constant(rounds(call));
    return OP_FORMULA(call,
                      "let p = a * b\n"
                      "let exact = wrap_u32(min(abs(p), wrap_u32(limit))) * (digits & 0xffffff)\n"
                      "let n = clamp(shift, 1, 57)\n"
                      "let half_up = wrap_s32((exact >> n - 1) + 1) >> 1\n"
                      "let nearest = (p & -p) == tie ? half_up & -2 : half_up\n"
                      "let size = to_even ? nearest : wrap_s32(exact >> n)\n"
                      "return wrap_s32(p < 0 ? -size : size)",
                      a, b, limit, digits, shift, tie, to_even);
}

/* The usual scales have short cuts, which are as exact. */
struct operand expand_product(struct op_call *call, struct operand a, struct operand b, float scale)
{
    /* That float is a little over 1 / 255, but by too little to change a product of bytes. */
    if (a.lane == LANE_U8 && b.lane == LANE_U8 && scale == 1.0F / 255) {
        struct operand half = op_constant(rounds(call) ? 127 : 0);
        return OP_FORMULA(call, "(a * b + half) // 255", a, b, half);
    }
    if (shift_of(scale) < 0)
        return any_product(call, a, b, scale);

    struct operand shift = op_int(call, shift_of(scale));
    if (rounds(call) && scale < 1)
        return OP_FORMULA(call, "_shift_to_even(a * b, clamp(shift, 1, 15))", a, b, shift);
    return OP_FORMULA(call, "_shift_to_zero(a * b, shift & 15)", a, b, shift);
}

static void expand(struct op_call *call)
{
    struct operand a = op_input(call, IN1), b = op_input(call, IN2);
    if (op_lane(call, OUT) == LANE_F32) {
        struct operand scale = op_float(call, op_baked_float(call, SCALE));
        op_output(call, OUT, OP_FORMULA(call, "f32(a) * f32(b) * scale", a, b, scale));
        return;
    }
    struct operand product = expand_product(call, a, b, op_baked_float(call, SCALE));
    struct operand fit = op_overflow(call, OVERFLOW_POLICY, OUT);
    op_output(call, OUT, OP_FORMULA(call, "_fit(product, fit)", product, fit));
}

const struct op op_multiply = {
    .id = VX_KERNEL_MULTIPLY,
    .name = "org.khronos.openvx.multiply",
    .family = OP_PIXEL_ARITHMETIC,
    .summary = "Multiplies two images and a factor",
    .keywords = "product times gain",
    .example = EXAMPLE_TWO_GREYS "data shaded = image:320,240,U008\n"
                                 "let shaded = multiply(photo, other, 1 / 255,\n"
                                 "                      SATURATE, ROUND_POLICY_TO_NEAREST_EVEN)\n"
                                 "write shaded shaded.png\n",
    .arithmetic =
        "The exact value of in1 * in2 * scale, for any finite scale that is not negative, "
        "rounded towards zero or to the nearest even, and then wrapped or saturated to "
        "the output's format. For an output of floats it is multiplied in that order, "
        "in floats." ROOM_FOR_BOTH,
    .params = {{IMAGE_IN("in1", ANY_PIXELS)},
               {IMAGE_IN("in2", ANY_PIXELS)},
               {SCALAR_IN("scale", VX_TYPE_FLOAT32), .is_baked = true},
               {POLICY_IN("overflow_policy")},
               {CHOICE_IN("rounding_policy", VX_TYPE_ENUM, VX_ROUND_POLICY_TO_ZERO,
                          VX_ROUND_POLICY_TO_NEAREST_EVEN)},
               {IMAGE_OUT("out", ANY_PIXELS)}},
    .check = check,
    .is_per_channel = true,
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
