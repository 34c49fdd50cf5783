/* The OpenVX Import Kernel extension. */
#ifndef OPENVX_IMPORT_KERNEL_H
#define OPENVX_IMPORT_KERNEL_H

#include <VX/vx.h>

#define OPENVX_KHR_IMPORT_KERNEL "vx_khr_import_kernel"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The only type is "onnx", and `url` is a path, or one after file://. The kernel's parameters are
 * the model's inputs and then its outputs, all tensors. Faults are logged.
 */
VX_API_ENTRY vx_kernel VX_API_CALL vxImportKernelFromURL(vx_context context, const vx_char *type,
                                                         const vx_char *url);

#ifdef __cplusplus
}
#endif

#endif
