/* The OpenVX User Data Object extension, 1.1: a block of bytes, with the name of their type. */
#ifndef OPENVX_USER_DATA_OBJECT_H
#define OPENVX_USER_DATA_OBJECT_H

#include <VX/vx.h>

#define OPENVX_KHR_USER_DATA_OBJECT "vx_khr_user_data_object"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _vx_user_data_object *vx_user_data_object;

#define VX_TYPE_USER_DATA_OBJECT 0x816

enum vx_user_data_object_attribute_e {
    /* vx_char[VX_MAX_REFERENCE_NAME] */
    VX_USER_DATA_OBJECT_NAME = VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_USER_DATA_OBJECT),
    VX_USER_DATA_OBJECT_SIZE,       /* vx_size */
    VX_USER_DATA_OBJECT_VALID_SIZE, /* vx_size, settable: the bytes in use, at first all of them */
};

/* `type_name` may be NULL, for none, and `ptr` for zeros. */
VX_API_ENTRY vx_user_data_object vxCreateUserDataObject(vx_context context,
                                                        const vx_char *type_name, vx_size size,
                                                        const void *ptr);
/* With no name, or a size of 0, it takes that from the node that writes it. */
VX_API_ENTRY vx_user_data_object vxCreateVirtualUserDataObject(vx_graph graph,
                                                               const vx_char *type_name,
                                                               vx_size size);
VX_API_ENTRY vx_status vxReleaseUserDataObject(vx_user_data_object *object);

VX_API_ENTRY vx_status vxQueryUserDataObject(vx_user_data_object object, vx_enum attribute,
                                             void *ptr, vx_size size);
VX_API_ENTRY vx_status vxSetUserDataObjectAttribute(vx_user_data_object object, vx_enum attribute,
                                                    const void *ptr, vx_size size);

/* A `size` of 0 reaches to the object's end. These neither heed nor change the valid size. */
VX_API_ENTRY vx_status vxCopyUserDataObject(vx_user_data_object object, vx_size offset,
                                            vx_size size, void *ptr, vx_enum usage,
                                            vx_enum mem_type);
VX_API_ENTRY vx_status vxMapUserDataObject(vx_user_data_object object, vx_size offset, vx_size size,
                                           vx_map_id *map_id, void **ptr, vx_enum usage,
                                           vx_enum mem_type, vx_uint32 flags);
VX_API_ENTRY vx_status vxUnmapUserDataObject(vx_user_data_object object, vx_map_id map_id);

#ifdef __cplusplus
}
#endif

#endif
