/* Animated PNG and WebP, put together chunk by chunk, and pictures that follow one another. */
#include <string.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <zlib.h>

#include "io/kit.h"
#include "io/png_kit.h"

enum {
    KEEP,
    CLEAR,
    UNDO,
};

static uint8_t number; /* of the next chunk of the animation */

static FILE *begin_apng(int colour_type, uint8_t frames)
{
    FILE *file = begin_png(2, 1, colour_type);
    put_chunk(file, "acTL", (uint8_t[8]){[3] = frames}, 8);
    number = 0;
    return file;
}

static void put_control(FILE *file, uint8_t x, uint8_t width, uint8_t dispose, bool blends)
{
    put_chunk(
        file, "fcTL",
        (uint8_t[26]){[3] = number++, [7] = width, [11] = 1, [15] = x, [24] = dispose, blends}, 26);
}

/* The row starts with the number of its filter. */
static void put_row(FILE *file, const char *name, const void *row, size_t size)
{
    bool is_numbered = strcmp(name, "fdAT") == 0;
    uint8_t data[64] = {[3] = number};
    uLongf packed = sizeof data - 4;
    assert_int_equal(compress(data + 4, &packed, row, size), Z_OK);
    put_chunk(file, name, is_numbered ? data : data + 4, is_numbered ? packed + 4 : packed);
    number += is_numbered;
}

static void end_apng(FILE *file)
{
    put_chunk(file, "IEND", "", 0);
    assert_int_equal(fclose(file), 0);
}

TEST(png_frames_are_blended_and_disposed_of)
{
    FILE *file = begin_apng(4, 5);
    put_control(file, 0, 2, KEEP, false);
    put_row(file, "IDAT", BYTES("\0\x64\xff\x0a\x33"));
    put_control(file, 0, 2, UNDO, true);
    put_row(file, "fdAT", BYTES("\0\xc8\x33\x64\x33"));
    put_control(file, 1, 1, CLEAR, false);
    put_row(file, "fdAT", BYTES("\0\7\1"));
    put_control(file, 0, 1, KEEP, true);
    put_row(file, "fdAT", BYTES("\0\7\0"));
    put_control(file, 1, 1, KEEP, true);
    put_row(file, "fdAT", BYTES("\0\7\x80"));
    end_apng(file);

    /* A fifth over a fifth covers 9/25, of which the upper has 5 parts and the lower 4. */
    static const uint8_t frames[][8] = {
        {100, 100, 100, 255, 10, 10, 10, 51}, {120, 120, 120, 255, 60, 60, 60, 92},
        {100, 100, 100, 255, 7, 7, 7, 1},     {100, 100, 100, 255, 0, 0, 0, 0},
        {100, 100, 100, 255, 7, 7, 7, 128},
    };
    assert_loads(request_for("a.png", "RGBA", 2, 1), frames, sizeof frames);
}

TEST(a_default_image_may_be_outside_the_animation)
{
    FILE *file = begin_apng(3, 2);
    put_chunk(file, "PLTE", BYTES("aaabbbccc"));
    put_row(file, "IDAT", BYTES("\0\0\0"));
    put_control(file, 0, 2, CLEAR, false);
    put_row(file, "fdAT", BYTES("\0\1\2"));
    put_control(file, 0, 1, KEEP, false);
    put_row(file, "fdAT", BYTES("\0\2"));
    end_apng(file);
    assert_loads(request_for("a.png", "RGBA", 2, 1), BYTES("bbb\xff"
                                                           "ccc\xff"
                                                           "ccc\xff\0\0\0\0"));
}

TEST(an_animation_that_does_not_add_up_is_damaged)
{
    static const char *const faults[] = {"not as many frames", "out of order", "is not valid"};
    for (int i = 0; i < 3; i++) {
        FILE *file = begin_apng(0, i == 0 ? 3 : 2);
        put_control(file, 0, 2, KEEP, false);
        put_row(file, "IDAT", BYTES("\0ab"));
        number += i == 1;
        put_control(file, i == 2, 2, KEEP, false);
        put_row(file, "fdAT", BYTES("\0cd"));
        end_apng(file);
        assert_load_fails(request_for("a.png", "U008", 2, 1), STATUS_BAD_INPUT, faults[i]);
    }
}

TEST(pictures_that_follow_one_another_are_frames)
{
    static const char *const names[] = {"a.png", "a.bmp", "a.pgm", "a.tif", "a.webp"};
    static const char *const gaps[] = {"", "\r\n", "a remark, then "};
    for (size_t i = 0; i < ARRAY_COUNT(names) * ARRAY_COUNT(gaps); i++) {
        const char *name = names[i / ARRAY_COUNT(gaps)];
        FILE *both = fopen(temp_path("both.png"), "wb");
        for (size_t frame = 0, size; frame < 2; frame++) {
            assert_int_equal(save(request_for(name, "U008", 2, 1), &"abcd"[2 * frame], 2),
                             STATUS_OK);
            const char *bytes = read_file(name, &size);
            (void)fwrite(bytes, 1, size, both);
            (void)fputs(gaps[i % ARRAY_COUNT(gaps)], both);
        }
        assert_int_equal(fclose(both), 0);
        assert_loads(request_for("both.png", "U008", 2, 1), BYTES("abcd"));
    }
    write_text("cut.pgm", "P5 1 1 255\naP5 1");
    assert_load_fails(request_for("cut.pgm", "U008", 1, 1), STATUS_BAD_INPUT, "is damaged");
}

TEST(a_numbered_file_holds_one_picture)
{
    assert_int_equal(save(request_for("%d.png", "U008", 1, 1), BYTES("abcde")), STATUS_OK);
    write_text("3.png", "P5 1 1 255\ndP5 1 1 255\nx");
    assert_load_fails(request_for("%d.png", "U008", 1, 1), STATUS_BAD_INPUT,
                      "3.png' holds more than one");
}

/* Of one row. `flags` is 1 to clear it afterwards, plus 2 not to blend it. */
static void put_webp_frame(FILE *file, uint8_t x, uint8_t flags, const char *rgba, size_t size)
{
    uint8_t *still;
    size_t length = WebPEncodeLosslessRGBA((const uint8_t *)rgba, size / 4, 1, size, &still) - 12;
    (void)fwrite((uint8_t[24]){'A', 'N', 'M', 'F',
                               16 + length, [8] = x / 2, [14] = size / 4 - 1, [23] = flags},
                 1, 24, file);
    (void)fwrite(still + 12, 1, length, file);
    WebPFree(still);
}

TEST(webp_frames_are_blended_and_disposed_of)
{
    FILE *file = fopen(temp_path("a.webp"), "wb");
    (void)fwrite("RIFF\0\0\0\0WEBPVP8X\x0a\0\0\0\x12\0\0\0\2\0\0\0\0\0ANIM\6\0\0\0\0\0\0\0\0", 1,
                 44, file);
    put_webp_frame(file, 0, 2, BYTES("ddd\xffggg\xffhhh\xff"));
    put_webp_frame(file, 2, 1, BYTES("xyz\xff"));
    put_webp_frame(file, 0, 0, BYTES("\xc8\xc8\xc8\x33"));
    uint32_t size = ftell(file) - 8;
    assert_int_equal(fseek(file, 4, SEEK_SET), 0);
    (void)fwrite(&size, 4, 1, file);
    assert_int_equal(fclose(file), 0);
    assert_loads(request_for("a.webp", "RGBA", 3, 1), BYTES("ddd\xffggg\xffhhh\xff"
                                                            "ddd\xffggg\xffxyz\xff"
                                                            "xxx\xffggg\xff\0\0\0\0"));
}

TEST(lossy_webp_is_no_exact_golden)
{
    uint8_t *file;
    size_t size = WebPEncodeRGB((const uint8_t *)"\0\0\0", 1, 1, 3, 100, &file);
    write_file("a.webp", file, size);
    WebPFree(file);
    struct frames_request *request = request_for("a.webp", "RGB2", 1, 1);
    assert_loads(request, BYTES("\0\0\0"));
    request->is_golden = true;
    assert_load_fails(request, STATUS_BAD_INPUT, "cannot be an exact golden: lossy WebP");
}

TEST(libwebp_plays_the_frames_that_were_written)
{
    enum {
        SIZE = 5 * 3 * 4
    };
    for (size_t count = 1; count <= 3; count++) {
        const uint8_t *frames = noise(count * SIZE);
        assert_int_equal(save(request_for("a.webp", "RGBA", 5, 3), frames, count * SIZE),
                         STATUS_OK);
        WebPData data;
        data.bytes = (uint8_t *)read_file("a.webp", &data.size);
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
        assert_non_null(decoder);
        for (size_t i = 0; i < count; i++) {
            uint8_t *pixels;
            assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &(int){0}));
            assert_memory_equal(pixels, frames + i * SIZE, SIZE);
        }
        assert_false(WebPAnimDecoderHasMoreFrames(decoder));
        WebPAnimDecoderDelete(decoder);
    }
}
