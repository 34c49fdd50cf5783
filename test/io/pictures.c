/* Each picture format, against files that are spelled out here or made by its own library. */
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>

#include "io/kit.h"

/* Two rows of two pixels; the palette is red, green, and blue that is half transparent. */
static void make_png(const char *name, int type, int depth, const char *top, const char *bottom)
{
    FILE *file = fopen(temp_path(name), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 2, depth, type, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}, 3);
        png_set_tRNS(png, info, (png_byte[]){255, 255, 128}, 3, NULL);
    }
    png_write_info(png, info);
    png_write_image(png, (png_bytep[]){(png_bytep)top, (png_bytep)bottom});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

TEST(png_in_all_its_forms)
{
    make_png("palette.PNG", PNG_COLOR_TYPE_PALETTE, 2, "\x10", "\x80");
    assert_loads(request_for("palette.PNG", "RGBA", 2, 2),
                 BYTES("\xff\0\0\xff\0\xff\0\xff\0\0\xff\x80\xff\0\0\xff"));
    assert_loads(request_for("palette.PNG", "U008", 2, 2), (uint8_t[]){76, 150, 29, 76}, 4);

    make_png("bits.png", PNG_COLOR_TYPE_GRAY, 1, "\x80", "\x40");
    assert_loads(request_for("bits.png", "U001", 2, 2), BYTES("\1\2"));
    assert_loads(request_for("bits.png", "U008", 2, 2), BYTES("\xff\0\0\xff"));

    make_png("alpha.png", PNG_COLOR_TYPE_GRAY_ALPHA, 8, "\1\2\3\4", "\5\6\7\0");
    assert_loads(request_for("alpha.png", "RGB2", 2, 2), BYTES("\1\1\1\3\3\3\5\5\5\7\7\7"));

    make_png("deep.png", PNG_COLOR_TYPE_GRAY, 16, "\x12\x34\0\1", "\xff\xfe\x80\0");
    assert_loads(request_for("deep.png", "U016", 2, 2), (uint16_t[]){0x1234, 1, 65534, 32768}, 8);
    assert_loads(request_for("deep.png", "S016", 2, 2), (int16_t[]){0x1234, 1, -2, -32768}, 8);
    assert_loads(request_for("deep.png", "U008", 2, 2), (uint8_t[]){18, 0, 255, 128}, 4);
}

TEST(a_progressive_grey_jpeg_under_another_ending)
{
    uint8_t flat[64];
    memset(flat, 77, sizeof flat);
    FILE *file = fopen(temp_path("flat.png"), "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = jpeg.image_height = 8;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < 8; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){flat}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(file), 0);

    struct frames_request *request = request_for("flat.png", "U008", 8, 8);
    assert_loads(request, flat, sizeof flat);
    request->is_golden = true;
    assert_load_fails(request, STATUS_BAD_INPUT, "cannot be an exact golden: JPEG");
    request->is_tolerant = true;
    assert_loads(request, flat, sizeof flat);
}

TEST(netpbm_as_text_and_binary)
{
    write_text("a.pbm", "P1\n# remark\n3 1\n010");
    assert_loads(request_for("a.pbm", "U008", 3, 1), BYTES("\xff\0\xff"));
    write_text("b.pbm", "P4 3 1\n\x40");
    assert_loads(request_for("b.pbm", "U001", 3, 1), BYTES("\5"));
    write_text("c.pgm", "P2\r\n2 1\r\n15\r\n15 1");
    assert_loads(request_for("c.pgm", "U008", 2, 1), BYTES("\xff\x11"));
    write_text("d.pgm", "P5 1 1 1023\n\3\2");
    assert_loads(request_for("d.pgm", "U016", 1, 1), (uint16_t[]){770}, 2);

    write_text(
        "inks.pam",
        "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nTUPLTYPE CMYK\nMAXVAL 255\nENDHDR\n\xff\xaa\x55\x66");
    assert_loads(request_for("inks.pam", "RGB2", 1, 1), (uint8_t[]){0, 51, 102}, 3);

    assert_int_equal(save(request_for("e.ppm", "RGB2", 1, 1), BYTES("rgb")), STATUS_OK);
    assert_file_text("e.ppm", "P6\n1 1\n255\nrgb");
}

TEST(bmp_is_bottom_up_and_may_have_runs)
{
    write_file("plain.bmp", BYTES("BM\0\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\2\0\1\0\x18\0"
                                  "bgr\0BGR\0"));
    assert_loads(request_for("plain.bmp", "RGB2", 1, 2), BYTES("RGBrgb"));
    write_file("runs.bmp", BYTES("BM\0\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\3\0\0\0\2\0\0\0\1\0\x08\0"
                                 "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0xxx\0yyy\0"
                                 "\3\1\0\0\0\3\0\1\0\0\0\1"));
    assert_loads(request_for("runs.bmp", "U008", 3, 2), BYTES("xyxyyy"));
}

TEST(whatever_is_written_is_a_golden_for_itself)
{
    static const char *const cases[][2] = {
        {"a.raw", "U001 U008 S016 U032 F016 F064 F332 RGB4 RGB2 RGBA UYVY NV21 IYUV YUV4 P010 "},
        {"a.png", "U001 U008 U016 S016 RGB2 RGBA RGB4 "},
        {"a.tif", "U001 U008 U016 S016 U032 S032 F016 F032 F064 F332 RGB2 RGBA RGB4 "},
        {"a.webp", "U001 U008 RGB2 RGBA "},
        {"a.exr", "U032 F016 F032 F332 RGB4 "},
        {"a.pfm", "F032 F332 RGB4 "},
        {"a.bmp", "U001 U008 RGB2 RGBA "},
        {"a.pbm", "U001 "},
        {"a.ppm", "U008 U016 RGB2 RGB4 "},
        {"a.pam", "S016 RGBA RGB4 "},
        {"a.y4m", "U001 U008 S016 YUYV UYVY NV12 NV21 IYUV YUV4 "},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        for (const char *fourcc = cases[i][1]; *fourcc; fourcc += 5) {
            int width = strncmp(fourcc, "U001", 4) == 0 ? 24 : 6;
            struct frames_request *request = request_for(cases[i][0], fourcc, width, 4);
            size_t size = frame_bytes(&request->shape);
            assert_int_equal(save(request, noise(size), size), STATUS_OK);
            request->is_golden = true;
            assert_loads(request, noise(size), size);
        }
    }
}

TEST(a_file_that_is_cut_anywhere_is_an_error_that_names_it)
{
    static const char *const names[] = {"a.png", "a.jpg", "a.bmp", "a.ppm", "a.webp"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        assert_int_equal(save(request_for(names[i], "RGB2", 4, 2), noise(24), 24), STATUS_OK);
        size_t size;
        const char *whole = read_file(names[i], &size);
        while (size-- > 0) {
            write_file(names[i], whole, size);
            assert_load_fails(request_for(names[i], "RGB2", 4, 2), STATUS_BAD_INPUT,
                              scratch_printf("%s' is damaged", names[i]));
        }
    }
}

TEST(only_an_input_is_resized)
{
    /* Keys's kernel gives -0.105, 0.227, 0.773 and 1.105 of a step at twice the size. */
    write_text("a.pgm", "P2 2 1 255 100 200");
    struct frames_request *request = request_for("a.pgm", "U008", 4, 1);
    assert_loads(request, (uint8_t[]){89, 123, 177, 211}, 4);
    assert_contains(faults_of(request), "is 2x1 and is resized to 4x1");
    request->no_resize = true;
    assert_load_fails(request, STATUS_BAD_INPUT, "is 2x1, but the image is 4x1");
    request->no_resize = false;
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "is 2x1, but the image is 4x1");
}

TEST(a_golden_is_not_flattened_to_fit)
{
    write_text("a.ppm", "P3 1 1 255 9 9 10");
    struct frames_request *request = request_for("a.ppm", "U008", 1, 1);
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "has colour, which a U008 image cannot match");
    request = request_for("a.ppm", "F032", 1, 1);
    assert_int_equal(save(request, "abcd", 4), STATUS_BAD_INPUT);
    assert_contains(faults_of(request), "cannot hold a F032");
}

TEST(pictures_convert_to_and_from_yuv)
{
    /* Red by BT.709 is 0.2126, -0.1146 and 0.5 of the range; by BT.601, 81, 90 and 240. */
    write_text("red.ppm", "P3 2 2 255 255 0 0 255 0 0 255 0 0 255 0 0");
    struct frames_request *request = request_for("red.ppm", "NV21", 2, 2);
    assert_loads(request, (uint8_t[]){54, 54, 54, 54, 255, 99}, 6);
    request->shape.colour = (struct frame_colour){MATRIX_BT601, .is_restricted = true};
    assert_loads(request, (uint8_t[]){81, 81, 81, 81, 240, 90}, 6);

    write_text("odd.y4m", "YUV4MPEG2 W3 H1 C420mpeg2\nFRAME\n\x51\x51\xeb\x5a\x80\xf0\x80");
    assert_loads(request_for("odd.y4m", "RGB2", 3, 1), BYTES("\xfe\0\0\xfe\0\0\xff\xff\xff"));
}
