/* blobs.area and the like: one field of every blob, as an array of numbers. */
#include <stddef.h>

#include "scope/scope.h"

static const struct field {
    const char *name;
    size_t offset;
    int64_t most; /* that any image gives, so that products fit 64 bits; 0 for a float */
} fields[] = {
    {"area", offsetof(rvx_blob_t, area), RVX_MAX_PIXELS},
    {"left", offsetof(rvx_blob_t, left), RVX_MAX_SIDE},
    {"top", offsetof(rvx_blob_t, top), RVX_MAX_SIDE},
    {"width", offsetof(rvx_blob_t, width), RVX_MAX_SIDE},
    {"height", offsetof(rvx_blob_t, height), RVX_MAX_SIDE},
    {"x", offsetof(rvx_blob_t, x), 0},
    {"y", offsetof(rvx_blob_t, y), 0},
};

/* The array is read as a grid of words, with a row for each blob. */
static void read_field(struct work *work, const struct field *field, struct value *value)
{
    struct terms *terms = work->ev.terms;
    struct object *array = value->object;
    int words = sizeof(rvx_blob_t) / sizeof(uint32_t), capacity = (int)array->meta.count;
    struct computation_input input = {0, READ_TABLE, 0, words, capacity};
    term_id all = input_term(work, array, input, false, lane_range(LANE_U32));
    term_id word = TERM(terms, TERM_FETCH, term_grid(terms, all, words, capacity),
                        term_integer(terms, (int64_t)(field->offset / sizeof(uint32_t))),
                        term_coordinate(terms, TERM_X, capacity, 1));

    *value = (struct value){VALUE_TABLE,    1, {capacity}, .channels = 1, .length = value->length,
                            .is_list = true};
    value->terms[0] = field->most ? term_clamp(terms, word, (struct range){0, field->most})
                                  : TERM(terms, TERM_FROM_BITS, word);
    value->type = field->most ? VX_TYPE_UINT32 : 0;
}

bool read_blob_field(struct work *work, const struct syntax *member, struct value *value)
{
    const struct object *array = value->object;
    struct excerpt name = syntax_excerpt(member->first);
    if (array->meta.format != RVX_TYPE_BLOB)
        return eval_fail(&work->ev, member, "'%s' has no '%s'; only an array of BLOB has fields",
                         name.text, member->text);
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++) {
        if (strcmp(fields[i].name, member->text) == 0) {
            read_field(work, &fields[i], value);
            return true;
        }
    }
    return eval_fail(&work->ev, member,
                     "'%s' has no '%s'; it has area, left, top, width, height, x and y", name.text,
                     member->text);
}
