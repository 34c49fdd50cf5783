/* What is taken for raw, and what is not. */
#include <string.h>

#include "io/kit.h"

TEST(a_picture_is_read_as_what_it_is)
{
    static const char *const names[] = {"a.png", "a.bmp",  "a.pgm", "a.pam",
                                        "a.tif", "a.webp", "a.y4m"};
    static const char *const others[] = {"b.raw", "b", "b.png", "b.y4m"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        assert_int_equal(save(request_for(names[i], "U008", 1, 1), BYTES("p")), STATUS_OK);
        size_t size;
        const char *bytes = read_file(names[i], &size);
        for (size_t j = 0; j < ARRAY_COUNT(others); j++) {
            write_file(others[j], bytes, size);
            assert_loads(request_for(others[j], "U008", 1, 1), BYTES("p"));
        }
    }
}

TEST(each_file_of_a_sequence_is_looked_at)
{
    write_text("0.raw", "P5 1 1 255\na");
    write_text("1.raw", "b");
    write_text("2.raw", "P5 1 1 255\nc");
    assert_loads(request_for("%d.raw", "U008", 1, 1), BYTES("abc"));
}

struct start {
    const char *bytes;
    size_t size;
    const char *message;
};

TEST(a_foreign_format_is_refused_by_name)
{
    static const struct start starts[] = {
        {BYTES("\x1f\x8b\x08\0\0\0\0\0\0\3"),
         "is a gzip file, which an image cannot read as it is; unpack it"},
        {BYTES("PK\3\4\x14\0\0\0\x08\0"), "is a ZIP archive"},
        {BYTES("\0\0\0\x1c"
               "ftypavif"),
         "is an AVIF picture"},
        {BYTES("<!DOCTYPE html>"), "is a web page"},
    };
    for (size_t i = 0; i < 2 * ARRAY_COUNT(starts); i++) {
        const char *name = i % 2 ? "a.raw" : "a.jpg";
        write_file(name, starts[i / 2].bytes, starts[i / 2].size);
        assert_load_fails(request_for(name, "U008", 1, 1), STATUS_BAD_INPUT, starts[i / 2].message);
    }

    static const char *const names[] = {"a.raw.gz", "a.HEIC", "a.csv", "a.npz", "a.tga"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        struct frames_request *request = request_for(names[i], "U008", 1, 1);
        assert_int_equal(save(request, BYTES("a")), STATUS_BAD_INPUT);
        assert_contains(faults_of(request), "raw data needs another ending");
        assert_false(file_exists(names[i]));
    }
}

TEST(pixels_that_only_start_as_a_header_does_are_raw)
{
    static const struct start starts[] = {
        {BYTES("BM"), NULL},      {BYTES("P5\n"), NULL},       {BYTES("P6 1 "), NULL},
        {BYTES("Pf\n"), NULL},    {BYTES("II*\0"), NULL},      {BYTES("\xff\xd8\xff\xe0"), NULL},
        {BYTES("RIFF"), NULL},    {BYTES("GIF8"), NULL},       {BYTES("\x1f\x8b\x08"), NULL},
        {BYTES("\x89PNG"), NULL}, {BYTES("\0\0\1\xba"), NULL}, {BYTES("\x28\xb5\x2f\xfd"), NULL},
    };
    for (size_t i = 0; i < 3 * ARRAY_COUNT(starts); i++) {
        uint8_t pixels[1024];
        memset(pixels, i % 3 ? 255 : 0, sizeof pixels);
        if (i % 3 == 2)
            memcpy(pixels, noise(sizeof pixels), sizeof pixels);
        memcpy(pixels, starts[i / 3].bytes, starts[i / 3].size);
        write_file("a.raw", pixels, sizeof pixels);
        assert_loads(request_for("a.raw", "U008", 32, 32), pixels, sizeof pixels);
    }
}

TEST(a_pointer_is_named_under_every_ending)
{
    static const char *const names[] = {"a.md5", "a.raw", "a.png", "a.tif",
                                        "a.exr", "a.y4m", "a.mp4"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        write_text(names[i], "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
        struct frames_request *request = request_for(names[i], "U008", 1, 1);
        request->is_checksums = i == 0;
        assert_load_fails(request, STATUS_BAD_INPUT, "is a Git LFS pointer");
    }
}
