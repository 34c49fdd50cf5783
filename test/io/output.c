#include "io/output.h"

#include <sys/stat.h>
#include <unistd.h>

#include "io/kit.h"

TEST(the_old_file_stays_until_the_commit)
{
    struct place place = request_for("", "U008", 1, 1)->place;
    const char *path = write_text("a", "old");
    struct output *output;
    assert_int_equal(output_open(&output, place, path), STATUS_OK);
    (void)fputs("new", output_stream(output));
    assert_int_equal(output_flush(output), STATUS_OK);
    const char *temporary = scratch_printf("%s", output_latest(path));
    assert_file_text(temporary, "new");
    output_discard(&output);
    assert_file_text("a", "old");
    assert_int_not_equal(access(temporary, F_OK), 0);
}

TEST(a_link_is_followed_and_permissions_are_kept)
{
    const char *path = write_text("real", "old");
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("real", temp_path("link")), 0);
    assert_int_equal(save(request_for("link", "U008", 3, 1), BYTES("new")), STATUS_OK);
    assert_file_text("real", "new");
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
}

TEST(a_full_disk_is_a_fault_of_the_system)
{
    static const char *const names[] = {"a.raw", "a.png", "a.jpg", "a.bmp", "a.pgm", "a.y4m"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        assert_int_equal(symlink("/dev/full", temp_path(names[i])), 0);
        struct frames_request *request = request_for(names[i], "U008", 2, 1);
        assert_int_equal(save(request, BYTES("ab")), STATUS_SYSTEM);
        assert_contains(faults_of(request), "No space left on device");
    }
}
