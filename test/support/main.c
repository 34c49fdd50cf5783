/* Usage: BINARY [--list] [PATTERN...]. Takes the tests whose names contain every pattern. */
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "support/test.h"

struct test {
    char name[200];
    void (*run)(void);
};

struct deferred {
    void (*action)(void *);
    void *argument;
};

static VEC(struct test) tests;
static VEC(struct deferred) deferred;
static char build_folder[PATH_MAX];

void test_register(const char *file, const char *name, void (*run)(void))
{
    struct test test = {.run = run};
    const char *stem = file + strlen("test/");
    snprintf(test.name, sizeof test.name, "%.*s/%s", (int)(strlen(stem) - strlen(".c")), stem,
             name);
    if (!VEC_PUSH(tests, test))
        abort();
}

void defer(void (*action)(void *), void *argument)
{
    assert_true(VEC_PUSH(deferred, (struct deferred){action, argument}));
}

const char *build_path(const char *name)
{
    return scratch_printf("%s/%s", build_folder, name);
}

static int run_deferred(void **state)
{
    (void)state;
    while (deferred.count > 0) {
        struct deferred last = deferred.at[--deferred.count];
        last.action(last.argument);
    }
    return 0;
}

static void run_one(void **state)
{
    /* Neither the library nor a driver may touch the user's own caches. */
    const char *cache = getenv("TEST_CACHE") ? getenv("TEST_CACHE") : build_path("cache");
    scratch_setenv("XDG_CACHE_HOME", cache);
    scratch_setenv("RUNVX_CACHE_DIR", NULL);
    scratch_setenv("POCL_CACHE_DIR", scratch_printf("%s/pocl", cache));
    scratch_setenv("CUDA_CACHE_PATH", scratch_printf("%s/nvidia", cache));
    /* Nor may a script's `view` open a window. */
    scratch_setenv("DISPLAY", NULL);
    scratch_setenv("WAYLAND_DISPLAY", NULL);
    ((const struct test *)*state)->run();
}

/* This binary is BUILD/test/FOLDER. */
static bool find_build_folder(void)
{
    if (!realpath("/proc/self/exe", build_folder))
        return false;
    for (int level = 0; level < 2; level++)
        *strrchr(build_folder, '/') = '\0';
    return true;
}

static bool is_selected(const struct test *test, char **patterns)
{
    /* A binary may link another folder's files for their helpers; their tests are not its own. */
    bool matches = fnmatch(program_invocation_short_name, test->name, FNM_LEADING_DIR) == 0;
    for (; *patterns && matches; patterns++)
        matches = strstr(test->name, *patterns);
    return matches;
}

int main(int argc, char **argv)
{
    bool only_list = argc > 1 && strcmp(argv[1], "--list") == 0;
    if (!find_build_folder()) {
        perror("/proc/self/exe");
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);

    struct CMUnitTest selected[tests.count + 1];
    size_t count = 0;
    VEC_EACH(test, tests) {
        if (!is_selected(test, argv + 1 + only_list))
            continue;
        if (only_list)
            puts(test->name);
        selected[count++] = (struct CMUnitTest){test->name, run_one, NULL, run_deferred, test};
    }
    if (only_list)
        return 0;
    return _cmocka_run_group_tests(argv[0], selected, count, NULL, NULL) != 0 || count == 0;
}
