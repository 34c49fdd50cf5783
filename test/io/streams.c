/*
 * Files that are read in pieces, ahead of their turn, or written after it; and files that change.
 */
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/backlog.h"
#include "io/kit.h"

enum {
    WIDTH = 1601, /* odd, and large enough for three threads */
    HEIGHT = 999,
    LARGE = WIDTH * HEIGHT,
    PICTURES = 3 * TASK_MAX_THREADS,
};

struct reader {
    struct frames_request *request;
    struct frame_source *source;
    struct frame frame;
};

static void close_reader(void *argument)
{
    struct reader *reader = argument;
    source_close(&reader->source);
    frame_free(&reader->frame);
}

static struct reader *open_as(const char *name, const char *fourcc, int width, int height)
{
    struct reader *reader = scratch_alloc(sizeof *reader);
    reader->request = request_for(name, fourcc, width, height);
    defer(close_reader, reader);
    assert_true(frame_allocate(&reader->frame, &reader->request->shape));
    assert_int_equal(source_open(&reader->source, reader->request), STATUS_OK);
    return reader;
}

static struct reader *open_reader(const char *name, int width, int height)
{
    return open_as(name, "U008", width, height);
}

static enum status read_next(struct reader *reader)
{
    bool has_frame;
    enum status status = source_peek(reader->source, &has_frame);
    return status == STATUS_OK && has_frame ? source_read(reader->source, &reader->frame) : status;
}

static void assert_next_is(struct reader *reader, int pixel)
{
    assert_int_equal(read_next(reader), STATUS_OK);
    assert_int_equal(reader->frame.planes[0][0], pixel);
}

TEST(large_frames_arrive_whole)
{
    size_t size = (size_t)3 * LARGE;
    const uint8_t *bytes = noise(size);
    write_file("a.raw", bytes, size);
    assert_loads(request_for("a.raw", "U008", WIDTH, HEIGHT), bytes, size);
    assert_int_equal(save(request_for("a.y4m", "U008", WIDTH, HEIGHT), bytes, size), STATUS_OK);
    assert_loads(request_for("a.y4m", "U008", WIDTH, HEIGHT), bytes, size);

    write_file("b.raw", bytes, size - 1);
    assert_load_fails(request_for("b.raw", "U008", WIDTH, HEIGHT), STATUS_BAD_INPUT,
                      "ends 1599398 bytes into its frame 2");
}

TEST(a_frame_is_skipped_as_equal_only_if_every_byte_is)
{
    enum {
        LUMA = 1600 * 1000,
        SIZE = LUMA * 3 / 2,
    };
    static const int changes[] = {-1,       0,        65535, 65536,   LUMA / 2 - 1,
                                  LUMA / 2, LUMA - 1, LUMA,  SIZE - 1};
    const uint8_t *bytes = noise(SIZE);
    write_file("a.raw", bytes, SIZE);
    struct reader *golden = open_as("a.raw", "IYUV", 1600, 1000);
    struct frame *actual = &open_as("a.raw", "IYUV", 1600, 1000)->frame;
    for (size_t i = 0; i < ARRAY_COUNT(changes); i++) {
        memcpy(actual->planes[0], bytes, SIZE);
        memset(golden->frame.planes[0], 0, SIZE);
        if (changes[i] >= 0)
            actual->planes[0][changes[i]] ^= 1;
        bool has_frame, is_equal;
        source_seek(golden->source, 0);
        assert_int_equal(source_peek(golden->source, &has_frame), STATUS_OK);
        assert_int_equal(
            source_read_unless_equal(golden->source, &golden->frame, actual, &is_equal), STATUS_OK);
        assert_int_equal(is_equal, changes[i] < 0);
        assert_true(is_equal || memcmp(golden->frame.planes[0], bytes, SIZE) == 0);
        assert_int_equal(source_peek(golden->source, &has_frame), STATUS_OK);
        assert_false(has_frame);
    }
}

TEST(a_file_that_is_cut_while_it_is_read_is_an_error)
{
    static const off_t sizes[] = {0, LARGE, LARGE + LARGE / 2};
    const uint8_t *bytes = noise((size_t)2 * LARGE);
    for (size_t i = 0; i < ARRAY_COUNT(sizes); i++) {
        const char *path = write_file("a.raw", bytes, (size_t)2 * LARGE);
        struct reader *reader = open_reader("a.raw", WIDTH, HEIGHT);
        assert_int_equal(read_next(reader), STATUS_OK);
        assert_int_equal(truncate(path, sizes[i]), 0);
        assert_int_equal(read_next(reader), STATUS_BAD_INPUT);
        assert_contains(faults_of(reader->request), "a.raw' was truncated while it was being read");
    }
}

TEST(a_file_that_is_rewritten_while_it_is_read_is_an_error)
{
    const struct timespec long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};
    assert_int_equal(utimensat(AT_FDCWD, write_text("a.raw", "ab"), long_ago, 0), 0);
    struct reader *reader = open_reader("a.raw", 1, 1);
    assert_next_is(reader, 'a');
    write_text("a.raw", "xy");
    assert_int_equal(read_next(reader), STATUS_BAD_INPUT);
    assert_contains(faults_of(reader->request), "a.raw' was changed while it was being read");
}

/* Picture n is one pixel, of value n. */
static enum status write_pictures(struct frames_request *request)
{
    uint8_t pixels[PICTURES];
    for (int i = 0; i < PICTURES; i++)
        pixels[i] = i;
    return save(request, pixels, PICTURES);
}

TEST(a_sequence_gives_each_file_as_it_is_at_its_turn)
{
    assert_int_equal(write_pictures(request_for("%d.png", "U008", 1, 1)), STATUS_OK);
    struct reader *reader = open_reader("%d.png", 1, 1);
    for (int i = 0; i < PICTURES - 1; i++) {
        assert_next_is(reader, i % 4 == 3 ? 200 : i);
        const char *next = scratch_printf("%d.png", i + 1);
        if (i % 4 == 2)
            assert_int_equal(save(request_for(next, "U008", 1, 1), BYTES("\310")), STATUS_OK);
    }
    source_seek(reader->source, 1);
    assert_next_is(reader, 1);
    assert_next_is(reader, 2);
    assert_string_equal(faults_of(reader->request), "");
}

TEST(a_fault_in_a_sequence_is_reported_at_its_turn)
{
    assert_int_equal(write_pictures(request_for("%d.png", "U008", 1, 1)), STATUS_OK);
    assert_int_equal(save(request_for("3.png", "U008", 2, 1), BYTES("\3\3")), STATUS_OK);
    assert_int_equal(truncate(temp_path("4.png"), 40), 0);
    struct reader *reader = open_reader("%d.png", 1, 1);
    const struct faults *faults = reader->request->place.faults;
    for (int i = 0; i < 4; i++) {
        assert_next_is(reader, i);
        assert_int_equal(faults->warnings, i == 3);
        assert_int_equal(faults->errors, 0);
    }
    assert_int_equal(read_next(reader), STATUS_BAD_INPUT);
    assert_contains(faults_of(reader->request), "4.png' is damaged");
}

static struct frames_request *request_with_backlog(const char *name)
{
    struct frames_request *request = request_for(name, "U008", 1, 1);
    request->backlog = scratch_alloc(sizeof *request->backlog);
    return request;
}

TEST(pictures_in_the_backlog_can_be_read_and_keep_their_order)
{
    struct frames_request *request = request_with_backlog("%d.png");
    assert_int_equal(write_pictures(request), STATUS_OK);
    struct reader *reader = open_reader("%d.png", 1, 1);
    for (int i = PICTURES - 1; i >= 0; i--) {
        source_seek(reader->source, i);
        assert_next_is(reader, i);
    }

    request->pattern = temp_path("last.png");
    assert_int_equal(write_pictures(request), STATUS_OK);
    assert_int_equal(backlog_settle(request->backlog), STATUS_OK);
    assert_next_is(open_reader("last.png", 1, 1), PICTURES - 1);
}

TEST(a_picture_that_fails_in_the_backlog_leaves_the_old_file)
{
    write_text("a.png", "old");
    struct frames_request *request = request_with_backlog("a.png");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max}), 0);
    enum status saved = save(request, BYTES("a")), settled = backlog_settle(request->backlog);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_int_equal(first_failure(saved, settled), STATUS_SYSTEM);
    assert_contains(faults_of(request), "a.png': File too large");
    assert_file_text("a.png", "old");
}
