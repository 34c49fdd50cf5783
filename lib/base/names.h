/* How messages spell OpenVX constants: as a GDF script would. */
#pragma once

#include <VX/vx_types.h>

/* Returned by value, so that several fit in one printf: name_of(x).text */
struct name {
    char text[32];
};

/* An image format ("U008"), a type ("INT32", "image") or an enum ("SATURATE"); else its number. */
struct name name_of(vx_enum value);
