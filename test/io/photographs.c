/* JPEG files as cameras, phones and editors leave them. Flat blocks come through exactly. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "io/kit.h"

struct recipe {
    const char *blocks; /* the samples of each block of 8x8 pixels, in one row */
    int count;
    J_COLOR_SPACE stored;
    int marker;
    const char *segment;
    size_t segment_size;
    bool restarts;
};

struct bytes {
    uint8_t *at;
    size_t size;
};

static struct bytes make_jpeg(struct recipe recipe)
{
    int channels = recipe.stored == JCS_CMYK || recipe.stored == JCS_YCCK ? 4 : 1;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    struct bytes file = {scratch_alloc(4096), 4096};
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file.at, &file.size);
    jpeg.image_width = 8 * recipe.count;
    jpeg.image_height = 8;
    jpeg.input_components = channels;
    jpeg.in_color_space = channels == 4 ? JCS_CMYK : JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.restart_interval = recipe.restarts;
    if (recipe.stored)
        jpeg_set_colorspace(&jpeg, recipe.stored);
    jpeg_start_compress(&jpeg, TRUE);
    if (recipe.segment)
        jpeg_write_marker(&jpeg, recipe.marker, (const JOCTET *)recipe.segment,
                          recipe.segment_size);
    uint8_t *row = scratch_alloc((size_t)jpeg.image_width * channels);
    for (int i = 0; i < 8 * recipe.count * channels; i++)
        row[i] = recipe.blocks[i / channels / 8 * channels + i % channels];
    for (int y = 0; y < 8; y++)
        jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return file;
}

static struct bytes grey(const char *blocks)
{
    return make_jpeg((struct recipe){blocks, .count = strlen(blocks)});
}

static struct bytes with_segment(const char *blocks, int number, const char *segment, size_t size)
{
    return make_jpeg(
        (struct recipe){blocks, strlen(blocks), 0, JPEG_APP0 + number, segment, size, false});
}

static struct bytes insert(struct bytes file, size_t at, const void *bytes, size_t size)
{
    uint8_t *longer = scratch_alloc(file.size + size);
    memcpy(longer, file.at, at);
    memcpy(longer + at, bytes, size);
    memcpy(longer + at + size, file.at + at, file.size - at);
    return (struct bytes){longer, file.size + size};
}

static struct bytes join(struct bytes first, struct bytes second)
{
    return insert(first, first.size, second.at, second.size);
}

static struct frames_request *request_of(struct bytes file, const char *fourcc, int width,
                                         int height)
{
    write_file("a.jpg", file.at, file.size);
    struct frames_request *request = request_for("a.jpg", fourcc, width, height);
    request->no_resize = true;
    return request;
}

/* Every frame is two blocks side by side, or one above the other. */
static void assert_blocks(struct bytes file, bool is_tall, const char *blocks)
{
    size_t size = 64 * strlen(blocks);
    uint8_t *pixels = scratch_alloc(size);
    for (size_t i = 0; i < size; i++)
        pixels[i] = blocks[is_tall ? i / 64 : i / 128 * 2 + i / 8 % 2];
    assert_loads(request_of(file, "U008", is_tall ? 8 : 16, is_tall ? 16 : 8), pixels, size);
}

#define LITTLE_EXIF(turn) \
    BYTES("Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0" turn "\0\0\0\0\0\0\0")
#define BIG_EXIF(turn) BYTES("Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0" turn "\0\0\0\0\0\0")
#define INDEX_OF_TWO   BYTES("MPF\0MM\0*\0\0\0\x08\0\1\xb0\1\0\4\0\0\0\1\0\0\0\2\0\0\0\0")

TEST(a_photograph_is_read_upright)
{
    assert_blocks(with_segment("ab", 1, LITTLE_EXIF("\1")), false, "ab");
    assert_blocks(with_segment("ab", 1, BIG_EXIF("\3")), false, "ba");
    assert_blocks(with_segment("ab", 1, LITTLE_EXIF("\6")), true, "ab");
    assert_blocks(with_segment("ab", 1, BIG_EXIF("\x08")), true, "ba");
    assert_blocks(with_segment("ab", 1, BIG_EXIF("\x09")), false, "ab");
    assert_blocks(with_segment("ab", 1, BYTES("Exif\0\0junk")), false, "ab");
}

TEST(inks_are_stored_inverted)
{
    uint8_t rgb[3 * 64];
    for (size_t i = 0; i < sizeof rgb; i++)
        rgb[i] = (uint8_t[]){153, 0, 102}[i % 3];
    struct bytes file = make_jpeg((struct recipe){"\xff\0\xaa\x99", 1, .stored = JCS_CMYK});
    assert_loads(request_of(file, "RGB2", 8, 8), rgb, sizeof rgb);

    memset(rgb, 102, sizeof rgb);
    file = make_jpeg((struct recipe){"\xaa\xaa\xaa\x99", 1, .stored = JCS_YCCK});
    assert_loads(request_of(file, "RGB2", 8, 8), rgb, sizeof rgb);
}

TEST(padding_is_harmless_wherever_it_is)
{
    static const uint8_t zeros[5000];
    struct bytes file = make_jpeg((struct recipe){"ab", 2, .restarts = true});
    size_t restart = (uint8_t *)memmem(file.at, file.size, "\xff\xd0", 2) - file.at;
    static const size_t counts[] = {1, 5, 9, sizeof zeros};
    for (size_t i = 0; i < ARRAY_COUNT(counts); i++) {
        const size_t places[] = {2, restart, file.size - 2, file.size};
        for (size_t j = 0; j < ARRAY_COUNT(places); j++)
            assert_blocks(insert(file, places[j], zeros, counts[i]), false, "ab");
    }
    assert_blocks(insert(file, file.size, BYTES("remark\xff\xd8\xff BM P5\n")), false, "ab");
}

TEST(spare_bytes_that_may_be_pixels_are_damage)
{
    struct bytes file = grey("ab");
    assert_load_fails(request_of(insert(file, file.size - 2, BYTES("the scan went on for longer")),
                                 "U008", 16, 8),
                      STATUS_BAD_INPUT, "extraneous bytes");

    /* Zeros in place of the scan decode as a pattern, and some are left over. */
    size_t scan = (uint8_t *)memmem(file.at, file.size, "\xff\xda", 2) - file.at + 10;
    file = insert(file, scan, scratch_alloc(200), 200);
    memset(file.at + scan, 0, file.size - scan - 2);
    assert_load_fails(request_of(file, "U008", 16, 8), STATUS_BAD_INPUT, "extraneous bytes");
}

TEST(what_a_phone_appends_is_no_frame_but_another_photograph_is)
{
    struct bytes indexed = join(with_segment("ab", 2, INDEX_OF_TWO), grey("yz"));
    struct bytes shot = with_segment("ab", 1, BIG_EXIF("\1"));
    assert_blocks(indexed, false, "ab");
    assert_blocks(join(shot, grey("t")), false, "ab");
    assert_blocks(join(insert(shot, shot.size, BYTES("maker")), grey("yz")), false, "ab");

    assert_blocks(join(grey("ab"), grey("cd")), false, "abcd");
    assert_blocks(join(indexed, indexed), false, "abab");
    assert_blocks(join(join(shot, grey("t")), grey("cd")), false, "abcd");
    assert_load_fails(request_of(join(grey("ab"), grey("t")), "U008", 16, 8), STATUS_BAD_INPUT,
                      "is 8x8");
}
