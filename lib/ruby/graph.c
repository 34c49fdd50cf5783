/* OpenVX::Graph, Kernel and Node. */
#include "openvx.h"

static VALUE kernel_class;

static VALUE graph_new(VALUE klass, VALUE context)
{
    VALUE self = wrapper_new(klass, context);
    return wrapper_adopt(self, vxCreateGraph(unwrap(context, VX_TYPE_CONTEXT)));
}

static VALUE graph_verify(VALUE self)
{
    check_status(vxVerifyGraph(unwrap(self, VX_TYPE_GRAPH)));
    return self;
}

static VALUE graph_process(VALUE self)
{
    check_status(vxProcessGraph(unwrap(self, VX_TYPE_GRAPH)));
    return self;
}

/* `key` is a name or an enum, and `parent` anything in the context. */
static VALUE find_kernel(VALUE klass, VALUE parent, VALUE key)
{
    vx_context context = vxGetContext(unwrap(parent, VX_TYPE_REFERENCE));
    VALUE self = wrapper_new(klass, parent);
    if (RB_INTEGER_TYPE_P(key))
        return wrapper_adopt(self, vxGetKernelByEnum(context, NUM2INT(key)));
    vx_kernel kernel = vxGetKernelByName(context, StringValueCStr(key));
    RB_GC_GUARD(key);
    return wrapper_adopt(self, kernel);
}

static VALUE kernel_new(VALUE klass, VALUE context, VALUE key)
{
    unwrap(context, VX_TYPE_CONTEXT);
    return find_kernel(klass, context, key);
}

static VALUE kernel_name(VALUE self)
{
    vx_char name[VX_MAX_KERNEL_NAME];
    check_status(vxQueryKernel(unwrap(self, VX_TYPE_KERNEL), VX_KERNEL_NAME, name, sizeof name));
    return rb_utf8_str_new_cstr(name);
}

static VALUE kernel_enum(VALUE self)
{
    vx_enum id;
    check_status(vxQueryKernel(unwrap(self, VX_TYPE_KERNEL), VX_KERNEL_ENUM, &id, sizeof id));
    return INT2NUM(id);
}

static vx_reference parameter_at(VALUE parameters, long index)
{
    VALUE parameter = rb_ary_entry(parameters, index);
    return NIL_P(parameter) ? NULL : unwrap(parameter, VX_TYPE_REFERENCE);
}

/* A node that is refused leaves its graph as it was. */
static VALUE node_new(VALUE klass, VALUE graph, VALUE kernel, VALUE parameters)
{
    vx_graph graph_handle = unwrap(graph, VX_TYPE_GRAPH);
    if (!RTEST(rb_obj_is_kind_of(kernel, kernel_class)))
        kernel = find_kernel(kernel_class, graph, kernel);
    Check_Type(parameters, T_ARRAY);
    for (long i = 0; i < RARRAY_LEN(parameters); i++)
        parameter_at(parameters, i); /* raises now, if ever */

    VALUE self = wrapper_new(klass, graph);
    vx_node node = vxCreateGenericNode(graph_handle, unwrap(kernel, VX_TYPE_KERNEL));
    RB_GC_GUARD(kernel);
    vx_status status = vxGetStatus((vx_reference)node);
    for (long i = 0; i < RARRAY_LEN(parameters) && status == VX_SUCCESS; i++)
        status = vxSetParameterByIndex(node, i, parameter_at(parameters, i));
    if (status != VX_SUCCESS)
        vxRemoveNode(&node);
    check_status(status);
    return wrapper_adopt(self, node);
}

void define_graph_classes(void)
{
    VALUE graph = define_reference_class("Graph");
    rb_define_singleton_method(graph, "new", graph_new, 1);
    rb_define_method(graph, "verify", graph_verify, 0);
    rb_define_method(graph, "process", graph_process, 0);

    kernel_class = define_reference_class("Kernel");
    rb_define_singleton_method(kernel_class, "new", kernel_new, 2);
    rb_define_method(kernel_class, "name", kernel_name, 0);
    rb_define_method(kernel_class, "enum", kernel_enum, 0);

    rb_define_singleton_method(define_reference_class("Node"), "new", node_new, 3);
}
