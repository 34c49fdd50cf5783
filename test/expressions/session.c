#include "expressions/session.h"

#include <string.h>

#include "harness/object.h"

static vx_reference find(void *user, const vx_char *name)
{
    const struct session *session = user;
    for (int i = 0; i < session->declared_count; i++)
        if (strcmp(session->declared[i].name, name) == 0)
            return session->declared[i].object;
    return NULL;
}

static void release(void *user)
{
    struct session *session = user;
    rvxReleaseScope(&session->scope);
    vxReleaseGraph(&session->graph);
    for (int i = 0; i < session->declared_count; i++)
        vxReleaseReference(&session->declared[i].object);
}

struct session *session_new(void)
{
    struct session *session = scratch_alloc(sizeof *session);
    session->graph = vxCreateGraph(test_context());
    session->scope = rvxCreateScope(test_context(), &(rvx_scope_host_t){session, .find = find});
    assert_non_null(session->scope);
    defer(release, session);
    return session;
}

struct value *new_value(struct value description)
{
    struct value *value = scratch_alloc(sizeof *value);
    *value = description;
    value_allocate(value);
    return value;
}

void session_declare(struct session *session, const char *name, struct value *value)
{
    assert_true(session->declared_count < MAX_DECLARED);
    session->declared[session->declared_count++] = (struct declared){name, object_create(value)};
}

vx_reference session_object(struct session *session, const char *name)
{
    vx_reference object = find(session, name);
    if (!object && rvxGetNamedObject(session->scope, session->graph, name, (rvx_place_t){0},
                                     vx_false_e, &object) != VX_SUCCESS)
        FAIL("'%s' has no object\n%s", name, log_text());
    return object;
}

void session_add(struct session *session, const char *statement)
{
    if (rvxAddStatement(session->scope, session->graph, statement, NULL) != VX_SUCCESS)
        FAIL("%s\n%s", statement, log_text());
}
