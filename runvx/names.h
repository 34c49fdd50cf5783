/* How scripts spell OpenVX constants: AMD's short and long names, and Khronos's. Any case. */
#pragma once

#include <VX/vx.h>

#include "gdf/word.h"

/* A name such as SATURATE or VX_TYPE_INT32, or a number. */
bool text_to_enum(const char *text, vx_enum *value);
enum status parse_enum(struct word word, vx_enum *value);

/* A name from one family, such as VX_ENUM_CHANNEL. `what` names it in the message: "channel". */
enum status parse_enum_in(struct word word, vx_enum family, const char *what, vx_enum *value);

/* The type of a value, such as INT32 or KEYPOINT. */
enum status parse_type(struct word word, vx_enum *type);

/* An image format, such as U008. */
bool text_to_format(const char *text, vx_df_image *format);
enum status parse_format(struct word word, vx_df_image *format);

/* Returned by value, so that several fit in one printf: constant_name(x).text */
struct constant_name {
    char text[40];
};

/* A format ("U008"), a type ("INT32", "image") or an enum ("SATURATE"); else its number. */
struct constant_name constant_name(vx_enum value);
