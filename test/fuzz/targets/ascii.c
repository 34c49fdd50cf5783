/* Data files in text: lists of items, the values of scalars and thresholds, and checksums. */
#include "fuzz/kit.h"
#include "io/frames.h"
#include "io/item_file.h"
#include "transfer/value_file.h"

#define NAME "data.txt"

static const struct item_layout layouts[] = {
    {{{"x", .type = VX_TYPE_INT32}, {"strength", .type = VX_TYPE_FLOAT32}},
     .item_size = 8,
     .capacity = 5,
     .is_variable = true},
    {{{.type = VX_TYPE_UINT16}},
     .item_size = 6,
     .capacity = 3,
     .is_variable = true,
     .text = TEXT_HEX},
    {{{.type = VX_TYPE_INT16}}, .item_size = 2, .capacity = 9, .columns = 3, .has_scale = true},
    {{{.type = VX_TYPE_INT16}},
     .item_size = 2,
     .capacity = 4,
     .is_variable = true,
     .text = TEXT_HEX},
    {{{.type = VX_TYPE_UINT8}}, .item_size = 1, .capacity = 4},
    {{{.type = VX_TYPE_FLOAT64}}, .item_size = 8, .capacity = 2},
};

static const vx_enum types[] = {
    VX_TYPE_CHAR,    VX_TYPE_INT8,     VX_TYPE_UINT32, VX_TYPE_INT64,
    VX_TYPE_UINT64,  VX_TYPE_SIZE,     VX_TYPE_BOOL,   VX_TYPE_FLOAT16,
    VX_TYPE_FLOAT32, VX_TYPE_DF_IMAGE, VX_TYPE_ENUM,   VX_TYPE_USER_STRUCT_START,
};

static void read_items(struct place place, const struct item_layout *layout)
{
    static const enum item_encoding encodings[] = {ITEMS_EITHER, ITEMS_CSV, ITEMS_BINARY};
    for (size_t i = 0; i < ARRAY_COUNT(encodings); i++) {
        struct item_file file = {.data = {.place = place, .name = NAME}, .encoding = encodings[i]};
        struct items items;
        enum status status = items_allocate(&items, layout, place);
        expect_reported(status == STATUS_OK ? items_load(&items, &file) : status, place.faults);
        items_free(&items);
    }
}

static void read_values(struct place place, vx_enum type, int per_frame)
{
    struct transfer_request request = {
        .verb = VERB_READ, .argument.text = NAME, .path = NAME, .place = place};
    struct value_file file;
    struct value values[VALUE_FILE_MAX_PER_FRAME];
    enum status status = value_file_prepare(&file, &request, type, per_frame);
    struct transfer transfer = {.state = &file, .frame = 1};
    bool ended = false;
    while (status == STATUS_OK && !ended)
        status = value_file_read(&transfer, values, &ended);
    transfer.cue = CUE_SEEK; /* and back again */
    if (status == STATUS_OK)
        status = value_file_read(&transfer, values, &ended);
    value_file_close(&file);
    expect_reported(status, place.faults);
}

static void read_checksums(struct place place)
{
    struct frames_request request = {.place = place,
                                     .pattern = NAME,
                                     .shape = {frame_format_find(VX_DF_IMAGE_U8), 1, 1, {0}},
                                     .is_golden = true,
                                     .is_checksums = true};
    struct frame_source *source;
    struct checksum checksum;
    enum status status = source_open(&source, &request);
    for (bool has_frame = true; status == STATUS_OK && has_frame;) {
        status = source_peek(source, &has_frame);
        if (status == STATUS_OK && has_frame)
            status = source_read_checksum(source, &checksum);
    }
    source_close(&source);
    expect_reported(status, place.faults);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct faults faults = {0};
    struct place place = {.faults = &faults};
    sandbox_put(NAME, data, size);
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++)
        read_items(place, &layouts[i]);
    for (size_t i = 0; i < ARRAY_COUNT(types) * VALUE_FILE_MAX_PER_FRAME; i++)
        read_values(place, types[i / VALUE_FILE_MAX_PER_FRAME], 1 + i % VALUE_FILE_MAX_PER_FRAME);
    read_checksums(place);
    return 0;
}
