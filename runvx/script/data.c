#include "script/data.h"

#include <VX/vx_ext_runvx.h>
#include <limits.h>
#include <string.h>

#include "gdf/constants.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"
#include "script/attach.h"
#include "script/declaration.h"
#include "script/objects.h"
#include "script/substitution.h"

#define IMAGE_FIELDS   "W,H,FORMAT[,FULL|RESTRICTED][,BT709|BT601_525|BT601_625|BT2020]"
#define PYRAMID_FIELDS "LEVELS,half|orb|SCALE,W,H,FORMAT"
#define TENSOR_FIELDS  "N,{D0,...},TYPE,FIXED_POINT"

static const struct description {
    const char *keyword;
    vx_reference (*create)(struct declaration *declaration);
    int least, most; /* fields */
    const char *usage;
} descriptions[] = {
    {"image", create_image, 3, 5, IMAGE_FIELDS},
    {"virtual-image", create_virtual_image, 3, 5, IMAGE_FIELDS},
    {"image-virtual", create_virtual_image, 3, 5, IMAGE_FIELDS},
    {"uniform-image", create_uniform_image, 3, 4, "W,H,FORMAT[,VALUE]"},
    {"image-uniform", create_uniform_image, 3, 4, "W,H,FORMAT[,VALUE]"},
    {"image-from-roi", create_image_from_roi, 2, 2, "IMAGE,rect{X0;Y0;X1;Y1}"},
    {"image-roi", create_image_from_roi, 2, 2, "IMAGE,rect{X0;Y0;X1;Y1}"},
    {"image-from-channel", create_image_from_channel, 2, 2, "IMAGE,CHANNEL"},
    {"image-from-handle", create_image_from_handle, 3, 3,
     "FORMAT,{W;H;STRIDE_X;STRIDE_Y}[+{...}],VX_MEMORY_TYPE_HOST"},
    {"pyramid", create_pyramid, 5, 5, PYRAMID_FIELDS},
    {"virtual-pyramid", create_virtual_pyramid, 5, 5, PYRAMID_FIELDS},
    {"pyramid-virtual", create_virtual_pyramid, 5, 5, PYRAMID_FIELDS},
    {"array", create_array, 2, 2, "TYPE,CAPACITY"},
    {"virtual-array", create_virtual_array, 2, 2, "TYPE,CAPACITY"},
    {"array-virtual", create_virtual_array, 2, 2, "TYPE,CAPACITY"},
    {"scalar", create_scalar, 2, 2, "TYPE,VALUE"},
    {"threshold", create_threshold, 2, 3, "BINARY|RANGE,INPUT_FORMAT,OUTPUT_FORMAT"},
    {"matrix", create_matrix, 3, 3, "TYPE,COLUMNS,ROWS"},
    {"convolution", create_convolution, 2, 2, "COLUMNS,ROWS"},
    {"lut", create_lut, 2, 2, "TYPE,COUNT"},
    {"distribution", create_distribution, 3, 3, "BINS,OFFSET,RANGE"},
    {"remap", create_remap, 4, 4, "SOURCE_W,SOURCE_H,W,H"},
    {"delay", create_delay, 2, 2, "EXEMPLAR,SLOTS"},
    {"tensor", create_tensor, 4, 4, TENSOR_FIELDS},
    {"virtual-tensor", create_virtual_tensor, 4, 4, TENSOR_FIELDS},
    {"tensor-virtual", create_virtual_tensor, 4, 4, TENSOR_FIELDS},
    {"tensor-from-roi", create_tensor_from_roi, 4, 4, "TENSOR,N,{START0,...},{END0,...}"},
    {"tensor-from-handle", create_tensor_from_handle, 7, 7,
     TENSOR_FIELDS ",{STRIDE0,...},HANDLES,VX_MEMORY_TYPE_HOST"},
};

void print_descriptions(struct console *console)
{
    for (size_t i = 0; i < ARRAY_COUNT(descriptions); i++)
        console_printf(console, "        %s:%s\n", descriptions[i].keyword, descriptions[i].usage);
}

void record_shapes(struct session *session, const struct graph *graph)
{
    for (int i = graph->first_object; i < session->objects.count; i++) {
        const struct object *object = session->objects.at[i];
        if (object->ref && object->scope == graph && object->shape >= 0)
            session->shapes->list.at[object->shape] = shape_of(object->ref);
    }
}

/* Decides whether an object that is described as virtual will be. */
static enum status place_virtual(struct declaration *declaration)
{
    struct session *session = declaration->session;
    struct object *object = declaration->object;
    struct shapes *shapes = session->shapes;
    object->scope = session->graph;
    object->shape = session->virtual_count++;
    if (object->shape == shapes->list.count && !VEC_PUSH(shapes->list, (struct shape){0}))
        return fail_memory(object->place);

    object->is_virtual = !shapes->list.at[object->shape].is_known;
    if (!object->is_virtual)
        declaration->shape = &shapes->list.at[object->shape];
    return STATUS_OK;
}

/* Where no first pass has inferred a size, -disable-virtual can still use one that is given. */
static vx_reference create(const struct description *row, struct declaration *declaration)
{
    struct session *session = declaration->session;
    struct object *object = declaration->object;
    object->ref = row->create(declaration);
    if (declaration->status != STATUS_OK || vxGetStatus(object->ref) != VX_SUCCESS)
        return object->ref;

    object->type = type_of(object->ref);
    if (!object->is_virtual || object->shape < 0 || !session->settings.disable_virtual ||
        session->mode == MODE_INFER)
        return object->ref;
    struct shape *shape = &session->shapes->list.at[object->shape];
    *shape = shape_of(object->ref);
    if (!shape->is_known)
        return object->ref;
    vxReleaseReference(&object->ref);
    object->is_virtual = false;
    declaration->shape = shape;
    return row->create(declaration);
}

static enum status create_described(struct declaration *declaration)
{
    struct word keyword = declaration->keyword;
    const struct description *row = FIND_KEYWORD(keyword, "kind of object", descriptions);
    if (!row)
        return STATUS_BAD_INPUT;
    if (strstr(row->keyword, "virtual") &&
        !declaration_holds(declaration, place_virtual(declaration)))
        return declaration->status;
    if (declaration->count < row->least || declaration->count > row->most)
        return fail_input(keyword.place, "%s has %d field(s); the form is %s:%s", row->keyword,
                          declaration->count, row->keyword, row->usage);

    declaration->object->ref = create(row, declaration);
    if (declaration->status != STATUS_OK)
        return declaration->status;
    return check_vx(keyword.place, vxGetStatus(declaration->object->ref), "create the object");
}

enum status create_enum(struct session *session, struct word word, vx_reference *ref)
{
    vx_enum value;
    vx_df_image format;
    bool is_format = text_to_format(word.text + 1, &format);
    enum status status = is_format ? STATUS_OK : parse_enum(word_from(word, 1), &value);
    if (status != STATUS_OK)
        return status;
    *ref = (vx_reference)(is_format ? vxCreateScalar(session->context, VX_TYPE_DF_IMAGE, &format)
                                    : vxCreateScalar(session->context, VX_TYPE_ENUM, &value));
    return check_vx(word.place, vxGetStatus(*ref), "create the enum");
}

static enum status create_object(struct session *session, struct object *object,
                                 const struct words *parts)
{
    if (parts->at[0].text[0] == '!' && parts->count == 1) {
        object->type = VX_TYPE_SCALAR;
        return create_enum(session, parts->at[0], &object->ref);
    }

    struct words fields = {0};
    enum status status = parts->count > 1 ? split_fields(parts->at[1], &fields) : STATUS_OK;
    if (status == STATUS_OK)
        status = word_is(parts->at[0], "scalar") ? substitute_all(session, &fields)
                                                 : substitute_sizes(session, &fields);
    struct declaration declaration = {
        .session = session,
        .object = object,
        .keyword = parts->at[0],
        .fields = fields.at,
        .count = fields.count,
    };
    if (status == STATUS_OK)
        status = create_described(&declaration);
    words_free(&fields);
    return status;
}

static enum status attach_suffix(struct session *session, struct object *object, struct word suffix)
{
    struct words words = {0};
    enum status status = split_fields(suffix, &words);
    if (status == STATUS_OK)
        status = attach(session, object, &words);
    words_free(&words);
    return status;
}

/* The write that -dump-data-config asks for, if it lists this kind of object. */
static enum status attach_dump(struct session *session, struct object *object, struct word keyword)
{
    const char *config = session->settings.dump_data;
    const char *kinds = config ? strchr(config, ',') : NULL;
    if (!kinds || !list_contains(kinds + 1, keyword.text) || object->is_virtual)
        return STATUS_OK;

    /* An object's name neither numbers the file nor moves it to another folder. */
    char name[NAME_MAX];
    (void)snprintf(name, sizeof name, "%s", object->name);
    for (char *at = name; (at = strpbrk(at, "%~/"));)
        *at = '_';

    struct word verb = {"write", object->place}, file = {.place = object->place};
    file.text = arena_printf(&session->arena, "%.*sdump_%04d_%s_%s%s.raw", (int)(kinds - config),
                             config, session->dump_count++, keyword.text, name,
                             object->type == VX_TYPE_PYRAMID ? "_%d" : "");
    if (!file.text)
        return fail_memory(object->place);
    struct word words[] = {verb, file};
    return attach(session, object, &(struct words){.at = words, .count = 2});
}

/* A delay or a pyramid is as many objects as it holds. */
static int64_t objects_in(vx_reference ref)
{
    int64_t slots = 1;
    if (type_of(ref) == VX_TYPE_DELAY) {
        slots = part_count(ref);
        ref = vxGetReferenceFromDelay((vx_delay)ref, 0);
    }
    return slots * (type_of(ref) == VX_TYPE_PYRAMID ? part_count(ref) : 1);
}

/* A survey wants the files of an object that is described wrongly, too. */
static enum status create_stand_in(struct session *session, struct object *object)
{
    object->ref = (vx_reference)vxCreateImage(session->context, 1, 1, VX_DF_IMAGE_U8);
    object->type = VX_TYPE_IMAGE;
    return status_from_vx(vxGetStatus(object->ref));
}

enum status declare_object(struct session *session, struct word name, struct word description)
{
    struct object *object;
    enum status status = add_object(session, name, &object);
    if (status != STATUS_OK)
        return status;

    struct words parts = {0};
    status = split_parts(description, &parts);
    if (status == STATUS_OK)
        status = create_object(session, object, &parts);
    if (status != STATUS_OK && session->mode == MODE_SURVEY && parts.count > 0)
        status = create_stand_in(session, object);
    if (status == STATUS_OK)
        status = spend(session, name.place, RESOURCE_OBJECTS, objects_in(object->ref));
    if (status == STATUS_OK)
        status = enter_reference(session, object);
    if (status == STATUS_OK) {
        label_reference(object->ref, object->name);
        for (int i = 2; i < parts.count && !session->abandoned; i++)
            status = first_failure(status, attach_suffix(session, object, parts.at[i]));
        status = first_failure(status, attach_dump(session, object, parts.at[0]));
    } else {
        object->ref = NULL;
        abandon_object(session, object);
    }
    words_free(&parts);
    return status;
}

enum status declare_type(struct session *session, struct word name, struct word layout)
{
    static const char prefix[] = "userstruct:";
    VEC_EACH(declared, session->types) {
        if (strcmp(declared->name, name.text) == 0)
            return fail_input(name.place, "the type '%s' is already declared", name.text);
    }
    if (!word_starts_with(layout, prefix))
        return fail_input(layout.place, "expected userstruct:BYTES, found '%s'", layout.text);

    int64_t size;
    enum status status =
        parse_integer(word_from(layout, strlen(prefix)), "the size", 1, RVX_MAX_DATA_BYTES, &size);
    if (status != STATUS_OK)
        return status;
    struct user_type type = {name.text, vxRegisterUserStruct(session->context, size)};
    if (type.type == VX_TYPE_INVALID)
        return check_vx(name.place, VX_FAILURE, "declare the type");
    return VEC_PUSH(session->types, type) ? STATUS_OK : fail_memory(name.place);
}
