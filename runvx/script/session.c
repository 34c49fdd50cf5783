#include "script/session.h"

#include <VX/vx_ext_runvx.h>

#include "run/trace/tracer.h"
#include "script/attach.h"
#include "script/graph.h"

void *session_keep(struct session *session, void *block)
{
    if (block && VEC_PUSH(session->memory, block))
        return block;
    free(block);
    return NULL;
}

char *session_printf(struct session *session, const char *format, ...)
{
    struct text text = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&text, format, args);
    va_end(args);
    return session_keep(session, text_take(&text));
}

enum status session_open(struct session *session)
{
    session->transfers.findings = &session->result->findings;
    session->transfers.gallery = session->request->gallery;
    session->transfers.backlog = &session->backlog;
    enum status status = library_open(session->nowhere, &session->log, &session->context);
    if (status != STATUS_OK)
        return status;

    vx_bool fusion = !session->settings.no_fuse;
    vx_status set =
        vxSetContextAttribute(session->context, RVX_CONTEXT_FUSION, &fusion, sizeof fusion);
    status = check_vx(session->nowhere, set, "set up the context");
    if (status == STATUS_OK)
        status = tracer_open(session);
    return status == STATUS_OK ? graph_begin(session) : status;
}

void session_close(struct session *session)
{
    tracer_close(session);
    VEC_EACH(attachment, session->attachments)
        attachment_close(*attachment);
    batch_discard(&session->outputs);
    table_free(&session->known_files);
    table_free(&session->names);
    goldens_free(&session->goldens);
    VEC_EACH(graph, session->graphs)
        graph_release(*graph);
    library_close(&session->log, &session->context);

    VEC_EACH(statement, session->statements)
        statement_free(statement);
    VEC_EACH(block, session->memory)
        free(*block);
    VEC_FREE(session->attachments);
    VEC_FREE(session->transfers.list);
    VEC_FREE(session->graphs);
    VEC_FREE(session->objects);
    VEC_FREE(session->types);
    VEC_FREE(session->statements);
    VEC_FREE(session->memory);
}
