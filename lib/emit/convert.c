/* Between the forms of a value: a plain number, lanes of any width, a mask, or a pair. */
#include "emit/code.h"

const char *mask_name(enum lane lane)
{
    int size = lane_size(lane);
    return size == 1 ? "m8" : size == 2 ? "m16" : size == 4 ? "m32" : "m64";
}

/* From `size` bytes to those of `to`, a step at a time. */
static struct snippet redeal(struct snippet value, int size, bool is_signed, enum lane to)
{
    for (; size < lane_size(to); size *= 2) {
        const char *from = size == 1 ? (is_signed ? "m8" : "u8") : (is_signed ? "s16" : "u16");
        value = snippet("deal_%s(%s)", from, value.text);
    }
    for (; size > lane_size(to); size /= 2)
        value = snippet("undeal_u%d(TO(u%d, %s))", 8 * size, 8 * size, value.text);
    return value;
}

struct snippet code_convert(const struct coder *coder, struct snippet value, enum lane from,
                            enum lane to)
{
    if (from == to || coder->is_paired)
        return value;
    if (coder->is_dealt)
        value = redeal(value, lane_size(from), from == LANE_S16, to);
    return snippet("TO(%s, %s)", lane_name(to), value.text);
}

struct snippet code_plain(struct coder *coder, int index, enum lane lane)
{
    struct snippet name = code_name(coder, index);
    const struct instruction *at = &coder->code[index];
    bool is_exactly = at->lane == lane && (at->term.op != TERM_CONSTANT || lane == LANE_F32);
    return is_exactly ? name : snippet("(%s)%s", lane_name(lane), name.text);
}

struct snippet code_mask(struct coder *coder, int index, enum lane lane)
{
    const struct instruction *at = &coder->code[index];
    struct snippet mask = code_name(coder, index);
    if (!has_lanes(at))
        return snippet("MASK(%s, %s)", mask_name(lane), mask.text);
    if (!at->is_mask)
        mask = snippet("TO(%s, %s != SPLAT(%s, 0))", mask_name(at->lane), mask.text,
                       lane_name(at->lane));
    if (lane_size(at->lane) == lane_size(lane))
        return mask;
    if (coder->is_dealt)
        mask = redeal(mask, lane_size(at->lane), true, lane);
    return snippet("TO(%s, %s)", mask_name(lane), mask.text);
}

struct snippet code_lanes(struct coder *coder, int index, enum lane lane)
{
    const struct instruction *at = &coder->code[index];
    const char *type = lane_name(lane);
    if (at->is_mask)
        return snippet("SELECT(%s, SPLAT(%s, 1), SPLAT(%s, 0))", code_mask(coder, index, lane).text,
                       type, type);
    struct snippet name = code_name(coder, index);
    if (has_lanes(at))
        return code_convert(coder, name, at->lane, lane);
    return coder->is_paired ? snippet("both_halves(%s)", name.text)
                            : snippet("SPLAT(%s, %s)", type, name.text);
}
