#pragma once

#include <jansson.h>
#include <stdio.h>

/* Prints a document of report/record.h as the JUnit XML that GitLab and Jenkins read. */
void print_junit(FILE *out, const json_t *document);
