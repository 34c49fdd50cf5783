/* Reads OpenVX constants by AMD's short and long names, and by Khronos's, in any case. */
#pragma once

#include <VX/vx.h>

#include "base/names.h"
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
