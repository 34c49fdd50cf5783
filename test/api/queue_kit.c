#include "api/queue_kit.h"

#include <semaphore.h>

struct line line_create(void)
{
    struct line line = {.graph = kit_graph()};
    for (int i = 0; i < POOL; i++) {
        line.in[i] = kit_image(10 * (i + 1));
        line.out[i] = kit_image(0);
    }
    return line;
}

vx_status line_configure(struct line *line, vx_enum mode)
{
    vx_graph_parameter_queue_params_t lists[] = {{IN, POOL, (vx_reference *)line->in},
                                                 {OUT, POOL, (vx_reference *)line->out}};
    return vxSetGraphScheduleConfig(line->graph, mode, 2, lists);
}

void line_open(struct line *line, vx_enum mode)
{
    assert_ok(line_configure(line, mode));
    assert_ok(vxVerifyGraph(line->graph));
}

void line_send(const struct line *line, int index)
{
    assert_ok(enqueue(line->graph, IN, line->in[index]));
    assert_ok(enqueue(line->graph, OUT, line->out[index]));
}

void line_receive(const struct line *line, int index, vx_status status)
{
    for (int port = IN; port <= OUT; port++) {
        vx_reference found;
        vx_uint32 count;
        assert_status(vxGraphParameterDequeueDoneRef(line->graph, port, &found, 1, &count), status);
        assert_int_equal(count, 1);
        assert_ptr_equal(found, (port == IN ? line->in : line->out)[index]);
    }
}

vx_status enqueue(vx_graph graph, vx_uint32 index, void *object)
{
    return vxGraphParameterEnqueueReadyRef(graph, index, &(vx_reference){object}, 1);
}

vx_uint32 count_done(vx_graph graph, vx_uint32 index)
{
    vx_uint32 count;
    assert_ok(vxGraphParameterCheckDoneRef(graph, index, &count));
    return count;
}

vx_uint32 enqueue_count(void *object)
{
    vx_uint32 count;
    assert_ok(vxQueryReference(object, VX_REFERENCE_ENQUEUE_COUNT, &count, sizeof count));
    return count;
}

vx_enum graph_state(vx_graph graph)
{
    vx_enum state;
    assert_ok(vxQueryGraph(graph, VX_GRAPH_STATE, &state, sizeof state));
    return state;
}

void set_timeout(vx_graph graph, vx_uint32 milliseconds)
{
    assert_ok(vxSetGraphAttribute(graph, VX_GRAPH_TIMEOUT, &milliseconds, sizeof milliseconds));
}

static sem_t allowed, arrived;

static vx_status pass_gate(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    sem_post(&arrived);
    sem_wait(&allowed);
    return kit_value((vx_image)parameters[0]) == POISON ? VX_ERROR_INVALID_VALUE
                                                        : kit_increment(node, parameters, count);
}

static void open_for_good(void *unused)
{
    (void)unused;
    gate_open(1000);
}

vx_kernel gated_kernel(void)
{
    vx_enum id;
    assert_ok(vxAllocateUserKernelId(test_context(), &id));
    sem_init(&allowed, 0, 0);
    sem_init(&arrived, 0, 0);
    defer(open_for_good, NULL);
    return kit_finish_kernel(
        vxAddUserKernel(test_context(), "test.gated", id, pass_gate, 2, kit_like_input, NULL, NULL),
        VX_TYPE_IMAGE);
}

void gate_open(int calls)
{
    for (int i = 0; i < calls; i++)
        sem_post(&allowed);
}

void gate_await_arrival(void)
{
    sem_wait(&arrived);
}
