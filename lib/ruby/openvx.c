/* The module: its constants, its errors, and who owns what. */
#include "openvx.h"

#include <stdio.h>
#include <string.h>

static VALUE module, error_class, reference_class;

/* Errors */

/* The callback runs inside the library, where it must neither raise nor start the collector. */
static _Thread_local char logged[4 * VX_MAX_LOG_MESSAGE_LEN];

static void VX_CALLBACK on_log(vx_context context, vx_reference ref, vx_status status,
                               const vx_char *text)
{
    (void)context, (void)ref, (void)status;
    size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "%s%s", length ? "\n" : "", text);
}

void check_status(vx_status status)
{
    if (status == VX_SUCCESS) {
        logged[0] = '\0';
        return;
    }
    VALUE message =
        logged[0] ? rb_utf8_str_new_cstr(logged) : rb_sprintf("OpenVX status %d", status);
    logged[0] = '\0';
    VALUE error = rb_exc_new_str(error_class, message);
    rb_iv_set(error, "@status", INT2NUM(status));
    rb_exc_raise(error);
}

/* Wrappers */

/*
 * Releasing a context frees all that is in it, but the collector frees objects that die together
 * in any order. So every wrapper has a share in its context, and the last to go releases it.
 */
struct shared_context {
    vx_context handle;
    size_t shares;
};

struct wrapper {
    vx_reference handle; /* NULL until it is adopted */
    struct shared_context *context;
    VALUE parent;
    ssize_t bytes; /* that the collector has been told of */
};

static void wrapper_mark(void *data)
{
    rb_gc_mark_movable(((struct wrapper *)data)->parent);
}

static void wrapper_compact(void *data)
{
    struct wrapper *wrapper = data;
    wrapper->parent = rb_gc_location(wrapper->parent);
}

static void wrapper_free(void *data)
{
    struct wrapper *wrapper = data;
    struct shared_context *context = wrapper->context;
    bool has_own = context && wrapper->handle && wrapper->handle != (vx_reference)context->handle;
    if (has_own && vxReleaseReference(&wrapper->handle) != VX_SUCCESS)
        rb_bug("an OpenVX object was freed before its wrapper");
    if (context && --context->shares == 0) {
        vxReleaseContext(&context->handle);
        ruby_xfree(context);
    }
    rb_gc_adjust_memory_usage(-wrapper->bytes);
    ruby_xfree(wrapper);
}

/* Not RUBY_TYPED_FREE_IMMEDIATELY: releasing may wait for the device, or call a module's code. */
static const rb_data_type_t wrapper_type = {
    .wrap_struct_name = "OpenVX::Reference",
    .function = {.dmark = wrapper_mark, .dfree = wrapper_free, .dcompact = wrapper_compact},
};

static struct wrapper *wrapper_of(VALUE object)
{
    return rb_check_typeddata(object, &wrapper_type);
}

VALUE wrapper_new(VALUE klass, VALUE parent)
{
    struct wrapper *wrapper;
    VALUE self = TypedData_Make_Struct(klass, struct wrapper, &wrapper_type, wrapper);
    wrapper->parent = parent;
    wrapper->context = NIL_P(parent) ? ZALLOC(struct shared_context) : wrapper_of(parent)->context;
    wrapper->context->shares++;
    return self;
}

VALUE wrapper_adopt(VALUE self, void *handle)
{
    check_status(vxGetStatus(handle));
    wrapper_of(self)->handle = handle;
    return self;
}

VALUE wrapper_weigh(VALUE self, size_t bytes)
{
    wrapper_of(self)->bytes = (ssize_t)bytes;
    rb_gc_adjust_memory_usage((ssize_t)bytes);
    return self;
}

static vx_enum type_of(VALUE object)
{
    vx_enum type;
    check_status(
        vxQueryReference(wrapper_of(object)->handle, VX_REFERENCE_TYPE, &type, sizeof type));
    return type;
}

void *unwrap(VALUE object, vx_enum type)
{
    if (type != VX_TYPE_REFERENCE && type_of(object) != type)
        rb_raise(rb_eTypeError, "wrong argument type %s (expected %s)", rb_obj_classname(object),
                 type == VX_TYPE_CONTEXT ? "OpenVX::Context"
                 : type == VX_TYPE_GRAPH ? "OpenVX::Graph"
                                         : "another OpenVX class");
    return wrapper_of(object)->handle;
}

bool is_graph(VALUE parent)
{
    return type_of(parent) == VX_TYPE_GRAPH;
}

VALUE define_reference_class(const char *name)
{
    VALUE klass = rb_define_class_under(module, name, reference_class);
    rb_undef_alloc_func(klass);
    return klass;
}

VALUE bytes_new(size_t size)
{
    VALUE string = rb_str_new(NULL, (long)size);
    memset(RSTRING_PTR(string), 0, size);
    return string;
}

void require_size(VALUE string, size_t size)
{
    if ((size_t)RSTRING_LEN(string) != size)
        rb_raise(rb_eArgError, "the string has %ld bytes, expected %zu", RSTRING_LEN(string), size);
}

/* Reference and Context */

static VALUE reference_count(VALUE self)
{
    vx_uint32 count;
    check_status(vxQueryReference(unwrap(self, VX_TYPE_REFERENCE), VX_REFERENCE_COUNT, &count,
                                  sizeof count));
    return UINT2NUM(count);
}

static VALUE reference_type(VALUE self)
{
    return INT2NUM(type_of(self));
}

static VALUE context_new(VALUE klass)
{
    VALUE self = wrapper_new(klass, Qnil);
    vx_context context = wrapper_of(self)->context->handle = vxCreateContext();
    vxRegisterLogCallback(context, on_log, vx_false_e);
    return wrapper_adopt(self, context);
}

static VALUE context_references(VALUE self)
{
    vx_uint32 count;
    check_status(
        vxQueryContext(unwrap(self, VX_TYPE_CONTEXT), VX_CONTEXT_REFERENCES, &count, sizeof count));
    return UINT2NUM(count);
}

static VALUE context_load_kernels(VALUE self, VALUE name)
{
    const char *text = StringValueCStr(name);
    check_status(vxLoadKernels(unwrap(self, VX_TYPE_CONTEXT), text));
    RB_GC_GUARD(name);
    return self;
}

/* The module */

static void define_constants(void)
{
    static const struct {
        const char *name;
        vx_enum value;
    } constants[] = {
#include "ruby_constants.h"
    };
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        rb_define_const(module, constants[i].name, INT2NUM(constants[i].value));
}

void Init_openvx(void)
{
    /* Ruby never moves or frees a class or module that was defined from C. */
    module = rb_define_module("OpenVX");
    define_constants();

    error_class = rb_define_class_under(module, "Error", rb_eStandardError);
    rb_define_attr(error_class, "status", 1, 0);

    reference_class = rb_define_class_under(module, "Reference", rb_cObject);
    rb_undef_alloc_func(reference_class);
    rb_define_method(reference_class, "count", reference_count, 0);
    rb_define_method(reference_class, "type", reference_type, 0);

    VALUE context = define_reference_class("Context");
    rb_define_singleton_method(context, "new", context_new, 0);
    rb_define_method(context, "references", context_references, 0);
    rb_define_method(context, "load_kernels", context_load_kernels, 1);

    define_graph_classes();
    define_image_class();
    define_data_classes();
}
