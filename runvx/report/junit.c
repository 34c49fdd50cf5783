#include "report/junit.h"

#include <string.h>

#include "report/record.h"

/* A record's strings hold only characters that XML allows. */
static void print_escaped(FILE *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            (void)fprintf(out, "&#%d;", *text);
        else
            (void)fputc(*text, out);
    }
}

static void print_attribute(FILE *out, const char *name, const char *value)
{
    (void)fprintf(out, " %s=\"", name);
    print_escaped(out, value, "<>&\"\n\t");
    (void)fputc('"', out);
}

/* `message` may be NULL. */
static void print_element(FILE *out, const char *tag, const char *message, const char *text)
{
    (void)fprintf(out, "      <%s", tag);
    if (message)
        print_attribute(out, "message", message);
    (void)fputc('>', out);
    print_escaped(out, text, "<>&");
    (void)fprintf(out, "</%s>\n", tag);
}

static void print_test(FILE *out, const json_t *record)
{
    static const char *const tags[OUTCOME_COUNT] = {
        [OUTCOME_UNVERIFIED] = "skipped", [OUTCOME_FAILED] = "failure", [OUTCOME_ERROR] = "error"};
    (void)fputs("    <testcase classname=\"runvx\"", out);
    print_attribute(out, "name", record_string(record, "name"));
    if (*record_string(record, "script"))
        print_attribute(out, "file", record_string(record, "script"));
    (void)fprintf(out, " time=\"%.3f\">\n", record_seconds(record));

    /* GitLab shows an element's text, and not its message. */
    const char *tag = tags[record_outcome(record)], *reason = record_string(record, "reason");
    const char *messages = record_string(record, "messages");
    if (tag)
        print_element(out, tag, reason, strstr(messages, reason) ? messages : reason);
    if (*record_string(record, "output"))
        print_element(out, "system-out", NULL, record_string(record, "output"));
    (void)fputs("    </testcase>\n", out);
}

void print_junit(FILE *out, const json_t *document)
{
    const json_t *tests = json_object_get(document, "tests");
    (void)fprintf(out,
                  JUNIT_OPENING " tests=\"%zu\" failures=\"%d\" errors=\"%d\" "
                                "skipped=\"%d\" time=\"%.3f\">\n",
                  json_array_size(tests), document_count(document, OUTCOME_FAILED),
                  document_count(document, OUTCOME_ERROR),
                  document_count(document, OUTCOME_UNVERIFIED), record_seconds(document));
    for (size_t i = 0; i < json_array_size(tests); i++)
        print_test(out, json_array_get(tests, i));
    (void)fputs("  </testsuite>\n</testsuites>\n", out);
}
