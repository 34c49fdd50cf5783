#include "report/console.h"

#include <VX/vx_ext_runvx.h>

#include "gdf/constants.h"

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

void console_frame_held(struct console *console, vx_enum type, const struct transfer *compare)
{
    console_printf(console, "OK: %s %s MATCHED for %s with frame#%d of %s\n", name_of(type).text,
                   compare->kind, compare->request.name, compare->frame,
                   compare->request.argument.text);
}

void console_compare_held(struct console *console, vx_enum type, const struct transfer *compare)
{
    console_printf(console, "OK: %s %s %s for %lld frame(s) of %s\n", name_of(type).text,
                   compare->kind, compare->only_records ? "SAVED" : "MATCHED",
                   (long long)compare->steps * compare->units, compare->request.name);
}

void console_compare_discarded(struct console *console, vx_enum type,
                               const struct transfer *compare)
{
    console_printf(console, "WARNING: %s %s discarded %d mismatch(es) in %d frame(s) of %s\n",
                   name_of(type).text, compare->kind, compare->mismatches, compare->steps,
                   compare->request.name);
}

void console_compare_skipped(struct console *console, vx_enum type, const struct transfer *compare,
                             int frames)
{
    console_printf(console, "WARNING: %s %s was off for %d frame(s) of %s\n", name_of(type).text,
                   compare->kind, frames, compare->request.name);
}

void console_default_tolerance(struct console *console, vx_enum type,
                               const struct transfer *compare)
{
    console_printf(console, "NOTE: %s %s used the default tolerance %s for %s\n",
                   name_of(type).text, compare->kind, compare->request.settings->default_tolerance,
                   compare->request.name);
}
