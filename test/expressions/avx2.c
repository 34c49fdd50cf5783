/* AVX2 has an order of lanes of its own, and PoCL passes it over on a processor with AVX-512. */
#include "expressions/trial.h"

static bool has_avx2(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

/* PoCL reads these once, and this file has a process to itself. */
TEST_IF(samples_are_widened_out_of_order_and_put_back, has_avx2())
{
    scratch_setenv("POCL_KERNELLIB_NAME", "avx2");
    scratch_setenv("POCL_LLVM_CPU_NAME", "haswell");
    try_script((struct recipe){BYTE_FILTERS, 3, 3, 301, 5}, 1, "cpu", FUSED);
    try_script((struct recipe){BYTE_IMAGES | WINDOWS | LOOPS, 3, 2, 131, 9}, 2, "cpu", FUSED);
    try_script((struct recipe){WIDE | WINDOWS, 6, 3, 131, 9}, 3, "cpu", FUSED);
}
