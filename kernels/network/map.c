#include "network/map.h"

#include "base/arith.h"

enum {
    NARROWEST_ROW = 16,
    GOOD_ROW = 64,
    ROW_LANES = 32,
};

struct map {
    struct strided inputs[MAP_MAX_INPUTS]; /* of the result's extents; no type for a number */
    int count;
    struct order order;
    struct tensor_cut cut;
};

static struct strided repeated(struct strided elements, const struct strided *model)
{
    for (int i = 0; i < STRIDED_DIMS; i++) {
        elements.strides[i] *= elements.dims[i] > 1;
        elements.dims[i] = model->dims[i];
    }
    return elements;
}

static bool repeats(const struct strided *elements)
{
    for (int i = 0; i < STRIDED_DIMS; i++) {
        if (elements->dims[i] > 1 && elements->strides[i] == 0)
            return true;
    }
    return false;
}

/* The latest to be computed is the one whose launch can still take more work. */
static void follow_input(const struct op_call *call, struct map *map)
{
    int latest = -2;
    for (int i = 0; i < map->count; i++) {
        const struct strided *input = &map->inputs[i];
        if (!input->type || repeats(input))
            continue;
        struct order order = order_in_memory(input);
        struct tensor_cut cut = op_stored_cut(call, in_order(*input, order));
        int writer = cut.parts > 0 ? call->ir->bindings.at[input->buffer].last_writer : -1;
        if (writer > latest) {
            latest = writer;
            map->order = order;
            map->cut = cut;
        }
    }
}

static bool all_have_rows(const struct map *map, int width)
{
    for (int i = 0; i < map->count; i++) {
        if (map->inputs[i].type && !strided_has_rows(map->inputs[i], width))
            return false;
    }
    return true;
}

/* Rows along which no input needs a gather, if they are long enough. */
static struct tensor_cut natural_cut(const struct map *map, const struct strided *result)
{
    int count = strided_count(result), width = 1;
    for (int i = 0; i < STRIDED_DIMS && (width < GOOD_ROW || width % ROW_LANES != 0) &&
                    all_have_rows(map, width * result->dims[i]);
         i++)
        width *= result->dims[i];
    if (width < NARROWEST_ROW || width == count)
        width = (int)min_of(count, TENSOR_ROW);
    return (struct tensor_cut){.parts = 1, .width = width, .height = (int)divide_up(count, width)};
}

struct strided map_elements(struct op_call *call, const char *formula,
                            const struct map_input *inputs, int count, struct strided model)
{
    struct map map = {.count = count, .order = logical_order};
    for (int i = 0; i < count; i++)
        map.inputs[i] = repeated(inputs[i].elements, &model);
    follow_input(call, &map);
    for (int i = 0; i < count; i++) {
        struct strided *input = &map.inputs[i];
        *input = in_order(*input, map.order);
        if (input->type && !repeats(input) && op_reads_slowly(call, *input))
            *input = strided_packed(call, *input);
    }

    struct strided result = op_scratch_in_order(call, model, map.order);
    struct strided ordered = in_order(result, map.order);
    if (map.cut.parts == 0)
        map.cut = natural_cut(&map, &ordered);
    map.cut.shape = tensor_shape_of(&ordered);

    for (int part = 0; part < map.cut.parts; part++) {
        struct operand operands[MAP_MAX_INPUTS + 1] = {0};
        for (int i = 0; i < count; i++)
            operands[i] = map.inputs[i].type
                              ? op_strided_read_part(call, map.inputs[i], &map.cut, part)
                              : inputs[i].number;
        struct strided target = ordered;
        strided_part(&target, part, map.cut.parts);
        op_strided_write(call, target, op_formula(call, formula, operands));
    }
    return result;
}

struct strided map_to(struct op_call *call, vx_enum type, const char *formula,
                      const struct map_input *inputs)
{
    int count = 0;
    while (inputs[count].elements.type || inputs[count].number.kind)
        count++;
    struct strided model = inputs->elements;
    model.type = type;
    return map_elements(call, formula, inputs, count, model);
}
