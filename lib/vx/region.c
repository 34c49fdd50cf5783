#include "vx/region.h"

#include <string.h>

struct region region_of_items(struct buffer *buffer, size_t offset, size_t count, size_t item_size)
{
    return (struct region){
        .buffer = buffer,
        .offset = offset,
        .home.stride_x = item_size,
        .width = count,
        .height = 1,
        .item_size = item_size,
        .is_whole = buffer && count * item_size == buffer_size(buffer),
    };
}

vx_status region_open(struct region *region, enum access access, struct diag *diag)
{
    if (!region->buffer)
        return VX_SUCCESS;
    void *bytes;
    vx_status status = buffer_map(region->buffer, access, diag, &bytes);
    if (status == VX_SUCCESS)
        region->home.at = (uint8_t *)bytes + region->offset;
    return status;
}

void region_close(const struct region *region, enum access access)
{
    if (region->buffer)
        buffer_unmap(region->buffer, access);
}

/* memmove(), since the program may copy from what it has mapped. */
static void move_row(const struct region *region, struct patch to, struct patch from)
{
    ptrdiff_t size = region->item_size;
    if (to.stride_x == size && from.stride_x == size) {
        memmove(to.at, from.at, region->width * size);
        return;
    }
    for (ptrdiff_t x = 0; x < (ptrdiff_t)region->width; x++)
        memmove(to.at + x * to.stride_x, from.at + x * from.stride_x, size);
}

static void move_bit_row(const struct region *region, struct patch to, struct patch from)
{
    uint8_t *first = to.at, *last = to.at + region->width - 1;
    uint8_t kept_first = *first & region->foreign_first, kept_last = *last & region->foreign_last;
    move_row(region, to, from);
    *first = (*first & ~region->foreign_first) | kept_first;
    *last = (*last & ~region->foreign_last) | kept_last;
}

void region_move(const struct region *region, struct patch to, struct patch from)
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)region->height; y++) {
        struct patch to_row = {to.at + y * to.stride_y, to.stride_x, 0};
        struct patch from_row = {from.at + y * from.stride_y, from.stride_x, 0};
        if (region->foreign_first || region->foreign_last)
            move_bit_row(region, to_row, from_row);
        else
            move_row(region, to_row, from_row);
    }
}

vx_status region_copy(struct region region, struct patch other, bool is_write, struct diag *diag)
{
    enum access access = region_access(&region, is_write);
    vx_status status = region_open(&region, access, diag);
    if (status != VX_SUCCESS)
        return status;
    region_move(&region, is_write ? region.home : other, is_write ? other : region.home);
    region_close(&region, access);
    return VX_SUCCESS;
}
