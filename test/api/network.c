/* Imported kernels. */
#include <math.h>
#include <string.h>

#include "harness/network.h"
#include "harness/object.h"

static vx_kernel import(const char *path)
{
    vx_kernel kernel = vxImportKernelFromURL(test_context(), "onnx", path);
    assert_ok(vxGetStatus((vx_reference)kernel));
    return kernel;
}

static vx_tensor holding(struct value *value)
{
    vx_reference tensor = object_create(value);
    object_write(tensor, value);
    return (vx_tensor)tensor;
}

static vx_node add_node(vx_kernel kernel, int count, const vx_tensor *tensors, vx_graph *graph)
{
    *graph = vxCreateGraph(test_context());
    vx_node node = vxCreateGenericNode(*graph, kernel);
    for (int i = 0; i < count; i++)
        assert_ok(vxSetParameterByIndex(node, i, (vx_reference)tensors[i]));
    return node;
}

/* Gives `output` what a model with one input makes of it. */
static struct value *run(const char *path, struct value *input, struct value *output)
{
    vx_graph graph;
    vx_tensor tensors[] = {holding(input), holding(output)};
    add_node(import(path), 2, tensors, &graph);
    assert_ok(vxProcessGraph(graph));
    object_read((vx_reference)tensors[1], output);
    return output;
}

TEST(only_onnx_files_are_imported)
{
    vx_context context = test_context();
    assert_not_created(vxImportKernelFromURL(context, "nnef", "m"), VX_ERROR_NOT_SUPPORTED,
                       "the only type is 'onnx'");
    assert_not_created(vxImportKernelFromURL(context, "onnx", NULL), VX_ERROR_INVALID_PARAMETERS,
                       "needs a path");
    assert_not_created(vxImportKernelFromURL(context, "onnx", temp_path("absent.onnx")),
                       VX_ERROR_INVALID_VALUE, "absent.onnx': No such file");
    import(scratch_printf("file://%s", source_path("samples/detector.onnx")));
}

TEST(parameters_describe_the_models_tensors)
{
    vx_kernel kernel =
        import(write_model("m.onnx", "input x INT8 [N,3]\ny = Neg x\noutput y", NULL));
    vx_uint32 count;
    assert_ok(vxQueryKernel(kernel, VX_KERNEL_PARAMETERS, &count, sizeof count));
    assert_int_equal(count, 2);

    vx_meta_format meta;
    vx_size dims[2];
    vx_enum type;
    assert_ok(vxQueryParameter(vxGetKernelParameterByIndex(kernel, 0), VX_PARAMETER_META_FORMAT,
                               &meta, sizeof(vx_meta_format)));
    assert_ok(vxQueryMetaFormatAttribute(meta, VX_TENSOR_DIMS, dims, sizeof dims));
    assert_ok(vxQueryMetaFormatAttribute(meta, VX_TENSOR_DATA_TYPE, &type, sizeof type));
    assert_true(dims[0] == 3 && dims[1] == 0 && type == VX_TYPE_INT8);
}

TEST(a_new_shape_in_an_input_never_runs_with_the_old_one)
{
    const char *text = "input x FLOAT [4]\ninput start INT64 [1]\nconst two INT64 [1] 2\n"
                       "end = Add start two\ny = Slice x start end\noutput y";
    struct value *x = ONNX_TENSOR(VX_TYPE_FLOAT32, 4), *start = ONNX_TENSOR(VX_TYPE_INT64, 1);
    struct value *y = ONNX_TENSOR(VX_TYPE_FLOAT32, 2);
    vx_tensor tensors[] = {holding(with_random_elements(x, &(struct rng){1})), holding(start),
                           holding(y)};
    vx_graph graph;
    add_node(import(write_model("m.onnx", text, NULL)), 3, tensors, &graph);
    for (int first = 0; first < 3; first++) {
        set_element(start, 0, first);
        object_write((vx_reference)tensors[1], start);
        assert_ok(vxProcessGraph(graph));
        object_read((vx_reference)tensors[2], y);
        assert_memory_equal(y->data, (float *)x->data + first, 2 * sizeof(float));
    }
    set_element(start, 0, 3);
    object_write((vx_reference)tensors[1], start);
    assert_refused(vxProcessGraph(graph), VX_ERROR_INVALID_DIMENSION, "but the model gives {1}");
}

TEST(a_result_is_the_same_alone_in_a_batch_and_unfused)
{
    const char *path = source_path("samples/detector.onnx");
    struct value *images = ONNX_TENSOR(VX_TYPE_FLOAT32, 3, 3, 192, 320);
    struct value *last = ONNX_TENSOR(VX_TYPE_FLOAT32, 1, 3, 192, 320);
    with_random_elements(images, &(struct rng){2});
    last->data = (float *)images->data + 2 * (ptrdiff_t)element_count(last);
    struct value *alone = run(path, last, ONNX_TENSOR(VX_TYPE_FLOAT32, 1, 7, 960));

    vx_bool fuses = vx_false_e;
    assert_ok(vxSetContextAttribute(test_context(), RVX_CONTEXT_FUSION, &fuses, sizeof fuses));
    struct value *batch = run(path, images, ONNX_TENSOR(VX_TYPE_FLOAT32, 3, 7, 960));
    size_t count = element_count(alone);
    assert_memory_equal((float *)batch->data + 2 * count, alone->data, count * sizeof(float));
}

static void check_accuracy(const char *name, double (*exact)(double), double most_ulps)
{
    enum {
        COUNT = 1 << 16
    };
    struct value *x = ONNX_TENSOR(VX_TYPE_FLOAT32, COUNT), *y = ONNX_TENSOR(VX_TYPE_FLOAT32, COUNT);
    struct rng rng = {3};
    for (int i = 0; i < COUNT; i++)
        set_element(x, i, ldexp(rng_real(&rng, -5, 5), i % 4 ? 0 : (int)rng_int(&rng, -120, 4)));
    const char *text = scratch_printf("input x FLOAT [N]\ny = %s x\noutput y", name);
    run(write_model("m.onnx", text, NULL), x, y);
    for (int i = 0; i < COUNT; i++) {
        double right = exact(element(x, i)),
               ulp = ldexp(1, ilogb(fmax(fabs(right), 0x1p-126)) - 23);
        if (!(fabs(element(y, i) - right) <= most_ulps * ulp))
            FAIL("%s of %a is %a, expected %a", name, element(x, i), element(y, i), right);
    }
}

static double softplus(double x)
{
    return log1p(exp(x));
}

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

TEST(the_functions_that_only_models_have_are_as_accurate_as_stated)
{
    check_accuracy("Erf", erf, 7);
    check_accuracy("Sigmoid", sigmoid, 3);
    check_accuracy("Softplus", softplus, 4);
}
