#include "base/diag.h"

void diag_report(struct diag *diag, vx_status status, const char *format, ...)
{
    if (diag->status != VX_SUCCESS)
        return;
    diag->status = status;

    va_list args;
    va_start(args, format);
    text_vprintf(&diag->message, format, args);
    va_end(args);
}

void diag_free(struct diag *diag)
{
    text_free(&diag->message);
    diag->status = VX_SUCCESS;
}
