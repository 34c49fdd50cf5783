#include "script/declaration.h"

#include <string.h>

#include "gdf/constants.h"
#include "gdf/value.h"
#include "script/lets.h"
#include "script/objects.h"

bool declaration_holds(struct declaration *declaration, enum status status)
{
    declaration->status = first_failure(declaration->status, status);
    return declaration->status == STATUS_OK;
}

int64_t field_integer(struct declaration *declaration, int index, const char *what, int64_t min,
                      int64_t max)
{
    int64_t value = 0;
    declaration_holds(declaration,
                      parse_integer(declaration->fields[index], what, min, max, &value));
    return value;
}

vx_df_image field_format(struct declaration *declaration, int index)
{
    vx_df_image format = VX_DF_IMAGE_VIRT;
    declaration_holds(declaration, parse_format(declaration->fields[index], &format));
    return format;
}

vx_enum field_enum(struct declaration *declaration, int index, vx_enum family, const char *what)
{
    vx_enum value = 0;
    declaration_holds(declaration, parse_enum_in(declaration->fields[index], family, what, &value));
    return value;
}

/* OpenVX has no string type, so the first use of STRING registers one. */
static vx_enum string_type(vx_context context)
{
    vx_enum type;
    if (vxGetUserStructEnumByName(context, "STRING", &type) == VX_SUCCESS)
        return type;
    return vxRegisterUserStructWithName(context, VALUE_STRING_SIZE, "STRING");
}

vx_enum field_type(struct declaration *declaration, int index)
{
    struct word word = declaration->fields[index];
    VEC_EACH(declared, declaration->session->types) {
        if (strcmp(declared->name, word.text) == 0)
            return declared->type;
    }
    if (word_is(word, "STRING") || word_is(word, "VX_TYPE_STRING"))
        return string_type(declaration->session->context);

    vx_enum type = VX_TYPE_INVALID;
    declaration_holds(declaration, parse_type(word, &type));
    return type;
}

struct argument field_object(struct declaration *declaration, int index)
{
    struct argument part;
    declaration_holds(declaration,
                      find_object(declaration->session, declaration->fields[index], &part));
    return part;
}

vx_reference field_parent(struct declaration *declaration, vx_enum type)
{
    struct argument parent = field_object(declaration, 0);
    vx_reference ref = parent.ref;
    if (declaration->status != STATUS_OK)
        return NULL;
    /* A view stays as virtual as it starts, and a later statement may want to write it. */
    if (!declaration_holds(declaration,
                           keep_let_object(declaration->session, parent.object, parent.word.place)))
        return NULL;
    if (type_of(ref) != type)
        declaration->status =
            fail_input(declaration->fields[0].place, "'%s' is of type %s, expected %s",
                       declaration->fields[0].text, name_of(type_of(ref)).text,
                       type == VX_TYPE_IMAGE ? "an image" : "a tensor");
    declaration->object->scope = parent.object->scope;
    declaration->object->is_virtual = parent.object->is_virtual;
    declaration->object->region = parent.region;
    return ref;
}

void *lend_memory(struct declaration *declaration, int64_t span, size_t spare)
{
    struct place place = declaration->keyword.place;
    if (declaration->status == STATUS_OK && span > RVX_MAX_DATA_BYTES)
        declaration->status =
            fail_input(place, "the strides reach over more than %d bytes", RVX_MAX_DATA_BYTES);
    if (declaration->status != STATUS_OK)
        return NULL;
    void *memory = arena_keep(&declaration->session->arena, calloc(span + spare, 1));
    if (!memory)
        declaration->status = fail_memory(place);
    return memory;
}
