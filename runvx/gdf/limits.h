/* The limits on a script, which gdf(5) states. Those on one object are the library's. */
#pragma once

enum {
    STATEMENT_MAX_BYTES = 1 << 22,
    STATEMENT_MAX_WORDS = 1024,
    WORD_MAX_FIELDS = 100,
    FILE_NAME_MAX_BYTES = 4095,
    MAX_NESTED_FILES = 100,
    MAX_FRAMES = 1000000000,

    /* Of a whole run. A file counts each time that it is included. */
    RUN_MAX_BYTES = 1 << 25,
    RUN_MAX_PHRASE_BYTES = 1 << 21, /* their trees take about 100 times as much */
    RUN_MAX_WORDS = 1 << 20,
    RUN_MAX_INCLUDES = 1 << 14,
    RUN_MAX_OBJECTS = 1 << 17,
    RUN_MAX_TRANSFERS = 1 << 14,
    RUN_MAX_GRAPHS = 1 << 12,
    RUN_MAX_ERRORS = 1000,
};
