/* No operation goes untested: each that the library registers has a reference in this folder. */
#include "harness/operation.h"
#include "support/openvx.h"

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
