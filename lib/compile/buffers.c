#include "base/arith.h"
#include "compile/passes.h"

/*
 * Clearing a buffer costs as much as a launch. So a small one that must start each run as zeros is
 * laid out ZEROED_COPIES times over: all are cleared at once, and each run then uses the next.
 */
enum {
    ZEROED_COPIES = 32,
    MAX_COPIED_BYTES = 16 << 10,
    COPY_ALIGNMENT = 256,
};

/* For each of the IR's buffers. */
struct lifetime {
    int last_launch;
    int slot;      /* the plan's buffer that holds it, or -1 until it is first used */
    int busy_till; /* as a slot: the last launch that needs what it now holds */
};

static void find_last_uses(const struct plan *plan, struct lifetime *lives)
{
    for (int i = 0; i < plan->launches.count; i++) {
        VEC_EACH(arg, plan->launches.at[i].args) {
            if (arg->kind == PLAN_ARG_BUFFER)
                lives[arg->index] = (struct lifetime){.last_launch = i, .slot = -1};
        }
    }
}

static bool is_shared(const struct ir *ir, int buffer)
{
    return ir->buffers.at[buffer].is_transient && ir->buffers.at[buffer].start == START_UNDEFINED &&
           !ir->bindings.at[buffer].contents;
}

typedef VEC(int) slot_list;

/* The idle temporary nearest in size, or else the buffer's own place in the plan. */
static int choose_slot(struct ir *ir, const struct plan *plan, const struct lifetime *lives,
                       slot_list *slots, int buffer, int launch)
{
    if (!is_shared(ir, buffer))
        return buffer;

    int best = buffer;
    int64_t least_difference = INT64_MAX;
    VEC_EACH(slot, *slots) {
        int64_t difference =
            llabs((int64_t)plan->buffers.at[*slot].size - ir->buffers.at[buffer].size);
        if (lives[*slot].busy_till < launch && difference < least_difference) {
            best = *slot;
            least_difference = difference;
        }
    }
    if (best == buffer)
        ir->failed |= !VEC_PUSH(*slots, buffer);
    return best;
}

static void add_clear(struct ir *ir, struct plan *plan, int slot, int launch)
{
    struct plan_buffer *buffer = &plan->buffers.at[slot];
    if (buffer->size <= MAX_COPIED_BYTES) {
        buffer->copies = ZEROED_COPIES;
        buffer->size = round_up(buffer->size, COPY_ALIGNMENT) * ZEROED_COPIES;
    }
    ir->failed |= !VEC_PUSH(plan->launches.at[launch].clears, slot);
}

static void place_buffer(struct ir *ir, struct plan *plan, struct lifetime *lives, slot_list *slots,
                         int buffer, int launch)
{
    int slot = choose_slot(ir, plan, lives, slots, buffer, launch);
    lives[buffer].slot = slot;
    lives[slot].busy_till = lives[buffer].last_launch;
    plan->buffers.at[slot].size = max_of(plan->buffers.at[slot].size, ir->buffers.at[buffer].size);
    if (ir->buffers.at[buffer].start == START_ZEROED)
        add_clear(ir, plan, slot, launch);
    if (ir->buffers.at[buffer].start == START_AS_LEFT)
        plan->launches.at[launch].is_lasting = true;
}

void assign_buffers(struct compiler *compiler, struct plan *plan)
{
    struct ir *ir = &compiler->ir;
    VEC_EACH(buffer, ir->buffers) {
        struct plan_buffer unused = {.copies = 1, .is_temporary = buffer->is_transient};
        ir->failed |= !VEC_PUSH(plan->buffers, unused);
    }
    struct lifetime *lives = ir->failed ? NULL : calloc(ir->buffers.count + 1, sizeof *lives);
    if (!lives) {
        ir->failed = true;
        return;
    }

    slot_list slots = {0};
    find_last_uses(plan, lives);
    for (int i = 0; i < plan->launches.count; i++) {
        VEC_EACH(arg, plan->launches.at[i].args) {
            if (arg->kind != PLAN_ARG_BUFFER)
                continue;
            if (lives[arg->index].slot < 0)
                place_buffer(ir, plan, lives, &slots, arg->index, i);
            arg->index = lives[arg->index].slot;
            plan->buffers.at[arg->index].is_written |= arg->is_written;
        }
    }
    VEC_FREE(slots);
    free(lives);
    for (int i = 0, temporaries = 0; i < ir->buffers.count; i++) {
        if (plan->buffers.at[i].is_temporary && plan->buffers.at[i].size > 0)
            plan->buffers.at[i].number = temporaries++;
        plan->buffers.at[i].contents = ir->bindings.at[i].contents;
        ir->bindings.at[i].contents = NULL;
    }
}
