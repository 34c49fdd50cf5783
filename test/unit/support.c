/* The helpers that the other tests lean on. */
#include "support/process.h"
#include "support/random.h"

TEST(a_program_runs_in_the_temporary_folder)
{
    write_text("deep/note", "from a file, ");
    struct outcome outcome = run_program(
        (const char *[]){"sh", "-c", "cat deep/note -; echo oh >&2; exit 3", NULL}, "from stdin");
    assert_exit(outcome, 3);
    assert_string_equal(outcome.out, "from a file, from stdin");
    assert_string_equal(outcome.err, "oh\n");
}

TEST(a_signal_is_reported_as_128_plus_its_number)
{
    assert_exit(run_program((const char *[]){"sh", "-c", "kill -9 $$", NULL}, ""), 128 + 9);
}

TEST(random_numbers_are_splitmix64)
{
    assert_int_equal(rng_next(&(struct rng){0}), 0xe220a8397b1dcdaf);
}
