#pragma once

#include <jansson.h>
#include <stdio.h>

#define JUNIT_OPENING \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"runvx\""

/* Prints a document of report/record.h as the JUnit XML that GitLab and Jenkins read. */
void print_junit(FILE *out, const json_t *document);
