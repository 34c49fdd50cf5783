/* Between the forms of a value: a plain number, lanes of any width, a mask, or a pair. */
#include "emit/code.h"

const char *mask_name(enum lane lane)
{
    int size = lane_size(lane);
    return size == 1 ? "m8" : size == 2 ? "m16" : size == 4 ? "m32" : "m64";
}

/* From `size` bytes to those of `to`, a step at a time. */
static struct snippet redeal(const struct coder *coder, struct snippet value, int size,
                             bool is_signed, enum lane to)
{
    if (!code_is_dealt(coder))
        return value;
    for (; size < lane_size(to); size *= 2) {
        const char *from = size == 1 ? (is_signed ? "m8" : "u8") : (is_signed ? "s16" : "u16");
        value = size < coder->ordered_size
                    ? snippet("TO(%s, %s)", is_signed ? "s16" : "u16", value.text)
                    : snippet("deal_%s(%s)", from, value.text);
    }
    for (; size > lane_size(to) && size > coder->ordered_size; size /= 2)
        value = snippet("undeal_u%d(TO(u%d, %s))", 8 * size, 8 * size, value.text);
    return value;
}

struct snippet code_convert(const struct coder *coder, struct snippet value, enum lane from,
                            enum lane to)
{
    if (from == to || coder->is_paired)
        return value;
    if (from == LANE_S32 && to == LANE_S64)
        return snippet("widen(%s)", value.text);
    value = redeal(coder, value, lane_size(from), from == LANE_S16, to);
    return snippet("TO(%s, %s)", lane_name(to), value.text);
}

struct snippet code_plain(struct coder *coder, int index, enum lane lane)
{
    struct snippet name = code_name(coder, index);
    const struct instruction *at = &coder->code[index];
    if (at->lane == LANE_S32 && lane == LANE_S64 && at->term.op != TERM_CONSTANT)
        return snippet("plain_widen(%s)", name.text);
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
    mask = redeal(coder, mask, lane_size(at->lane), true, lane);
    return snippet("TO(%s, %s)", mask_name(lane), mask.text);
}

/*
 * Away from the edges, a tap's even lanes are the odd ones of the tap before it, and its odd lanes
 * the even ones of the next. So every other tap in a row of bytes is widened for nothing. This
 * finds the window that has a byte at such a place, and that place; or -1.
 */
static int window_round(const struct coder *coder, const struct instruction *at, int *place)
{
    bool is_tap = at->term.op == TERM_TAP;
    if (coder->ordered_size > 1 || coder->emitter->is_edge || at->operand < 0 ||
        at->lane != LANE_U8)
        return -1;
    const struct operand *own = &coder->operands[at->operand];
    for (int i = 0; i < coder->operand_count && own->lane == LANE_U8; i++) {
        struct operand other = coder->operands[i];
        struct window window = other.window;
        other.window = own->window;
        other.home = own->home;
        if (window.width < 3 ||
            (is_tap ? i != at->operand : memcmp(&other, own, sizeof other) != 0))
            continue;
        int column = window.width / 2 + (int)coder->code[at->term.args[1]].term.value;
        *place =
            (window.height / 2 + (int)coder->code[at->term.args[2]].term.value) * window.width +
            column;
        return column % 2 ? i : -1;
    }
    return -1;
}

/* What an instruction clamps to exactly the range of `lane`, if that is signed and narrow; or 0. */
static int saturated_in(const struct coder *coder, const struct instruction *at, enum lane lane)
{
    struct range bounds = lane_range(lane);
    int index = 0;
    for (enum term_op op = TERM_MIN; op <= TERM_MAX && has_lanes(at) && !at->term.is_float; op++) {
        const struct term *bound = &coder->code[at->term.args[1]].term;
        if (at->term.op == op && bound->op == TERM_CONSTANT &&
            bound->value == (op == TERM_MIN ? bounds.high : bounds.low)) {
            index = at->term.args[0];
            at = &coder->code[index];
        }
    }
    enum lane from = lane_size(at->lane) == 2 ? LANE_S16 : LANE_S32;
    return lane_size(at->lane) > lane_size(lane) && range_within(at->term.range, lane_range(from))
               ? index
               : 0;
}

/* Vector units saturate as they narrow, but a driver cannot see that through dealt lanes. */
static struct snippet saturate(struct coder *coder, int index, enum lane lane)
{
    bool is_short = range_within(coder->code[index].term.range, lane_range(LANE_S16));
    struct snippet value = code_lanes(coder, index, is_short ? LANE_S16 : LANE_S32);
    if (!is_short)
        value = snippet("undeal_sat_s16(%s)", value.text);
    if (lane != LANE_U8)
        return value;
    return snippet("%ssat_u8(%s)", coder->ordered_size == 1 ? "undeal_" : "", value.text);
}

struct snippet code_lanes(struct coder *coder, int index, enum lane lane)
{
    const struct instruction *at = &coder->code[index];
    const char *type = lane_name(lane);
    if (at->is_mask)
        return snippet("SELECT(%s, SPLAT(%s, 1), SPLAT(%s, 0))", code_mask(coder, index, lane).text,
                       type, type);
    bool may_saturate = code_is_dealt(coder) && (lane == LANE_U8 || lane == LANE_S16) &&
                        range_within(at->term.range, lane_range(lane));
    if (may_saturate && saturated_in(coder, at, lane))
        return saturate(coder, saturated_in(coder, at, lane), lane);
    int place, window = lane == LANE_U8 ? -1 : window_round(coder, at, &place);
    if (window >= 0) {
        struct snippet taps = code_window(coder, window);
        return code_convert(coder, snippet("DEAL_BETWEEN(%s, %d)", taps.text, place), LANE_U16,
                            lane);
    }
    struct snippet name = code_name(coder, index);
    if (has_lanes(at))
        return code_convert(coder, name, at->lane, lane);
    if (lane == LANE_S64)
        name = code_plain(coder, index, lane);
    return coder->is_paired ? snippet("both_halves(%s)", name.text)
                            : snippet("SPLAT(%s, %s)", type, name.text);
}
