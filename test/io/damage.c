/* Files that are damaged or only odd, made byte by byte or by changing a sound one. */
#include <VX/vx_ext_runvx.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "io/kit.h"
#include "io/png_kit.h"
#include "io/tensor_file.h"

static struct frames_request *grey_pixel(const char *name)
{
    return request_for(name, "U008", 1, 1);
}

/* Writes a.jpg, one grey pixel, with new bytes at an offset from a marker. */
static void alter_jpeg(char marker, int offset, const char *bytes, size_t count)
{
    assert_int_equal(save(grey_pixel("a.jpg"), "M", 1), STATUS_OK);
    size_t size;
    char *jpeg = read_file("a.jpg", &size), *at = memmem(jpeg, size, (char[]){'\xff', marker}, 2);
    memcpy(at + offset, bytes, count);
    write_file("a.jpg", jpeg, size);
}

TEST(a_size_that_the_file_cannot_hold_is_refused_by_its_header)
{
    end_png(begin_png(30000, 30000, 0), BYTES("\0a"));
    alter_jpeg('\xc0', 5, BYTES("\x75\x30\x75\x30"));
    write_file("a.bmp",
               BYTES("BM\0\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\x30\x75\x30\x75\1\0\x18\0bgr"));
    write_text("a.pbm", "P4 30000 30000\na");
    write_text("a.ppm", "P6 30000 30000 65535\na");
    write_text("a.y4m", "YUV4MPEG2 W30000 H30000\nFRAME\na");
    static const char *const names[] = {"a.png", "a.jpg", "a.bmp", "a.pbm", "a.ppm", "a.y4m"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++)
        assert_load_fails(grey_pixel(names[i]), STATUS_BAD_INPUT, "too soon to hold 30000x30000");
}

TEST(a_size_beyond_the_limits_is_named)
{
    end_png(begin_png(INT32_MAX, 1, 0), BYTES("\0a"));
    assert_load_fails(grey_pixel("a.png"), STATUS_BAD_INPUT, "claims to be 2147483647x1");
    alter_jpeg('\xc0', 5, BYTES("\xea\x60\xea\x60"));
    assert_load_fails(grey_pixel("a.jpg"), STATUS_BAD_INPUT, "claims to be 60000x60000");
    write_text("a.y4m", "YUV4MPEG2 W4294967297 H1\nFRAME\nabc");
    assert_load_fails(grey_pixel("a.y4m"), STATUS_BAD_INPUT, "claims to be 4294967297x1");
}

TEST(a_golden_of_another_size_is_not_decoded)
{
    write_text("a.pgm", "P2 2 2 255 no numbers");
    struct frames_request *request = grey_pixel("a.pgm");
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "is 2x2, but the image is 1x1");
}

TEST(an_animated_png_without_its_frames_is_damaged)
{
    FILE *file = begin_png(1, 1, 0);
    put_chunk(file, "acTL", BYTES("\0\0\0\2\0\0\0\0"));
    end_png(file, BYTES("\0a"));
    assert_load_fails(grey_pixel("a.png"), STATUS_BAD_INPUT, "not as many frames as it says");
}

TEST(a_tensor_file_does_not_choose_the_size)
{
    write_file("a.npy", BYTES("\x93NUMPY\1\0\x4b\0"
                              "{'descr': '|u1', 'fortran_order': False, "
                              "'shape': (4294967296, 4294967296)}a"));
    struct frames_request *request = grey_pixel("a.npy");
    struct tensor tensor = {{VX_TYPE_UINT8, 1, {1}}, scratch_alloc(1)};
    struct data_file file = {.place = request->place, .name = request->pattern};
    assert_int_equal(tensor_load(&tensor, &file), STATUS_BAD_INPUT);
    assert_contains(faults_of(request), "holds uint8 of shape (4294967296, 4294967296), expected");
}

TEST(the_widest_and_best_packed_png_is_sound)
{
    enum {
        WIDTH = RVX_MAX_SIDE
    };
    uint8_t *zeros = scratch_alloc(1 + WIDTH);
    end_png(begin_png(WIDTH, 1, 0), zeros, 1 + WIDTH);
    assert_loads(request_for("a.png", "U008", WIDTH, 1), zeros, WIDTH);
    assert_int_equal(save(request_for("b.png", "U008", WIDTH, 1), zeros, WIDTH), STATUS_OK);
}

TEST(a_transparent_colour_adds_a_channel_to_a_png)
{
    FILE *file = begin_png(2, 1, 0);
    put_chunk(file, "tRNS", BYTES("\0a"));
    end_png(file, BYTES("\0ab"));
    assert_loads(request_for("a.png", "RGBA", 2, 1), BYTES("aaa\0bbb\xff"));
}

TEST(a_png_may_not_reach_beyond_its_palette)
{
    for (uint8_t index = 1; index <= 2; index++) {
        FILE *file = begin_png(2, 1, 3);
        put_chunk(file, "PLTE", BYTES("rgbRGB"));
        put_chunk(file, "tRNS", BYTES("a"));
        end_png(file, (uint8_t[]){0, index, 0}, 3);
        struct frames_request *request = request_for("a.png", "RGBA", 2, 1);
        if (index == 1)
            assert_loads(request, BYTES("RGB\xffrgba"));
        else
            assert_load_fails(request, STATUS_BAD_INPUT, "a colour that is not in its palette");
    }
}

TEST(a_png_may_carry_large_metadata)
{
    enum {
        SIZE = 9000000
    };
    FILE *file = begin_png(1, 1, 0);
    put_chunk(file, "iTXt", scratch_alloc(SIZE), SIZE);
    end_png(file, BYTES("\0a"));
    assert_loads(grey_pixel("a.png"), BYTES("a"));
}

TEST(a_png_with_any_bit_changed_is_refused)
{
    end_png(begin_png(1, 1, 0), BYTES("\0a"));
    size_t size;
    char *png = read_file("a.png", &size);
    for (size_t at = 0; at < size; at++) {
        png[at] ^= 1 << at % 8;
        write_file("a.png", png, size);
        assert_load_fails(grey_pixel("a.png"), STATUS_BAD_INPUT, "is damaged");
        png[at] ^= 1 << at % 8;
    }
}

TEST(a_jpeg_is_refused_only_for_warnings_about_its_pixels)
{
    alter_jpeg('\xe0', 9, BYTES("\2")); /* JFIF's version */
    assert_loads(grey_pixel("a.jpg"), BYTES("M"));
    alter_jpeg('\xda', 8, BYTES("\0")); /* the scan's last coefficient */
    assert_loads(grey_pixel("a.jpg"), BYTES("M"));
    alter_jpeg('\xda', 10, BYTES("\xff\xd9")); /* the end, in place of the data */
    assert_load_fails(grey_pixel("a.jpg"), STATUS_BAD_INPUT, "premature end of data segment");
}

TEST(a_jpeg_is_not_blamed_for_a_lack_of_memory)
{
    /* A progressive picture is held whole, and libjpeg takes its allowance from JPEGMEM. */
    alter_jpeg('\xc0', 1, BYTES("\xc2\0\x0b\x08\x01\0\x01\0"));
    scratch_setenv("JPEGMEM", "1");
    assert_load_fails(grey_pixel("a.jpg"), STATUS_SYSTEM, "out of memory");
}

TEST(a_pipe_that_cannot_be_read_has_not_ended)
{
    static const char *const names[] = {"-", "-.y4m", "-.png", "-.ppm"};
    int saved = dup(STDIN_FILENO), unreadable = open("/dev/null", O_WRONLY);
    assert_int_equal(dup2(unreadable, STDIN_FILENO), STDIN_FILENO);
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        struct frames_request *request = grey_pixel(names[i]);
        request->pattern = names[i];
        assert_load_fails(request, STATUS_BAD_INPUT, "cannot read '-");
        clearerr(stdin);
    }
    dup2(saved, STDIN_FILENO);
    close(saved);
    close(unreadable);
}
