#include "vx/rgbx.h"

#include "base/names.h"

static _Thread_local vx_df_image only_answer;

static bool is_rgbx(vx_df_image format, bool said_rgbx)
{
    return format_as_stated(format, said_rgbx) == VX_DF_IMAGE_RGBX;
}

void rgbx_fold(struct meta *meta)
{
    meta->says_rgbx = is_rgbx(meta->format, meta->says_rgbx);
    meta->format = (vx_enum)format_canonical(meta->format);
    meta->output_says_rgbx = is_rgbx(meta->threshold.output_format, meta->output_says_rgbx);
    meta->threshold.output_format = format_canonical(meta->threshold.output_format);
}

vx_df_image rgbx_answer(vx_df_image format, bool says_rgbx)
{
    bool is_overruled = format == VX_DF_IMAGE_RGBA && only_answer;
    return is_overruled ? only_answer : format_as_stated(format, says_rgbx);
}

struct meta rgbx_unfold(struct meta meta)
{
    meta.format = (vx_enum)rgbx_answer(meta.format, meta.says_rgbx);
    meta.threshold.output_format = rgbx_answer(meta.threshold.output_format, meta.output_says_rgbx);
    return meta;
}

bool rgbx_are_alike(const struct meta *a, const struct meta *b)
{
    return a->says_rgbx == b->says_rgbx && a->output_says_rgbx == b->output_says_rgbx;
}

bool rgbx_concerns(const struct object *object)
{
    while (object->items)
        object = object->items[0];
    return object->meta.format == VX_DF_IMAGE_RGBA ||
           object->meta.threshold.output_format == VX_DF_IMAGE_RGBA;
}

vx_df_image rgbx_answer_with(vx_df_image value)
{
    vx_df_image replaced = only_answer;
    only_answer = value;
    return replaced;
}
