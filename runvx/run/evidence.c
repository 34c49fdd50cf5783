#include "run/evidence.h"

#include "report/record.h"
#include "run/diagram.h"
#include "script/expect.h"
#include "script/objects.h"

enum status note_compared_frame(struct attachment *compare, bool failed)
{
    struct transfer *transfer = &compare->transfer;
    const double values[] = {transfer->largest_error, transfer->differing_share};
    transfer->largest_error = transfer->differing_share = 0;
    bool is_well =
        !transfer->request.settings->has_reports ||
        series_add(&compare->series, transfer->frame, failed, values, ARRAY_COUNT(values));
    return is_well ? STATUS_OK : fail_memory(transfer->request.place);
}

struct check {
    const char *kind, *object;
    struct place place;
    const struct series *series;
    json_t *names, *nodes; /* owned: of the series' values, and the nodes that it judges */
};

static json_t *check_of(struct check check)
{
    const struct series *series = check.series;
    json_t *record = json_pack(
        "{ss so so si si si so so}", "kind", check.kind, "object", record_text_of(check.object),
        "script", record_text_of(check.place.file), "line", check.place.line, "frames",
        series->frames, "failed_frames", series->failed, "nodes", check.nodes, "series",
        series->failed > 0 ? series_record(series, json_incref(check.names)) : json_null());
    json_decref(check.names);
    return record;
}

static json_t *compare_of(const struct attachment *compare, const struct diagram *diagram)
{
    const struct transfer_request *request = &compare->transfer.request;
    return check_of((struct check){"compare", request->name, request->place, &compare->series,
                                   json_pack("[ss]", "largest_error", "differing_share"),
                                   diagram_writers(diagram, &compare->object->region)});
}

static json_t *expect_of(const struct session *session, const struct expectation *expectation,
                         const struct diagram *diagram)
{
    json_t *names = json_array();
    VEC_EACH(operand, expectation->operands)
        record_append(&names, record_text_of(operand->text));
    const struct object *verdict = object_of(session, (vx_reference)expectation->verdict.scalar);
    return check_of((struct check){
        "expect", expectation->verdict.text, expectation->site->place, &expectation->series, names,
        verdict ? diagram_writers(diagram, &verdict->region) : json_array()});
}

static json_t *checks_of(const struct session *session, const struct diagram *diagram)
{
    json_t *checks = json_array();
    VEC_EACH(each, session->attachments) {
        if ((*each)->series.frames > 0)
            record_append(&checks, compare_of(*each, diagram));
    }
    VEC_EACH(each, session->expectations) {
        if ((*each)->series.frames > 0)
            record_append(&checks, expect_of(session, *each, diagram));
    }
    return checks;
}

static json_t *divergence_at(json_int_t node, const char *kind, const char *layer)
{
    return node < 0 ? json_null()
                    : json_pack("{sI ss so}", "node", node, "found_by", kind, "layer",
                                record_text_of(layer));
}

/* A trace and --against see every node. The checks see only those that they judge. */
static json_t *divergence_of(const struct session *session, const struct diagram *diagram,
                             const json_t *checks)
{
    VEC_EACH(finding, session->result->findings) {
        if (finding->node)
            return divergence_at(diagram_find(diagram, finding->node), finding->kind,
                                 *finding->layer ? finding->layer : NULL);
    }
    json_int_t earliest = -1;
    const char *kind = NULL;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        const json_t *node = json_array_get(json_object_get(check, "nodes"), 0);
        bool has_failed = record_integer(check, "failed_frames") > 0;
        if (has_failed && node && (earliest < 0 || json_integer_value(node) < earliest)) {
            earliest = json_integer_value(node);
            kind = record_string(check, "kind");
        }
    }
    return divergence_at(earliest, kind, NULL);
}

enum status gather_evidence(struct session *session)
{
    struct run_result *result = session->result;
    if (!session->settings.has_reports || result->findings.count == 0)
        return STATUS_OK;
    struct diagram diagram = {0};
    if (diagram_make(&diagram, session)) {
        json_t *checks = checks_of(session, &diagram);
        result->evidence =
            json_pack("{so so so}", "checks", checks, "nodes", diagram_record(&diagram),
                      "divergence", divergence_of(session, &diagram, checks));
    }
    diagram_free(&diagram);
    return result->evidence ? STATUS_OK : fail_memory(session->nowhere);
}
