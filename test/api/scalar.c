#include "api/objects.h"

TEST(a_scalar_starts_as_zero_and_keeps_its_value)
{
    vx_scalar scalar = vxCreateScalar(test_context(), VX_TYPE_INT64, NULL);
    int64_t value = 1;
    assert_ok(vxCopyScalar(scalar, &value, VX_READ_ONLY, HOST));
    assert_int_equal(value, 0);
    assert_ok(vxCopyScalar(scalar, &(int64_t){INT64_MIN}, VX_WRITE_ONLY, HOST));
    assert_ok(vxCopyScalarWithSize(scalar, sizeof value, &value, VX_READ_ONLY, HOST));
    assert_int_equal(value, INT64_MIN);
}

TEST(memory_that_is_too_small_is_refused)
{
    assert_not_created(vxCreateScalarWithSize(test_context(), VX_TYPE_RECTANGLE, &(int){0}, 4),
                       VX_ERROR_INVALID_PARAMETERS, "has 16 bytes, but the memory only 4");
    assert_active_references(0);
}

TEST(a_scalar_holds_a_registered_struct_and_a_node_copies_it)
{
    vx_context context = test_context();
    vx_enum type = vxRegisterUserStruct(context, 21);
    vx_scalar from = vxCreateScalarWithSize(context, type, "twenty bytes and one", 21);
    vx_scalar to = vxCreateScalarWithSize(context, type, NULL, 21);
    vx_graph graph = vxCreateGraph(context);
    vx_reference between = (vx_reference)vxCreateVirtualScalar(graph, type);
    vxCopyNode(graph, (vx_reference)from, between);
    vxCopyNode(graph, between, (vx_reference)to);
    assert_ok(vxProcessGraph(graph));

    char text[21];
    assert_ok(vxCopyScalarWithSize(to, sizeof text, text, VX_READ_ONLY, HOST));
    assert_string_equal(text, "twenty bytes and one");
}
