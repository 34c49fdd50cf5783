#include "io/formats/jpeg_input.h"

#include <stdlib.h>

#include <jerror.h>

enum {
    BLOCK_BYTES = 4096,
    LOOKAHEAD_BYTES = 16, /* that libjpeg takes unasked, or that are equal to padding by chance */
};

static void do_nothing(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

static boolean fill(j_decompress_ptr jpeg)
{
    struct jpeg_input *input = (struct jpeg_input *)jpeg->src;
    if (input->size + BLOCK_BYTES > input->capacity) {
        input->capacity = 2 * input->capacity + BLOCK_BYTES;
        JOCTET *larger = realloc(input->bytes, input->capacity);
        if (larger)
            input->bytes = larger;
        else
            ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
    }
    input->manager.next_input_byte = input->bytes + input->size;
    input->manager.bytes_in_buffer =
        fread(input->bytes + input->size, 1, BLOCK_BYTES, input->stream);
    input->size += input->manager.bytes_in_buffer;
    if (input->manager.bytes_in_buffer == 0)
        ERREXIT(jpeg, JWRN_JPEG_EOF);
    return TRUE;
}

static void skip(j_decompress_ptr jpeg, long count)
{
    while (count > (long)jpeg->src->bytes_in_buffer) {
        count -= (long)jpeg->src->bytes_in_buffer;
        fill(jpeg);
    }
    jpeg->src->next_input_byte += count > 0 ? count : 0;
    jpeg->src->bytes_in_buffer -= count > 0 ? count : 0;
}

struct jpeg_input jpeg_input_from(FILE *stream)
{
    return (struct jpeg_input){
        .manager = {NULL, 0, do_nothing, fill, skip, jpeg_resync_to_restart, do_nothing},
        .stream = stream,
    };
}

/* How many equal bytes lie before `end`. */
static size_t run_before(const JOCTET *bytes, size_t end)
{
    size_t start = end;
    while (start > 0 && bytes[start - 1] == bytes[end - 1])
        start--;
    return end - start;
}

/* libjpeg counts a few zeros before a restart marker, and mentions them only at a later marker. */
static size_t zeros_before_restarts(const struct jpeg_input *input, size_t end)
{
    size_t count = 0;
    for (size_t at = input->judged + 1; at + 1 < end; at++) {
        const JOCTET *marker = input->bytes + at;
        if (marker[-1] == 0 && marker[0] == 0xff && (marker[1] & ~7) == JPEG_RST0)
            count += run_before(input->bytes, at);
    }
    return count;
}

/*
 * Corrupt data also leaves bytes over, since its scan ends too soon. Padding is one byte over and
 * over, which starts where the scan ends: if it starts earlier, it has replaced pixels.
 */
bool jpeg_input_is_padding(j_decompress_ptr jpeg, size_t count)
{
    if (jpeg->input_scan_number == 0)
        return true;
    struct jpeg_input *input = (struct jpeg_input *)jpeg->src;
    size_t end = input->manager.next_input_byte - input->bytes;
    while (end > 0 && input->bytes[end - 1] == 0xff)
        end--;
    size_t run = run_before(input->bytes, end), earlier = zeros_before_restarts(input, end);
    input->judged = end;
    return count <= run + earlier && run <= count + LOOKAHEAD_BYTES;
}

void jpeg_input_give_back(const struct jpeg_input *input)
{
    for (size_t left = input->manager.bytes_in_buffer; left > 0; left--)
        (void)ungetc(input->manager.next_input_byte[left - 1], input->stream);
}
