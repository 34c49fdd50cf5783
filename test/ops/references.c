/* No operation goes untested: each that the library registers has a reference in this folder. */
#include "harness/operation.h"
#include "support/openvx.h"

/* scalar_operation.c tries every pair of awkward numbers; this is its trial in the harness. */
static void scalar_operation(struct call *call)
{
    double a = element(call->args[1], 0), b = element(call->args[2], 0);
    bool subtracts = element(call->args[0], 0) == VX_SCALAR_OP_SUBTRACT;
    set_element(call->args[3], 0, subtracts ? a - b : a * b);
}

static const struct op_case cases[] = {
    {.args = {FIXED(VX_TYPE_ENUM, VX_SCALAR_OP_SUBTRACT), SCALAR_IN(VX_TYPE_UINT8),
              SCALAR_IN(VX_TYPE_INT16), SCALAR_OUT(VX_TYPE_INT32)}},
    {.args = {FIXED(VX_TYPE_ENUM, VX_SCALAR_OP_MULTIPLY), SCALAR_IN(VX_TYPE_FLOAT32),
              SCALAR_IN(VX_TYPE_INT16), SCALAR_OUT(VX_TYPE_FLOAT32)}},
};

OPERATION(scalar_operation, cases, .kernel = VX_KERNEL_SCALAR_OPERATION,
          .reference = scalar_operation)

static bool has_reference(vx_enum kernel)
{
    for (int i = 0; i < operation_count(); i++)
        if (operation_at(i)->kernel == kernel)
            return true;
    return false;
}

TEST(every_registered_operation_has_one)
{
    vx_uint32 count;
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_UNIQUE_KERNELS, &count, sizeof count));
    assert_true(count > 0);
    vx_kernel_info_t *kernels = scratch_alloc(count * sizeof *kernels);
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_UNIQUE_KERNEL_TABLE, kernels,
                             count * sizeof *kernels));

    const char *missing = "";
    for (const vx_kernel_info_t *kernel = kernels; kernel < kernels + count; kernel++)
        if (!has_reference(kernel->enumeration))
            missing = scratch_printf("%s %s", missing, kernel->name);
    if (*missing)
        FAIL("test/ops has no OPERATION() for%s", missing);
}
