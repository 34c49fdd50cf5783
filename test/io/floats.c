/* PFM and EXR, spelled out as their specifications have them, and integer pictures as floats. */
#include <OpenEXR/ImfCRgbaFile.h>
#include <math.h>
#include <string.h>

#include "io/kit.h"

TEST(pfm_is_bottom_up_in_either_byte_order)
{
    write_file("a.pfm", BYTES("Pf\n1 2\n-1.0\n\0\0\0\x3f\0\0\0\xc0"));
    assert_loads(request_for("a.pfm", "F032", 1, 2), (float[]){-2, 0.5}, 8);
    write_file("b.pfm", BYTES("PF\r\n1 1\r\n0.25\r\n\x3f\0\0\0\xc0\0\0\0\0\0\0\0"));
    assert_loads(request_for("b.pfm", "F332", 1, 1), (float[]){0.5, -2, 0}, 12);
    write_file("c.pfm", BYTES("Pf\n1 1\n0\n\0\0\0\0"));
    assert_load_fails(request_for("c.pfm", "F032", 1, 1), STATUS_BAD_INPUT,
                      "PFM header is not valid");

    assert_int_equal(save(request_for("d.pfm", "F032", 1, 2), (float[]){-2, 0.5}, 8), STATUS_OK);
    assert_file_bytes("d.pfm", BYTES("Pf\n1 2\n-1.0\n\0\0\0\x3f\0\0\0\xc0"));
}

TEST(no_frame_is_lost_in_writing)
{
    struct frames_request *request = request_for("a.pfm", "F032", 1, 1);
    assert_int_equal(save(request, (float[]){-2, 0.5}, 8), STATUS_OK);
    assert_loads(request, (float[]){-2, 0.5}, 8);
    request = request_for("a.exr", "F032", 1, 1);
    assert_int_equal(save(request, (float[]){-2, 0.5}, 8), STATUS_BAD_INPUT);
    assert_contains(faults_of(request), "a.exr' takes only one frame");
}

TEST(exr_with_a_loss_is_read_but_is_no_exact_golden)
{
    enum {
        SIDE = 16,
        ONE = 0x3c00, /* as a half */
    };
    static const int kinds[][2] = {{IMF_DWAA_COMPRESSION, IMF_WRITE_RGB},
                                   {IMF_B44_COMPRESSION, IMF_WRITE_Y},
                                   {IMF_ZIP_COMPRESSION, IMF_WRITE_YC}};
    ImfRgba pixels[SIDE * SIDE];
    for (size_t i = 0; i < ARRAY_COUNT(pixels); i++)
        pixels[i] = (ImfRgba){ONE, ONE, ONE, ONE};
    for (size_t i = 0; i < ARRAY_COUNT(kinds); i++) {
        ImfHeader *header = ImfNewHeader();
        ImfHeaderSetDataWindow(header, 0, 0, SIDE - 1, SIDE - 1);
        ImfHeaderSetCompression(header, kinds[i][0]);
        ImfOutputFile *file = ImfOpenOutputFile(temp_path("a.exr"), header, kinds[i][1]);
        assert_true(ImfOutputSetFrameBuffer(file, pixels, 1, SIDE) &&
                    ImfOutputWritePixels(file, SIDE));
        ImfCloseOutputFile(file);
        ImfDeleteHeader(header);

        struct frames_request *request = request_for("a.exr", "F332", SIDE, SIDE);
        struct loaded loaded = load(request);
        assert_int_equal(loaded.size, 3 * sizeof(float) * SIDE * SIDE);
        for (int at = 0; at < 3 * SIDE * SIDE; at++)
            assert_true(fabsf(((float *)loaded.bytes)[at] - 1) < 0.01F);
        request->is_golden = true;
        assert_load_fails(request, STATUS_BAD_INPUT, "cannot be an exact golden: EXR with");
    }
}

TEST(an_integer_picture_gives_its_values_as_stored)
{
    write_text("a.pgm", "P2 2 1 65535 65535 3");
    assert_loads(request_for("a.pgm", "S032", 2, 1), (int32_t[]){65535, 3}, 8);
    assert_loads(request_for("a.pgm", "F064", 2, 1), (double[]){65535, 3}, 16);
    write_text("a.ppm", "P3 1 1 255 255 0 1");
    assert_loads(request_for("a.ppm", "F332", 1, 1), (float[]){255, 0, 1}, 12);
    assert_loads(request_for("a.ppm", "F016", 1, 1), &(uint16_t){0x54c0}, 2); /* 76 */
}

enum {
    HALF = 1,
    FLOAT,
};

#define PUT(file, type, ...) \
    (void)fwrite((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}), 1, file)

static void put_attribute(FILE *file, const char *name, const char *type, const void *value,
                          int size)
{
    (void)fprintf(file, "%s%c%s%c", name, 0, type, 0);
    PUT(file, int32_t, size);
    (void)fwrite(value, 1, size, file);
}

/*
 * Two pixels, not compressed, whose data window starts at (5, 7): in a row and so in two tiles, or
 * in a column and so in two lines. Each letter is a channel, and `samples` has them for each pixel.
 */
static void make_exr(const char *letters, const int *types, bool is_tiled, const void *samples,
                     size_t size)
{
    FILE *file = fopen(temp_path("a.exr"), "wb");
    PUT(file, int32_t, 20000630, is_tiled ? 0x202 : 2);
    uint8_t channels[5 * 18 + 1] = {0};
    size_t count = strlen(letters);
    for (size_t i = 0; i < count; i++)
        memcpy(channels + 18 * i, (uint8_t[18]){letters[i], 0, types[i], [10] = 1, [14] = 1}, 18);
    put_attribute(file, "channels", "chlist", channels, 18 * count + 1);
    put_attribute(file, "compression", "compression", "", 1);
    put_attribute(file, "dataWindow", "box2i", (int32_t[]){5, 7, 5 + is_tiled, 8 - is_tiled}, 16);
    put_attribute(file, "displayWindow", "box2i", (int32_t[]){0, 0, 9, 9}, 16);
    put_attribute(file, "lineOrder", "lineOrder", "", 1);
    put_attribute(file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", &(float){1}, 4);
    if (is_tiled)
        put_attribute(file, "tiles", "tiledesc", "\1\0\0\0\1\0\0\0", 9);
    (void)putc(0, file);

    int32_t each = size / 2;
    PUT(file, int64_t, ftell(file) + 16, ftell(file) + 16 + (is_tiled ? 20 : 8) + each);
    for (int i = 0; i < 2; i++) {
        if (is_tiled)
            PUT(file, int32_t, i, 0, 0, 0, each);
        else
            PUT(file, int32_t, 7 + i, each);
        (void)fwrite((const char *)samples + i * each, 1, each, file);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(exr_channels_are_found_by_name)
{
    make_exr("BGR", (int[]){FLOAT, FLOAT, FLOAT}, false, (float[]){3, 2, 1, 6, 5, -0.25F}, 24);
    assert_loads(request_for("a.exr", "F332", 1, 2), (float[]){1, 2, 3, -0.25F, 5, 6}, 24);

    make_exr("Z", (int[]){HALF}, true, (uint16_t[]){0x3800, 0xc000}, 4);
    assert_loads(request_for("a.exr", "F016", 2, 1), (uint16_t[]){0x3800, 0xc000}, 4);
    assert_loads(request_for("a.exr", "F032", 2, 1), (float[]){0.5, -2}, 8);

    make_exr("AY", (int[]){HALF, FLOAT}, true, BYTES("\0\x3c\0\0\0\x3f\0\x38\0\0\0\xc0"));
    struct frames_request *request = request_for("a.exr", "F032", 2, 1);
    assert_loads(request, (float[]){0.5, -2}, 8);
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "has transparency");
}

TEST(no_channel_of_an_exr_golden_goes_unseen)
{
    make_exr("YZ", (int[]){FLOAT, FLOAT}, false, (float[]){1, 2, 3, 4}, 16);
    struct frames_request *request = request_for("a.exr", "F032", 1, 2);
    assert_loads(request, (float[]){1, 3}, 8);
    request->is_golden = true;
    assert_load_fails(request, STATUS_BAD_INPUT, "channels besides colour and alpha");

    make_exr("UV", (int[]){FLOAT, FLOAT}, false, (float[]){1, 2, 3, 4}, 16);
    assert_load_fails(request_for("a.exr", "F032", 1, 2), STATUS_BAD_INPUT, "neither RGB nor Y");
}

TEST(a_float_picture_that_is_cut_anywhere_is_damaged)
{
    static const char *const names[] = {"a.exr", "a.pfm"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        assert_int_equal(save(request_for(names[i], "F032", 2, 20), noise(160), 160), STATUS_OK);
        size_t size;
        const char *whole = read_file(names[i], &size);
        while (size-- > 0) {
            write_file(names[i], whole, size);
            assert_load_fails(request_for(names[i], "F032", 2, 20), STATUS_BAD_INPUT, "is damaged");
        }
    }
}
