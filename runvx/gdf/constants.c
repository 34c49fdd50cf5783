#include "gdf/constants.h"

#include <VX/vx_ext_runvx.h>
#include <string.h>
#include <strings.h>

#include "gdf/nearest.h"

/* Beside the families of vx_enum_e. */
enum {
    FAMILY_ANY = -1,
    FAMILY_TYPES = -2,
};

static bool is_in_family(vx_enum value, vx_enum family)
{
    if (family == FAMILY_TYPES)
        return (value >= 0 && value <= VX_TYPE_KHRONOS_STRUCT_MAX) || value == RVX_TYPE_BLOB ||
               value == RVX_TYPE_BOX;
    return family == FAMILY_ANY || (vx_enum)VX_ENUM_TYPE(value) == family;
}

static bool find_constant(const char *text, vx_enum *value)
{
    for (const struct spelling *row = spellings; row->brief; row++) {
        bool matches = !strcasecmp(text, row->brief) || !strcasecmp(text, row->full) ||
                       !strcasecmp(text, row->full + strlen("VX_"));
        if (matches) {
            *value = row->value;
            return true;
        }
    }
    return false;
}

static enum status unknown_constant(struct word word, vx_enum family, const char *what)
{
    struct nearest nearest = {.typo = word.text};
    struct text advice = {0};
    for (const struct spelling *row = spellings; row->brief; row++) {
        if (!is_in_family(row->value, family))
            continue;
        nearest_offer(&nearest, row->brief);
        nearest_offer(&nearest, row->full);
        if (spelling_of(row->value) == row)
            text_printf(&advice, "%s%s", advice.length ? ", " : "expected one of ", row->brief);
    }
    nearest_report(&nearest, word.place, what,
                   family == FAMILY_ANY ? "'runvx kernels NAME' lists what a kernel takes"
                                        : text_string(&advice));
    text_free(&advice);
    return STATUS_BAD_INPUT;
}

bool text_to_enum(const char *text, vx_enum *value)
{
    int64_t number;
    if (!text_to_c_integer(text, &number))
        return find_constant(text, value);
    *value = (vx_enum)number;
    return number >= INT32_MIN && number <= UINT32_MAX;
}

enum status parse_enum(struct word word, vx_enum *value)
{
    return text_to_enum(word.text, value) ? STATUS_OK : unknown_constant(word, FAMILY_ANY, "enum");
}

enum status parse_enum_in(struct word word, vx_enum family, const char *what, vx_enum *value)
{
    if (text_to_enum(word.text, value) && is_in_family(*value, family))
        return STATUS_OK;
    return unknown_constant(word, family, what);
}

enum status parse_type(struct word word, vx_enum *type)
{
    return parse_enum_in(word, FAMILY_TYPES, "type", type);
}

bool text_to_format(const char *text, vx_df_image *format)
{
    rvx_format_info_t info = {.code = VX_DF_IMAGE_VIRT};
    for (vx_size i = 0; strcasecmp(text, name_of((vx_enum)info.code).text) != 0; i++) {
        if (rvxDescribeFormat(i, &info) != VX_SUCCESS)
            return false;
    }
    *format = info.code;
    return true;
}

enum status parse_format(struct word word, vx_df_image *format)
{
    if (text_to_format(word.text, format))
        return STATUS_OK;

    /* The codes are too much alike for the nearest to be a good guess. */
    struct text all = {0};
    rvx_format_info_t info;
    for (vx_size i = 0; rvxDescribeFormat(i, &info) == VX_SUCCESS; i++)
        text_printf(&all, "%s%s", i ? ", " : "", name_of((vx_enum)info.code).text);
    enum status status = fail_input(word.place, "unknown image format '%s'; expected %s or VIRT",
                                    word.text, text_string(&all));
    text_free(&all);
    return status;
}
