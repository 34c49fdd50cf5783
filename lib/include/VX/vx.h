/* OpenVX 1.3.2. Immediate mode (vxu.h) and the legacy API (vx_compatibility.h) are separate. */
#ifndef VX_VX_H
#define VX_VX_H

#include <VX/vx_api.h>
#include <VX/vx_kernels.h>
#include <VX/vx_nodes.h>
#include <VX/vx_types.h>
#include <VX/vx_vendors.h>

/* A version number is 0xMMmm, as VX_CONTEXT_VERSION reports it. */
#define VX_VERSION_MAJOR(x) ((0xFFU & (vx_uint32)(x)) << 8)
#define VX_VERSION_MINOR(x) (0xFFU & (vx_uint32)(x))

#define VX_VERSION_1_0 0x0100U
#define VX_VERSION_1_1 0x0101U
#define VX_VERSION_1_2 0x0102U
#define VX_VERSION_1_3 0x0103U
#define VX_VERSION     VX_VERSION_1_3

#define VX_VERSION_PATCH 2

#endif
