#include "onnx/gaps.h"

enum {
    LISTED_NODES = 4
};

void make_printable(char *text)
{
    for (; text && *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            *text = '?';
    }
}

void gaps_add(struct gaps *gaps, const char *node, const char *format, ...)
{
    struct text what = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&what, format, args);
    va_end(args);
    make_printable(what.chars);
    struct gap *gap = gaps->list, *end = gaps->list + gaps->count;
    while (gap < end && strcmp(text_string(&gap->what), text_string(&what)) != 0)
        gap++;
    if (gap == end && gaps->count < MAX_GAPS)
        gaps->list[gaps->count++].what = what;
    else
        text_free(&what);

    if (gap == gaps->list + MAX_GAPS)
        gaps->unlisted++;
    else if (node && gap->node_count++ < LISTED_NODES)
        text_printf(&gap->nodes, "%s'%.200s'", gap->node_count > 1 ? ", " : "", node);
}

static void print_gap(const struct gap *gap, struct text *lines)
{
    text_printf(lines, "\n  %.500s", text_string(&gap->what));
    if (gap->node_count == 0)
        return;
    text_printf(lines, " (node%s %s", gap->node_count > 1 ? "s" : "", text_string(&gap->nodes));
    if (gap->node_count > LISTED_NODES)
        text_printf(lines, " and %d more", gap->node_count - LISTED_NODES);
    text_printf(lines, ")");
}

vx_status gaps_report(struct gaps *gaps, const char *path, struct diag *diag)
{
    struct text lines = {0};
    for (struct gap *gap = gaps->list; gap < gaps->list + gaps->count; gap++) {
        print_gap(gap, &lines);
        text_free(&gap->what);
        text_free(&gap->nodes);
    }
    if (gaps->unlisted > 0)
        text_printf(&lines, "\n  and %d more", gaps->unlisted);
    if (gaps->count > 0)
        diag_report(diag, VX_ERROR_NOT_SUPPORTED, "'%s' cannot run:%s", path, text_string(&lines));
    text_free(&lines);
    *gaps = (struct gaps){0};
    return diag->status;
}
