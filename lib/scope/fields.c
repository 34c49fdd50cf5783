/* blobs.area, boxes.score and the like: one field of every item, as an array of numbers. */
#include <stddef.h>

#include "scope/scope.h"

#define BLOB_FIELD(name) RVX_TYPE_BLOB, #name, offsetof(rvx_blob_t, name)
#define BOX_FIELD(name)  RVX_TYPE_BOX, #name, offsetof(rvx_box_t, name)

static const struct field {
    vx_enum item_type;
    const char *name;
    size_t offset;
    int64_t most; /* that any image gives, so that products fit 64 bits; 0 for a float */
} fields[] = {
    {BLOB_FIELD(area), RVX_MAX_PIXELS},
    {BLOB_FIELD(left), RVX_MAX_SIDE},
    {BLOB_FIELD(top), RVX_MAX_SIDE},
    {BLOB_FIELD(width), RVX_MAX_SIDE},
    {BLOB_FIELD(height), RVX_MAX_SIDE},
    {BLOB_FIELD(x), 0},
    {BLOB_FIELD(y), 0},
    {BOX_FIELD(left), 0},
    {BOX_FIELD(top), 0},
    {BOX_FIELD(right), 0},
    {BOX_FIELD(bottom), 0},
    {BOX_FIELD(score), 0},
    {BOX_FIELD(label), UINT32_MAX},
    {BOX_FIELD(index), UINT32_MAX},
};

/* The array is read as a grid of words, with a row for each item. */
static void read_field(struct work *work, const struct field *field, struct value *value)
{
    struct terms *terms = work->ev.terms;
    struct object *array = value->object;
    int words = (int)(array->meta.item_size / sizeof(uint32_t)), capacity = (int)array->meta.count;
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

bool read_item_field(struct evaluator *ev, const struct syntax *member, struct value *value)
{
    const struct object *array = value->object;
    const struct field *own[ARRAY_COUNT(fields)];
    int count = 0;
    for (const struct field *field = fields; field < fields + ARRAY_COUNT(fields); field++) {
        if (field->item_type != array->meta.format)
            continue;
        own[count++] = field;
        if (strcmp(field->name, member->text) == 0) {
            read_field(work_of(ev), field, value);
            return true;
        }
    }
    struct text names = {0};
    for (int i = 0; i < count; i++)
        text_printf(&names, "%s%s",
                    i == 0          ? "it has "
                    : i < count - 1 ? ", "
                                    : " and ",
                    own[i]->name);
    eval_fail(ev, member, "'%s' has no '%s'; %s", syntax_excerpt(member->first).text, member->text,
              count ? text_string(&names) : "only an array of BLOB or BOX has fields");
    text_free(&names);
    return false;
}
