/* cmocka with the headers that it needs first, and a seeded source of random numbers. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#ifdef _WIN32
#define ON_WINDOWS 1
#else
#define ON_WINDOWS 0
#endif

/* Only the native release build runs every random round. The others check memory, the plain C twin
 * and Windows, and are several times slower. */
#if defined(NDEBUG) && !ON_WINDOWS
#define FULL_RUN 1
#else
#define FULL_RUN 0
#endif

#define COMMA_LOCALE (ON_WINDOWS ? "German" : "de_DE")

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define assert_close(actual, expected)                                                             \
    do {                                                                                           \
        const double actual_ = (actual);                                                           \
        const double expected_ = (expected);                                                       \
        if (!(fabs(actual_ - expected_) <= 1e-6 * fabs(expected_) + 1e-12)) {                      \
            fail_msg("%.10g is not %.10g", actual_, expected_);                                    \
        }                                                                                          \
    } while (0)

/* A number from 0 to bound - 1. */
static inline int32_t random_below(uint64_t *seed, int32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*seed >> 33) % (uint64_t)bound);
}

#endif
