#include "report/record.h"

#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>

#include "base/arith.h"
#include "base/signals.h"
#include "report/gallery.h"

enum {
    MAX_MESSAGE_BYTES = 1 << 15,
};

static const char *outcome_name(enum outcome_kind outcome)
{
    static const char *const names[OUTCOME_COUNT] = {"passed", "unverified", "failed", "error"};
    return names[outcome];
}

/* The length of the character at `at` if it may stand as it is, or else 0. */
static size_t plain_length(const char *at, size_t left)
{
    unsigned char lead = *at;
    if (lead < 0x80) {
        bool is_control = (lead < ' ' && lead != '\n' && lead != '\t') || lead == 0x7f;
        return !is_control && !(lead == '\\' && left > 1 && at[1] == 'x');
    }
    size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    json_t *valid = length <= left ? json_stringn(at, length) : NULL;
    if (!valid)
        return 0;
    json_decref(valid);
    bool is_control = lead == 0xc2 && (unsigned char)at[1] < 0xa0;
    bool is_not_xml = lead == 0xef && at[1] == '\xbf' && (unsigned char)at[2] >= 0xbe;
    return is_control || is_not_xml ? 0 : length;
}

json_t *record_text(const char *bytes, size_t size)
{
    struct text text = {0};
    for (size_t at = 0; at < size;) {
        size_t end = at;
        for (size_t length; end < size && (length = plain_length(bytes + end, size - end));)
            end += length;
        text_printf(&text, "%.*s", (int)(end - at), bytes + at);
        if (end < size)
            text_printf(&text, "\\x%02x", (unsigned char)bytes[end]);
        at = end + 1;
    }
    json_t *string = text.failed ? NULL : json_string(text_string(&text));
    text_free(&text);
    return string;
}

char *record_bytes(const char *string)
{
    struct text bytes = {0};
    while (*string) {
        bool is_escape =
            string[0] == '\\' && string[1] == 'x' && strspn(string + 2, "0123456789abcdef") >= 2;
        int byte =
            is_escape ? (int)strtol((char[]){string[2], string[3], '\0'}, NULL, 16) : *string;
        text_printf(&bytes, "%c", byte);
        string += is_escape ? 4 : 1;
    }
    return text_take(&bytes);
}

json_t *record_text_of(const char *string)
{
    return string ? record_text(string, strlen(string)) : json_null();
}

json_t *record_number(double value)
{
    if (!isfinite(value))
        return json_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    bool is_whole =
        value == trunc(value) && fabs(value) < 0x1p53 && !(value == 0 && signbit(value));
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *record_value(const struct value *value)
{
    long double number = value_number(value);
    if (value_is_real(value->type) || fabsl(number) < 0x1p53)
        return record_number((double)number);
    return json_sprintf("%.0Lf", number);
}

void record_append(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static json_int_t milliseconds_of(uint64_t time)
{
    return (json_int_t)(time / 1000000);
}

static json_t *position_of(const struct finding *finding)
{
    if (!finding->has_position)
        return json_null();
    return json_pack("{sI sI si si so so}", "x", (json_int_t)finding->x, "y",
                     (json_int_t)finding->y, "plane", finding->plane, "channel", finding->channel,
                     "expected", record_number(finding->expected), "actual",
                     record_number(finding->actual));
}

static json_t *mismatch_of(const struct finding *finding, int test)
{
    int picture = finding->picture;
    return json_pack(
        "{ss so so so si si si so sI sI so so sb so so sO? sO?}", "kind", finding->kind, "object",
        record_text_of(finding->object), "golden", record_text_of(finding->golden), "script",
        record_text_of(finding->script), "line", finding->script_line, "frame", finding->frame,
        "level", finding->level, "detail", record_text_of(finding->detail), "differing",
        (json_int_t)finding->count, "compared", (json_int_t)finding->total, "largest_error",
        record_number(finding->largest_error), "first", position_of(finding), "has_items",
        finding->has_items, "pictures",
        picture && !finding->tensor ? json_sprintf(GALLERY_STEM, test, picture) : json_null(),
        "slices",
        picture && finding->tensor ? json_sprintf(GALLERY_STEM, test, picture) : json_null(),
        "tensor", finding->tensor, "operands", finding->operands);
}

static json_t *mismatches_of(const struct findings *findings, int test)
{
    json_t *list = json_array();
    for (int i = 0; i < findings->count && i < MAX_MISMATCHES; i++)
        record_append(&list, mismatch_of(&findings->at[i], test));
    return list;
}

/* Why a run that ended well proves less than it seems to, or NULL. */
static const char *doubt_about(const struct run_result *result)
{
    if (result->findings.count > 0)
        return "its mismatches are discarded";
    if (result->goldens_changed > 0)
        return "its goldens were updated, not verified";
    if (result->skipped_comparisons > 0)
        return "a comparison is switched off";
    return result->comparisons == 0 ? "compares nothing" : NULL;
}

static json_t *reason_for(const struct run_result *result)
{
    if (result->status == STATUS_OK)
        return record_text_of(doubt_about(result));
    if (result->status == STATUS_QUIT)
        return json_string(signals_pending() ? "it was interrupted" : "the script said quit");

    const char *label = " error: ", *error = strstr(text_string(&result->faults.log), label);
    error = error ? error + strlen(label) : "it gave no reason";
    return record_text(error, strcspn(error, "\n"));
}

static enum outcome_kind outcome_of(const struct run_result *result)
{
    if (result->status == STATUS_OK)
        return doubt_about(result) ? OUTCOME_UNVERIFIED : OUTCOME_PASSED;
    return result->status == STATUS_MISMATCH ? OUTCOME_FAILED : OUTCOME_ERROR;
}

static json_t *record_with(const struct subject *subject, const struct run_result *result,
                           json_t *reason, uint64_t time)
{
    const struct text *log = &result->faults.log;
    return json_pack(
        "{so so ss so si sI si so s{si si} si so so sO? ss? sO? sO? sn sn}", "name",
        record_text_of(subject->name), "script", record_text_of(subject->script), "outcome",
        outcome_name(outcome_of(result)), "reason", reason, "exit_status", result->status,
        "milliseconds", milliseconds_of(time), "comparisons", result->comparisons,
        "default_tolerance", record_text_of(result->default_tolerance), "frames", "first",
        result->first_frame, "end", result->end_frame, "mismatch_count", result->findings.count,
        "mismatches", mismatches_of(&result->findings, subject->number), "messages",
        record_text(text_string(log), min_of(log->length, MAX_MESSAGE_BYTES)), "evidence",
        result->evidence, "unrepeatable", result->unrepeatable, "frame_times", result->frame_times,
        "speed", result->speed, "speed_verdict", "accept");
}

json_t *record_of_run(const struct subject *subject, const struct run_result *result, uint64_t time)
{
    return record_with(subject, result, reason_for(result), time);
}

json_t *record_of_death(const struct subject *subject, const char *reason, uint64_t time)
{
    struct run_result result = {.status = STATUS_SYSTEM};
    return record_with(subject, &result, record_text_of(reason), time);
}

static bool append_to(json_t *record, const char *key, const char *more)
{
    return !json_object_get(record, key) ||
           json_object_set_new(record, key,
                               json_sprintf("%s%s", record_string(record, key), more)) == 0;
}

bool record_amend(json_t *record, enum outcome_kind outcome, enum status status, const char *reason,
                  const char *messages)
{
    if (outcome > record_outcome(record) &&
        json_object_update_new(record, json_pack("{ss ss si}", "outcome", outcome_name(outcome),
                                                 "reason", reason, "exit_status", status)) != 0)
        return false;
    return append_to(record, "messages", messages) && append_to(record, "output", messages);
}

json_t *document_of(json_t *records, uint64_t time)
{
    int counts[OUTCOME_COUNT] = {0}, status = STATUS_OK;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        counts[record_outcome(record)]++;
        status = max_of(status, record_status(record));
    }
    return json_pack("{si ss si sI s{si si si si} so}", "schema", SCHEMA_VERSION, "version",
                     RVX_VERSION, "exit_status", status, "milliseconds", milliseconds_of(time),
                     "summary", "passed", counts[OUTCOME_PASSED], "unverified",
                     counts[OUTCOME_UNVERIFIED], "failed", counts[OUTCOME_FAILED], "error",
                     counts[OUTCOME_ERROR], "tests", records);
}

enum status record_status(const json_t *record)
{
    return (enum status)record_integer(record, "exit_status");
}

double record_seconds(const json_t *record)
{
    return json_number_value(json_object_get(record, "milliseconds")) / 1000;
}

enum outcome_kind record_outcome(const json_t *record)
{
    enum outcome_kind outcome = OUTCOME_PASSED;
    while (outcome < OUTCOME_ERROR &&
           strcmp(record_string(record, "outcome"), outcome_name(outcome)) != 0)
        outcome++;
    return outcome;
}

bool record_has_failed(const json_t *record)
{
    return record_outcome(record) >= OUTCOME_FAILED;
}

int record_picture_count(const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");
    int count = 0;
    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);
        count += *record_string(mismatch, "pictures") || *record_string(mismatch, "slices");
    }
    return count;
}

const char *record_string(const json_t *record, const char *key)
{
    const char *string = json_string_value(json_object_get(record, key));
    return string ? string : "";
}

json_int_t record_integer(const json_t *record, const char *key)
{
    return json_integer_value(json_object_get(record, key));
}

int document_count(const json_t *document, enum outcome_kind outcome)
{
    return (int)record_integer(json_object_get(document, "summary"), outcome_name(outcome));
}
