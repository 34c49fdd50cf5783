/*
 * What every test file includes. A test is
 *
 *     TEST(an_empty_name_is_refused)
 *     {
 *         assert_int_equal(...);
 *     }
 *
 * and is known as folder/file/an_empty_name_is_refused. Tests start in the repository's root.
 * The helpers fail the running test if they cannot do their job, and what they return lasts until
 * that test ends.
 */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"
#include "base/vec.h"

#define TEST(name) TEST_IF(name, true)

/* A test of ops/ or graphs/ that would take a simulator too long. */
#define LARGE_TEST(name) TEST_IF(name, !is_simulated())

#define TEST_IF(name, condition)                                   \
    static void body_of_##name(void);                              \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        if (condition)                                             \
            test_register(__FILE__, #name, body_of_##name);        \
    }                                                              \
    static void body_of_##name(void)

void test_register(const char *file, const char *name, void (*run)(void));

/* Whether $SIMULATED says that the device is Oclgrind, which affords only a few small sizes. */
bool is_simulated(void);

/* Like cmocka's fail_msg, but compilers and analysers know that it does not return. */
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void test_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

/* Calls `action(argument)` when the test ends, however it ends; the latest first. */
void defer(void (*action)(void *), void *argument);

/* Sets an environment variable, or with NULL removes it, until the test ends. */
void scratch_setenv(const char *name, const char *value);

/* Zero-filled memory, and a formatted string. */
void *scratch_alloc(size_t size) __attribute__((returns_nonnull));
char *scratch_printf(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* The absolute path of something that was built, such as "bin/runvx". */
const char *build_path(const char *name);
