/* Y4M of more than 8 bits, and raw files whose size says how they are laid out. */
#include <string.h>

#include "io/kit.h"

static void write_deep(const char *words, const uint16_t *samples, size_t count)
{
    const char *header = scratch_printf("YUV4MPEG2 %s\nFRAME\n", words);
    size_t length = strlen(header);
    char *bytes = scratch_alloc(length + 2 * count + 1);
    memcpy(stpcpy(bytes, header), samples, 2 * count);
    write_file("a.y4m", bytes, length + 2 * count);
}

TEST(deep_grey_stays_as_stored_or_is_scaled_to_bytes)
{
    const uint16_t samples[] = {1000, 1023, 2, 3};
    write_deep("W4 H1 Cmono10", samples, 4);
    assert_loads(request_for("a.y4m", "U016", 4, 1), samples, sizeof samples);
    assert_loads(request_for("a.y4m", "S016", 4, 1), samples, sizeof samples);
    assert_loads(request_for("a.y4m", "U008", 4, 1), (uint8_t[]){249, 255, 0, 1}, 4);
    write_deep("W4 H1 Cmono12", samples, 4);
    assert_loads(request_for("a.y4m", "U008", 4, 1), (uint8_t[]){62, 64, 0, 0}, 4);
}

/* BT.2100 gives black, white and no colour as 64, 940 and 512, or as 0, 1023 and 512. */
TEST(deep_yuv_keeps_its_black_white_and_grey)
{
    const uint16_t restricted[] = {64, 940, 502, 1023, 512, 512};
    write_deep("W2 H2 C420p10", restricted, 6);
    assert_loads(request_for("a.y4m", "U016", 2, 2), restricted, 8);
    assert_loads(request_for("a.y4m", "NV12", 2, 2), (uint8_t[]){16, 235, 126, 255, 128, 128}, 6);
    assert_loads(request_for("a.y4m", "RGB2", 2, 2),
                 (uint8_t[]){0, 0, 0, 255, 255, 255, 128, 128, 128, 255, 255, 255}, 12);

    write_deep("W2 H1 C422p10 XCOLORRANGE=FULL", (uint16_t[]){1023, 401, 512, 512}, 4);
    assert_loads(request_for("a.y4m", "YUYV", 2, 1), (uint8_t[]){255, 128, 100, 128}, 4);
    assert_loads(request_for("a.y4m", "RGB2", 2, 1), (uint8_t[]){255, 255, 255, 100, 100, 100}, 6);

    /* Red by BT.601 is 81, 90 and 240. */
    write_deep("W1 H1 C444p12", (uint16_t[]){1304, 1443, 3840}, 3);
    assert_loads(request_for("a.y4m", "RGB2", 1, 1), (uint8_t[]){255, 0, 0}, 3);
}

TEST(a_deep_golden_is_not_rounded_to_fit)
{
    write_deep("W2 H2 C420p10", (uint16_t[]){64, 64, 64, 65, 128, 128}, 6);
    struct frames_request *request = request_for("a.y4m", "IYUV", 2, 2);
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "has 10 bits a sample");
    request = request_for("a.y4m", "U016", 2, 2);
    request->is_golden = true;
    assert_load_fails(request, STATUS_MISMATCH, "has colour");
}

TEST(odd_chroma_is_read_whichever_way_it_was_rounded)
{
    write_text("down.yuv", "yyyyyyyyyuvYYYYYYYYYUV");
    write_text("up.yuv", "yyyyyyyyyu...v...YYYYYYYYYU...V...");
    write_text("nv12.yuv", "yyyyyyyyyuv......YYYYYYYYYUV......");
    assert_loads(request_for("down.yuv", "IYUV", 3, 3), BYTES("yyyyyyyyyuvYYYYYYYYYUV"));
    assert_loads(request_for("up.yuv", "IYUV", 3, 3), BYTES("yyyyyyyyyuvYYYYYYYYYUV"));
    assert_loads(request_for("nv12.yuv", "NV12", 3, 3), BYTES("yyyyyyyyyuvYYYYYYYYYUV"));
}

TEST(a_partial_frame_is_refused_before_any_is_read)
{
    write_text("a.raw", "aabbc");
    struct frames_request *request = request_for("a.raw", "U008", 2, 1);
    assert_int_equal(load(request).size, 0);
    assert_load_fails(request, STATUS_BAD_INPUT, "ends 1 bytes into its frame 2");
}
