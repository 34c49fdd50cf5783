/*
 * What happened, as the JSON that docs/reports.md describes: a record for each test, and a document
 * for them all. Workers send records, and every report is made from the document. The caller owns
 * what these functions return, which is NULL if memory ran out. Times are taken in nanoseconds.
 */
#pragma once

#include <jansson.h>

#include "gdf/value.h"
#include "report/result.h"

enum {
    SCHEMA_VERSION = 1,
};

enum outcome_kind {
    OUTCOME_PASSED,
    OUTCOME_UNVERIFIED, /* it ran, but compared nothing, or not everything */
    OUTCOME_FAILED,
    OUTCOME_ERROR,
    OUTCOME_COUNT,
};

struct subject {
    const char *name;
    const char *script; /* NULL if there is none */
    int number;         /* of its pictures in the gallery */
};

json_t *record_of_run(const struct subject *subject, const struct run_result *result,
                      uint64_t time);

/* Of a run that never gave a result. */
json_t *record_of_death(const struct subject *subject, const char *reason, uint64_t time);

/*
 * Adds what was found after the run, in strings that are safe already. If the outcome is worse than
 * the record's, it takes over, with its status and reason. False if out of memory.
 */
bool record_amend(json_t *record, enum outcome_kind outcome, enum status status, const char *reason,
                  const char *messages);

/* Takes the array of records. */
json_t *document_of(json_t *records, uint64_t time);

/*
 * Any bytes as a string that is safe in JSON, in XML and on a terminal. Control characters and what
 * is not UTF-8 become \xNN, and different bytes never give the same string.
 */
json_t *record_text(const char *bytes, size_t size);

/* The same of a string, or null for NULL. */
json_t *record_text_of(const char *string);

/* A string where JSON has no such number: NaN, the infinities, and an integer from 2^53 on. */
json_t *record_number(double value);
json_t *record_value(const struct value *value);

/* Takes the item. If memory ran out, now or before, the array becomes NULL. */
void record_append(json_t **array, json_t *item);

/* The bytes that record_text made this string of. The caller frees them. */
char *record_bytes(const char *string);

/* Of a record or of the document. */
enum status record_status(const json_t *record);
double record_seconds(const json_t *record);

enum outcome_kind record_outcome(const json_t *record);
/* An error counts as a failure. */
bool record_has_failed(const json_t *record);
int record_picture_count(const json_t *record);
/* Empty if there is no such string. */
const char *record_string(const json_t *record, const char *key);
json_int_t record_integer(const json_t *record, const char *key);

/* How many of the document's tests had this outcome. */
int document_count(const json_t *document, enum outcome_kind outcome);
