/* The program's access to contents: what every vxCopy...(), vxMap...() and vxUnmap...() shares. */
#pragma once

#include "vx/object.h"
#include "vx/region.h"

/* A region that is lent to the program. */
struct mapping {
    vx_map_id id;
    struct region region; /* open */
    enum access access;
    struct patch lent; /* what the program sees: the region's home, or a copy of it */
    void *allocation;  /* the copy, if it is ours */

    /* What a legacy access asked for. An array's items are the columns of one row. */
    vx_rectangle_t rect;
    vx_uint32 plane;
};

/* Whether it is an argument, or part of one, of a user kernel that is running. */
bool host_is_in_kernel(struct object *object);

/* Every function here logs what fails. */

/* Comes first: whether `handle` is of this type, and the program may use its contents so. */
vx_status host_check(void *handle, vx_enum type, vx_enum usage, vx_enum mem_type);

/* A part of that, and of any other change to an object: whether it would race with a frame. */
vx_status host_check_loans(struct object *object, vx_enum usage);

/* Whether `rect` is inside the object's width and height, and not empty. */
vx_status host_check_rect(struct object *object, const vx_rectangle_t *rect);

/* Whether `patch` can hold the region's elements, row by row. */
vx_status host_check_strides(void *object, const struct region *region, struct patch patch);

/* Whether the program gave memory, and one direction to copy in. */
vx_status host_check_copy(void *object, const void *ptr, vx_enum usage);

vx_status host_copy(struct object *object, struct region region, struct patch user, vx_enum usage);

/* Flags beside vx_map_flag_e. */
enum {
    HOST_NOGAP_Y = 1 << 30, /* no gaps between rows either */
    HOST_COPY = 1 << 29, /* what may be written is lent as a copy, unless it is the program's own */
};

/* `flags` are vx_map_flag_e. `ptr` gets lent->at; `lent` may be NULL. */
vx_status host_map(struct object *object, struct region region, vx_enum usage, vx_uint32 flags,
                   vx_map_id *id, void **ptr, struct patch *lent);
vx_status host_unmap(void *handle, vx_enum type, vx_map_id id);

/* Whole calls, checks included, for an object whose buffer is its packed elements. */
vx_status host_copy_packed(void *handle, vx_enum type, void *ptr, vx_enum usage, vx_enum mem_type);
vx_status host_map_packed(void *handle, vx_enum type, vx_map_id *id, void **ptr, vx_enum usage,
                          vx_enum mem_type);

/* Moves a mapping into the program's own memory, or else unmaps it. */
vx_status host_redirect(void *handle, vx_map_id id, struct patch user);

/* Notes what a legacy access asked for. */
vx_status host_label(void *handle, vx_map_id id, vx_rectangle_t rect, vx_uint32 plane);

/* A copy of the mapping at this address, which stays open. */
vx_status host_find_mapping(void *handle, vx_enum type, const void *address, struct mapping *out);

/* Unmaps by address. Unless `keep_writes`, a redirected mapping is not copied back. */
vx_status host_unmap_address(void *handle, vx_enum type, const void *address, bool keep_writes);

/* For an object whose storage is about to go. */
void host_forget_mappings(struct object *object);
