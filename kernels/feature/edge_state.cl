/* What is known of a pixel while edges are traced. Each is a bit, to be tested a word at a time. */
enum edge_state {
    EDGE_NONE = 0,
    EDGE_WEAK = 1,   /* an edge only if it is joined to one */
    EDGE_SEED = 2,   /* weak, beside a strong pixel, and not yet followed */
    EDGE_STRONG = 4, /* an edge */
};

#define IN_EACH_BYTE(state) (0x0101010101010101ul * (state))
