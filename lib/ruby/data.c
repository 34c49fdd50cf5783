/* OpenVX::Scalar, Array and Tensor. */
#include "base/vec.h"
#include "openvx.h"

/* Each with its letter for Array#pack. Ruby has no half float, so that is its bits. */
static const struct number_type {
    vx_enum type;
    const char *letter;
    size_t size;
} number_types[] = {
    {VX_TYPE_CHAR, "c", 1},    {VX_TYPE_INT8, "c", 1},
    {VX_TYPE_UINT8, "C", 1},   {VX_TYPE_INT16, "s", 2},
    {VX_TYPE_UINT16, "S", 2},  {VX_TYPE_INT32, "l", 4},
    {VX_TYPE_UINT32, "L", 4},  {VX_TYPE_INT64, "q", 8},
    {VX_TYPE_UINT64, "Q", 8},  {VX_TYPE_FLOAT16, "S", 2},
    {VX_TYPE_FLOAT32, "f", 4}, {VX_TYPE_FLOAT64, "d", 8},
    {VX_TYPE_ENUM, "l", 4},    {VX_TYPE_DF_IMAGE, "L", 4},
    {VX_TYPE_BOOL, "l", 4},    {VX_TYPE_SIZE, "J", sizeof(vx_size)},
};

static const struct number_type *find_number_type(vx_enum type)
{
    for (size_t i = 0; i < ARRAY_COUNT(number_types); i++) {
        if (number_types[i].type == type)
            return &number_types[i];
    }
    rb_raise(rb_eArgError, "type %#x is not a type of number", (unsigned)type);
}

/* Scalar */

static VALUE decode(const struct number_type *number, VALUE bytes)
{
    VALUE value = rb_funcall(bytes, rb_intern("unpack1"), 1, rb_str_new_cstr(number->letter));
    return number->type == VX_TYPE_BOOL ? (value == INT2FIX(0) ? Qfalse : Qtrue) : value;
}

static VALUE encode(const struct number_type *number, VALUE value)
{
    VALUE plain = number->type == VX_TYPE_BOOL ? INT2FIX(RTEST(value) ? 1 : 0) : value;
    VALUE bytes = rb_funcall(rb_ary_new_from_values(1, &plain), rb_intern("pack"), 1,
                             rb_str_new_cstr(number->letter));
    bool is_float = number->type == VX_TYPE_FLOAT32 || number->type == VX_TYPE_FLOAT64;
    if (!is_float && !RTEST(rb_equal(decode(number, bytes), value)))
        rb_raise(rb_eRangeError, "the scalar's type cannot hold %+" PRIsVALUE, value);
    return bytes;
}

static const struct number_type *scalar_number_type(VALUE self)
{
    vx_enum type;
    check_status(vxQueryScalar(unwrap(self, VX_TYPE_SCALAR), VX_SCALAR_TYPE, &type, sizeof type));
    return find_number_type(type);
}

static VALUE copy_scalar(VALUE self, VALUE bytes, vx_enum usage)
{
    check_status(vxCopyScalarWithSize(unwrap(self, VX_TYPE_SCALAR), RSTRING_LEN(bytes),
                                      RSTRING_PTR(bytes), usage, VX_MEMORY_TYPE_HOST));
    return bytes;
}

static VALUE scalar_value(VALUE self)
{
    const struct number_type *number = scalar_number_type(self);
    return decode(number, copy_scalar(self, bytes_new(number->size), VX_READ_ONLY));
}

static VALUE scalar_set_value(VALUE self, VALUE value)
{
    copy_scalar(self, encode(scalar_number_type(self), value), VX_WRITE_ONLY);
    return value;
}

static VALUE scalar_new(int argc, VALUE *argv, VALUE klass)
{
    VALUE parent, type, value;
    rb_scan_args(argc, argv, "21", &parent, &type, &value);
    vx_enum code = find_number_type(NUM2INT(type))->type;

    VALUE self = wrapper_new(klass, parent);
    wrapper_adopt(self, is_graph(parent)
                            ? vxCreateVirtualScalar(unwrap(parent, VX_TYPE_GRAPH), code)
                            : vxCreateScalar(unwrap(parent, VX_TYPE_CONTEXT), code, NULL));
    if (!NIL_P(value))
        scalar_set_value(self, value);
    return self;
}

/* Array */

static vx_size query_array(VALUE self, vx_enum attribute)
{
    vx_size value;
    check_status(vxQueryArray(unwrap(self, VX_TYPE_ARRAY), attribute, &value, sizeof value));
    return value;
}

static VALUE array_new(VALUE klass, VALUE parent, VALUE item_type, VALUE capacity)
{
    vx_enum type = NUM2INT(item_type);
    vx_size count = NUM2SIZET(capacity);
    VALUE self = wrapper_new(klass, parent);
    if (is_graph(parent))
        return wrapper_adopt(self,
                             vxCreateVirtualArray(unwrap(parent, VX_TYPE_GRAPH), type, count));
    wrapper_adopt(self, vxCreateArray(unwrap(parent, VX_TYPE_CONTEXT), type, count));
    return wrapper_weigh(self, count * query_array(self, VX_ARRAY_ITEMSIZE));
}

static VALUE array_length(VALUE self)
{
    return SIZET2NUM(query_array(self, VX_ARRAY_NUMITEMS));
}

static VALUE array_capacity(VALUE self)
{
    return SIZET2NUM(query_array(self, VX_ARRAY_CAPACITY));
}

static VALUE array_items(VALUE self)
{
    vx_size count = query_array(self, VX_ARRAY_NUMITEMS),
            size = query_array(self, VX_ARRAY_ITEMSIZE);
    VALUE items = bytes_new(count * size);
    if (count > 0)
        check_status(vxCopyArrayRange(unwrap(self, VX_TYPE_ARRAY), 0, count, size,
                                      RSTRING_PTR(items), VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return items;
}

static VALUE array_set_items(VALUE self, VALUE items)
{
    StringValue(items);
    vx_size size = query_array(self, VX_ARRAY_ITEMSIZE),
            capacity = query_array(self, VX_ARRAY_CAPACITY);
    vx_size count = size ? RSTRING_LEN(items) / size : 0;
    if (count > capacity || count * size != (size_t)RSTRING_LEN(items))
        rb_raise(rb_eArgError, "the string has %ld bytes, expected up to %zu items of %zu",
                 RSTRING_LEN(items), capacity, size);

    vx_array array = unwrap(self, VX_TYPE_ARRAY);
    check_status(vxTruncateArray(array, 0));
    if (count > 0)
        check_status(vxAddArrayItems(array, count, RSTRING_PTR(items), size));
    return items;
}

/* Tensor */

struct packing {
    vx_size rank, dims[RVX_MAX_TENSOR_DIMS], strides[RVX_MAX_TENSOR_DIMS], size;
};

static struct packing query_shape(vx_tensor tensor)
{
    struct packing packing = {0};
    check_status(
        vxQueryTensor(tensor, VX_TENSOR_NUMBER_OF_DIMS, &packing.rank, sizeof packing.rank));
    check_status(
        vxQueryTensor(tensor, VX_TENSOR_DIMS, packing.dims, packing.rank * sizeof(vx_size)));
    return packing;
}

static struct packing measure(vx_tensor tensor)
{
    vx_enum type;
    check_status(vxQueryTensor(tensor, VX_TENSOR_DATA_TYPE, &type, sizeof type));
    struct packing packing = query_shape(tensor);
    packing.size = find_number_type(type)->size;
    for (vx_size i = 0; i < packing.rank; i++) {
        packing.strides[i] = packing.size;
        packing.size *= packing.dims[i];
    }
    return packing;
}

static VALUE tensor_new(int argc, VALUE *argv, VALUE klass)
{
    VALUE parent, extents, type, fixed_point;
    rb_scan_args(argc, argv, "31", &parent, &extents, &type, &fixed_point);
    Check_Type(extents, T_ARRAY);
    vx_size rank = RARRAY_LEN(extents), dims[RVX_MAX_TENSOR_DIMS];
    if (rank > RVX_MAX_TENSOR_DIMS)
        rb_raise(rb_eArgError, "there are %zu dimensions, expected at most %d", rank,
                 RVX_MAX_TENSOR_DIMS);
    for (vx_size i = 0; i < rank; i++)
        dims[i] = NUM2SIZET(rb_ary_entry(extents, (long)i));
    vx_enum code = NUM2INT(type);
    int point = NIL_P(fixed_point) ? 0 : NUM2INT(fixed_point);
    if (point < INT8_MIN || point > INT8_MAX)
        rb_raise(rb_eRangeError, "%d is not a fixed point position", point);

    VALUE self = wrapper_new(klass, parent);
    if (is_graph(parent))
        return wrapper_adopt(
            self, vxCreateVirtualTensor(unwrap(parent, VX_TYPE_GRAPH), rank, dims, code, point));
    wrapper_adopt(self, vxCreateTensor(unwrap(parent, VX_TYPE_CONTEXT), rank, dims, code, point));
    return wrapper_weigh(self, measure(unwrap(self, VX_TYPE_TENSOR)).size);
}

static VALUE tensor_dims(VALUE self)
{
    struct packing shape = query_shape(unwrap(self, VX_TYPE_TENSOR));
    VALUE extents = rb_ary_new();
    for (vx_size i = 0; i < shape.rank; i++)
        rb_ary_push(extents, SIZET2NUM(shape.dims[i]));
    return extents;
}

static VALUE copy_tensor(VALUE self, const struct packing *packing, VALUE elements, vx_enum usage)
{
    static const vx_size start[RVX_MAX_TENSOR_DIMS];
    check_status(vxCopyTensorPatch(unwrap(self, VX_TYPE_TENSOR), packing->rank, start,
                                   packing->dims, packing->strides, RSTRING_PTR(elements), usage,
                                   VX_MEMORY_TYPE_HOST));
    return elements;
}

static VALUE tensor_elements(VALUE self)
{
    struct packing packing = measure(unwrap(self, VX_TYPE_TENSOR));
    return copy_tensor(self, &packing, bytes_new(packing.size), VX_READ_ONLY);
}

static VALUE tensor_set_elements(VALUE self, VALUE elements)
{
    StringValue(elements);
    struct packing packing = measure(unwrap(self, VX_TYPE_TENSOR));
    require_size(elements, packing.size);
    return copy_tensor(self, &packing, elements, VX_WRITE_ONLY);
}

void define_data_classes(void)
{
    VALUE scalar = define_reference_class("Scalar");
    rb_define_singleton_method(scalar, "new", scalar_new, -1);
    rb_define_method(scalar, "value", scalar_value, 0);
    rb_define_method(scalar, "value=", scalar_set_value, 1);

    VALUE array = define_reference_class("Array");
    rb_define_singleton_method(array, "new", array_new, 3);
    rb_define_method(array, "length", array_length, 0);
    rb_define_method(array, "capacity", array_capacity, 0);
    rb_define_method(array, "items", array_items, 0);
    rb_define_method(array, "items=", array_set_items, 1);

    VALUE tensor = define_reference_class("Tensor");
    rb_define_singleton_method(tensor, "new", tensor_new, -1);
    rb_define_method(tensor, "dims", tensor_dims, 0);
    rb_define_method(tensor, "elements", tensor_elements, 0);
    rb_define_method(tensor, "elements=", tensor_set_elements, 1);
}
