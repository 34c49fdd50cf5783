/* TIFF files that libtiff makes, with pixels that the specification gives their meaning. */
#include <string.h>
#include <tiffio.h>

#include "io/kit.h"

enum {
    SIDE = 16,
    AREA = SIDE * SIDE,
};

static TIFF *create(const char *mode)
{
    TIFF *tiff = TIFFOpen(temp_path("a.tif"), mode);
    assert_non_null(tiff);
    return tiff;
}

static TIFF *describe(TIFF *tiff, int width, int height, int samples, int bits, int photometric)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, samples);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    return tiff;
}

static TIFF *begin(int width, int height, int samples, int bits, int photometric)
{
    return describe(create("w"), width, height, samples, bits, photometric);
}

/* libtiff may change the bytes that it is given. */
static void put_strip(TIFF *tiff, const void *bytes, size_t size)
{
    assert_int_equal(TIFFWriteEncodedStrip(tiff, 0, memcpy(scratch_alloc(size), bytes, size), size),
                     size);
    assert_true(TIFFWriteDirectory(tiff));
}

static void end(TIFF *tiff, const void *bytes, size_t size)
{
    put_strip(tiff, bytes, size);
    TIFFClose(tiff);
}

static struct frames_request *as(const char *fourcc, int width, int height)
{
    return request_for("a.tif", fourcc, width, height);
}

enum {
    WIDTH = 21, /* so that the last tiles and the last strip are partial */
    HEIGHT = 19,
    SIZE = WIDTH * HEIGHT * 3,
};

static void put_blocks(TIFF *tiff, const uint8_t *rgb, int planes, int block_width,
                       int block_height)
{
    int samples = 3 / planes, index = 0;
    for (int plane = 0; plane < planes; plane++) {
        for (int top = 0; top < HEIGHT; top += block_height) {
            for (int left = 0; left < WIDTH; left += block_width, index++) {
                uint8_t block[SIZE] = {0};
                int rows = HEIGHT - top < block_height ? HEIGHT - top : block_height;
                for (int i = 0; i < rows * block_width * samples; i++) {
                    int x = left + i / samples % block_width, y = top + i / samples / block_width;
                    block[i] = x < WIDTH ? rgb[(y * WIDTH + x) * 3 + plane + i % samples] : 0;
                }
                assert_true(
                    (TIFFIsTiled(tiff)
                         ? TIFFWriteEncodedTile(tiff, index, block, AREA * samples)
                         : TIFFWriteEncodedStrip(tiff, index, block, rows * WIDTH * samples)) > 0);
            }
        }
    }
}

TEST(every_layout_and_compression_gives_the_same_pixels)
{
    static const char *const modes[] = {"wl", "wb", "wl8", "wb8"};
    static const int compressions[] = {COMPRESSION_NONE, COMPRESSION_PACKBITS, COMPRESSION_LZW,
                                       COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD};
    const uint8_t *rgb = noise(SIZE);
    for (size_t i = 0; i < 4 * ARRAY_COUNT(compressions) * ARRAY_COUNT(modes); i++) {
        bool is_tiled = i & 1, is_planar = i & 2;
        TIFF *tiff = describe(create(modes[i / 4 % 4]), WIDTH, HEIGHT, 3, 8, PHOTOMETRIC_RGB);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, compressions[i / 16]);
        if (i / 16 >= 2)
            TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
        if (is_planar)
            TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE);
        if (is_tiled)
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, SIDE);
        TIFFSetField(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, SIDE);
        put_blocks(tiff, rgb, is_planar ? 3 : 1, is_tiled ? SIDE : WIDTH, SIDE);
        TIFFClose(tiff);
        assert_loads(as("RGB2", WIDTH, HEIGHT), rgb, SIZE);
    }
}

TEST(samples_of_any_depth_start_each_row_on_a_byte)
{
    TIFF *tiff = begin(3, 2, 1, 1, PHOTOMETRIC_MINISWHITE);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX4);
    end(tiff, BYTES("\xa0\x20"));
    assert_loads(as("U008", 3, 2), BYTES("\0\xff\0\xff\xff\0"));
    end(begin(1, 2, 1, 4, PHOTOMETRIC_MINISBLACK), BYTES("\x30\xf0"));
    assert_loads(as("U008", 1, 2), BYTES("\x33\xff"));
    end(begin(3, 1, 1, 12, PHOTOMETRIC_MINISBLACK), BYTES("\x12\x34\x56\xff\xf0"));
    assert_loads(as("U016", 3, 1), (uint16_t[]){0x123, 0x456, 0xfff}, 6);
    assert_loads(as("F032", 3, 1), (float[]){0x123, 0x456, 0xfff}, 12);
    end(describe(create("wb"), 1, 1, 1, 16, PHOTOMETRIC_MINISWHITE), &(uint16_t){0x1234}, 2);
    assert_loads(as("U016", 1, 1), &(uint16_t){0xedcb}, 2);
}

static void make_numbers(int format, int bits, const void *two)
{
    TIFF *tiff = describe(create("wb"), 2, 1, 1, bits, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
    end(tiff, two, bits / 4);
}

TEST(signed_and_float_samples_keep_their_values)
{
    make_numbers(SAMPLEFORMAT_INT, 8, (int8_t[]){-5, 127});
    assert_loads(as("S016", 2, 1), (int16_t[]){-5, 127}, 4);
    assert_loads(as("F064", 2, 1), (double[]){-5, 127}, 16);
    assert_load_fails(as("U008", 2, 1), STATUS_BAD_INPUT,
                      "the value -5, which a U008 image cannot");
    make_numbers(SAMPLEFORMAT_INT, 64, (int64_t[]){INT32_MIN, 7});
    assert_loads(as("S032", 2, 1), (int32_t[]){INT32_MIN, 7}, 8);
    make_numbers(SAMPLEFORMAT_INT, 64, (int64_t[]){INT32_MAX + 1L, 7});
    assert_load_fails(as("S032", 2, 1), STATUS_BAD_INPUT, "need a bit depth of 64");
    make_numbers(SAMPLEFORMAT_UINT, 32, (uint32_t[]){UINT32_MAX, 7});
    assert_loads(as("U032", 2, 1), (uint32_t[]){UINT32_MAX, 7}, 8);
    assert_load_fails(as("S032", 2, 1), STATUS_BAD_INPUT, "the value 4294967295");
    make_numbers(SAMPLEFORMAT_IEEEFP, 16, (uint16_t[]){0x3800, 0xc000});
    assert_loads(as("F332", 2, 1), (float[]){0.5, 0.5, 0.5, -2, -2, -2}, 24);
    assert_load_fails(as("S016", 2, 1), STATUS_BAD_INPUT, "the value 0.5");

    /* An input is rounded to a shorter float, and a golden is not. */
    make_numbers(SAMPLEFORMAT_IEEEFP, 64, (double[]){0.1, 1e6});
    struct frames_request *request = as("F032", 2, 1);
    assert_loads(request, (float[]){0.1F, 1e6F}, 8);
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "has values of a wider type");
    assert_load_fails(as("F016", 2, 1), STATUS_BAD_INPUT, "the value 1000000");
}

TEST(numbers_are_resized_as_whole_samples_are)
{
    /* Keys's kernel gives -27, 58, 198 and 283 of 256 of a step at twice the size. */
    make_numbers(SAMPLEFORMAT_IEEEFP, 32, (float[]){-1, 0});
    assert_loads(as("F032", 4, 1), (float[]){-283 / 256.F, -198 / 256.F, -58 / 256.F, 27 / 256.F},
                 16);
}

TEST(palettes_inks_and_alpha_become_rgb)
{
    TIFF *tiff = begin(2, 1, 1, 1, PHOTOMETRIC_PALETTE);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, (uint16_t[]){0x0101, 0xffff}, (uint16_t[]){0x0202, 0},
                 (uint16_t[]){0x0303, 0x8000});
    end(tiff, BYTES("\x80"));
    assert_loads(as("RGB2", 2, 1), BYTES("\xff\0\x80\1\2\3"));

    end(begin(2, 1, 4, 8, PHOTOMETRIC_SEPARATED), BYTES("\xff\0\x33\0\0\xff\x55\x66"));
    assert_loads(as("RGB2", 2, 1), (uint8_t[]){0, 255, 204, 153, 0, 102}, 6);

    tiff = begin(1, 1, 2, 8, PHOTOMETRIC_MINISWHITE);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA});
    end(tiff, BYTES("\xfe\x40"));
    assert_loads(as("RGBA", 1, 1), BYTES("\1\1\1\x40"));

    end(begin(1, 1, 5, 8, PHOTOMETRIC_MINISBLACK), BYTES("bands"));
    assert_load_fails(as("U008", 1, 1), STATUS_BAD_INPUT, "a channel count of 5");
}

TEST(ycbcr_is_converted_and_jpeg_is_no_exact_golden)
{
    /* R = Y + 1.402 (Cr - 128) and G = Y - 0.714 (Cr - 128). Four pixels share their chroma. */
    end(begin(2, 2, 3, 8, PHOTOMETRIC_YCBCR), (uint8_t[]){100, 110, 120, 130, 128, 138}, 6);
    assert_loads(as("RGB2", 2, 2),
                 (uint8_t[]){114, 93, 100, 124, 103, 110, 134, 113, 120, 144, 123, 130}, 12);

    uint8_t flat[3 * AREA];
    memset(flat, 200, sizeof flat);
    TIFF *tiff = begin(SIDE, SIDE, 3, 8, PHOTOMETRIC_YCBCR);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_JPEG);
    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    end(tiff, flat, sizeof flat);
    struct frames_request *request = as("RGB2", SIDE, SIDE);
    assert_loads(request, flat, sizeof flat);
    request->is_golden = true;
    assert_load_fails(request, STATUS_BAD_INPUT, "cannot be an exact golden: a TIFF with JPEG");
}

TEST(the_orientation_says_where_the_first_row_and_column_lie)
{
    static const char *const upright[] = {"abcdef", "cbafed", "fedcba", "defabc",
                                          "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int i = 0; i < 8; i++) {
        TIFF *tiff = begin(3, 2, 1, 8, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, i + 1);
        end(tiff, BYTES("abcdef"));
        struct frames_request *request = i < 4 ? as("U008", 3, 2) : as("U008", 2, 3);
        request->is_golden = true;
        assert_loads(request, upright[i], 6);
    }
}

TEST(pages_are_frames_and_thumbnails_and_masks_are_not)
{
    static const int kinds[] = {FILETYPE_REDUCEDIMAGE, 0, FILETYPE_MASK, FILETYPE_PAGE,
                                FILETYPE_REDUCEDIMAGE};
    TIFF *tiff = create("w");
    for (size_t i = 0; i < ARRAY_COUNT(kinds); i++) {
        TIFFSetField(describe(tiff, 1, 1, 1, 8, PHOTOMETRIC_MINISBLACK), TIFFTAG_SUBFILETYPE,
                     kinds[i]);
        put_strip(tiff, &"abcde"[i], 1);
    }
    TIFFClose(tiff);
    assert_loads(as("U008", 1, 1), BYTES("bd"));
}

TEST(slices_that_are_no_pages_are_refused)
{
    TIFF *tiff = begin(1, 1, 1, 8, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_IMAGEDEPTH, 2);
    end(tiff, BYTES("ab"));
    assert_load_fails(as("U008", 1, 1), STATUS_BAD_INPUT, "a volume whose depth is 2");

    static const char *const stacks[] = {"ImageJ=1.54\nimages=2\n",
                                         "{\"shape\": [2, 1, 1], \"truncated\": true}"};
    for (size_t i = 0; i < ARRAY_COUNT(stacks); i++) {
        tiff = begin(1, 1, 1, 8, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, stacks[i]);
        end(tiff, BYTES("a"));
        assert_loads(as("U008", 1, 1), BYTES("a"));
        size_t size;
        const char *bytes = read_file("a.tif", &size);
        write_file("a.tif", bytes, size + 1);
        assert_load_fails(as("U008", 1, 1), STATUS_BAD_INPUT, "a stack with no pages");
    }
}

TEST(a_tiff_that_is_cut_or_loops_is_damaged)
{
    assert_int_equal(save(as("U008", 2, 1), BYTES("abcd")), STATUS_OK);
    size_t size;
    char *whole = read_file("a.tif", &size);
    for (size_t cut = 0; cut < size; cut++) {
        write_file("a.tif", whole, cut);
        assert_load_fails(as("U008", 2, 1), STATUS_BAD_INPUT, "a.tif' is damaged");
    }
    memcpy(whole + size - 4, whole + 4, 4); /* the last page leads to the first */
    write_file("a.tif", whole, size);
    assert_load_fails(as("U008", 2, 1), STATUS_BAD_INPUT, "a.tif' is damaged");
}

TEST(pixels_that_are_missing_are_not_made_up)
{
    static const int compressions[] = {COMPRESSION_PACKBITS,      COMPRESSION_LZW,
                                       COMPRESSION_ADOBE_DEFLATE, COMPRESSION_CCITTFAX3,
                                       COMPRESSION_CCITTFAX4,     COMPRESSION_ZSTD};
    for (size_t i = 0; i < ARRAY_COUNT(compressions); i++) {
        TIFF *tiff = begin(SIDE, SIDE, 1, 1, PHOTOMETRIC_MINISWHITE);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, compressions[i]);
        end(tiff, noise(AREA / 16), AREA / 16); /* half of the rows */
        assert_load_fails(as("U008", SIDE, SIDE), STATUS_BAD_INPUT, "a.tif' is damaged");
    }
    TIFF *tiff = begin(1, 2, 1, 8, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 1);
    end(tiff, BYTES("a"));
    assert_load_fails(as("U008", 1, 2), STATUS_BAD_INPUT, "a.tif' is damaged");
}

TEST(libtiff_reads_each_frame_as_a_page_of_its_type)
{
    static const struct {
        const char *fourcc;
        int format, bits;
    } rows[] = {{"RGBA", SAMPLEFORMAT_UINT, 8},
                {"S016", SAMPLEFORMAT_INT, 16},
                {"U032", SAMPLEFORMAT_UINT, 32},
                {"F016", SAMPLEFORMAT_IEEEFP, 16},
                {"F332", SAMPLEFORMAT_IEEEFP, 32}};
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        struct frames_request *request = as(rows[i].fourcc, 3, 2);
        size_t size = frame_bytes(&request->shape);
        const uint8_t *frames = noise(2 * size);
        assert_int_equal(save(request, frames, 2 * size), STATUS_OK);

        TIFF *tiff = create("r");
        for (int page = 0; page < 2; page++) {
            uint16_t format, bits;
            uint8_t strip[6 * 12];
            TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
            TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
            assert_int_equal(format, rows[i].format);
            assert_int_equal(bits, rows[i].bits);
            assert_int_equal(TIFFReadEncodedStrip(tiff, 0, strip, -1), size);
            assert_memory_equal(strip, frames + page * size, size);
            assert_int_equal(TIFFReadDirectory(tiff), page == 0);
        }
        TIFFClose(tiff);
    }
}
