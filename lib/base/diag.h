/* The code that finds a fault describes it here, once; its callers pass the status up. */
#pragma once

#include <VX/vx_types.h>

#include "base/text.h"

/* A zeroed diag holds no fault. The first fault reported is the one that is kept. */
struct diag {
    vx_status status;
    struct text message;
};

void diag_report(struct diag *diag, vx_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports and evaluates to `status`. A macro, so that static analysis sees which status it is. */
#define diag_error(diag, status, ...) (diag_report(diag, status, __VA_ARGS__), (status))
#define diag_no_memory(diag)          diag_error(diag, VX_ERROR_NO_MEMORY, "out of memory")

void diag_free(struct diag *diag);
