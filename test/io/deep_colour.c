/* RGB4 and F332 in files that are spelled out as their specifications have them. */
#include "io/kit.h"

#define RGB4(...) (uint16_t[]){__VA_ARGS__}, sizeof((uint16_t[]){__VA_ARGS__})
#define F332(...) (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__})

static struct frames_request *pixel_in(const char *name, const char *fourcc)
{
    return request_for(name, fourcc, 1, 1);
}

static struct frames_request *golden_in(const char *name, const char *fourcc)
{
    struct frames_request *request = pixel_in(name, fourcc);
    request->is_golden = true;
    return request;
}

TEST(rgb4_is_written_in_each_files_own_way)
{
    static const char *const names[] = {"a.raw", "a.ppm", "a.pfm", "a.npy"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++)
        assert_int_equal(save(pixel_in(names[i], "RGB4"), RGB4(1, 256, 65535)), STATUS_OK);
    assert_file_bytes("a.raw", BYTES("\1\0\0\1\xff\xff"));
    assert_file_bytes("a.ppm", BYTES("P6\n1 1\n65535\n\0\1\1\0\xff\xff"));
    assert_file_bytes("a.pfm", BYTES("PF\n1 1\n-1.0\n\0\0\x80\x3f\0\0\x80\x43\0\xff\x7f\x47"));
    assert_contains(read_file("a.npy", NULL) + 10, "'<u2'");
    assert_contains(read_file("a.npy", NULL) + 10, "(1, 1, 3)");
}

TEST(deep_colour_takes_values_as_they_are_stored)
{
    write_text("bytes.ppm", "P3 1 1 255 255 0 1");
    assert_loads(golden_in("bytes.ppm", "RGB4"), RGB4(255, 0, 1));
    write_text("grey.pgm", "P2 1 1 1023 1000");
    assert_loads(golden_in("grey.pgm", "RGB4"), RGB4(1000, 1000, 1000));
    write_text("deep.ppm", "P3 1 1 65535 65535 257 200");
    assert_loads(golden_in("deep.ppm", "F332"), F332(65535, 257, 200));
    assert_loads(pixel_in("deep.ppm", "RGB2"), BYTES("\xff\1\1"));
}

TEST(what_deep_colour_cannot_hold_is_not_rounded_away)
{
    write_file("half.pfm", BYTES("PF 1 1 1\n\0\0\0\0\0\0\0\0\x3f\0\0\0"));
    assert_load_fails(pixel_in("half.pfm", "RGB4"), STATUS_BAD_INPUT, "has the value 0.5");
    assert_load_fails(golden_in("half.pfm", "RGB4"), STATUS_MISMATCH, "values of a wider type");

    write_text("clear.pam", "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 65535\nENDHDR\naabbccdd");
    assert_loads(pixel_in("clear.pam", "RGB4"), BYTES("aabbcc"));
    assert_load_fails(golden_in("clear.pam", "RGB4"), STATUS_MISMATCH, "has transparency");

    assert_int_equal(save(pixel_in("a.jpg", "RGB2"), BYTES("rgb")), STATUS_OK);
    assert_load_fails(golden_in("a.jpg", "RGB4"), STATUS_BAD_INPUT, "use a raw or PNG file");
    assert_load_fails(golden_in("a.jpg", "F332"), STATUS_BAD_INPUT, "use a raw or TIFF file");
}

TEST(a_refusal_names_the_files_that_hold_the_image)
{
    static const char *const for_rgb4 =
        "; use a .png, .ppm, .pam, .tif, .exr, .pfm, .mkv, .mov, .avi, .npy or raw file\n";
    static const char *const for_f332 = "; use a .tif, .exr, .pfm, .mkv, .mov, .npy or raw file\n";
    const char *const rows[][4] = {
        {"a.jpg", "RGB4", "JPEG cannot hold a RGB4 image", for_rgb4},
        {"a.mp4", "RGB4", "that kind of video cannot hold a RGB4 image", for_rgb4},
        {"a.png", "F332", "PNG cannot hold a F332 image", for_f332},
        {"a.y4m", "F332", "Y4M cannot hold a F332 image", for_f332},
        {"a.pgm", "NV12", "only U001 U008 U016 S016;", "; use a .y4m or raw file\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        struct frames_request *request = request_for(rows[i][0], rows[i][1], 2, 2);
        assert_int_equal(save(request, NULL, 0), STATUS_BAD_INPUT);
        assert_contains(faults_of(request), rows[i][2]);
        assert_contains(faults_of(request), rows[i][3]);
    }
}

TEST(a_file_is_probed_as_the_image_that_wrote_it)
{
    static const char *const rows[][2] = {
        {"a.png", "RGB4"}, {"a.ppm", "RGB4"}, {"a.tif", "RGB4"}, {"a.npy", "RGB4"},
        {"a.pfm", "F332"}, {"a.exr", "F332"}, {"a.tif", "F332"}, {"a.npy", "F332"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        struct frames_request *request = request_for(rows[i][0], rows[i][1], 5, 2);
        size_t size = frame_bytes(&request->shape);
        assert_int_equal(save(request, noise(size), size), STATUS_OK);
        struct frame_shape shape;
        assert_int_equal(frames_probe(request->place, request->pattern, false, &shape), STATUS_OK);
        assert_ptr_equal(shape.format, request->shape.format);
        assert_int_equal(shape.width, 5);
    }
}

/* At 10 bits, BT.601 has black at 64, white at 940, and red at 326, 361 and 960. */
TEST(deep_yuv_fills_the_range_of_its_depth)
{
    write_file("a.y4m", BYTES("YUV4MPEG2 W3 H1 C444p10\nFRAME\n"
                              "\x40\0\xac\3\x46\1"
                              "\0\2\0\2\x69\1"
                              "\0\2\0\2\xc0\3"));
    assert_loads(request_for("a.y4m", "RGB4", 3, 1), RGB4(0, 0, 0, 1023, 1023, 1023, 1023, 0, 0));
    assert_loads(request_for("a.y4m", "F332", 3, 1), F332(0, 0, 0, 1023, 1023, 1023, 1023, 0, 0));
    assert_loads(request_for("a.y4m", "F032", 3, 1), F332(64, 940, 326));
    assert_loads(request_for("a.y4m", "F016", 3, 1), (uint16_t[]){0x5400, 0x6358, 0x5d18}, 6);

    struct frames_request *golden = request_for("a.y4m", "F032", 3, 1);
    golden->is_golden = true;
    assert_load_fails(golden, STATUS_MISMATCH, "has colour");
    assert_load_fails(golden_in("a.y4m", "RGB4"), STATUS_BAD_INPUT, "cannot be an exact golden");
}

TEST(grey_rgb4_has_no_chroma_in_y4m)
{
    assert_int_equal(save(pixel_in("a.y4m", "RGB4"), RGB4(0x1234, 0x1234, 0x1234)), STATUS_OK);
    assert_file_bytes("a.y4m", BYTES("YUV4MPEG2 W1 H1 F25:1 Ip A1:1 C444p16 XCOLORRANGE=FULL "
                                     "XMATRIX=BT601\nFRAME\n\x34\x12\0\x80\0\x80"));
}
