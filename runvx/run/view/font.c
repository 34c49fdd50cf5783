#include "run/view/font.h"

#include <ctype.h>

enum {
    COLUMNS = 3,
    ROWS = 5,
};

/* Each octal digit is a row, from the top, and its highest bit is on the left. */
static const uint16_t glyphs[128] = {
    ['0'] = 075557, ['1'] = 026227, ['2'] = 071747,  ['3'] = 071317, ['4'] = 055711,
    ['5'] = 074717, ['6'] = 074757, ['7'] = 071122,  ['8'] = 075757, ['9'] = 075717,
    ['A'] = 025755, ['B'] = 065656, ['C'] = 034443,  ['D'] = 065556, ['E'] = 074647,
    ['F'] = 074644, ['G'] = 034553, ['H'] = 055755,  ['I'] = 072227, ['J'] = 011152,
    ['K'] = 055655, ['L'] = 044447, ['M'] = 057755,  ['N'] = 065555, ['O'] = 025552,
    ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655,  ['S'] = 034216, ['T'] = 072222,
    ['U'] = 055557, ['V'] = 055552, ['W'] = 055775,  ['X'] = 055255, ['Y'] = 055222,
    ['Z'] = 071247, ['!'] = 022202, ['"'] = 055000,  ['#'] = 057575, ['$'] = 036236,
    ['%'] = 051245, ['&'] = 025273, ['\''] = 022000, ['('] = 012221, [')'] = 042224,
    ['*'] = 005250, ['+'] = 002720, [','] = 000024,  ['-'] = 000700, ['.'] = 000002,
    ['/'] = 011244, [':'] = 002020, [';'] = 002024,  ['<'] = 012421, ['='] = 007070,
    ['>'] = 042124, ['?'] = 061202, ['@'] = 025743,  ['['] = 032223, ['\\'] = 044211,
    [']'] = 062226, ['^'] = 025000, ['_'] = 000007,  ['`'] = 042000, ['{'] = 032623,
    ['|'] = 022222, ['}'] = 062326, ['~'] = 003600,
};

static bool continues_character(unsigned char byte)
{
    return (byte & 0xC0) == 0x80;
}

struct box text_box(const char *text, int64_t x, int64_t y, int dot)
{
    int64_t length = 0;
    for (; *text; text++)
        length += !continues_character(*text);
    return (struct box){x, y, (length * (COLUMNS + 1) + 1) * dot, (ROWS + 2) * dot};
}

void draw_text(struct frame *canvas, const char *text, int64_t x, int64_t y, int dot, rgb colour)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (continues_character(*at))
            continue;
        unsigned glyph = glyphs[isascii(*at) ? toupper(*at) : '?'];
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            struct box box = {x + (1 + i % COLUMNS) * dot, y + (1 + i / COLUMNS) * dot, dot, dot};
            if (glyph >> (COLUMNS * ROWS - 1 - i) & 1)
                canvas_fill(canvas, box, colour);
        }
        x += (COLUMNS + 1) * dot;
    }
}
