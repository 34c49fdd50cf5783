/* What a run prints on standard output. Lines that callers search for keep AMD's form. */
#pragma once

#include "gdf/word.h"

struct console {
    FILE *stream; /* may be NULL */
    bool is_holding;
    struct text held;
};

/*
 * Prints the program's version. All is held back until the release, because a later statement may
 * send frames to standard output, and then these lines must go elsewhere.
 */
void console_begin(struct console *console);
void console_release(struct console *console);

void console_printf(struct console *console, const char *format, ...) PRINTF_LIKE(2, 3);
void console_prompt(struct console *console);
void console_echo(struct console *console, const struct words *statement);
