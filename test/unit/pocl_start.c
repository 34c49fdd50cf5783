/* Starting the drivers changes their threads, and nothing of the program's. */
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "cl/pocl_start.h"
#include "support/files.h"

static pthread_t drivers[CPU_SETSIZE];
static int driver_count;
static const char *folder_seen;

static void *idle(void *unused)
{
    pause();
    return unused;
}

static void start_drivers(void)
{
    folder_seen = scratch_printf("%s", getenv("POCL_CACHE_DIR"));
    for (int i = 0; i < driver_count; i++)
        assert_int_equal(pthread_create(&drivers[i], NULL, idle, NULL), 0);
}

static void stop(pthread_t thread)
{
    pthread_cancel(thread);
    pthread_join(thread, NULL);
}

static cpu_set_t processors_of(pthread_t thread)
{
    cpu_set_t set;
    assert_int_equal(pthread_getaffinity_np(thread, sizeof set, &set), 0);
    return set;
}

TEST(the_environment_is_lent_only_in_a_process_of_one_thread)
{
    scratch_setenv("POCL_CACHE_DIR", "/proc/no/such");
    scratch_setenv("TMPDIR", temp_folder());
    bool is_alone = count_files("/proc/self/task/*") == 1; /* so when this file runs by itself */
    pocl_start(start_drivers);
    assert_string_equal(folder_seen, is_alone
                                         ? temp_path(scratch_printf("runvx-pocl-%u", geteuid()))
                                         : "/proc/no/such");
    assert_string_equal(getenv("POCL_CACHE_DIR"), "/proc/no/such");

    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, idle, NULL), 0);
    pocl_start(start_drivers);
    stop(other);
    assert_string_equal(folder_seen, "/proc/no/such");
}

TEST(only_the_threads_that_the_drivers_made_are_placed)
{
    scratch_setenv("POCL_AFFINITY", NULL);
    const cpu_set_t allowed = processors_of(pthread_self());
    char name[16], name_after[16];
    pthread_t own[] = {pthread_self(), 0};
    prctl(PR_GET_NAME, name);
    driver_count = CPU_COUNT(&allowed);
    pocl_start(start_drivers);
    assert_int_equal(pthread_create(&own[1], NULL, idle, NULL), 0);
    prctl(PR_GET_NAME, name_after);
    assert_string_equal(name_after, name);

    assert_false(pocl_place_threads(driver_count, driver_count + 1));
    assert_false(pocl_place_threads(driver_count + 1, 1));
    int policy = sched_getscheduler(0);
    pocl_place_threads(driver_count, 1);

    cpu_set_t taken = {0};
    for (int i = 0; i < driver_count; i++) {
        cpu_set_t one = processors_of(drivers[i]);
        assert_int_equal(CPU_COUNT(&one), 1);
        CPU_OR(&taken, &taken, &one);
        stop(drivers[i]);
    }
    assert_true(CPU_EQUAL(&taken, &allowed));
    for (size_t i = 0; i < ARRAY_COUNT(own); i++) {
        cpu_set_t set = processors_of(own[i]);
        assert_true(CPU_EQUAL(&set, &allowed));
    }
    assert_int_equal(sched_getscheduler(0), policy);
    stop(own[1]);
    driver_count = 0;
}
