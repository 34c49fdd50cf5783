#include "report/console.h"

#include <VX/vx_ext_runvx.h>

void console_begin(struct console *console)
{
    console->is_holding = true;
    console_printf(console, "runvx %s\n", RVX_VERSION);
}

void console_release(struct console *console)
{
    console->is_holding = false;
    console_printf(console, "%s", text_string(&console->held));
    text_free(&console->held);
}

/* A failed write stays in the stream's error flag, for whoever owns the stream. */
void console_printf(struct console *console, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (console->is_holding) {
        text_vprintf(&console->held, format, args);
    } else if (console->stream) {
        (void)vfprintf(console->stream, format, args);
        (void)fflush(console->stream);
    }
    va_end(args);
}

void console_prompt(struct console *console)
{
    console_release(console);
    console_printf(console, "%% ");
}

void console_echo(struct console *console, const struct words *statement)
{
    VEC_EACH(word, *statement)
        console_printf(console, "%s%s", word == statement->at ? ">>" : " ", word->text);
    console_printf(console, "\n");
}
