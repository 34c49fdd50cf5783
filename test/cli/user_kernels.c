#include "cli/user_kernels.h"

#include "support/process.h"

void build_module(const char *name, const char *source)
{
    const char *file = write_text(scratch_printf("%s.c", name), source);
    const char *module = scratch_printf("lib%s.so", name);
    const char *compile[] = {"cc", "-shared", "-fPIC", "-I", source_path("lib/include"),
                             file, "-o",      module,  NULL};
    assert_exit(run_program(compile, ""), 0);
    scratch_setenv("LD_LIBRARY_PATH", temp_folder());
}

void build_writer(const char *name, const char *type, const char *body)
{
    static const char format[] =
        "#include <VX/vx.h>\n"
        "static vx_status run(vx_node n, const vx_reference *p, vx_uint32 c) { %s }\n"
        "static vx_status check(vx_node n, const vx_reference *p, vx_uint32 c, vx_meta_format *m)\n"
        "{ return vxSetMetaFormatFromReference(*m, *p); }\n"
        "vx_status vxPublishKernels(vx_context c) {\n"
        "    vx_enum id; vxAllocateUserKernelId(c, &id);\n"
        "    vx_kernel k = vxAddUserKernel(c, \"my.%s\", id, run, 1, check, 0, 0);\n"
        "    vxAddParameterToKernel(k, 0, VX_OUTPUT, %s, VX_PARAMETER_STATE_REQUIRED);\n"
        "    return vxFinalizeKernel(k); }\n"
        "vx_status vxUnpublishKernels(vx_context c) { return VX_SUCCESS; }\n";
    build_module(name, scratch_printf(format, body, name, type));
}
