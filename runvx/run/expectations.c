#include "run/expectations.h"

#include "report/record.h"
#include "script/expect.h"
#include "transfer/scalar.h"

static enum status fetch(const struct operand *operand, struct place place, struct value *value)
{
    return check_vx(place, scalar_fetch(operand->scalar, value), "read the value");
}

/* Appends ": count(edges) is 812, least is 1000", and the same to a JSON array. */
static enum status list_operands(struct text *text, json_t **list,
                                 const struct expectation *expectation)
{
    VEC_EACH(operand, expectation->operands) {
        struct value value;
        enum status status = fetch(operand, expectation->site->place, &value);
        if (status != STATUS_OK)
            return status;
        text_printf(text, "%s %s is ", operand == expectation->operands.at ? ":" : ",",
                    operand->text);
        value_print(text, &value);
        record_append(list, json_pack("{so so}", "text", record_text_of(operand->text), "value",
                                      record_value(&value)));
    }
    return *list ? STATUS_OK : fail_memory(expectation->site->place);
}

static enum status note_frame(struct expectation *expectation, int frame, bool failed)
{
    struct place place = expectation->site->place;
    int count = expectation->operands.count;
    double *numbers = calloc(count + 1, sizeof *numbers);
    if (!numbers)
        return fail_memory(place);
    enum status status = STATUS_OK;
    for (int i = 0; i < count && status == STATUS_OK; i++) {
        struct value value;
        status = fetch(&expectation->operands.at[i], place, &value);
        numbers[i] = (double)value_number(&value);
    }
    if (status == STATUS_OK && !series_add(&expectation->series, frame, failed, numbers, count))
        status = fail_memory(place);
    free(numbers);
    return status;
}

static enum status report_failure(struct session *session, const struct expectation *expectation,
                                  int frame)
{
    struct place place = expectation->site->place;
    const char *expression = expectation->verdict.text;
    struct text values = {0}, line = {0}, detail = {0};
    json_t *operands = json_array();
    enum status status = list_operands(&values, &operands, expectation);
    text_printf(&line, "ERROR: expect MISMATCHED for %s with frame#%d%s", expression, frame,
                text_string(&values));
    text_printf(&detail, "'%s' does not hold in frame %d%s", expression, frame,
                text_string(&values));
    struct finding finding = {
        .line = text_string(&line),
        .detail = text_string(&detail),
        .count = 1,
        .total = 1,
        .operands = operands,
        .kind = "expect",
        .object = expression,
        .script = place.file,
        .script_line = place.line,
        .frame = frame,
    };
    if (status == STATUS_OK) {
        console_printf(&session->console, "%s\n", finding.line);
        fault_report(place,
                     session->settings.compare == COMPARE_ON ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "%s", finding.detail);
        status = transfers_add_finding(&session->transfers, &finding, place);
    }
    json_decref(operands);
    text_free(&values);
    text_free(&line);
    text_free(&detail);
    return status;
}

static enum status check(struct session *session, struct expectation *expectation, int frame,
                         bool *mismatched)
{
    if (session->settings.compare == COMPARE_OFF) {
        expectation->skipped++;
        return STATUS_OK;
    }
    struct value verdict;
    enum status status = fetch(&expectation->verdict, expectation->site->place, &verdict);
    if (status == STATUS_OK && session->settings.has_reports)
        status = note_frame(expectation, frame, value_number(&verdict) == 0);
    expectation->failed |= status != STATUS_OK;
    if (status != STATUS_OK)
        return status;

    expectation->steps++;
    if (value_number(&verdict) == 0) {
        expectation->mismatches++;
        expectation->failed |= session->settings.compare == COMPARE_ON;
        *mismatched |= session->settings.compare == COMPARE_ON;
        return report_failure(session, expectation, frame);
    }
    if (session->settings.verbose)
        console_printf(&session->console, "OK: expect MATCHED for %s with frame#%d\n",
                       expectation->verdict.text, frame);
    return STATUS_OK;
}

enum status check_expectations(struct session *session, const struct graph *graph, int frame,
                               bool *mismatched)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, session->expectations) {
        if ((*each)->site->graph == graph)
            status = first_failure(status, check(session, *each, frame, mismatched));
    }
    return status;
}

bool list_judged(const struct session *session, const struct graph *graph, struct references *list)
{
    bool is_complete = true;
    VEC_EACH(each, session->expectations) {
        if ((*each)->site->graph != graph || session->settings.compare == COMPARE_OFF)
            continue;
        is_complete &= VEC_PUSH(*list, (vx_reference)(*each)->verdict.scalar);
        VEC_EACH(operand, (*each)->operands)
            is_complete &= VEC_PUSH(*list, (vx_reference)operand->scalar);
    }
    return is_complete;
}

void summarize_expectations(struct run *run)
{
    struct session *session = &run->session;
    struct console *console = &session->console;
    VEC_EACH(each, session->expectations) {
        const struct expectation *expectation = *each;
        const char *text = expectation->verdict.text;
        session->result->comparisons += expectation->steps > 0;
        session->result->skipped_comparisons += expectation->skipped > 0;
        if (expectation->skipped > 0)
            console_printf(console, "WARNING: expect was off for %d frame(s) of %s\n",
                           expectation->skipped, text);
        if (expectation->mismatches > 0 && !expectation->failed)
            console_printf(console,
                           "WARNING: expect discarded %d mismatch(es) in %d frame(s) of %s\n",
                           expectation->mismatches, expectation->steps, text);
        else if (expectation->steps > 0 && !expectation->failed && !run->cut_short)
            console_printf(console, "OK: expect MATCHED for %d frame(s) of %s\n",
                           expectation->steps, text);
    }
}
