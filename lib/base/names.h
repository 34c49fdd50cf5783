/* How scripts and messages spell OpenVX constants. */
#pragma once

#include <VX/vx_types.h>

struct spelling {
    vx_enum value;
    const char *brief, *full; /* "SATURATE", "VX_CONVERT_POLICY_SATURATE" */
};

/* Of enums and the types of values. A row of zeros ends it. */
extern const struct spelling spellings[];

/* The first row for a value, which is the one that messages use; or NULL. */
const struct spelling *spelling_of(vx_enum value);

/* An image format's name is its code. */
static inline vx_df_image format_code(const char name[4])
{
    return VX_DF_IMAGE(name[0], name[1], name[2], name[3]);
}

/* RGBX is another code for RGBA, which is the one that tables, messages and files have. */
static inline vx_df_image format_canonical(vx_df_image code)
{
    return code == VX_DF_IMAGE_RGBX ? VX_DF_IMAGE_RGBA : code;
}

/* Returned by value, so that several fit in one printf: name_of(x).text */
struct name {
    char text[32];
};

/* An image format ("U008"), a type ("INT32", "image") or an enum ("SATURATE"); else its number. */
struct name name_of(vx_enum value);
