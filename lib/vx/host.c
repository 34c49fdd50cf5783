#include "vx/host.h"

#include <inttypes.h>

#include "base/names.h"
#include "vx/context.h"
#include "vx/object_class.h"
#include "vx/pipeline.h"

bool host_is_in_kernel(struct object *object)
{
    for (const struct object *outer = object_root(object); outer; outer = outer->container) {
        if (outer->openings > 0)
            return true;
    }
    return false;
}

static bool is_open(struct object *object)
{
    return host_is_in_kernel(object) || object->reference.context->keeps_virtuals;
}

vx_status host_check_loans(struct object *object, vx_enum usage)
{
    int loans = object_loans(object);
    bool is_part_of_frame = pipeline_served() || host_is_in_kernel(object);
    if (loans == 0 || (loans > 0 && usage == VX_READ_ONLY) || is_part_of_frame)
        return VX_SUCCESS;
    return reference_fail(object, VX_ERROR_GRAPH_SCHEDULED, "this %s is enqueued; dequeue it first",
                          name_of(object->meta.type).text);
}

vx_status host_check(void *handle, vx_enum type, vx_enum usage, vx_enum mem_type)
{
    struct object *object = object_as(handle, type);
    if (!object)
        return VX_ERROR_INVALID_REFERENCE;
    bool has_contents = object_root(object)->buffers[0] && !object->awaits_root;
    if (object->is_virtual && (!is_open(object) || !has_contents))
        return reference_fail(object, VX_ERROR_OPTIMIZED_AWAY,
                              "the contents of a virtual %s are out of the program's reach",
                              name_of(type).text);
    if (usage < VX_READ_ONLY || usage > VX_READ_AND_WRITE)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "unknown usage %#x",
                              (unsigned)usage);
    if (mem_type != VX_MEMORY_TYPE_HOST)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "memory type is %#x, expected VX_MEMORY_TYPE_HOST",
                              (unsigned)mem_type);
    if (object->is_read_only && usage != VX_READ_ONLY)
        return reference_fail(object, VX_ERROR_NOT_SUPPORTED, "this %s is read-only",
                              name_of(type).text);
    return host_check_loans(object, usage);
}

vx_status host_check_rect(struct object *object, const vx_rectangle_t *rect)
{
    const struct meta *meta = &object->meta;
    if (!rect)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "no rectangle was given");
    if (rect->start_x < rect->end_x && rect->end_x <= meta->width && rect->start_y < rect->end_y &&
        rect->end_y <= meta->height)
        return VX_SUCCESS;
    return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                          "rectangle (%u,%u)-(%u,%u) is empty, or not inside the %ux%u %s",
                          rect->start_x, rect->start_y, rect->end_x, rect->end_y, meta->width,
                          meta->height, name_of(meta->type).text);
}

/* Whether `count` things of `size` bytes, `stride` apart, neither overlap nor span too much. */
static bool stride_fits(uint64_t stride, size_t count, uint64_t size)
{
    return count <= 1 || (stride >= size && stride <= PTRDIFF_MAX / 2 / count);
}

vx_status host_check_strides(void *object, const struct region *region, struct patch patch)
{
    if (!stride_fits(patch.stride_x, region->width, region->item_size))
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "a stride of %td bytes does not suit elements of %zu", patch.stride_x,
                              region->item_size);

    /* Rows may run bottom up. */
    uint64_t row = region->width ? (region->width - 1) * patch.stride_x + region->item_size : 0;
    uint64_t stride_y = patch.stride_y < 0 ? -(uint64_t)patch.stride_y : (uint64_t)patch.stride_y;
    if (!stride_fits(stride_y, region->height, row))
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "a stride of %td bytes does not suit rows of %" PRIu64,
                              patch.stride_y, row);
    return VX_SUCCESS;
}

vx_status host_check_copy(void *object, const void *ptr, vx_enum usage)
{
    if (usage == VX_READ_AND_WRITE)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "a copy either reads or writes, not both");
    if (!ptr)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "the memory's address is NULL");
    return VX_SUCCESS;
}

vx_status host_copy(struct object *object, struct region region, struct patch user, vx_enum usage)
{
    vx_status status = host_check_copy(object, user.at, usage);
    if (status == VX_SUCCESS)
        status = host_check_strides(object, &region, user);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    region_copy(region, user, usage == VX_WRITE_ONLY, &diag);
    return reference_report(object, &diag);
}

static void end_mapping(const struct mapping *mapping, bool keep_writes)
{
    const struct region *region = &mapping->region;
    if (keep_writes && (mapping->access & ACCESS_WRITE) && mapping->lent.at != region->home.at)
        region_move(region, region->home, mapping->lent);
    region_close(region, mapping->access);
    free(mapping->allocation);
}

/* Ends the mapping if it cannot be kept. */
static vx_status keep_mapping(struct object *object, const struct mapping *mapping)
{
    pthread_mutex_lock(&object->reference.context->lock);
    bool is_kept = VEC_PUSH(object->mappings, *mapping);
    pthread_mutex_unlock(&object->reference.context->lock);
    if (is_kept) {
        object_root(object)->maps++;
        return VX_SUCCESS;
    }
    end_mapping(mapping, false);
    return reference_fail(object, VX_ERROR_NO_MEMORY, "out of memory");
}

/* Takes the mapping with this id, or the one at this address, off the object's list. */
static vx_status take_mapping(struct object *object, vx_map_id id, const void *address,
                              struct mapping *out)
{
    *out = (struct mapping){0};
    pthread_mutex_lock(&object->reference.context->lock);
    VEC_EACH(mapping, object->mappings) {
        if (mapping->id == id || mapping->lent.at == address) {
            *out = *mapping;
            *mapping = object->mappings.at[--object->mappings.count];
            object_root(object)->maps--;
            break;
        }
    }
    pthread_mutex_unlock(&object->reference.context->lock);
    if (out->id)
        return VX_SUCCESS;
    return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "this %s has no such mapping",
                          name_of(object->meta.type).text);
}

/* Lends a packed copy of an open region. */
static bool close_gaps(struct mapping *mapping)
{
    const struct region *region = &mapping->region;
    size_t row = region->width * region->item_size;
    mapping->allocation = malloc(row * region->height + 1);
    if (!mapping->allocation)
        return false;
    mapping->lent = (struct patch){mapping->allocation, region->item_size, row};
    region_move(region, mapping->lent, region->home);
    return true;
}

vx_status host_map(struct object *object, struct region region, vx_enum usage, vx_uint32 flags,
                   vx_map_id *id, void **ptr, struct patch *lent)
{
    static atomic_uintptr_t last_id;
    if (!id || !ptr)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the mapping");

    /* Unless it asks, what the program leaves unwritten must not depend on the device. */
    enum access access =
        (usage == VX_WRITE_ONLY ? 0 : ACCESS_READ) | (usage == VX_READ_ONLY ? 0 : ACCESS_WRITE);
    if (usage == VX_WRITE_ONLY && (flags & RVX_MAP_DISCARD))
        access = region_access(&region, true);
    struct diag diag = {0};
    if (region_open(&region, access, &diag) != VX_SUCCESS)
        return reference_report(object, &diag);

    struct mapping mapping = {
        .id = ++last_id, .region = region, .access = access, .lent = region.home};
    ptrdiff_t item = (ptrdiff_t)region.item_size, row = item * (ptrdiff_t)region.width;
    bool must_pack = ((flags & VX_NOGAP_X) && region.home.stride_x != item) ||
                     ((flags & HOST_NOGAP_Y) && region.home.stride_y != row) ||
                     ((flags & HOST_COPY) && (access & ACCESS_WRITE) && region.buffer);
    if (must_pack && !close_gaps(&mapping)) {
        end_mapping(&mapping, false);
        return reference_fail(object, VX_ERROR_NO_MEMORY, "out of memory");
    }
    vx_status status = keep_mapping(object, &mapping);
    if (status != VX_SUCCESS)
        return status;
    *id = mapping.id;
    *ptr = mapping.lent.at;
    if (lent)
        *lent = mapping.lent;
    return VX_SUCCESS;
}

static vx_status unmap(void *handle, vx_enum type, vx_map_id id, const void *address,
                       bool keep_writes)
{
    if (!reference_is(handle, type))
        return VX_ERROR_INVALID_REFERENCE;
    struct mapping mapping;
    vx_status status = take_mapping(handle, id, address, &mapping);
    if (status == VX_SUCCESS)
        end_mapping(&mapping, keep_writes);
    return status;
}

vx_status host_unmap(void *handle, vx_enum type, vx_map_id id)
{
    return unmap(handle, type, id, NULL, true);
}

vx_status host_unmap_address(void *handle, vx_enum type, const void *address, bool keep_writes)
{
    return unmap(handle, type, 0, address, keep_writes);
}

vx_status host_redirect(void *handle, vx_map_id id, struct patch user)
{
    struct mapping mapping;
    vx_status status = take_mapping(handle, id, NULL, &mapping);
    if (status == VX_SUCCESS)
        status = host_check_strides(handle, &mapping.region, user);
    if (status != VX_SUCCESS) {
        end_mapping(&mapping, false);
        return status;
    }
    if (mapping.access & ACCESS_READ)
        region_move(&mapping.region, user, mapping.lent);
    mapping.lent = user;
    return keep_mapping(handle, &mapping);
}

vx_status host_label(void *handle, vx_map_id id, vx_rectangle_t rect, vx_uint32 plane)
{
    struct mapping mapping;
    vx_status status = take_mapping(handle, id, NULL, &mapping);
    mapping.rect = rect;
    mapping.plane = plane;
    return status == VX_SUCCESS ? keep_mapping(handle, &mapping) : status;
}

vx_status host_find_mapping(void *handle, vx_enum type, const void *address, struct mapping *out)
{
    if (!reference_is(handle, type))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = take_mapping(handle, 0, address, out);
    return status == VX_SUCCESS ? keep_mapping(handle, out) : status;
}

static struct region packed_region(const struct object *object)
{
    size_t item_size = object->meta.item_size;
    return region_of_items(object->buffers[0], 0, buffer_size(object->buffers[0]) / item_size,
                           item_size);
}

vx_status host_copy_packed(void *handle, vx_enum type, void *ptr, vx_enum usage, vx_enum mem_type)
{
    vx_status status = host_check(handle, type, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    struct region region = packed_region(handle);
    return host_copy(handle, region, (struct patch){ptr, region.item_size, 0}, usage);
}

vx_status host_map_packed(void *handle, vx_enum type, vx_map_id *id, void **ptr, vx_enum usage,
                          vx_enum mem_type)
{
    vx_status status = host_check(handle, type, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    return host_map(handle, packed_region(handle), usage, 0, id, ptr, NULL);
}

void host_forget_mappings(struct object *object)
{
    VEC_EACH(mapping, object->mappings)
        end_mapping(mapping, false);
    object_root(object)->maps -= object->mappings.count;
    VEC_FREE(object->mappings);
}
