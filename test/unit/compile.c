/* The compiler's passes on graphs far larger than real ones. No device is involved. */

#include <string.h>

#include "compile/compile.h"
#include "op/expand_tensor.h"
#include "support/test.h"

enum {
    WIDTH = 640,
    HEIGHT = 480,
    GUARANTEED_ARGUMENTS = 128,
    GUARANTEED_ARGUMENT_BYTES = 1024,
};

static const struct target targets[] = {
    {.schedule = SCHEDULE_CPU, .compute_units = 2, .fuse = true, .has_pairs = false},
    {.schedule = SCHEDULE_GPU, .compute_units = 64, .fuse = true, .has_pairs = true}};

static void free_ir(void *ir)
{
    ir_free(ir);
}

static void free_plan(void *plan)
{
    plan_free(&(struct plan *){plan});
}

static struct op_call *new_call(void)
{
    struct op_call *call = scratch_alloc(sizeof *call);
    call->ir = scratch_alloc(sizeof *call->ir);
    defer(free_ir, call->ir);
    call->target = &targets[0];
    call->node = ir_add_node(call->ir, "test");
    return call;
}

static struct op_arg *new_image(int width)
{
    struct op_arg *image = scratch_alloc(sizeof *image);
    struct plane_layout layout = plane_layout(width, HEIGHT, 8);
    image->meta = (struct meta){
        .type = VX_TYPE_IMAGE, .format = VX_DF_IMAGE_U8, .width = width, .height = HEIGHT};
    image->storage[0] = (struct op_storage){image, layout.size, layout.offset, layout.stride};
    return image;
}

static struct operand blur(struct op_call *call, struct operand value)
{
    return OP_FORMULA(
        call, "sum(j = -1..1, i = -1..1, (2 - abs(i)) * (2 - abs(j)) * value[i, j]) >> 4", value);
}

static struct operand mix(struct op_call *call, struct operand a, struct operand b)
{
    return OP_FORMULA(call, "a ^ b", a, b);
}

static struct operand shift_up(struct op_call *call, struct operand count)
{
    struct operand a = op_read(call, new_image(WIDTH), 0);
    return OP_FORMULA(call, "wrap_u8(a << (count & 7))", a, count);
}

static struct op_call *chain_of_blurs(int width, int count)
{
    struct op_call *call = new_call();
    struct operand value = op_read(call, new_image(width), 0);
    for (int i = 0; i < count; i++)
        value = blur(call, value);
    op_write(call, new_image(width), &value);
    return call;
}

static struct plan *plan_of(const struct op_call *call, const struct target *target)
{
    struct diag diag = {0};
    struct plan *plan = NULL;
    if (plan_build(call->ir, target, &diag, &plan) != VX_SUCCESS)
        FAIL("%s", text_string(&diag.message));
    defer(free_plan, plan);
    return plan;
}

static void assert_arguments_fit(const struct plan *plan)
{
    static const size_t sizes[] = {
        [PLAN_ARG_BUFFER] = 8, [PLAN_ARG_LAYOUT] = sizeof(struct plan_layout), [PLAN_ARG_WORD] = 4,
        [PLAN_ARG_INT] = 4,    [PLAN_ARG_AREA] = sizeof(struct area),
    };
    VEC_EACH(launch, plan->launches) {
        size_t bytes = 0;
        VEC_EACH(arg, launch->args)
            bytes += sizes[arg->kind];
        assert_in_range(bytes, 1, GUARANTEED_ARGUMENT_BYTES);
        assert_in_range(launch->args.count, 1, GUARANTEED_ARGUMENTS);
    }
}

TEST(many_inputs_and_live_values_stay_within_the_argument_limit)
{
    enum {
        COUNT = 200
    };
    struct op_call *call = new_call();
    struct operand source = op_read(call, new_image(WIDTH), 0), values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = mix(call, source, i % 2 ? source : op_read(call, new_image(WIDTH), 0));
    for (int i = 1; i < COUNT; i++) {
        values[0] = mix(call, values[0], values[COUNT - i]);
        if (i % 3 == 0)
            op_write(call, new_image(WIDTH), &values[0]);
    }
    for (size_t i = 0; i < ARRAY_COUNT(targets); i++)
        assert_arguments_fit(plan_of(call, &targets[i]));
}

TEST(many_numbers_stay_within_the_argument_limit)
{
    struct op_call *call = new_call();
    struct operand value = op_read(call, new_image(WIDTH), 0);
    for (int i = 0; i < 100; i++)
        value = op_formula(call, "v, a, b, c, d: wrap_u8(v >= a && v <= b ? c : d)",
                           OPERANDS(value, op_int(call, i), op_int(call, i + 1),
                                    op_int(call, i + 2), op_int(call, i + 3)));
    op_write(call, new_image(WIDTH), &value);
    for (size_t i = 0; i < ARRAY_COUNT(targets); i++)
        assert_arguments_fit(plan_of(call, &targets[i]));
}

/* An upper bound, from the declarations in a strip's source. */
static long local_bytes(const char *source)
{
    const char *width = strstr(source, "#define MAX_TILE_WIDTH ");
    const char *body = strstr(source, "kernel void fused");
    long line = strtol(width + strlen("#define MAX_TILE_WIDTH "), NULL, 10) + 128, bytes = 0;
    for (const char *at = body; (at = strstr(at, " LINES(")); at++) {
        long depth = strtol(strstr(at, "_lines, ") + strlen("_lines, "), NULL, 10);
        bytes += line * depth * strtol(at + strlen(" LINES(u"), NULL, 10) / 8;
    }
    for (const char *at = body; (at = strstr(at, "REDUCTION(histogram")); at++)
        bytes += 8L * (256 + 16) * sizeof(uint32_t);
    return bytes;
}

TEST(lines_and_histograms_fit_the_least_local_memory)
{
    struct op_call *call = new_call();
    struct operand value = op_read(call, new_image(WIDTH), 0);
    for (int i = 0; i < 5; i++) {
        value = blur(call, value);
        struct operand counts =
            op_reduce(call, REDUCE_HISTOGRAM, value, (vx_rectangle_t){0, 0, WIDTH, HEIGHT});
        struct operand seen = shift_up(call, op_element(counts, 0));
        op_write(call, new_image(WIDTH), &seen);
    }
    const struct plan *plan = plan_of(call, &targets[0]);
    assert_in_range(local_bytes(plan->launches.at->source), 16 << 10, 32 << 10);
    VEC_EACH(launch, plan->launches)
        assert_in_range(local_bytes(launch->source), 0, 32 << 10);
}

TEST(so_do_the_lines_of_what_feeds_an_index_and_a_later_launch)
{
    struct op_call *call = new_call();
    struct operand table = op_plane(call, op_convert(call, op_x(1000, 1), LANE_U16));
    struct operand input = op_read(call, new_image(WIDTH), 0), wide[20], mix = input;
    for (int i = 0; i < (int)ARRAY_COUNT(wide); i++) {
        wide[i] = op_formula(call, "a, k: a * k << 32", OPERANDS(input, op_constant(i + 3)));
        mix = op_formula(call, "a, b: a ^ b", OPERANDS(mix, wide[i]));
    }
    struct operand found = OP_FORMULA(call, "wrap_u8(table[mix])", table, mix);
    struct operand counts =
        op_reduce(call, REDUCE_MOMENTS, found, (vx_rectangle_t){0, 0, WIDTH, HEIGHT});
    mix = shift_up(call, op_element(counts, 0));
    for (size_t i = 0; i < ARRAY_COUNT(wide); i++)
        mix = op_formula(call, "a, b: wrap_u8(a + (b >> 32))", OPERANDS(mix, wide[i]));
    op_write(call, new_image(WIDTH), &mix);
    const struct plan *plan = plan_of(call, &targets[0]);
    VEC_EACH(launch, plan->launches)
        assert_in_range(local_bytes(launch->source), 0, 32 << 10);
}

TEST(coordinates_wait_for_their_gather_and_are_not_stored)
{
    struct op_call *call = new_call();
    struct op_arg *blurred = new_image(WIDTH);
    struct operand value = blur(call, op_read(call, new_image(WIDTH), 0));
    op_write(call, blurred, &value);

    call->node = ir_add_node(call->ir, "warp");
    struct operand x = op_convert(call, op_x(WIDTH, HEIGHT), LANE_F32);
    struct operand y = op_convert(call, op_y(WIDTH, HEIGHT), LANE_F32);
    value = OP_MAP(call, &cl_nearest_replicated, op_plane(call, op_read(call, blurred, 0)), y, x,
                   op_constant(0));
    op_write(call, new_image(WIDTH), &value);

    const struct plan *plan = plan_of(call, &targets[0]);
    assert_int_equal(plan->launches.count, 2);
    VEC_EACH(buffer, plan->buffers)
        assert_false(buffer->is_temporary && buffer->size > 0);
}

TEST(a_long_chain_reuses_a_few_programs_and_two_temporaries)
{
    for (size_t t = 0; t < ARRAY_COUNT(targets); t++) {
        const struct plan *plan = plan_of(chain_of_blurs(WIDTH, 1000), &targets[t]);
        assert_in_range(plan->launches.count, 100, 334);
        for (int i = 1; i < plan->launches.count - 1; i++)
            assert_string_equal(plan->launches.at[i].source, plan->launches.at[0].source);

        int temporaries = 0;
        VEC_EACH(buffer, plan->buffers)
            temporaries += buffer->is_temporary && buffer->size > 0;
        assert_int_equal(temporaries, 2);
    }
}

TEST(another_size_needs_a_new_plan_but_no_new_program)
{
    struct op_call *call = chain_of_blurs(WIDTH, 2), *wider = chain_of_blurs(9001, 2);
    for (size_t t = 0; t < ARRAY_COUNT(targets); t++) {
        const struct plan *plan = plan_of(call, &targets[t]);
        assert_true(plan_serves(plan, chain_of_blurs(WIDTH, 2)->ir, &targets[t]));
        assert_false(plan_serves(plan, wider->ir, &targets[t]));
        assert_false(plan_serves(plan, call->ir, &targets[1 - t]));
        assert_string_equal(plan->launches.at[0].source,
                            plan_of(wider, &targets[t])->launches.at[0].source);
    }
}

static struct op_call *shifted_by(int shift, bool is_baked)
{
    struct op_call *call = new_call();
    struct operand narrow = shift_up(call, is_baked ? op_constant(shift) : op_int(call, shift));
    op_write(call, new_image(WIDTH), &narrow);
    return call;
}

TEST(a_word_may_change_under_a_plan_but_a_constant_may_not)
{
    const struct target *target = &targets[0];
    assert_true(
        plan_serves(plan_of(shifted_by(1, false), target), shifted_by(2, false)->ir, target));
    assert_false(
        plan_serves(plan_of(shifted_by(1, true), target), shifted_by(2, true)->ir, target));
}

/* A vector of 32 samples is loaded whole, even if only its first is inside the plane. */
TEST(repeated_decimation_reads_no_further_than_the_margin)
{
    struct op_call *call = new_call();
    struct operand value = op_read(call, new_image(WIDTH), 0);
    while (value.height > 1) {
        value = op_decimate(call, value, 2, 2, 1, 1);
        assert_in_range(32 * value.sampling.step * lane_size(value.lane), 1, PLANE_MARGIN);
    }
}

/* The column's rows start the shared loop 6 rows early, and its neighbour loads from there. */
TEST(a_tile_loads_no_row_above_the_image)
{
    struct op_call *call = new_call();
    struct operand source = op_read(call, new_image(WIDTH), 0);
    struct operand tall = OP_FORMULA(call, "sum(j = -3..3, i = -3..3, source[i, j]) // 49", source);
    struct operand both = mix(call, tall, source);
    op_write(call, new_image(WIDTH), &both);

    const struct plan_launch *launch = plan_of(call, &targets[1])->launches.at;
    assert_contains(launch->source, "if (j >= -6) {");
    const char *body = strstr(launch->source, "kernel void fused");
    assert_contains(body, "p0, CLAMPED(p0, y");
    assert_null(strstr(body, "(u8, p0, y"));
}

TEST(windows_of_bytes_work_on_pairs_only_where_the_device_has_them)
{
    struct op_call *call = chain_of_blurs(WIDTH, 2);
    struct target without = targets[1];
    without.has_pairs = false;
    assert_contains(plan_of(call, &targets[1])->launches.at->summary, "two pixels to a register");
    assert_null(strstr(plan_of(call, &without)->launches.at->source, "#define PAIRS"));
}

TEST(each_buffer_and_plane_is_added_once_in_whatever_order)
{
    enum {
        COUNT = 1000
    };
    static char objects[COUNT];
    struct ir *ir = new_call()->ir;
    for (int frame = 0; frame < 2; frame++) {
        ir_clear(ir);
        for (int i = 0; i < 2 * COUNT; i++) {
            struct ir_binding binding = {.storage = &objects[(i + frame) % COUNT]};
            assert_int_equal(ir_add_buffer(ir, (struct ir_buffer){0}, binding), i % COUNT);
        }
        for (int i = 0; i < 2 * COUNT; i++) {
            struct ir_plane plane = {.buffer = COUNT - 1 - i % COUNT};
            assert_int_equal(ir_add_plane(ir, plane), i % COUNT);
        }
    }
}

TEST(a_gather_from_a_copy_does_not_go_back_to_rows_that_span_2_gib)
{
    struct op_call *call = new_call();
    struct op_arg *region = new_image(WIDTH), *copy = new_image(WIDTH);
    region->storage[0].stride = INT32_MAX / HEIGHT + 1;
    struct operand value = op_read(call, region, 0);
    op_write(call, copy, &value);
    struct operand plane = op_plane(call, op_read(call, copy, 0));
    assert_int_equal(call->ir->planes.at[plane.index].stride, copy->storage[0].stride);
}

TEST(expanding_goes_on_harmlessly_once_memory_has_run_out)
{
    struct op_call *call = new_call();
    struct operand value = op_read(call, new_image(WIDTH), 0);
    call->ir->failed = true;
    mix(call, value, op_load(call, op_plane(call, blur(call, value))));

    struct diag diag = {0};
    struct plan *plan = NULL;
    assert_int_equal(plan_build(call->ir, &targets[0], &diag, &plan), VX_ERROR_NO_MEMORY);
    text_free(&diag.message);
}

static bool has_interior(int width, struct target target)
{
    struct plan *plan = NULL;
    struct diag diag = {0};
    assert_int_equal(plan_build(chain_of_blurs(width, 2)->ir, &target, &diag, &plan), VX_SUCCESS);
    defer(free_plan, plan);
    return strstr(strstr(plan->launches.at[0].source, "\"generated\""), "interior_end(");
}

TEST(light_work_on_a_small_grid_gets_one_path)
{
    struct target target = targets[0];
    target.small_grid = (int64_t)100 * HEIGHT;
    assert_false(has_interior(100, target));
    assert_true(has_interior(101, target));
}

/* As for a batch of 64 pictures of 224x224, with their channels last. */
TEST(a_tall_grid_stays_within_a_gpus_work_groups)
{
    struct op_call *call = new_call();
    struct operand v = op_load(call, op_scratch(call, LANE_F32, 128, 64 * 224 * 224));
    struct operand output = op_scratch(call, LANE_F32, v.width, v.height);
    call->ir->buffers.at[ir_operand_buffer(call->ir, &output)].is_transient = false;
    op_store(call, output, OP_FORMULA(call, "exp(v)", v));

    const struct plan *plan = plan_of(call, &targets[1]);
    assert_int_equal(plan->launches.count, 1);
    const struct launch_shape *shape = &plan->launches.at[0].shape;
    assert_true(shape->items[1] <= shape->group_size[1] * 65535);
}

TEST(a_tensor_can_be_written_after_memory_has_run_out)
{
    struct op_call *call = new_call();
    struct tensor_shape shape = {2, {WIDTH, HEIGHT, 1, 1, 1, 1}};
    struct strided elements = op_strided_scratch(call, VX_TYPE_FLOAT32, &shape);
    call->ir->failed = true;
    op_strided_write(call, elements, op_strided_read(call, elements, WIDTH, HEIGHT));
    assert_true(call->ir->failed);
}
